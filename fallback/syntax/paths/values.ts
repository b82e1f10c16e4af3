// The text that an expression gives, with a mark for each part that only the running program knows.
import type { Tree } from "../grammar.ts";
import { childOfType, field, findAll, type Node, namedChildren } from "../node.ts";
import { UNKNOWN } from "./built-path.ts";
import type { PathSyntax } from "./syntax.ts";

/** Begins a value that counts from the folder of its own file. */
export const OWN_FOLDER = "\u0002";

export interface Call {
	callee: string;
	/** The last name of the callee. */
	method: string;
	receiver: Node | undefined;
	values: Node[];
}

const INTERPOLATIONS = ["template_substitution", "interpolation"];
export const LISTS = ["array", "list", "tuple"];
const QUOTES = ["string_start", "string_end"];
const WRAPPERS = ["parenthesized_expression", "reference_expression", "expression_list"];
const ASSIGNMENT =
	/assignment|^(variable_declarator|short_var_declaration|(const|var)_spec|let_declaration|const_item)$/;
const FUNCTION = /function|method_de|lambda|func_literal|closure/;
const PARAMETER_OR_LOOP = /parameter|^for_/;
const DEEPEST = 60;
const LONGEST = 1000;

const receiverOf = (access: Node | undefined) => field(access, "object") ?? field(access, "value");
const operatorOf = (node: Node) => (node.type.startsWith("binary_") ? field(node, "operator")?.type : undefined);

export class Values {
	readonly #tree: Tree;
	readonly #syntax: PathSyntax;
	readonly #known = new Map<Node, string>();
	#bindings: Map<string, Node[]> | undefined;
	#depth = 0;

	constructor(tree: Tree, syntax: PathSyntax) {
		this.#tree = tree;
		this.#syntax = syntax;
	}

	of(node: Node | undefined): string {
		if (!node || this.#depth > DEEPEST) return UNKNOWN;
		if (!this.#known.has(node)) {
			// A variable may be defined by itself.
			this.#known.set(node, UNKNOWN);
			this.#depth++;
			const value = this.#evaluate(node);
			this.#depth--;
			if (value.length <= LONGEST) this.#known.set(node, value);
		}
		return this.#known.get(node) as string;
	}

	isString(node: Node | undefined): boolean {
		return node?.isNamed === true && this.#tree.grammar.strings.includes(node.type);
	}

	/** A string with nothing filled in. */
	isLiteral(node: Node | undefined): boolean {
		return this.isString(node) && !childOfType(node, ...INTERPOLATIONS);
	}

	callAt(node: Node): Call | undefined {
		const list = field(node, "arguments") ?? (field(node, "macro") && childOfType(node, "token_tree"));
		const name = ["function", "constructor", "macro", "name", "type"].map((each) => field(node, each)).find(Boolean);
		if (!list || !name) return undefined;
		// The start of a long chain of calls says nothing of its last.
		const start = name.field === "name" ? node.start : name.start;
		const callee = this.#tree.textOf({ start: Math.max(start, name.end - 100), end: name.end });
		const method = /\w*$/.exec(callee)?.[0] ?? "";
		return { callee, method, receiver: field(node, "object") ?? receiverOf(name), values: namedChildren(list) };
	}

	/** What a call or an operator joins with slashes. */
	joinedBy(node: Node): Node[] | undefined {
		if (operatorOf(node) === "/") return namedChildren(node);
		const call = this.callAt(node);
		if (call && this.#syntax.joins.test(call.callee)) return call.values;
		const isJoining = call?.receiver && this.#syntax.joiningMethods?.test(call.method);
		return isJoining ? [call.receiver as Node, ...call.values] : undefined;
	}

	/** What stands between two steps that a joining call is given; nothing if it takes a fixed number. */
	separatorIn({ callee }: Call): string {
		return this.#syntax.takesAnyNumber?.test(callee) ? ", " : "";
	}

	#evaluate(node: Node): string {
		const { ownFile, ownFolder, parents, formats } = this.#syntax;
		const text = node.end - node.start < 100 ? this.#tree.textOf(node) : "";
		if (ownFile?.test(text)) return `${OWN_FOLDER}/${UNKNOWN}`;
		if (ownFolder?.test(text)) return OWN_FOLDER;
		if (this.isString(node)) return this.#contentOf(node);
		if (node.type === "identifier") return this.of(this.#valueOfVariable(node));
		if (WRAPPERS.includes(node.type) && namedChildren(node).length === 1) return this.of(namedChildren(node)[0]);
		const joined = this.joinedBy(node);
		if (joined) return joined.map((each) => this.of(each)).join("/") || UNKNOWN;

		const [left, right] = namedChildren(node);
		if (operatorOf(node) === "+") return this.of(left) + this.of(right);
		if (operatorOf(node) === "%" && formats) return this.of(left).replace(formats.placeholder, UNKNOWN);
		const levels = node.type === "subscript" && this.#tree.textOf(field(left, "attribute")) === "parents";
		if (levels) return this.#above(receiverOf(left), Number(this.#tree.textOf(right)) + 1);

		const call = this.callAt(node);
		if (!call) return parents.test(this.#tree.textOf(field(node, "attribute"))) ? this.#above(left, 1) : UNKNOWN;
		const [first, second] = call.values;
		if (parents.test(call.callee)) return this.#above(first ?? call.receiver, 1);
		if (call.callee === "URL" && second) return `${this.#above(second, 1)}/${this.of(first)}`;
		if (call.method === "join") return this.#joinedList(call);
		if (call.method === "concat") return [call.receiver, ...call.values].map((each) => this.of(each)).join("");
		if (!formats?.callee.test(call.callee)) return UNKNOWN;
		return this.of(this.of(call.receiver) === UNKNOWN ? first : call.receiver).replace(formats.placeholder, UNKNOWN);
	}

	#above(node: Node | undefined, levels: number): string {
		const value = this.of(node);
		return value === UNKNOWN || !(levels > 0 && levels < DEEPEST) ? UNKNOWN : value + "/..".repeat(levels);
	}

	#contentOf(string: Node): string {
		const parts = namedChildren(string).filter(({ type }) => !QUOTES.includes(type));
		return parts
			.map((part) => (INTERPOLATIONS.includes(part.type) ? this.of(namedChildren(part)[0]) : this.#tree.textOf(part)))
			.join("");
	}

	/** What `separator.join(list)` or `list.join(separator)` gives. */
	#joinedList({ receiver, values: [argument] }: Call): string {
		const isReceiverList = !this.isString(receiver);
		const given = isReceiverList ? receiver : argument;
		const list = given?.type === "identifier" ? this.#valueOfVariable(given) : given;
		if (!list || !LISTS.includes(list.type)) return UNKNOWN;
		const items = namedChildren(list).map((item) => this.of(item));
		return items.join(this.of(isReceiverList ? argument : receiver)) || UNKNOWN;
	}

	/** Undefined unless the functions around the name, and the file, give it one value in all. */
	#valueOfVariable(name: Node): Node | undefined {
		const [only, ...others] = this.#bindingsOf(name);
		return only && others.length === 0 ? valueBoundTo(only) : undefined;
	}

	/** Each value that the innermost function which binds the name, or else the file, assigns to it. */
	assignedTo(name: Node): Node[] {
		return this.#innermostBindingsOf(name).flatMap((binding) => valueBoundTo(binding) ?? []);
	}

	/** All that an expression may give, where it is a variable with several values. */
	choicesOf(node: Node): string[] {
		const bindings = node.type === "identifier" ? this.#innermostBindingsOf(node) : [];
		if (bindings.length === 0) return [this.of(node)];
		return bindings.flatMap((binding) => {
			const value = valueBoundTo(binding);
			const values = value ? [value] : itemsLoopedOver(binding);
			return values?.map((each) => this.of(each)) ?? UNKNOWN;
		});
	}

	#innermostBindingsOf(name: Node): Node[] {
		const bindings = this.#bindingsOf(name);
		const startOfScope = (binding: Node) => functionAround(binding)?.start ?? -1;
		const innermost = bindings.reduce((start, binding) => Math.max(start, startOfScope(binding)), -1);
		return bindings.filter((binding) => startOfScope(binding) === innermost);
	}

