// Whether JavaScript runs as CommonJS or as an ES module depends on its extension and its package.
import type { Gap } from "../../../code/gaps.ts";
import type { View } from "../../../code/view.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import type { Relocation } from "../../../refactor/move-file/file-moves.ts";
import { manifestOf, packageOf } from "../packages.ts";

const NAMES = { esm: "an ES module", commonjs: "CommonJS" };

/** Undefined where nothing declares it. */
export function formatAt(view: View, path: string): keyof typeof NAMES | undefined {
	const folder = packageOf(view, path);
	const type = /\.([cm])js$/.exec(path)?.[1] ?? (folder && manifestOf(view, folder).type);
	return type === "m" || type === "module" ? "esm" : type === "c" || type === "commonjs" ? "commonjs" : undefined;
}

export const keepsFormat = ({ before, after, map }: Relocation, path: string): boolean =>
	map(path) === path || !/\.[cm]?js$/.test(map(path)) || formatAt(before, path) === formatAt(after, map(path));

export function formatGaps(relocation: Relocation, { source: { path }, facts: { format } }: Module): Gap[] {
	const { before, after, map } = relocation;
	if (!format || keepsFormat(relocation, path)) return [];
	const was = formatAt(before, path);
	const will = formatAt(after, map(path));
	if ((will ?? "commonjs") === format || (!will && was !== format)) return [];
	const advice = `end its name in ${format === "esm" ? ".mjs" : ".cjs"}`;
	const reason = `it is ${NAMES[format]}, and ${will ? "would" : "may"} run as ${NAMES[will ?? "commonjs"]} there: ${advice}`;
	return [{ path, line: 1, reason, imports: will !== undefined }];
}
