// The statements of a file that an edit inside its functions can reach: those, what names them, what names that, and so on.
import { isFunctionKind } from "../../fallback/declarations.ts";
import type { Statement } from "../../fallback/modules/facts.ts";
import { covering } from "../../fallback/syntax/node.ts";
import type { Span } from "../../text/lines.ts";
import { wordsOf } from "../../text/words.ts";
import { rewritesOf } from "../changes/added-errors.ts";
import type { Draft } from "../changes/draft.ts";
import type { Focus } from "../changes/focus.ts";
import { serverFor } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import { byGrammar, outlineOf } from "../code/symbols.ts";

/** For a draft whose other files need no check. Undefined where it would spare the server little. */
export async function focusOfEdit({ base, view, edits }: Draft): Promise<Focus | undefined> {
	const [file, other] = edits;
	const system = file && !other && base.languageOf(file.after).modules;
	if (!system || !(await serverFor(view, file.after))?.profile.checksParts) return undefined;
	// What a method assigns to an attribute, or a function to a global, gives that its type wherever it is reached.
	const { symbols } = await outlineOf(base, file.before);
	const functions = symbols.filter(({ kind, name, qualifiedName }) => isFunctionKind(kind) && name === qualifiedName);
	const rewrites = rewritesOf(file);
	const spans = functions.flatMap(({ parts }) => parts).sort((a, b) => a.start - b.start);
	if (!rewrites.every(({ replaced }) => covering(spans, replaced))) return undefined;

	const factsOf = (source: Source) => byGrammar(base, source, () => system.facts(base, source));
	const [old, fresh] = await Promise.all([factsOf(file.before), factsOf(file.after)]);
	if (!old || !fresh) return undefined;

	const was = rewrites.map(({ replaced }) => definitionAround(old.statements, replaced));
	const edited = [...was, ...rewrites.map(({ written }) => definitionAround(fresh.statements, written))];
	const names = new Set(functions.map(({ name }) => name));
	const isContained = (statement: Statement | undefined): statement is Statement =>
		statement?.declares.every(({ name }) => names.has(name)) === true && !statement.uses.some(({ isWrite }) => isWrite);
	if (!edited.every(isContained)) return undefined;

	const parts = dependentsOf(edited, fresh.statements);
	const size = parts.reduce((sum, { start, end }) => sum + end - start, 0);
	// One that declares nothing may still hand a value on, in a way that is not followed.
	if (2 * size > file.after.text.length || parts.some(({ declares }) => declares.length === 0)) return undefined;
	const lost = [...new Set(was)].flatMap((each) => wordsOf(file.before.text.slice(each?.start, each?.end)));
	return { names: [], parts: parts.map(({ start, end }) => ({ start, end })), lost };
}

function definitionAround(statements: readonly Statement[], { start, end }: Span): Statement | undefined {
	// What is put before a statement's first character is not inside it.
	const statement = covering(statements, { start: start - 1, end });
	return statement?.isDefinition ? statement : undefined;
}

const namesSetBy = ({ declares, uses }: Statement) =>
	[...declares, ...uses.filter(({ isWrite }) => isWrite)].map(({ name }) => name);

function dependentsOf(edited: readonly Statement[], statements: readonly Statement[]): Statement[] {
	const byName = Map.groupBy(
		statements.flatMap((statement) =>
			[...statement.declares, ...statement.uses].map(({ name }) => ({ name, statement })),
		),
		({ name }) => name,
	);
	const [names, reached] = [new Set(edited.flatMap(namesSetBy)), new Set<Statement>()];
	for (const name of names) {
		for (const { statement } of byName.get(name) ?? []) {
			if (reached.has(statement)) continue;
			reached.add(statement);
			for (const next of namesSetBy(statement)) names.add(next);
		}
	}
	return [...reached];
}
