// What an action does to modules: the order in which they run, and the names that others take from them.
import type { Import } from "../../../../fallback/syntax/modules/facts.ts";
import type { Draft, EditedFile } from "../../../changes/draft.ts";
import { Effects } from "../../effects/effects.ts";
import { Graph } from "../../imports/graph.ts";
import type { Module, ModuleSystem } from "../../imports/module-system.ts";
import { importsOf, moduleOf, ownExports, possibleImporters } from "../../imports/modules.ts";
import { addedLoadFailure, describeFailure } from "../../move-symbol/load-order.ts";
import { loadedBy } from "../../move-symbol/modules/effects.ts";
import type { Finding, Reason } from "./finding.ts";

/** A module or a package that runs before a file does. */
interface Loaded {
	/** Its path, or else its specifier. */
	key: string;
	name: string;
	/** `surely`: it is imported for nothing else, or has a statement that is run for its effect. */
	acts: "surely" | "perhaps" | undefined;
	/** Its code may depend on what ran before it. */
	observes: boolean;
}

const isBare = ({ form, bindings, isStar, list }: Import) =>
	form !== "export" && bindings.length === 0 && !isStar && !list;

export async function moduleFindings(draft: Draft, file: EditedFile, system: ModuleSystem): Promise<Finding[]> {
	const before = await moduleOf(draft.base, system, file.before);
	const after = await moduleOf(draft.view, system, file.after);
	const place = { source: file.before, start: file.splices[0]?.start ?? 0, end: file.splices[0]?.end ?? 0 };
	const order = await changeOfOrder(draft, system, before, after);
	return [...(order ? [{ ...order, place }] : []), ...(await strandedImporters(draft, system, before, after))];
}

/** The imports that run as a module loads. */
function runningImports(graph: Graph, module: Module, keepsUnused: boolean): Import[] {
	const loaded = new Set(loadedBy(graph, module));
	return module.facts.imports.filter((entry) => {
		const path = module.resolved.get(entry.module);
		return entry.level === "top" && !entry.isType && (keepsUnused || path === undefined || loaded.has(path));
	});
}

async function changeOfOrder(draft: Draft, system: ModuleSystem, before: Module, after: Module) {
	const old = new Graph(draft.base, system);
	const fresh = new Graph(draft.view, system);
	const keepsUnused = (await system.keepsUnusedImports?.(draft.base, before.source)) ?? false;
	const listOf = (graph: Graph, module: Module) => [
		...new Set(runningImports(graph, module, keepsUnused).map((entry) => entry.module)),
	];
	if (listOf(old, before).join("\n") === listOf(fresh, after).join("\n")) return undefined;
	const { path } = before.source;
	const failure = await addedLoadFailure(old, draft.view, [path]);
	if (failure) return { reason: describeFailure(draft.view, failure), isCause: failure.need.isCertain };
	await fresh.load([path]);
	const reasons = reorderings(loadOrder(old, before, keepsUnused), loadOrder(fresh, after, keepsUnused));
	return reasons.find(({ isCause }) => isCause) ?? reasons[0];
}

function loadOrder(graph: Graph, start: Module, keepsUnused: boolean): Loaded[] {
	const seen = new Set([start.source.path]);
	const visit = (importer: Module): Loaded[] =>
		runningImports(graph, importer, keepsUnused).flatMap((entry) => {
			const module = graph.at(importer, entry.module);
			const key = module?.source.path ?? entry.module;
			if (seen.has(key)) return [];
			seen.add(key);
			if (module) return [...visit(module), described(graph, module, isBare(entry))];
			return { key, name: entry.module, acts: isBare(entry) ? "surely" : undefined, observes: true } as const;
		});
	return visit(start);
}

function described(graph: Graph, module: Module, isForEffect: boolean): Loaded {
	const { source, facts } = module;
	const isRunForEffect = facts.statements.some(({ hasEffect }) => hasEffect);
	const mayAct = (isForEffect && isRunForEffect) || Effects.ofLoading(graph, module);
	const acts = mayAct ? (isForEffect || isRunForEffect ? "surely" : "perhaps") : undefined;
	const observes = facts.statements.some(({ uses }) => uses.some(({ isEager, isType }) => isEager && !isType));
	return { key: source.path, name: graph.view.display(source.path), acts, observes };
}

function reorderings(old: readonly Loaded[], fresh: readonly Loaded[]): Reason[] {
	const oldPlaces = new Map(old.map(({ key }, index) => [key, index]));
	const places = new Map(fresh.map(({ key }, index) => [key, index]));
	return old.flatMap(({ key, name, acts }, index) => {
		const place = places.get(key);
		if (!acts) return [];
		const isCause = acts === "surely";
		const subject = `${name} ${isCause ? "has" : "may have"} an effect as it loads`;
		if (place === undefined) return { reason: `${subject}, and would not be loaded`, isCause };
		const isPassed = (other: Loaded, at: number) => {
			const was = oldPlaces.get(other.key);
			return was !== undefined && was < index !== at < place && Boolean(other.acts || (isCause && other.observes));
		};
		const passed = fresh.find(isPassed);
		const side = passed && (places.get(passed.key) as number) < place ? "after" : "before";
		return passed ? { reason: `${subject}, and would run ${side} ${passed.name}`, isCause } : [];
	});
}

/** The importers that may still ask for a name which the module has ceased to export. */
async function strandedImporters(
	draft: Draft,
	system: ModuleSystem,
	before: Module,
	after: Module,
): Promise<Finding[]> {
	const kept = ownExports(after);
	const lost = [...ownExports(before)].flatMap(([name, isType]) => (isType || kept.has(name) ? [] : name));
	if (lost.length === 0) return [];
	const { path } = after.source;
	const { base, view } = draft;
	return (await possibleImporters(view, system, [path])).flatMap((importer) =>
		importsOf(importer, path).flatMap((entry) => {
			const accesses = entry.bindings.flatMap(({ imported, accesses = [] }) =>
				imported === "*" ? accesses.map((access) => access.path[0]) : imported,
			);
			const isLazy = entry.form === "dynamic" || entry.form === "require";
			const named = lost.find((name) => accesses.includes(name));
			const isWhole = accesses.includes(undefined) || (isLazy && accesses.length === 0);
			if (!named && !isWhole) return [];
			const { source } = importer;
			const where = `${view.display(source.path)}:${source.lines.lineAt(entry.start)}`;
			const reason = `${where} ${named ? "takes" : "takes the whole module, and may need"} its export \`${named ?? lost[0]}\`, which would be gone`;
			const old = base.tryRead(source.path) ?? source;
			const start = Math.min(entry.start, old.text.length);
			return { place: { source: old, start, end: start }, reason, isCause: named !== undefined || isLazy };
		}),
	);
}
