// `npm test`. Further arguments go to vitest.
import { runScript, setUp } from "./setup.mjs";

process.exitCode = runScript(setUp(), "node_modules/vitest/vitest.mjs", ["run", ...process.argv.slice(2)]);
