// Which statements travel with a symbol.
import type { Statement, Use } from "../../../fallback/modules/facts.ts";
import { declaring, exportedNames } from "../imports/modules.ts";
import type { Module, Speller } from "../imports/speller.ts";

export const namesDeclaredBy = (statements: readonly Statement[]): Set<string> =>
	new Set(statements.flatMap(({ declares }) => declares.map(({ name }) => name)));

/** Every statement that declares one of the names or adds a property to it, and so on for what those also declare. */
export function cargoOf(source: Module, seeds: Iterable<string>): Statement[] {
	const names = new Set(seeds);
	const cargo = new Set<Statement>();
	for (const name of names) {
		for (const statement of [
			...declaring(source, name),
			...source.facts.statements.filter(({ augments }) => augments === name),
		]) {
			cargo.add(statement);
			for (const declared of statement.declares) names.add(declared.name);
		}
	}
	return source.facts.statements.filter((statement) => cargo.has(statement));
}

/** Adds the source's declarations that the cargo needs, and those that they need, where `takes` says so. */
export function withNeeds(
	source: Module,
	cargo: Statement[],
	takes: (use: Use, cargo: Statement[]) => boolean,
): Statement[] {
	const names = namesDeclaredBy(cargo);
	const taken = cargo
		.flatMap(({ uses }) => uses)
		.filter((use) => !names.has(use.name) && declaring(source, use.name).length > 0 && takes(use, cargo));
	return taken.length === 0
		? cargo
		: withNeeds(source, cargoOf(source, [...names, ...taken.map(({ name }) => name)]), takes);
}

/** Such as `try: import fast`. */
export const holdsGuardedImport = ({ facts }: Module, { start, end }: Statement): boolean =>
	facts.imports.some((entry) => entry.level === "conditional" && start <= entry.start && entry.end <= end);

/** Whether a name is the source's own business, and of use to nothing there but the cargo. */
export function isOwnHelper(
	speller: Speller,
	source: Module,
	name: string,
	cargo: readonly Statement[],
	isImported: (name: string) => boolean,
): boolean {
	const along = cargoOf(source, [name]);
	const names = namesDeclaredBy(along);
	const isGuard = along.every((statement) => holdsGuardedImport(source, statement));
	const isPrivate = (each: string) =>
		speller.exportsEverything
			? (isGuard || /^_(?!_)/.test(each)) && !isImported(each) && !source.facts.publicNames?.includes(each)
			: exportedNames(source, each).length === 0;
	const staying = source.facts.statements.filter(
		(statement) => !cargo.includes(statement) && !along.includes(statement),
	);
	return [...names].every(isPrivate) && !staying.some(({ uses }) => uses.some((use) => names.has(use.name)));
}
