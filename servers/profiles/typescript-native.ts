import { join } from "node:path";
import { versionIn } from "../../system/typescript-layout.ts";
import type { Profile } from "../profile.ts";
import { packageFile } from "./bundled.ts";
import { typescriptBasics } from "./typescript-projects.ts";

const NAME = "typescript-native";
const manifest = () => packageFile(NAME, "typescript-native", "package.json");

// Type acquisition would run `npm install`.
const PREFERENCES = {
	disableAutomaticTypeAcquisition: true,
	tsserver: { automaticTypeAcquisition: { enabled: false } },
};

/** TypeScript 7. Requests block until the project is loaded, so it needs no readiness signal. */
export const typescriptNative: Profile = {
	name: NAME,
	...typescriptBasics(() => versionIn(manifest())),
	checksClosedFiles: true,
	hiddenBy(removed) {
		const stem = removed.replace(/(\.d)?\.\w+$/, "");
		return [stem, join(stem, "index")].flatMap((path) =>
			[".ts", ".tsx", ".d.ts", ".js", ".jsx"].map((end) => path + end),
		);
	},
	launch() {
		const platformPackage = `@typescript/typescript-${process.platform}-${process.arch}`;
		const program = packageFile(
			NAME,
			platformPackage,
			process.platform === "win32" ? "lib/tsc.exe" : "lib/tsc",
			manifest(),
		);
		return {
			command: [program, "--lsp", "--stdio"],
			settings: { "js/ts": PREFERENCES, typescript: PREFERENCES, javascript: PREFERENCES },
		};
	},
};