	#bindingsOf(name: Node): Node[] {
		const { root, textOf } = this.#tree;
		this.#bindings ??= Map.groupBy(findAll(root, isBinding), (binding) => textOf(binding));
		return (this.#bindings.get(textOf(name)) ?? []).filter((binding) => {
			const scope = functionAround(binding) ?? root;
			return scope.start <= name.start && name.end <= scope.end;
		});
	}
}

/** A default is not the only value of its variable, and neither is what is added to one. */
function valueBoundTo(binding: Node): Node | undefined {
	const statement = holderOf(binding);
	if (!statement || !ASSIGNMENT.test(statement.type) || /^augmented|pattern$/.test(statement.type)) return undefined;
	return field(statement, "value") ?? field(statement, "right");
}

/** For the variable of a loop over a list that is written out. */
function itemsLoopedOver(binding: Node): Node[] | undefined {
	const isLoopVariable = binding.field === "left" && binding.parent?.type.startsWith("for_");
	const list = isLoopVariable ? field(binding.parent, "right") : undefined;
	return list && LISTS.includes(list.type) ? namedChildren(list) : undefined;
}

const holderOf = ({ parent }: Node) => (parent?.type === "expression_list" ? parent.parent : parent);

function isBinding(node: Node): boolean {
	if (node.type !== "identifier") return false;
	const role = node.parent?.type === "expression_list" ? node.parent.field : node.field;
	if (role === "value" || role === "right") return false;
	const type = holderOf(node)?.type ?? "";
	return role === "parameter" || PARAMETER_OR_LOOP.test(type) || ASSIGNMENT.test(type) || type.endsWith("pattern");
}

function functionAround({ parent }: Node): Node | undefined {
	let node = parent;
	while (node && !FUNCTION.test(node.type)) node = node.parent;
	return node;
}
