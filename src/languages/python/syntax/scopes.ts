import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { ADDING_METHOD, commentStartOf, type NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import { field, type Node, namedChildren, spanOf, walk } from "../../../../fallback/syntax/node.ts";
import { isKeptAnnotation } from "./annotations.ts";

export interface Mention {
	use: NameUse;
	/** Where the name ends, and then each member. */
	ends: number[];
	/** The function or class that binds the name; undefined for the module. */
	scope: Node | undefined;
	/** Its last member is assigned to. */
	isAssigned?: boolean;
}

const FUNCTIONS = ["function_definition", "lambda"];
const COMPREHENSIONS = ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];
const PATTERNS = [
	"pattern_list",
	"tuple_pattern",
	"list_pattern",
	"list_splat_pattern",
	"dictionary_splat_pattern",
	"as_pattern_target",
	"tuple",
	"list",
	"parenthesized_expression",
];
const LINKS = ["attribute", "subscript", "call"];
export const IMPORTS = ["import_statement", "import_from_statement", "future_import_statement"];

export const opensScope = ({ type }: Node): boolean =>
	FUNCTIONS.includes(type) || type === "class_definition" || COMPREHENSIONS.includes(type);

export function enclosingScope(node: Node | undefined): Node | undefined {
	let scope = node?.parent;
	while (scope && !opensScope(scope)) scope = scope.parent;
	return scope;
}

/** Whether an identifier is given a value where it stands. */
export function isBound(node: Node): boolean {
	let at = node;
	while (at.parent && PATTERNS.includes(at.parent.type)) {
		if (at.parent.type === "as_pattern_target") return true;
		at = at.parent;
	}
	const type = at.parent?.type ?? "";
	if (at.field === "left")
		return ["assignment", "augmented_assignment", "for_statement", "for_in_clause"].includes(type);
	if (at.field === "name") return type !== "keyword_argument";
	if (type === "dotted_name")
		return (
			at.parent?.children.length === 1 && ["case_pattern", "keyword_pattern"].includes(at.parent.parent?.type ?? "")
		);
	if (type === "type" && at.parent?.parent?.type === "type_alias_statement") return at.parent.index === 1;
	return (
		["parameters", "lambda_parameters", "splat_pattern"].includes(type) ||
		(type === "typed_parameter" && at.index === 0) ||
		(type === "as_pattern" && at.index > 0)
	);
}

interface Bindings {
	names: ReadonlySet<string>;
	globals: ReadonlySet<string>;
}

const boundByScope = new WeakMap<Node, Bindings>();
const boundByStatement = new WeakMap<Node, Bindings>();

/** The names that a scope binds; for a top-level statement, those that it binds in the module. */
export function bindingsOf(scope: Node, tree: Tree, isStatement = false): Bindings {
	const bound = isStatement ? boundByStatement : boundByScope;
	const known = bound.get(scope);
	if (known) return known;
	const result = { names: new Set<string>(), globals: new Set<string>() };
	walk(scope, (node) => {
		if (node.type === "global_statement") for (const name of namedChildren(node)) result.globals.add(tree.textOf(name));
		else if (IMPORTS.includes(node.type)) {
			for (const entry of node.children.filter((child) => child.field === "name"))
				result.names.add(tree.textOf(field(entry, "alias") ?? entry.children[0]));
		} else if (node.type === "type_parameter" && node.parent === scope && !isStatement) {
			for (const parameter of namedChildren(node)) result.names.add(/\w+/.exec(tree.textOf(parameter))?.[0] ?? "");
		} else if (node.type === "identifier") {
			if (isBound(node) && !(node.parent === scope && node.field === "name")) result.names.add(tree.textOf(node));
		} else if ((node !== scope || isStatement) && opensScope(node)) result.names.add(tree.textOf(field(node, "name")));
		else return true;
		return false;
	});
	result.names.delete("");
	bound.set(scope, result);
	return result;
}

/** Below the docstring, where an import can go. */
function firstStatementOf(body: Node): number {
	const [first, second] = namedChildren(body);
	const isDocstring = first?.type === "expression_statement" && first.children[0]?.type === "string";
	return (isDocstring && second ? second : (first ?? body)).start;
}

const calledNames = new WeakMap<Node, Set<string>>();

/** Whether a function is called, or handed to a call, by the function that declares it. */
function mayRunWithOuter(inner: Node, tree: Tree): boolean {
	let outer = inner.parent;
	while (outer && !FUNCTIONS.includes(outer.type)) outer = outer.parent;
	if (!outer) return false;
	if (inner.type === "lambda") return inner.parent?.type !== "return_statement";
	const known = calledNames.get(outer);
	const names = known ?? new Set<string>();
	if (!known)
		walk(outer, (node) => {
			if (node.type === "identifier" && (node.field === "function" || isHandedOn(node))) names.add(tree.textOf(node));
			return true;
		});
	calledNames.set(outer, names);
	return names.has(tree.textOf(field(inner, "name")));
}

