// The classes whose methods may be called without being named: by a library's type, or by a class that looks up its own
// members. It is enough to extend such a type, or to share a subclass with one.
import { openLookupIn } from "../../code/built-names.ts";
import { textOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { resolve } from "../effects/resolution.ts";
import type { Graph } from "../imports/graph.ts";
import { outsideUsersOf } from "./rules.ts";
import type { UsageGraph } from "./usage-graph.ts";

/** `undefined` stands for a base that is not the project's own, and may call any method. */
function basesOf(usage: UsageGraph, graph: Graph, type: CodeSymbol): (CodeSymbol | undefined)[] {
	const { source, bases = [] } = type;
	const module = graph.modules.get(source.path);
	const uses = module?.facts.statements.find(({ declares }) => declares.some(({ name }) => name === type.name))?.uses;
	const resolveUse = (use: Parameters<typeof resolve>[2] | undefined) =>
		(module && use ? resolve(graph, module, use) : [undefined]).flatMap((resolution) => {
			if (resolution?.kind === "library" && outsideUsersOf(usage.view, source)?.isPlainBase?.(resolution)) return [];
			const base = resolution?.kind === "project" ? usage.named(resolution.module.source, resolution.name) : undefined;
			return [base && ["class", "interface"].includes(base.kind) ? base : undefined];
		});
	const useOf = (word: string) => uses?.find(({ name, path }) => (path.at(-1) ?? name) === word);
	// A metaclass, a decorator or a call that makes the base gets hold of the class too.
	const takers = uses?.filter((use) => use.runs === "metaclass" || use.isDecorator) ?? [];
	return [...bases.map((base) => useOf(textOf({ source, ...base }))), ...takers].flatMap(resolveUse);
}

export async function openTypes(usage: UsageGraph, graph: Graph): Promise<Set<CodeSymbol>> {
	const types = usage.symbols.filter(
		({ kind, source }) => ["class", "interface"].includes(kind) && graph.modules.has(source.path),
	);
	const bases = new Map(types.map((type) => [type, basesOf(usage, graph, type)]));
	const lookups = await Promise.all(types.map((type) => openLookupIn(usage.view, type)));
	const callers = new Set([undefined, ...types.filter((_, index) => lookups[index])]);
	const open = new Set<CodeSymbol>();
	for (const type of types) {
		const supertypes = new Set<CodeSymbol | undefined>([type]);
		for (const each of supertypes) for (const base of (each && bases.get(each)) ?? []) supertypes.add(base);
		if (!supertypes.isDisjointFrom(callers)) for (const each of supertypes) if (each) open.add(each);
	}
	return open;
}
