// The reads of a module's variables whose types depend on their being in that module. See `ModuleInterface.narrowedReads`.
//
// Code that runs as the module loads sees a variable as the statements above it have left it. A function's body sees all the
// values that the module gives it. An importer sees only its declared type, or else its last value.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import type { InterfacePart } from "../../../../fallback/syntax/modules/interface.ts";
import { field, type Node } from "../../../../fallback/syntax/node.ts";
import { mentionsIn } from "./mentions.ts";
import { IMPORTS, isBound } from "./scopes.ts";

export interface StatementParts {
	statement: Node;
	parts: InterfacePart[];
}

export function countNarrowedReads(statements: readonly StatementParts[], tree: Tree): number {
	const { variables, reassigned } = variablesOf(statements, tree);
	let count = 0;
	for (const { statement, parts } of statements) {
		const readWhileLoading = rootsOf(mentionsIn(statement, tree, isNotReadWhileLoading));
		const readAnywhere = rootsOf(parts.flatMap(({ mentions }) => mentions));
		count += readWhileLoading.intersection(variables).union(readAnywhere.intersection(reassigned)).size;
	}
	return count;
}

/** The names that are assigned or narrowed, and those of them that may get more than one value. */
function variablesOf(statements: readonly StatementParts[], tree: Tree) {
	const declared = new Set<string>();
	const variables = new Set<string>();
	const reassigned = new Set<string>();
	for (const { statement, parts } of statements) {
		const isImport = IMPORTS.includes(statement.type);
		const definedName = tree.textOf(field(field(statement, "definition") ?? statement, "name"));
		const isPlainAssignment = statement.type === "expression_statement";
		for (const name of parts.flatMap(({ declares }) => declares)) {
			if (!isImport && name !== definedName) variables.add(name);
			if (variables.has(name) && (declared.has(name) || !isPlainAssignment)) reassigned.add(name);
			declared.add(name);
		}
	}
	return { variables, reassigned };
}

const rootsOf = (names: readonly string[]) => new Set(names.map((name) => name.split(".")[0] as string));

/** An annotation is never narrowed, so it does not count as a read. */
function isNotReadWhileLoading(node: Node): boolean {
	const isFunctionBody = node.field === "body" && node.parent?.type === "function_definition";
	const isAssignedName = node.type === "identifier" && isBound(node);
	return isFunctionBody || isAssignedName || node.type === "type";
}
