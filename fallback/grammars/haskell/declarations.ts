// A function has two parts: its signature, and its run of equations.
import type { Kind } from "../../declarations.ts";
import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "../../syntax/grammar.ts";
import { childOfType, field, type Node, namedChildren, sibling } from "../../syntax/node.ts";

const PRAGMA_SUBJECT = /^\{-#\s*[A-Z]+\s+(?:\[~?\d\]\s*)?\(?([^\s()]+)/;

export const declarations: Record<string, Rule> = {
	signature,
	function: equations,
	bind: equations,
	foreign_import: (node) => declared(node, field(node, "signature", "name"), "function"),
	pattern_synonym: patternSynonym,
	data_type: dataType,
	newtype: dataType,
	// The grammar's own spelling.
	type_synomym: typeLike("type"),
	type_family: typeLike("type"),
	data_family: typeLike("type"),
	class: typeLike("interface"),
	instance,
	data_constructor: dataConstructor,
	newtype_constructor: dataConstructor,
	gadt_constructor: dataConstructor,
	field: recordFields,
};

/** An operator's name is without its brackets or backticks. */
const bareName = (written?: Node) =>
	/^(prefix|infix)_id$/.test(written?.type ?? "") ? namedChildren(written)[0] : written;

function declared(node: Node, written: Node | undefined, kind: Kind, more?: Partial<FoundDeclaration>): Candidate {
	return { kind, name: bareName(written), signatureStart: written?.end, headStart: node.start, ...more };
}

function headName(node: Node): Node | undefined {
	const head = childOfType(node, "parens") ?? node;
	return field(node, "name") ?? field(head, "name") ?? field(childOfType(head, "infix"), "operator");
}

function typeLike(kind: Kind): (node: Node) => Candidate | undefined {
	return (node) => declared(node, headName(node), kind, { body: field(node, "declarations") });
}

function dataType(node: Node): Candidate | undefined {
	if (node.parent?.type === "data_instance") return undefined;
	const body = field(node, "constructors") ?? field(node, "constructor");
	return declared(node, headName(node), "type", { body, members: node });
}

/** The methods of an instance go under the type that it is for. */
function instance(node: Node): Candidate | undefined {
	let type = namedChildren(field(node, "patterns")).at(-1) ?? headName(node);
	while (type && /^(parens|apply)$/.test(type.type)) type = namedChildren(type)[0];
	const name = field(type, "id") ?? type;
	return { kind: "class", name, body: field(node, "declarations"), isContainerOnly: true };
}

/** Constructors and record fields all belong to the type. */
function scopeOfType(scope: Scope): Scope {
	const around = scope.owner?.kind === "constant" ? (scope.outer ?? scope) : scope;
	return { ...around, isMember: true, isLocal: false };
}

function dataConstructor(node: Node, scope: Scope, tree: Tree): Candidate[] {
	const form = field(node, "constructor") ?? node;
	const list = field(form, "names");
	const names = list ? namedChildren(list) : [field(form, "name") ?? field(form, "operator")];
	return names.flatMap((name) => {
		const found = declared(node, name, "constant");
		// A constructor with its type's name is found as the type.
		if (tree.textOf(found.name) === scope.container.at(-1)) return [];
		return { ...found, scope: scopeOfType(scope), body: field(form, "fields"), declarator: list && name };
	});
}

function recordFields(node: Node, scope: Scope): Candidate[] {
	const names = node.children.filter(({ type }) => type === "field_name");
	const shared = { kind: "property", scope: scopeOfType(scope) } as const;
	return names.map((name) => ({ ...shared, name, declarator: names.length > 1 ? name : undefined }));
}

function patternSynonym(node: Node): Candidate | undefined {
	let head = field(namedChildren(node)[0], "synonym");
	while (head && /^(apply|record|infix)$/.test(head.type)) head = field(head, "operator") ?? head.children[0];
	return declared(node, head, "constant", { tag: "pattern" });
}

/** The grammar has these node types in types, in expressions and in `do` blocks too. */
function isDeclaration(node: Node): boolean {
	return /declarations$|^local_binds$|^ERROR$/.test(node.parent?.type ?? "");
}

function signature(node: Node, _scope: Scope, tree: Tree): Candidate[] {
	if (!isDeclaration(node)) return [];
	const list = field(node, "names");
	return (list ? namedChildren(list) : [field(node, "name")]).flatMap((name) => {
		const found = declared(node, name, "function");
		return { ...withPragmas(found, node, node, tree), tag: "signature", declarator: list && name };
	});
}

function definedName(node: Node | undefined): Node | undefined {
	if (node?.type !== "function" && node?.type !== "bind") return undefined;
	let head = node;
	while (head.children[0]?.type === "function_head_parens") head = head.children[0];
	return bareName(field(head, "name") ?? field(childOfType(head, "infix"), "operator"));
}

function equations(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const name = isDeclaration(node) ? definedName(node) : undefined;
	if (!name) return undefined;
	const isSame = (other: Node | undefined) => tree.textOf(definedName(other)) === tree.textOf(name);
	if (isSame(sibling(node, -1))) return undefined;
	let last = node;
	for (let next = sibling(node, 1); next && isSame(next); next = sibling(next, 1)) last = next;
	const match = field(node, "match");
	const found: Candidate = {
		kind: "function",
		name,
		signatureStart: name.parent === node ? undefined : name.parent?.type.endsWith("_id") ? name.parent.end : name.end,
		tag: "equations",
		locals: node.parent?.children.slice(node.index + 1, last.index + 1),
		headStart: node.start,
		body: match && { ...match, end: last.end },
		parameterCount: namedChildren(field(node, "patterns")).length + (childOfType(node, "infix") ? 2 : 0),
	};
	return withPragmas(found, node, last, tree);
}

/** Takes in the pragmas about it, such as `INLINE`. Those between two parts go to the first. */
function withPragmas(found: Candidate, first: Node, last: Node, tree: Tree): Candidate {
	const outermost = (from: Node, step: number) => {
		let edge = from;
		for (let next = sibling(edge, step); next?.type === "pragma"; next = sibling(next, step)) {
			if (PRAGMA_SUBJECT.exec(tree.textOf(next))?.[1] !== tree.textOf(found.name)) break;
			edge = next;
		}
		return edge;
	};
	const top = outermost(first, -1);
	const isTaken = first.type !== "signature" && sibling(top, -1)?.type === "signature";
	return { ...found, start: (isTaken ? first : top).start, end: outermost(last, 1).end };
}
