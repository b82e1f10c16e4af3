// Which statements go along with a symbol.

import type { NameUse, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../../text/spans.ts";
import type { Module } from "../../imports/module-system.ts";
import { declaring, readsGlobal, usesOfName } from "../../imports/modules.ts";

export const namesDeclaredBy = (statements: readonly Statement[]): Set<string> =>
	new Set(statements.flatMap(({ declares }) => declares.map(({ name }) => name)));

/** Every statement that declares one of the names or adds a property to it, and so on for what those also declare. */
export function statementsOf(source: Module, seeds: Iterable<string>): Statement[] {
	const names = new Set(seeds);
	const moved = new Set<Statement>();
	for (const name of names) {
		for (const statement of [
			...declaring(source, name),
			...source.facts.statements.filter(({ augments }) => augments === name),
		]) {
			moved.add(statement);
			for (const declared of statement.declares) names.add(declared.name);
		}
	}
	return source.facts.statements.filter((statement) => moved.has(statement));
}

/** Adds the source's declarations that the moved code needs, and those that they need, where `takes` says so. */
export function withNeeds(
	source: Module,
	moved: Statement[],
	takes: (use: NameUse, moved: Statement[]) => boolean,
): Statement[] {
	const names = namesDeclaredBy(moved);
	const staying = source.facts.statements.filter((statement) => !moved.includes(statement));
	const isSharedGlobal = (name: string) => readsGlobal(source, name) && usesOfName(staying, name).length > 0;
	const taken = moved
		.flatMap(({ uses }) => uses)
		.filter(
			(use) => !names.has(use.name) && canGoAlong(source, use.name) && !isSharedGlobal(use.name) && takes(use, moved),
		);
	return taken.length === 0
		? moved
		: withNeeds(source, statementsOf(source, [...names, ...taken.map(({ name }) => name)]), takes);
}

/** A guard for the type checker that also imports other names stays, since other code may need those. */
function canGoAlong(source: Module, name: string): boolean {
	const statements = declaring(source, name);
	const own = namesDeclaredBy(statements);
	const typeImports = source.facts.imports.filter(
		({ level, bindings }) => level === "typing" && bindings.some(({ local }) => !own.has(local)),
	);
	return statements.length > 0 && !statements.some((each) => typeImports.some((entry) => holds(each, entry)));
}

/** It imports under a condition, or with a way out if that fails. */
export const holdsGuardedImport = ({ facts }: Module, { start, end }: Statement): boolean =>
	facts.imports.some((entry) => entry.level === "conditional" && start <= entry.start && entry.end <= end);
