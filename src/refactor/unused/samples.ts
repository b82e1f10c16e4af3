// Code that is data for a test or a generator. It is read and not run, so what it declares matters without any use.
import { basename } from "node:path";
import { pathFrom } from "../../../system/paths.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Graph } from "../imports/graph.ts";
import { outsideUsersOf } from "./rules.ts";
import type { UsageGraph } from "./usage-graph.ts";

const SAMPLE_FOLDER = /(^|\/)_*(fixtures?|testdata|snapshots|templates?(-[^/]*)?)_*\//;

export const isInSampleFolder = (view: View, path: string): boolean =>
	SAMPLE_FOLDER.test(pathFrom(view.workspace.root, path));

/** The files in a folder of samples, and the modules among the tests that no test imports. */
export function samplesAmong(usage: UsageGraph, graphs: readonly Graph[], sources: readonly Source[]): Source[] {
	const { view } = usage;
	const imported = new Set<string>();
	for (const graph of graphs) {
		const isRun = ({ source }: { source: Source }) =>
			usage.rootOf(source) !== "tests" || outsideUsersOf(view, source)?.isTestFile(basename(source.path));
		const run = new Set(graph.modules.values().filter(isRun));
		for (const module of run) {
			imported.add(module.source.path);
			for (const other of [...module.resolved.values()].flatMap((path) => graph.modules.get(path) ?? []))
				run.add(other);
		}
	}
	const isUnimported = (source: Source) => view.languageOf(source).modules && !imported.has(source.path);
	return sources.filter((each) => isUnimported(each) || isInSampleFolder(view, each.path));
}
