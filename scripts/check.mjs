// `npm run check`: format, lint and types.
import { runScript, setUp } from "./setup.mjs";

const node = setUp();
const codes = [
	runScript(node, "node_modules/@biomejs/biome/bin/biome", ["ci", "--error-on-warnings", "."]),
	// By path, because two installed versions of TypeScript both claim the name `tsc`.
	runScript(node, "node_modules/typescript-native/bin/tsc", ["-p", "."]),
];
process.exitCode = Math.max(...codes);