/** A call that is returned, as in `return cast(F, wrapper)`, is taken to give the function back and not to run it. */
const isHandedOn = ({ parent }: Node) =>
	parent?.type === "argument_list" && parent.parent?.parent?.type !== "return_statement";

/** Follows a name outwards from `node` to the scope that binds it. */
function mentionAt(node: Node, use: NameUse, ends: number[], tree: Tree, hasLazyAnnotations: boolean): Mention {
	let isInnermost = true;
	let isGlobal = false;
	let isAnnotation = false;
	let scope: Node | undefined;
	for (let child = node; child.parent; child = child.parent) {
		const { parent } = child;
		if (child.field === "return_type" || (child.field === "type" && child.type === "type")) isAnnotation = true;
		if (isKeptAnnotation(child)) use.annotationAt = child.start;
		if (parent.type === "type_alias_statement") use.isType = true;
		if (!opensScope(parent)) continue;
		const isFunction = FUNCTIONS.includes(parent.type);
		const isInside = child.field === "body" || COMPREHENSIONS.includes(parent.type);
		const { names, globals } = bindingsOf(parent, tree);
		const typeParameters = isInside ? undefined : field(parent, "type_parameters");
		const isTypeParameter =
			typeParameters && new RegExp(`[[,]\\s*\\**${use.name}\\b`).test(tree.textOf(typeParameters));
		// A class body also reads the module's name of the same spelling, until it has bound its own.
		const isVisible = () =>
			isTypeParameter ||
			(isInside && (parent.type !== "class_definition" || (isInnermost && isBoundEarlier(parent, use, tree))));
		isGlobal ||= !scope && isInside && globals.has(use.name);
		if (!isGlobal && names.has(use.name) && isVisible()) scope ??= parent;
		if (!isInside) continue;
		isInnermost = false;
		if (!isFunction) continue;
		use.isEager = false;
		if (!mayRunWithOuter(parent, tree)) use.depth = (use.depth ?? 0) + 1;
		if (parent.type === "function_definition")
			use.body = commentStartOf(tree.text, tree.comments, firstStatementOf(child));
		else delete use.body;
	}
	// The annotation of a local variable is never evaluated.
	if (isAnnotation && (hasLazyAnnotations || use.annotationAt === undefined)) use.isType = true;
	if (use.isType) Object.assign(use, { isEager: false, isCalled: false });
	const quotable = isAnnotation && use.isEager && quotablePart(node, tree);
	return { use: quotable ? { ...use, quotable } : use, ends, scope };
}

