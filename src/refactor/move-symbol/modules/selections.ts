// Which statements a move may take, from just what was asked for up to all that is tied to it.

import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { scopeOf } from "../../imports/graph.ts";
import { namesDeclaredBy, statementsOf, withNeeds } from "./dependencies.ts";
import { isLookupByName } from "./effects.ts";
import { isImported, type MoveContext } from "./move.ts";

const distinct = (all: Statement[][]) => [
	...new Map(all.map((moved) => [moved.map(({ start }) => start).join(), moved])).values(),
];

/** Whether a name is private to the source, and only the moved code uses it. */
function isOwnHelper(context: MoveContext, name: string, moved: readonly Statement[]): boolean {
	const { source, rules } = context;
	const along = statementsOf(source, [name]);
	const names = namesDeclaredBy(along);
	const isPrivate = (each: string) => rules.isPrivate(context, each, along) || isOwnLookup(context, each);
	const staying = source.facts.statements.filter(
		(statement) => !moved.includes(statement) && !along.includes(statement),
	);
	return [...names].every(isPrivate) && !staying.some(({ uses }) => uses.some((use) => names.has(use.name)));
}

/** A logger is public by its spelling, but it is there for the code of its module. */
function isOwnLookup(context: MoveContext, name: string): boolean {
	const { view, system, source } = context;
	const isOffered = system.isEntryPoint(view, source.source.path) || source.facts.publicNames?.includes(name);
	return !isOffered && isLookupByName(context, name) && !isImported(context, name);
}

/** What was asked for with its own helpers, and then with more and more of what it needs. */
export function selections(context: MoveContext, names: readonly string[]): Statement[][] {
	const { source, target } = context;
	const withHelpers = (moved: Statement[]) =>
		withNeeds(source, moved, ({ name }, all) => !scopeOf(target).declared.has(name) && isOwnHelper(context, name, all));
	const plain = withHelpers(statementsOf(source, names));
	return distinct([
		plain,
		withHelpers(withNeeds(source, plain, ({ isEager }) => isEager)),
		withNeeds(source, plain, ({ isType }) => !isType),
		withNeeds(source, plain, () => true),
	]);
}

/** With the declarations that need the moved ones while the source loads, and then with all that these need. */
export function withUsers({ source }: MoveContext, plain: Statement[]): Statement[][] {
	let moved = plain;
	for (let count = 0; count < moved.length; ) {
		count = moved.length;
		const names = namesDeclaredBy(moved);
		const users = source.facts.statements.filter(({ uses }) =>
			uses.some(({ name, isEager, isWrite }) => (isEager || isWrite) && names.has(name)),
		);
		moved = statementsOf(source, [...names, ...namesDeclaredBy(users)]);
	}
	return moved === plain || moved.length === plain.length
		? []
		: distinct([moved, withNeeds(source, moved, () => true)]);
}
