// What a C or C++ declarator names: `(*handlers[4])(int)`, `Box<T>::operator()(int)`.

import { withoutComments } from "../../../../fallback/syntax/comments.ts";
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";

export interface Name {
	name: Span;
	label?: string;
	qualifier: string[];
}

export interface Declarator extends Name {
	whole: Node;
	/** The node with the parameters, if it names a function and not a pointer to one. */
	callable?: Node;
}

function innerOf(declarator: Node): Node | undefined {
	return (
		field(declarator, "declarator") ??
		namedChildren(declarator).find(({ type }) => /declarator$|identifier$|_name$/.test(type))
	);
}

export function readDeclarator(whole: Node, tree: Tree): Declarator | undefined {
	let at: Node | undefined = whole;
	let callable: Node | undefined;
	for (; at?.type.endsWith("_declarator"); at = innerOf(at)) {
		if (at.type === "function_declarator") callable = at;
		else if (!matches(at, ["parenthesized_declarator", "attributed_declarator"])) callable = undefined;
	}
	if (!at) return undefined;
	const { last, ...name } = readPath(at, tree);
	if (last.type === "operator_cast") callable = parametersHolder(last);
	return { ...name, whole, callable };
}

export function readName(path: Node, tree: Tree): Name {
	const { name, label, qualifier } = readPath(path, tree);
	return { name, label, qualifier };
}

function readPath(path: Node, tree: Tree): Name & { last: Node } {
	const qualifier: string[] = [];
	let last = path;
	for (let inner = field(last, "name"); inner; inner = field(last, "name")) {
		const scope = field(last, "scope");
		if (scope) qualifier.push(tree.textOf(field(scope, "name") ?? scope));
		last = inner;
	}
	if (!last.type.startsWith("operator_")) return { name: last, qualifier, last };
	const end = last.type === "operator_cast" ? field(parametersHolder(last), "parameters")?.start : undefined;
	const written = tree.text.slice(last.start, end ?? last.end).trimEnd();
	const label = written.replace(/\s+(?=\W)/g, "").replace(/\s+/g, " ");
	return { name: { start: last.start, end: last.start + written.length }, label, qualifier, last };
}

function parametersHolder(conversion: Node): Node | undefined {
	let at = field(conversion, "declarator");
	while (at && !field(at, "parameters")) at = innerOf(at);
	return at;
}

/** Without a lone `void` and an explicit `this`. */
export function parametersOf(callable: Node | undefined, tree: Tree): Node[] {
	return (field(callable, "parameters")?.children ?? []).filter(
		(child) => /parameter|^identifier$|^\.\.\.$/.test(child.type) && !/^(void$|this\s)/.test(tree.textOf(child)),
	);
}

/** What tells overloads apart: no names, defaults, namespaces, or `const` on a value. */
export function typesOf(parameters: Node[], tree: Tree): string {
	const typeOf = (parameter: Node) => {
		const declarator = field(parameter, "declarator");
		const end = parameter.children.find(({ type }) => type === "=")?.start ?? parameter.end;
		const name = (declarator && readDeclarator(declarator, tree)?.name) ?? { start: end, end };
		const before = withoutComments(tree, { start: parameter.start, end: name.start });
		const type = `${before} ${withoutComments(tree, { start: name.end, end })}`.replace(/\[\s*\]/, "*");
		return type.replace(/\bconst\b(?![^*&]*[*&])|\w*::|\b(struct|enum|typename)\b|\s/g, "");
	};
	return parameters.map(typeOf).join();
}
