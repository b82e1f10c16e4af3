// The paths in tsconfig.json, jsconfig.json and package.json.
import { basename, dirname, join, resolve } from "node:path";
import { visit } from "jsonc-parser";
import { isInside, pathFrom } from "../../../../system/paths.ts";
import type { Splice } from "../../../../text/splices.ts";
import type { Gap } from "../../../code/gaps.ts";
import type { Source } from "../../../code/source.ts";
import type { Relocation } from "../../../refactor/move-file/file-moves.ts";
import { modules } from "../modules.ts";
import { outputsOf, starIn, stemIn } from "../outputs.ts";
import { packageOf } from "../packages.ts";
import { isRelative } from "../resolve.ts";
import { dotted, SCRIPT } from "../specifiers.ts";

const COMPILER_KEYS = /^(files|include|exclude|extends|path|baseUrl|rootDirs?|typeRoots)$/;
const ENTRY_KEYS = /^(main|module|types|typings|browser|bin|exports|imports)$/;
const PACKAGE_KEYS = /^(main|module|types|typings|browser|bin|files|workspaces|exports|imports)$/;

/** Each string value, with the keys that lead to it. Its span leaves out the quotes. */
function stringsIn(text: string) {
	const strings: { keys: string[]; value: string; start: number; end: number }[] = [];
	visit(text, {
		onLiteralValue(value, offset, length, _line, _column, path) {
			const keys = path().filter((key) => typeof key === "string");
			if (typeof value === "string") strings.push({ keys, value, start: offset + 1, end: offset + length - 1 });
		},
	});
	return strings;
}

function update({ before, from, map }: Relocation, { path, text }: Source): Splice[] {
	const strings = stringsIn(text);
	const baseUrl = strings.find(({ keys }) => keys.at(-1) === "baseUrl")?.value;
	const isManifest = basename(path) === "package.json";
	if (isManifest && map(path) !== path && path !== from)
		before.call.notes.add("A package moves: install again, so that links to it are renewed.");
	const exists = (at: string) => before.exists(at);
	return strings.flatMap(({ keys, value, start, end }) => {
		const isAlias = !isManifest && keys[1] === "paths";
		if (!isAlias && !(isManifest ? PACKAGE_KEYS.test(keys[0] ?? "") : COMPILER_KEYS.test(keys.at(-1) ?? ""))) return [];
		const oldBase = resolve(dirname(path), (isAlias && baseUrl) || ".");
		const base = isAlias && baseUrl ? map(oldBase) : dirname(map(path));
		const [, fixed = "", pattern = ""] = /^(.*?)((?:^|\/)[^/]*\*.*|\/)?$/.exec(value) ?? [];
		const ending = ["", ".ts", ".tsx", ".js", ".json"].find((each) => exists(resolve(oldBase, fixed) + each));
		if (fixed === "" || ending === undefined) return [];
		const target = map(resolve(oldBase, fixed) + ending);
		if (resolve(base, fixed) + ending === target) return [];
		const steps = pathFrom(base, ending ? target.replace(/\.\w+$/, "") : target);
		const spelt = isRelative(value) ? dotted(steps) : steps || ".";
		return { start, end, text: JSON.stringify(spelt + pattern).slice(1, -1) };
	});
}

export const settings = { isFile: (path: string) => /^([jt]sconfig.*|package)\.json$/.test(basename(path)), update };

/** A manifest may name a file by its build output, whose new path only the build knows. */
export function lostEntryPoints({ before, moved, map }: Relocation): Gap[] {
	return moved.flatMap(({ path }) => {
		const folder = modules.isModulePath(path) && packageOf(before, path);
		const manifest = folder && map(folder) === folder && before.tryRead(join(folder, "package.json"));
		if (!manifest) return [];
		const old = stemIn(before, folder, path);
		const fresh = stemIn(before, folder, map(path));
		if (old === fresh) return [];
		const strings = before.memo(`strings ${manifest.path}`, () => stringsIn(manifest.text));
		const entries = strings.filter(({ keys }) => ENTRY_KEYS.test(keys[0] ?? ""));
		const isLost = (value: string) => {
			const stem = stemIn(before, folder, resolve(folder, value));
			return stem === old || (starIn(stem, old) && !starIn(stem, fresh));
		};
		// A path that names a source itself is updated, or is another file's.
		const isSource = (file: string) =>
			(before.isFile(file) || starIn(file, path)) && !outputsOf(before, folder).some((each) => isInside(each, file));
		return entries
			.filter(({ value }) => isLost(value))
			.filter(
				({ value }) => !isSource(resolve(folder, value)) && map(resolve(folder, value)) === resolve(folder, value),
			)
			.filter(({ value }) => resolve(folder, value) !== path.replace(SCRIPT, ""))
			.map(({ start }) => ({
				path: manifest.path,
				line: manifest.lines.lineAt(start),
				reason: `it names the build output of ${before.display(path)}`,
			}));
	});
}
