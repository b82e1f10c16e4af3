// The paths in tsconfig.json, jsconfig.json and package.json.
import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { isRelative } from "../../languages/typescript/resolve.ts";
import { dotted, slashed } from "../../languages/typescript/specifiers.ts";
import type { Relocation } from "./relocation.ts";

export const isSettings = (path: string): boolean => /^([jt]sconfig.*|package)\.json$/.test(basename(path));

const COMPILER_KEYS = /^(files|include|exclude|extends|path|baseUrl|rootDirs?|typeRoots)$/;
const PACKAGE_KEYS = /^(main|module|types|typings|browser|bin|files|workspaces|exports|imports)$/;
const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"((?:[^"\\\n]|\\.)*)"(\s*:)?|[{}]/g;

/** Each string value, with the keys that lead to it. */
function valuesIn(text: string): { keys: string[]; value: string; start: number }[] {
	const keys: string[] = [];
	const values = [];
	for (const { 0: token, 1: value, 2: colon, index } of text.matchAll(TOKEN)) {
		if (token === "{") keys.push("");
		else if (token === "}") keys.pop();
		else if (value !== undefined && colon) keys.splice(-1, 1, value);
		else if (value !== undefined) values.push({ keys: [...keys], value, start: index + 1 });
	}
	return values;
}

export function mendSettings({ map }: Relocation, { path, text }: Source): Splice[] {
	const values = valuesIn(text);
	const baseUrl = values.find(({ keys }) => keys.at(-1) === "baseUrl")?.value;
	const isManifest = basename(path) === "package.json";
	return values.flatMap(({ keys, value, start }) => {
		const isAlias = !isManifest && keys[1] === "paths";
		if (!isAlias && !(isManifest ? PACKAGE_KEYS.test(keys[0] ?? "") : COMPILER_KEYS.test(keys.at(-1) ?? ""))) return [];
		const oldBase = resolve(dirname(path), (isAlias && baseUrl) || ".");
		const base = isAlias && baseUrl ? map(oldBase) : dirname(map(path));
		const [, fixed = "", pattern = ""] = /^(.*?)((?:^|\/)[^/]*\*.*|\/)?$/.exec(value) ?? [];
		const ending = ["", ".ts", ".tsx", ".js", ".json"].find((each) => existsSync(resolve(oldBase, fixed) + each));
		if (fixed === "" || ending === undefined) return [];
		const target = map(resolve(oldBase, fixed) + ending);
		if (resolve(base, fixed) + ending === target) return [];
		const steps = slashed(relative(base, ending ? target.replace(/\.\w+$/, "") : target));
		const spelt = isRelative(value) ? dotted(steps) : steps || ".";
		return { start, end: start + value.length, text: spelt + pattern };
	});
}
