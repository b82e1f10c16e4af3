// What the two TypeScript servers have in common.

import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { entriesOf, foldersAbove } from "../../system/paths.ts";
import { compilerOption, declarationFilesIn, outputFolders, versionIn } from "../../system/typescript-layout.ts";
import type { Profile, Project, ReadText } from "../profile.ts";
import { atOnce } from "../progress.ts";

const RESOLUTION_KEYS = ["name", "type", "main", "types", "typings", "typesVersions", "exports", "imports"];
const INSTALL_MARKS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
const JAVASCRIPT = /\.[cm]?jsx?$/;
// It counts only among the comments above all code.
const CHECK_DIRECTIVE = /^(?:\s|#!.*|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*?\/\/\/?\s*@ts-(check|nocheck)\b/;
// The parser's own errors. Many other codes from 1000 up depend on types or on options.
const SYNTAX_CODE =
	/^(100[2359]|101[0-2]|1068|1109|1110|112[5-9]|113[0-9]|114[0-6]|116[01]|118[015]|138[12]|143[4-9]|144[0-3]|1472|1700[28]|1701[45])$/;

function unlistedFiles({ root, files }: Project): string[] {
	const packages = files.filter((path) => path.endsWith("package.json")).map(dirname);
	const marks = [...new Set([root, ...packages])].flatMap((folder) => {
		const installed = join(folder, "node_modules");
		const scopes = entriesOf(installed).flatMap(({ name }) => (name.startsWith("@") ? name : []));
		return [installed, ...[...INSTALL_MARKS, ...scopes].map((name) => join(installed, name))];
	});
	return packages.length < 2 ? marks : [...marks, ...packages.flatMap(outputFolders).flatMap(declarationFilesIn)];
}

function whyUnchecked({ path, text }: { path: string; text: string }, root: string, read: ReadText) {
	const configs = foldersAbove(path, root).flatMap((folder) => [
		join(folder, "tsconfig.json"),
		join(folder, "jsconfig.json"),
	]);
	const config = configs.find((each) => read(each) !== undefined);
	const option = (name: string) => config && compilerOption(config, name, read)?.value;
	const directive = CHECK_DIRECTIVE.exec(text)?.[1];
	if (directive === "nocheck") return "`@ts-nocheck` says so";
	if (option("noCheck")) return "`noCheck` is set";
	const checksJavaScript = directive === "check" || option("checkJs");
	return JAVASCRIPT.test(path) && !checksJavaScript ? "`checkJs` is not set" : undefined;
}

/** The parts of a profile that the two servers share. `version` is that of the compiler inside the server. */
export function typescriptBasics(version: () => string | undefined) {
	return {
		languages: ["typescript", "tsx", "javascript"],
		definesOneOfUnion: true,
		watches: /\.json$/,
		hasLastingErrors: true,
		restartsOn:
			/^([tj]sconfig(\..+)?\.json|package\.json|node_modules|@[\w-]+|\.package-lock\.json|\.modules\.yaml|\.yarn-(integrity|state\.yml))$/,
		readiness: atOnce,
		unlistedFiles,
		whyUnchecked,
		settingsIn(name, text) {
			const settings = parse(text);
			return name === "package.json" ? RESOLUTION_KEYS.map((key) => settings?.[key]) : settings;
		},
		isSyntaxError: ({ code }) => SYNTAX_CODE.test(String(code)),
		compilerNote(root: string) {
			const ours = version();
			const theirs = versionIn(join(root, "node_modules/typescript/package.json"));
			if (!theirs || theirs === ours) return undefined;
			return `These errors come from TypeScript ${ours}; the project has ${theirs}, which may differ.`;
		},
	} satisfies Partial<Profile>;
}
