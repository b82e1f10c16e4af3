// The modules that something other than an import loads, and of which it may take any export:
//     "bin": "out/cli.js"     SETTINGS = "shop.settings"     import(`./locales/${name}.js`)
import { dirname, join, sep } from "node:path";
import { stemOf, withSlashes } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { Draft } from "../../changes/draft.ts";
import { basesOf, builtPathsIn, isSpecific, matchFrom } from "../../code/built-paths.ts";
import type { Hit } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Graph } from "../imports/graph.ts";
import { mergerOf, pathOfRemoved } from "../move-file/file-moves.ts";
import { namesInText, rewritingAt } from "../move-file/mentions.ts";
import { outsideUsersOf } from "./rules.ts";
import type { Root } from "./usage-graph.ts";

/** These match what may be a path or a dotted name that ends at a file. One that goes on to a declaration names only that. */
const PATH_IN_CONFIG =
	/(?<![\p{L}\p{N}_@$*./-])[\p{L}\p{N}_@$*-]*[./][\p{L}\p{N}_@$*./-]*[\p{L}\p{N}_*](?![\p{L}\p{N}_@$*/:-]|\.\w)/gu;
const PATH_IN_CODE = /(?<=["'`])[\p{L}\p{N}_@$-]*[./][\p{L}\p{N}_@$./-]*[\p{L}\p{N}_](?=["'`?])/gu;

/** Each with what loads it. */
export async function loadedFiles(graph: Graph, sources: readonly Source[]): Promise<Map<string, Root>> {
	const { view } = graph;
	const paths = [...graph.modules.keys()];
	const loaded = new Map<string, Root>();
	for (const path of await namedFiles(graph, sources)) loaded.set(path, "program");
	const byPattern = await Promise.all(sources.map((source) => loadedByPattern(view, source, paths)));
	for (const path of byPattern.flat()) loaded.set(path, "program");
	for (const path of paths)
		if (outsideUsersOf(view, { path })?.isOfferedByPattern?.(view, path)) loaded.set(path, "outsiders");
	return loaded;
}

async function namedFiles(graph: Graph, sources: readonly Source[]): Promise<Set<string>> {
	const { view } = graph;
	const byName = new Map<string, Source[]>();
	for (const { source } of graph.modules.values())
		for (const name of namesInText(view, source.path)) if (!byName.get(name)?.push(source)) byName.set(name, [source]);

	const named = new Set<string>();
	for (const written of sources.flatMap((source) => writtenPathsIn(graph, source))) {
		const word = lastNameIn(graph, written);
		for (const file of byName.get(textOf(word)) ?? []) {
			if (named.has(file.path) || file === written.source) continue;
			if (outsideUsersOf(view, file)?.onlyInspects?.(written)) continue;
			if (mayBeOutputOf(graph, written, file.path) || (await stopsDelete(view, word, file))) named.add(file.path);
		}
	}
	return named;
}

function writtenPathsIn({ view, modules }: Graph, source: Source): Place[] {
	const kind = textKindOf(view, source);
	if (kind === "docs") return [];
	const followed = modules.get(source.path);
	const specifiers =
		followed?.facts.imports.filter(({ module }) => modules.has(followed.resolved.get(module) ?? "")) ?? [];
	return [...source.text.matchAll(kind === "code" ? PATH_IN_CODE : PATH_IN_CONFIG)]
		.map(({ 0: text, index }) => ({ source, start: index, end: index + text.length }))
		.filter((written) => !specifiers.some(({ specifier }) => holds(specifier, { start: written.start })));
}

/** The folders and the file that are written, without the file's ending. */
function stepsOf({ system }: Graph, written: Place): string[] {
	const text = textOf(written);
	const steps = system.isModulePath(text) ? `${dirname(text)}/${stemOf(text)}`.split("/") : text.split(/[./]/);
	return steps.filter((step) => /[\p{L}\p{N}_]/u.test(step));
}

function lastNameIn(graph: Graph, written: Place): Place {
	const text = textOf(written);
	const name = stepsOf(graph, written).at(-1) ?? "";
	const offset = graph.system.isModulePath(text) ? text.lastIndexOf("/") + 1 : text.lastIndexOf(name);
	return { source: written.source, start: written.start + offset, end: written.start + offset + name.length };
}

/** Whether delete_file takes the word for a mention of the file. */
async function stopsDelete(view: View, word: Place, file: Source): Promise<boolean> {
	const relocation = view.memo(`removal of ${file.path}`, () =>
		mergerOf(file, pathOfRemoved(file.path), new Draft(view)),
	);
	const hit: Hit = { ...word, role: "string", isCall: false };
	return (await rewritingAt(relocation, hit, [view.languageOf(file)])) !== undefined;
}

/** A program may load the file where a build puts it, so the first step may stand for another folder. */
function mayBeOutputOf(graph: Graph, written: Place, path: string): boolean {
	const { view } = graph;
	const steps = stepsOf(graph, written);
	if (steps.at(-1) !== stemOf(path)) return false;
	const isFile = graph.system.isModulePath(textOf(written)) || textOf(written).startsWith("./");
	const { own, isTelling } = view.memo(`spelling of ${path}`, () => ({
		own: withSlashes(join(dirname(path), stemOf(path))),
		isTelling: moduleNameOf(view, path) === stemOf(path),
	}));
	const endsWith = (some: readonly string[]) => own.endsWith(`/${some.join("/")}`);
	if (steps.length > 1 && endsWith(steps)) return true;
	const folder = dirname(written.source.path);
	if (steps.length === 1 && folder === dirname(path)) return true;
	if (!isFile) return steps.length > 2 && endsWith(steps.slice(1));
	if (steps.length > 2) return endsWith(steps.slice(-2));
	// Many files have the name that stands for a folder, so only a near one is meant.
	return (
		isTelling || (path.startsWith(folder + sep) && path.slice(folder.length + 1).split(sep).length <= steps.length + 1)
	);
}

async function loadedByPattern(view: View, source: Source, paths: readonly string[]): Promise<string[]> {
	if (!view.languageOf(source).fileMoves?.loadsByPattern?.test(source.text)) return [];
	const loads = (await builtPathsIn(view, source)).filter(
		(built) => built.use !== "path" && built.use !== "text" && isSpecific(built),
	);
	return loads.flatMap((built) => {
		const namedSteps = built.pattern.split("/").filter((step) => /^[\w-]+$/.test(step));
		const isMatched = (path: string) =>
			basesOf(view, source, built, path).some((base) => matchFrom(view, source, built, base, path) !== undefined);
		return paths.filter((path) => namedSteps.every((step) => path.includes(step)) && isMatched(path));
	});
}
