// Places that may use a symbol and that no server could judge.
import { basename, join } from "node:path";
import { foldersAbove, readIfPresent, stemOf } from "../../system/paths.ts";
import { wordOffsets } from "../../text/words.ts";
import type { Hit, Mentions } from "./hits.ts";
import { moduleNameOf } from "./language.ts";
import type { Target } from "./locate.ts";
import { lineOf, type Place, type Source, textBefore } from "./source.ts";
import type { View } from "./view.ts";

export interface Gap {
	path: string;
	line: number;
	reason: string;
	/** It imports the symbol, so a rename or a move would break it for certain. */
	imports?: boolean;
}

export const gapAt = (place: Place, reason: string, imports = false): Gap => ({
	path: place.source.path,
	line: lineOf(place),
	reason,
	imports,
});

/** One per line, in order. */
export function distinctGaps(gaps: readonly Gap[]): Gap[] {
	const byLine = new Map<string, Gap>();
	for (const gap of gaps) {
		const key = `${gap.line} ${gap.path}`;
		if (!byLine.has(key) || gap.imports) byLine.set(key, gap);
	}
	return [...byLine.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}

/** Files of the language that the search had to leave out. */
export function skippedFiles({ oversized, unreadable }: Mentions, matters: (path: string) => boolean): Gap[] {
	return [
		...oversized.filter(matters).map((path) => ({ path, line: 1, reason: "over the size limit, so not searched" })),
		...unreadable.filter(matters).map((path) => ({ path, line: 1, reason: "cannot be read" })),
	];
}

/** Whether an import that did not resolve might lead to the file: by its name, a folder above it, or its package. */
export function mayLeadTo(view: View, module: string, { path }: Source): boolean {
	const folders = foldersAbove(path, view.workspace.root);
	const pieces = module.replace(/\.[cm]?[jt]sx?$/, "").split(/[./\\]+/);
	const names = new Set([stemOf(path), "index", "", ...folders.map((folder) => basename(folder))]);
	const packageName = (folder: string) =>
		view.memo(
			`package ${folder}`,
			() => /"name"\s*:\s*"([^"]+)"/.exec(readIfPresent(join(folder, "package.json")) ?? "")?.[1],
		);
	const isPackage = (name?: string) => name !== undefined && (module === name || module.startsWith(`${name}/`));
	const isLocal = /^([.~#$]|@\/)/.test(module);
	return isLocal || names.has(pieces.at(-1)?.replace(/^[@~#$]/, "") ?? "") || folders.map(packageName).some(isPackage);
}

/** The gap, if any, of a hit in code for which the server knows no definition. */
export function unresolvedGap(view: View, hit: Hit, target: Target, isMember: boolean): Gap | undefined {
	const home = (target.places[0] as Place).source;
	const { hasModules, untypedModuleAccess } = view.languageOf(home);
	if (!hasModules) return gapAt(hit, "the server could not resolve it", hit.role === "import");
	const isTemplateMark = target.name === "$" && hit.source.text[hit.end] === "{";
	if (hit.role === "declaration" || isTemplateMark) return undefined;
	if (isMember) {
		if (hit.role === "member") return gapAt(hit, "the receiver has no known type");
		const callee = fieldSetterAt(view, hit, target);
		if (callee) return gapAt(hit, `a keyword argument of ${callee}() that may set this field`);
		return hit.role === "key" && isDestructured(hit) ? gapAt(hit, "taken from a value with no known type") : undefined;
	}
	if (hit.role === "import") {
		const hasBuild = view.languageId(home) !== "python";
		const isPlausible = hit.module === undefined || mayLeadTo(view, hit.module, home);
		const advice = hasBuild && /^[@\w]/.test(hit.module ?? "") ? "; if that is a package here, build it first" : "";
		const reason = `its import${hit.module ? ` of ${hit.module}` : ""} does not resolve${advice}`;
		return isPlausible ? gapAt(hit, reason, true) : undefined;
	}
	if (hit.role === "plain") return gapAt(hit, "the name does not resolve");
	if (hit.role === "key" && !isDestructured(hit)) return undefined;
	const { text } = hit.source;
	const namesModule = wordOffsets(text, moduleNameOf(view, home.path)).some((at) =>
		/\b(import|from|require)\b/.test(lineAround(hit, at)),
	);
	const mayHoldModule = namesModule || untypedModuleAccess?.test(text);
	return mayHoldModule ? gapAt(hit, "the receiver has no known type, and may be the module") : undefined;
}

/** What is called, if the hit is a keyword argument that may stand for a field in a class's body. */
function fieldSetterAt(view: View, { source, start, end }: Hit, { symbol, places }: Target): string | undefined {
	if (!symbol || symbol.kind === "method" || textBefore(places[0] as Place, 1) === ".") return undefined;
	const { calleeOfKeyword, copiesWithFields } = view.languageOf(source);
	const callee = calleeOfKeyword?.(source.text, start, end);
	return callee && (callee === symbol.container.at(-1) || copiesWithFields?.test(callee)) ? callee : undefined;
}

const lineAround = ({ source: { lines } }: Place, offset: number) => lines.textOf(lines.lineAt(offset));

/** A key in `{ name } = value` or in a parameter's pattern reads a property; one in an object literal only names it. */
function isDestructured({ source, end }: Hit): boolean {
	return /^[^{}()]*\}\s*(=[^=>]|:|of\b|\)\s*(=>|\{))/.test(source.text.slice(end, end + 400));
}
