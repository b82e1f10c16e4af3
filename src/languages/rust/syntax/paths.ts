// The paths, fields and methods that Rust code names, also among a macro's tokens and in its format strings.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	findAll,
	matches,
	type Node,
	namedChildren,
	sibling,
	spanOf,
	walk,
} from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";
import { isInertAttribute } from "./attributes.ts";
import type { Path, RustFacts, Word } from "./facts.ts";

const SCOPED = ["scoped_identifier", "scoped_type_identifier"];
const SEGMENTS = ["identifier", "type_identifier", "crate", "self", "super", "metavariable", "primitive_type"];
const UNREAD = ["use_declaration", "extern_crate_declaration", "visibility_modifier", "lifetime", "label"];
const PATTERNS = /^(tuple|tuple_struct|struct|field|slice|ref|mut|reference|or|captured|match)_pattern$/;
const TAKE_PATHS = /^((de)?serialize_with|with|default|skip_serializing_if|getter|from|try_from|into|remote)$/;
const IN_FORMAT = /\{\{|\{([\p{ID_Start}_]\p{ID_Continue}*)?(:[^{}]*)?\}/gu;

export const wordOf = (node: Span, tree: Tree): Word => ({ ...spanOf(node), text: tree.textOf(node) });

/** Undefined for a path that begins with a type, such as `<T as A>::f`. */
export function segmentsOf(node: Node, tree: Tree): Word[] | undefined {
	if (!SCOPED.includes(node.type)) return SEGMENTS.includes(node.type) ? [wordOf(node, tree)] : undefined;
	const path = field(node, "path");
	const name = field(node, "name");
	const before = path ? segmentsOf(path, tree) : [{ start: node.start, end: node.start, text: "" }];
	return before && name && [...before, wordOf(name, tree)];
}

export function readNames(tree: Tree, facts: RustFacts, scopeOf: (node: Node) => number): void {
	const locals = new Map<string, Span[]>();
	const bind = (node: Node, reach: Span) =>
		locals.set(tree.textOf(node), [...(locals.get(tree.textOf(node)) ?? []), reach]);
	const access = (node: Node, word: Word = wordOf(node, tree), isImplied = false) =>
		facts.accesses.push({ ...word, scope: scopeOf(node), isImplied });
	const path = (node: Node, segments: Word[], form: Partial<Path>) => {
		const first = segments[0] as Word;
		const last = segments.at(-1) as Word;
		for (const segment of segments.slice(1)) access(node, segment);
		if (form.namespace === "macro" && ["write", "writeln"].includes(last.text))
			access(node, { ...last, text: "write_fmt" }, true);
		const list = sibling(node, 1);
		if (last.text === "Self" && list && tree.text[list.start] === "(")
			for (const index of namedChildren(list.isNamed ? list : node.parent).keys())
				access(node, { ...last, text: String(index) }, true);
		if (segments.length > 1 || !["self", "Self", "_"].includes(first.text))
			facts.paths.push({ start: first.start, end: last.end, segments, scope: scopeOf(node), ...form });
	};

	const token = (node: Node, isDerived = false) => {
		const near = (step: number) => (sibling(node, step)?.children.length ? "" : tree.textOf(sibling(node, step)));
		const isName = (each?: Node) => each !== undefined && SEGMENTS.includes(each.type);
		if (sibling(node.parent, -1)?.type === "pub") return;
		if (node.type === "use") {
			const end = node.parent?.children.find((each) => each.index > node.index && each.type === ";")?.end;
			facts.tokenUses.push({ start: node.start, end: end ?? node.parent?.end ?? node.end });
		}
		if (near(-1) === "." && (isName(node) || node.type === "integer_literal")) return access(node);
		if (!isName(node) || (near(-1) === "::" && isName(sibling(node, -2)))) return;
		if (near(-1) === "::" && near(-2).endsWith(">")) return access(node);
		if (["'", "$", "fn", "struct", "enum", "const", "mod"].includes(near(-1))) return;
		if (node.type === "metavariable" && near(0) !== "$crate") return;
		const isBound =
			["let", "for"].includes(near(near(-1) === "mut" ? -2 : -1)) || (near(-1) === "|" && near(1) === "|");
		if (isBound && !/^\p{Lu}/u.test(near(0))) return bind(node, { start: node.start, end: node.parent?.end ?? 0 });
		if (near(1) === ":") return access(node);
		// A named argument is for the format string before it.
		if (near(1) === "=" && near(-1) === ",")
			return bind(node, {
				start: node.parent?.start ?? 0,
				end: node.parent?.children.find(({ type }) => type.endsWith("string_literal"))?.end ?? 0,
			});
		const segments = near(-1) === "::" ? [{ start: node.start - 2, end: node.start - 2, text: "" }] : [];
		let step = 0;
		for (segments.push(wordOf(node, tree)); near(step + 1) === "::" && isName(sibling(node, step + 2)); step += 2)
			segments.push(wordOf(sibling(node, step + 2) as Node, tree));
		const isField = step === 0 && tree.text[node.parent?.start ?? 0] === "{" && ["{", ","].includes(near(-1));
		if (isField) access(node);
		path(node, segments, { namespace: isDerived || near(step + 1) === "!" ? "macro" : undefined });
	};

	const string = (node: Node) => {
		const call = node.parent?.parent;
		const name = tree.textOf(field(call, "macro") ?? sibling(node.parent, -2));
		const content = childOfType(node, "string_content");
		if (content && /(^|::)include(_str|_bytes)?$/.test(name)) facts.includes.push(wordOf(content, tree));
		for (const { 0: whole, 1: text, index } of tree.textOf(node).matchAll(IN_FORMAT)) {
			const widths = [...whole.matchAll(/([\p{ID_Start}_]\p{ID_Continue}*)\$/gu)].map(
				(each) => [each[1], each.index] as const,
			);
			for (const [word, at] of [[text, 1] as const, ...widths]) {
				const start = node.start + index + at;
				if (word) path(node, [{ start, end: start + word.length, text: word }], { namespace: "value", isFixed: true });
			}
		}
	};

	// An attribute's plain words are its own options.
	const attribute = (node: Node) => {
		const segments = node.children[0] && segmentsOf(node.children[0], tree);
		const isBuiltIn = ["derive", "cfg_attr", "test", "no_mangle"].includes(tree.textOf(node.children[0]));
		if (segments && !isBuiltIn) path(node, segments, { namespace: "macro" });
		for (const each of findAll(node, ({ parent }) => parent?.type === "token_tree")) {
			const [before, text, after] = [sibling(each, -1), each, sibling(each, 1)].map((one) => tree.textOf(one));
			const content =
				before === "=" && TAKE_PATHS.test(tree.textOf(sibling(each, -2))) && childOfType(each, "string_content");
			const words = content ? [...tree.textOf(content).matchAll(/\w+/g)] : [];
			if (content && words.map(([word]) => word).join("::") === tree.textOf(content)) {
				const at = ({ 0: word, index }: RegExpExecArray) => ({
					start: content.start + index,
					end: content.start + index + word.length,
					text: word,
				});
				path(each, words.map(at), { namespace: tree.textOf(sibling(each, -2)) === "with" ? "type" : undefined });
			} else if (before === "=" || after === "::" || /^\p{Lu}/u.test(text ?? ""))
				token(each, tree.textOf(sibling(each.parent, -1)) === "derive");
		}
	};

	walk(tree.root, (node) => {
		const { type, parent } = node;
		if (UNREAD.includes(type) || matches(node, ["macro_rule.left"])) return false;
		if (type === "attribute") {
			if (!isInertAttribute(tree.textOf(node))) attribute(node);
			return false;
		}
		if (parent?.type.startsWith("token_")) {
			if (type.endsWith("string_literal")) string(node);
			else token(node);
			return type.startsWith("token_");
		}
		if (matches(node, ["field_expression.field", "field_initializer.field", "field_pattern.name"])) access(node);
		if (type === "shorthand_field_initializer") access(node);
		const reach = reachOf(node, tree);
		if (reach) bind(node, reach);
		if (node.field === "name" && parent && SCOPED.includes(parent.type)) access(node);
		if (reach || (node.field === "name" && parent?.type !== "struct_expression" && !SCOPED.includes(type))) return true;
		const segments = type === "primitive_type" ? undefined : segmentsOf(node, tree);
		if (!segments) return true;
		const isMacro = node.field === "macro";
		path(node, segments, {
			namespace: isMacro ? "macro" : type.endsWith("type_identifier") ? "type" : "value",
			isFixed: parent?.type === "shorthand_field_initializer",
			takesAllFields: node.field === "name" && Boolean(childOfType(field(parent, "body"), "base_field_initializer")),
		});
		return false;
	});

	facts.paths.sort((a, b) => a.start - b.start);
	for (const each of facts.paths) {
		const { text } = each.segments[0] as Word;
		const mayBeLocal = each.namespace !== "macro" && (each.segments.length === 1 || /^\p{Lu}/u.test(text));
		each.isLocal = mayBeLocal && locals.get(text)?.some((span) => holds(span, each));
	}
}

/** Where a variable or a type parameter can be named, if the node declares one. */
function reachOf(node: Node, tree: Tree): Span | undefined {
	if (matches(node, ["type_parameter.name", "const_parameter.name"])) return node.parent?.parent?.parent;
	// A capital marks a constant or a variant that is matched.
	if (!["identifier", "shorthand_field_identifier"].includes(node.type) || /^\p{Lu}/u.test(tree.textOf(node))) return;
	let pattern = node;
	while (pattern.parent && !["type", "condition"].includes(pattern.field) && PATTERNS.test(pattern.parent.type))
		pattern = pattern.parent;
	const { parent } = pattern;
	if (parent?.type === "closure_parameters") return parent.parent;
	if (!parent || pattern.field !== "pattern") return undefined;
	if (parent.type === "parameter") return parent.parent?.parent;
	if (parent.type === "let_declaration") return { start: parent.end, end: parent.parent?.end ?? 0 };
	if (parent.type === "for_expression") return field(parent, "body");
	if (parent.type !== "let_condition") return parent;
	const owner = parent.parent?.type === "let_chain" ? parent.parent.parent : parent.parent;
	const body = field(owner, "consequence") ?? field(owner, "body") ?? owner?.parent;
	return { start: parent.end, end: body?.end ?? 0 };
}
