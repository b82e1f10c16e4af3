// Places that may use a symbol and that no server could judge.
import { basename, dirname, join } from "node:path";
import { foldersAbove, readIfPresent } from "../../system/paths.ts";
import { wordOffsets } from "../../text/words.ts";
import { dialectOf } from "./dialects/index.ts";
import type { Hit, Mentions } from "./hits.ts";
import type { Target } from "./locate.ts";
import { lineOf, type Place, type Source } from "./source.ts";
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

export const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.\w+$/, "");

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
	const { hasModules, untypedModuleAccess } = dialectOf(view, home);
	if (!hasModules) return gapAt(hit, "the server could not resolve it", hit.role === "import");
	if (hit.role === "declaration") return undefined;
	if (isMember) {
		if (hit.role === "member") return gapAt(hit, "the receiver has no known type");
		return hit.role === "key" && isDestructured(hit) ? gapAt(hit, "taken from a value with no known type") : undefined;
	}
	if (hit.role === "import") {
		const isPlausible = hit.module === undefined || mayLeadTo(view, hit.module, home);
		return isPlausible
			? gapAt(hit, `its import${hit.module ? ` of ${hit.module}` : ""} does not resolve`, true)
			: undefined;
	}
	if (hit.role === "plain") return gapAt(hit, "the name does not resolve");
	if (hit.role === "key" && !isDestructured(hit)) return undefined;
	const { text } = hit.source;
	const moduleName = /^(index|__init__)$/.test(stemOf(home.path)) ? basename(dirname(home.path)) : stemOf(home.path);
	const namesModule = wordOffsets(text, moduleName).some((at) => /\b(import|from|require)\b/.test(lineAround(hit, at)));
	const mayHoldModule = namesModule || untypedModuleAccess?.test(text);
	return mayHoldModule ? gapAt(hit, "the receiver has no known type, and may be the module") : undefined;
}

const lineAround = ({ source: { lines } }: Place, offset: number) => lines.textOf(lines.lineAt(offset));

/** A key in `{ name } = value` or in a parameter's pattern reads a property; one in an object literal only names it. */
function isDestructured({ source, end }: Hit): boolean {
	return /^[^{}()]*\}\s*(=[^=>]|:|of\b|\)\s*(=>|\{))/.test(source.text.slice(end, end + 400));
}

/** Gaps in a file that can import the language but that no server reads, judged by its text alone. */
export function foreignGaps(view: View, words: readonly Place[], target: Target, isMember: boolean): Gap[] {
	const [first] = words;
	if (!first) return [];
	const { text, path } = first.source;
	const reason = `no server reads ${path.slice(path.lastIndexOf("."))} files`;
	const inCode = words.filter((word) => !/(^|\s)(\/\/|\/\*|<!--|#\s)|^\s*\*/.test(lineBeforeWord(word)));
	if (isMember) return inCode.filter(({ start }) => text[start - 1] === ".").map((word) => gapAt(word, reason));

	const home = (target.places[0] as Place).source;
	const statements = [...text.matchAll(IMPORT)].map(({ index, 0: whole, groups }) => ({
		start: index,
		end: index + whole.length,
		module: groups?.path ?? groups?.dotted ?? "",
	}));
	const importOf = ({ start, end }: Place) =>
		statements.find(
			(statement) => statement.start <= start && start < statement.end && !/^[\w./-]*["']/.test(text.slice(end)),
		);
	const imported = inCode.flatMap((word) => importOf(word) ?? []);
	const leadsHome = ({ module }: { module: string }) => mayLeadTo(view, module, home);
	const declaresItsOwn = inCode.some((word) => /\b(function|class|const|let|var|def)\s+$/.test(lineBeforeWord(word)));
	const isOwnName = imported.length > 0 ? !imported.some(leadsHome) : declaresItsOwn;
	const uses = inCode.filter(({ start }) => (text[start - 1] === "." ? statements.some(leadsHome) : !isOwnName));
	// With no import of the name, only a use that looks like code counts: the rest of such a file is prose.
	const looksLikeCode = ({ start, end }: Place) => text[start - 1] === "." || text[end] === "(";
	return (imported.length > 0 ? uses : uses.filter(looksLikeCode)).map((word) =>
		gapAt(word, reason, Boolean(importOf(word))),
	);
}

const IMPORT =
	/\b(?:import|export)\b[\w$\s,{}*]{1,2000}?\bfrom\s*["'](?<path>[^"'\n]+)["']|\bfrom\s+(?<dotted>[\w.]+)\s+c?import\s+(?:\([^)]*\)|[\w ,]+)/g;

function lineBeforeWord({ source: { lines, text }, start }: Place): string {
	return text.slice(Math.max(start - 400, lines.startOf(lines.lineAt(start))), start);
}
