// The modules that something other than an import loads, and of which it may take any export:
//     "bin": "out/cli.js"     SETTINGS = "shop.settings"     import(`./locales/${name}.js`)
import { dirname, join, sep } from "node:path";
import { stemOf, withSlashes } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { basesOf, builtPathsIn, isSpecific, matchFrom } from "../../code/built-paths.ts";
import { moduleNameOf } from "../../code/naming.ts";
import type { Source } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Graph } from "../imports/graph.ts";
import { outsideUsersOf } from "./rules.ts";
import type { Root } from "./usage-graph.ts";

const PATH_IN_CONFIG = /(?<![\w@$*./-])[\w@$*-]*[./][\w@$*./-]*[\w*](?![\w@$*/:-]|\.\w)/g;
const PATH_IN_CODE = /(?<=["'`])[\w@$-]*[./][\w@$./-]*\w(?=["'`?])/g;

/** Each with what loads it. */
export async function loadedFiles(graph: Graph, sources: readonly Source[]): Promise<Map<string, Root>> {
	const { view } = graph;
	const paths = [...graph.modules.keys()];
	const byName = Map.groupBy(paths, (path) => stemOf(path));
	const loaded = new Map<string, Root>();
	for (const source of sources) {
		for (const written of new Set(writtenPathsIn(graph, source))) {
			const hasEnding = graph.system.isModulePath(written);
			const steps = hasEnding ? `${dirname(written)}/${stemOf(written)}`.split("/") : written.split(/[./]/);
			const named = steps.filter((step) => /\w/.test(step));
			for (const path of byName.get(named.at(-1) ?? "") ?? [])
				if (
					path !== source.path &&
					!loaded.has(path) &&
					mayBePathOf(view, source, named, hasEnding || written.startsWith("./"), path)
				)
					loaded.set(path, "program");
		}
	}
	const byPattern = await Promise.all(sources.map((source) => loadedByPattern(view, source, paths)));
	for (const path of byPattern.flat()) loaded.set(path, "program");
	for (const path of paths)
		if (outsideUsersOf(view, { path })?.isOfferedByPattern?.(view, path)) loaded.set(path, "outsiders");
	return loaded;
}

function writtenPathsIn({ view, modules }: Graph, source: Source): string[] {
	const kind = textKindOf(view, source);
	if (kind === "docs") return [];
	const followed = modules.get(source.path);
	const specifiers =
		followed?.facts.imports.filter(({ module }) => modules.has(followed.resolved.get(module) ?? "")) ?? [];
	return [...source.text.matchAll(kind === "code" ? PATH_IN_CODE : PATH_IN_CONFIG)]
		.filter(({ index }) => !specifiers.some(({ specifier }) => holds(specifier, { start: index })))
		.map(([written]) => written);
}

/** The first step may be a folder of build output, which stands for that of the sources. */
function mayBePathOf(view: View, source: Source, steps: readonly string[], isFile: boolean, path: string): boolean {
	const { own, isTelling } = view.memo(`spelling of ${path}`, () => ({
		own: withSlashes(join(dirname(path), stemOf(path))),
		isTelling: moduleNameOf(view, path) === stemOf(path),
	}));
	const endsWith = (some: readonly string[]) => own.endsWith(`/${some.join("/")}`);
	if (steps.length > 1 && endsWith(steps)) return true;
	const folder = dirname(source.path);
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