function quotablePart(name: Node, tree: Tree): NameUse["quotable"] {
	let annotation = name;
	let at = name;
	for (; at.parent && !at.type.endsWith("_definition"); at = at.parent) if (at.type === "type") annotation = at;
	if (!at.parent) return undefined;
	const text = tree.textOf(annotation);
	if (!/["'\n#]/.test(text)) return spanOf(annotation);
	// A string cannot be an operand of `|`, nor have a member or an argument.
	return text.includes("|") || /[.[(]/.test(tree.text.charAt(name.end)) ? undefined : spanOf(name);
}

export function isBoundEarlier(owner: Node, { name, start }: NameUse, tree: Tree): boolean {
	return namedChildren(field(owner, "body")).some(
		(statement) => statement.end <= start && bindingsOf(statement, tree, true).names.has(name),
	);
}

/** Whether a string holds a type: in an annotation, in `List["X"]`, or where `cast` and `TypeVar` take one. */
export function isQuotedType(string: Node, tree: Tree): boolean {
	let isType = false;
	for (
		let [child, parent] = [string, string.parent];
		parent && parent.type !== "block";
		[child, parent] = [parent, parent.parent]
	) {
		const base = ["subscript", "generic_type"].includes(parent.type) ? tree.textOf(parent.children[0]) : "";
		if (/\bLiteral$/.test(base) || (/\bAnnotated$/.test(base) && string.parent?.index !== 1 && string.index !== 2))
			return false;
		if (parent.type === "call")
			return (
				isType ||
				(/\b(cast|ForwardRef)$/.test(tree.textOf(parent.children[0])) && string.index === 1) ||
				(/\b(TypeVar|NewType|TypeAliasType|assert_type)$/.test(tree.textOf(parent.children[0])) &&
					(string.index !== 1 || string.parent?.parent !== parent))
			);
		isType ||=
			parent.type === "type" ||
			/(^|\.)([A-Z][a-z]\w*|list|dict|tuple|type|set)$/.test(base) ||
			(child.field === "right" && /TypeAlias$/.test(tree.textOf(field(parent, "type"))));
	}
	return isType;
}

function runsOf(node: Node, tree: Tree): NameUse["runs"] {
	if (node.field === "function" || node.parent?.type === "decorator") return "call";
	const { parent } = node.field === "value" && node.parent?.type === "subscript" ? node.parent : node;
	if (parent?.field === "superclasses") return "base";
	const isKeyword = parent?.type === "keyword_argument" && parent.parent?.field === "superclasses";
	return isKeyword && tree.textOf(field(parent, "name")) === "metaclass" ? "metaclass" : undefined;
}

/** What is done to the result or the items of a dotted name. */
function furtherOf(name: Node, tree: Tree): Pick<NameUse, "further" | "isDiscarded"> {
	const further: string[] = [];
	let at = name;
	for (; at.index === 0 && at.parent && LINKS.includes(at.parent.type); at = at.parent)
		if (at !== name && at.parent.type === "call" && at.type !== "call")
			further.push(tree.textOf(field(at, "attribute")));
	const isRunAsItem = at.type === "subscript" && at.parent?.type === "decorator";
	if (isRunAsItem || (name.field === "function" && at.field === "left" && isBound(at))) further.push("");
	return further.length > 0 ? { further, isDiscarded: at.parent?.type === "expression_statement" } : {};
}

export function mentionsIn(statement: Node, tree: Tree, hasLazyAnnotations: boolean): Mention[] {
	const mentions: Mention[] = [];
	const add = (node: Node, use: NameUse, ends: number[], isAssigned = false) => {
		const mention = mentionAt(node, use, ends, tree, hasLazyAnnotations);
		mention.isAssigned = isAssigned;
		mentions.push(mention);
	};
	walk(statement, (node) => {
		if (node.type === "string" && isQuotedType(node, tree)) {
			const content = node.children.find(({ type }) => type === "string_content");
			for (const { index, 0: dotted } of tree.textOf(content).matchAll(/(?<![\w'".])[^\W\d][\w.]*/g)) {
				const [name = "", ...path] = dotted.split(".");
				const start = (content?.start ?? 0) + index;
				const ends = [name, ...path].map((_, count, all) => start + all.slice(0, count + 1).join(".").length);
				add(node, { name, path, start, isType: true, isEager: false, isCalled: false }, ends);
			}
		}
		if (node.type !== "identifier") return !IMPORTS.includes(node.type) && node.type !== "nonlocal_statement";
		const parent = node.parent as Node;
		const isMember =
			node.field === "attribute" || (["dotted_name", "member_type"].includes(parent.type) && node.index > 0);
		const isKeyword = ["keyword_argument", "keyword_pattern"].includes(parent.type) && node.index === 0;
		if (isMember || isKeyword || (isBound(node) && parent.type !== "augmented_assignment")) return false;
		let outer = node;
		const members = parent.type === "dotted_name" ? namedChildren(parent).slice(1) : [];
		for (; outer.field === "object" && outer.parent?.type === "attribute"; outer = outer.parent)
			members.push(field(outer.parent, "attribute") as Node);
		const isCalled =
			["call", "decorator"].includes(outer.parent?.type ?? "") ||
			(outer.parent?.type === "argument_list" && outer.parent.field !== "superclasses");
		const path = members.map((member) => tree.textOf(member));
		const use: NameUse = { name: tree.textOf(node), path, start: node.start, isType: false, isEager: true, isCalled };
		Object.assign(use, furtherOf(outer, tree));
		if (outer.parent?.type === "return_statement" || (outer.field === "right" && outer.parent?.type === "assignment"))
			use.escapes = true;
		const decorator = outer.parent?.type === "call" ? outer.parent.parent : outer.parent;
		if (decorator?.type === "decorator" && decorator.parent === statement) use.isDecorator = true;
		const runs = runsOf(outer, tree);
		if (runs) use.runs = runs;
		if (parent.type === "global_statement") use.isWrite = true;
		let whole = outer;
		while (whole.index === 0 && ["attribute", "subscript"].includes(whole.parent?.type ?? ""))
			whole = whole.parent as Node;
		const isAssigned = whole !== node && whole.field === "left" && isBound(whole);
		if (isAssigned || (outer.field === "function" && ADDING_METHOD.test(use.path.at(-1) ?? ""))) use.isMutated = true;
		const holder = whole.parent?.type === "expression_list" ? whole.parent.parent : whole.parent;
		if (holder?.type === "delete_statement")
			Object.assign(use, whole === node ? { isWrite: true, isDeleted: true } : { isMutated: true });
		add(node, use, [node.end, ...members.map(({ end }) => end)], isAssigned && whole === outer);
		return false;
	});
	return mentions;
}
