// Where a compiler rejects what is private and never read, the last reader of something that has to stay stays too:
//     const server = listen();
//     export function stop() { server.close(); }
import { holds } from "../../../text/spans.ts";
import type { Source } from "../../code/source.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { exportedNames } from "../imports/modules.ts";
import { outsideUsersOf } from "./rules.ts";
import type { UsageGraph, User } from "./usage-graph.ts";
import { wordIndexOf } from "./words.ts";

/** Returns whether it kept any. */
export function keepReadersOfStaying(usage: UsageGraph, graphs: readonly Graph[], unused: ReadonlySet<User>): boolean {
	const { view } = usage;
	const files = new Set(usage.symbols.filter((symbol) => unused.has(symbol)).map(({ source }) => source));
	let hasKept = false;
	for (const source of files) {
		const module = graphs.map(({ modules }) => modules.get(source.path)).find(Boolean);
		if (!module || !outsideUsersOf(view, source)?.unread?.isRejected(view, source.path)) continue;
		for (const readers of [...readersOfNames(usage, module, unused), ...readersOfMembers(usage, source, unused)]) {
			const [first] = readers;
			if (typeof first !== "object" || !readers.every((reader) => unused.has(reader))) continue;
			for (const each of [first, usage.ownerOf(first) ?? first]) usage.keep(each);
			hasKept = true;
		}
	}
	return hasKept;
}

/** For each top-level name that stays and is not exported. */
function readersOfNames(usage: UsageGraph, module: Module, unused: ReadonlySet<User>): User[][] {
	const { source, facts } = module;
	return facts.statements
		.flatMap(({ declares }) => declares)
		.filter(({ name }) => exportedNames(module, name).length === 0)
		.flatMap(({ name }) => {
			const symbol = usage.named(source, name);
			if (symbol && unused.has(symbol)) return [];
			const reading = facts.statements.filter(({ uses }) => uses.some((use) => use.name === name && !use.isWrite));
			const offsets = wordIndexOf(usage.view, source).get(name) ?? [];
			const readers = offsets
				.filter((start) => reading.some((statement) => holds(statement, { start })))
				.map((start) => usage.userAt({ source, start }));
			return [readers.filter((reader) => reader !== symbol)];
		});
}

/** For each private member that stays. */
function readersOfMembers(usage: UsageGraph, source: Source, unused: ReadonlySet<User>): User[][] {
	const outside = outsideUsersOf(usage.view, source);
	const staying = usage.symbolsIn(source).filter((each) => each.kind === "class" && !unused.has(each));
	return staying.flatMap((type) =>
		[...(outside?.unread?.privateReadsIn(type) ?? [])].flatMap(([name, offsets]) => {
			const member = usage.named(source, `${type.qualifiedName}.${name}`);
			return member && unused.has(member) ? [] : [offsets.map((start) => usage.userAt({ source, start }))];
		}),
	);
}
