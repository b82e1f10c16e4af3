// Statements that say what a name means in their whole function: `global`, `nonlocal`, and an import.
// The caller gets one of each at most, and a redirection goes to its top.
import type { Splice } from "../../../text/splices.ts";
import { wordsOf } from "../../../text/words.ts";
import { writesOf } from "../flow/behaviour.ts";
import { type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { homeOf, isAssignedAt } from "../flow/region.ts";
import { variableAt } from "../flow/substitution.ts";
import { startsLine } from "../layout/blocks.ts";
import { type Code, statementOf, Uninlinable } from "./code.ts";
import { type FunctionDefinition, isDocstring, isRedirection } from "./definition.ts";
import type { Expansion, Site } from "./site.ts";

/** The code of each statement that imports a variable. Empty if anything else assigns it. */
function importsOf(variable: Variable | undefined, code: Code): string[] {
	const writes = variable?.kind === "import" ? writesOf(variable) : [];
	return writes.every(({ declares }) => declares)
		? writes.map((write) => code.textOf(statementOf(write) ?? write))
		: [];
}

/** The caller's variable that the same import gives, if the function's own import is a statement of its outermost block. */
function sameImportAt(variable: Variable, { code, body }: FunctionDefinition, site: Site): Variable | undefined {
	const [write] = writesOf(variable);
	if (variable.kind !== "import" || !write || statementOf(write)?.parent !== body) return undefined;
	const there = variableAt(site.code.flow, variable.name, site.use);
	const own = importsOf(variable, code);
	const others = importsOf(there, site.code);
	const isSame = own.length === 1 && others.length > 0 && others.every((each) => each === own[0]);
	return isSame ? there : undefined;
}

/** The import is needless where the caller is sure to have made it. */
function isNeedless(variable: Variable, definition: FunctionDefinition, site: Site): boolean {
	const there = sameImportAt(variable, definition, site);
	return there !== undefined && isAssignedAt(there, site.use) === "always";
}

/** Whether the function's import can share its name with the caller's: it is needless, or is made again in the same function. */
export function isImportedThere(variable: Variable, definition: FunctionDefinition, site: Site): boolean {
	const there = sameImportAt(variable, definition, site);
	return there !== undefined && (homeOf(there, site.use) === site.use.owner || isNeedless(variable, definition, site));
}

/** The edits that take the redirections and the needless imports out of the function's code. */
export function scopeStatementEdits(definition: FunctionDefinition, site: Site): Splice[] {
	const isNeedlessImport = (statement: Step) => {
		const variables = stepsIn([statement]).flatMap(({ kind, variable }) =>
			kind === "write" && variable ? variable : [],
		);
		const isImport = variables.length > 0 && variables.every(({ kind }) => kind === "import");
		return isImport && variables.every((variable) => isNeedless(variable, definition, site));
	};
	const { text } = definition.code.source;
	const dropped = definition.statements.filter((statement) => isRedirection(statement) || isNeedlessImport(statement));
	return dropped.map(({ start, end, index }) => {
		const next = definition.body.parts[index + 1];
		if (!next || !startsLine(definition.code.source, next.start))
			throw new Uninlinable(`its \`${text.slice(start, end)}\` would mean something else in another function`);
		return { start, end: next.start - text.slice(end, next.start).trimStart().length, text: "" };
	});
}

/** Adds the redirections that the caller lacks, so that the next round can inline the call. */
export function withRedirections({ statements, body, code }: FunctionDefinition, site: Site): Expansion | undefined {
	const { owner } = site.use;
	const block = owner.parts[0]?.parts.at(-1);
	const present = block?.parts.filter(isRedirection) ?? [];
	const isRedirected = (name: string) => present.some((each) => wordsOf(site.code.textOf(each)).includes(name));
	const assigned = new Set(stepsIn([body], false).flatMap(({ kind, name }) => (kind === "write" ? name : [])));
	const lines = statements.filter(isRedirection).flatMap((statement) => {
		const [keyword, ...names] = wordsOf(code.textOf(statement));
		const missing = names.filter((name) => {
			const there = variableAt(site.code.flow, name, site.use);
			const isAtHome = there !== undefined && homeOf(there, site.use) === owner;
			return assigned.has(name) && !isAtHome && !isRedirected(name);
		});
		return missing.length > 0 ? `${keyword} ${missing.join(", ")}\n` : [];
	});
	if (lines.length === 0) return undefined;
	const first = block?.isBlock ? block.parts.find((each) => !isDocstring(each)) : undefined;
	if (!first || !startsLine(site.code.source, first.start))
		throw new Uninlinable("it assigns a variable from outside, which no statement can declare there");
	const edit = site.code.paste({ start: first.start, end: first.start, text: lines.join("") });
	return { edits: [edit], claim: owner, declared: [] };
}
