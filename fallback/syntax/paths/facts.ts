// The paths that a file's code puts together: joined from pieces, filled in at run time, or given as a glob.
import { posix } from "node:path";
import type { Span } from "../../../text/lines.ts";
import type { Tree } from "../grammar.ts";
import { field, findAll, type Node, namedChildren, spanOf, walk } from "../node.ts";
import { ANY_FOLDERS, type BuiltPath, type PathUse, UNKNOWN } from "./built-path.ts";
import type { PathSyntax } from "./syntax.ts";
import { type Call, LISTS, OWN_FOLDER, Values } from "./values.ts";

const itemsOf = (node: Node | undefined): Node[] =>
	!node ? [] : LISTS.includes(node.type) ? namedChildren(node) : [node];

/** In source order. A plain string is left out, unless it is a glob, a folder that is listed or a root. */
export function builtPathsOf(tree: Tree): BuiltPath[] {
	const syntax = tree.grammar.paths;
	if (!syntax) return [];
	const values = new Values(tree, syntax);
	const found = embeddedBy(tree, syntax);
	/** The pieces of a longer path, which are no paths of their own. */
	const pieces = new Set<Node>();
	walk(tree.root, (node) => {
		if (node.children.length === 0) return false;
		const call = values.callAt(node);
		for (const root of rootsAddedBy(node, call, tree, syntax)) {
			const tail = values.isLiteral(root) ? { ...spanOf(root), steps: [values.of(root)], separator: "" } : undefined;
			found.push({ ...builtPath(root, "root", values.of(root)), tail });
		}
		if (call) found.push(...takenBy(node, call, values, syntax));
		const joined = values.joinedBy(node);
		const isText = !joined && !values.isLiteral(node) && (values.isString(node) || call || field(node, "operator"));
		if (!joined && !isText) return true;
		const value = values.of(node);
		if (value === UNKNOWN) return true;
		for (const piece of joined ?? namedChildren(node)) pieces.add(piece);
		if (pieces.has(node)) return true;
		if (joined) found.push({ ...builtPath(node, "path", value), tail: tailOf(node, values) });
		else if (value.includes("/")) found.push(builtPath(node, "text", value));
		return true;
	});
	return found;
}

function builtPath(span: Span, use: PathUse, value: string): BuiltPath {
	const base = value.startsWith(OWN_FOLDER) ? "own" : value.startsWith(`${UNKNOWN}/`) ? "unknown" : "working";
	const rest = base === "working" ? value : `.${value.slice(1)}`;
	return { ...spanOf(span), use, base, pattern: posix.normalize(rest).replace(/(?<=.)\/$/, "") };
}

function rootsAddedBy(node: Node, call: Call | undefined, tree: Tree, { importPath }: PathSyntax): Node[] {
	if (!importPath) return [];
	if (call) return importPath.test(call.callee) ? itemsOf(call.values.at(-1)) : [];
	if (!node.type.endsWith("assignment") || !importPath.test(tree.textOf(field(node, "left")))) return [];
	return findAll(node, ({ type }) => LISTS.includes(type)).flatMap(namedChildren);
}

const fromGlob = (glob: string) =>
	glob
		.replace(/\*\*$/, "**/*")
		.replaceAll("**/", ANY_FOLDERS)
		.replace(/[*?]|\[[^\]]*\]|[@+!]\([^)]*\)/g, UNKNOWN);

/** One pattern for each choice in the first braces. */
function choicesOf(glob: string): string[] {
	const [braces, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
	const expanded = braces ? (choices ?? "").split(",").map((choice) => glob.replace(braces, () => choice)) : [glob];
	return expanded.map((each) => each.replace(/\{[^{}]*\}/g, UNKNOWN));
}

const fromOwnFolder = (value: string) => (/^\.\.?(\/|$)/.test(value) ? `${OWN_FOLDER}/${value}` : value);

/** An alias such as `@/` or `~/`, and a bundler's `/`, stand for a folder that only its settings tell. */
const asSpecifier = (value: string) => fromOwnFolder(value).replace(/^([@~#]|[$#]\w+)?\//, `${UNKNOWN}/`);

function takenBy(node: Node, call: Call, values: Values, { takers }: PathSyntax): BuiltPath[] {
	const use = takers.find(([callee]) => callee.test(call.callee))?.[1];
	if (!use) return [];
	const [first, second] = call.values;
	if (use === "root") return [builtPath(node, use, values.of(first))];
	if (use === "listing") {
		const folder = values.of(itemsOf(first)[0] ?? call.receiver);
		return [builtPath(node, use, `${folder}/${UNKNOWN}`)];
	}
	if (use === "tree") {
		const depth = second?.type === "false" ? "" : ANY_FOLDERS;
		return [builtPath(node, "bundle", `${asSpecifier(values.of(first))}/${depth}${UNKNOWN}`)];
	}
	if (use === "glob" || use === "bundle") {
		const folder = values.of(call.receiver);
		const depth = call.method === "rglob" ? "**/" : "";
		const locate = (glob: string) => {
			if (use === "bundle") return asSpecifier(glob);
			return folder === UNKNOWN ? glob : `${folder}/${depth}${glob}`;
		};
		const globs = itemsOf(first).flatMap((item) => choicesOf(values.of(item)));
		return globs
			.filter((glob) => !glob.startsWith("!"))
			.map((glob) => builtPath(node, use === "glob" ? "listing" : "bundle", fromGlob(locate(glob))));
	}
	if (values.isLiteral(first)) return [];
	if (use === "specifier") return [builtPath(node, use, asSpecifier(values.of(first)).replace(/\?.*/, ""))];
	const [, dots = "", name = ""] = /^(\.*)(.*)$/s.exec(values.of(first)) ?? [];
	const holder = dots ? `${values.of(field(second, "value") ?? second)}.` : "";
	const steps = holder.replaceAll(".", "/") + "../".repeat(Math.max(0, dots.length - 1)) + name.replaceAll(".", "/");
	return [builtPath(node, use, steps.startsWith(OWN_FOLDER) ? steps : `${UNKNOWN}/${steps}`)];
}

function embeddedBy({ comments, textOf }: Tree, { embeds }: PathSyntax): BuiltPath[] {
	return comments.flatMap((comment) => {
		const globs = embeds?.exec(textOf(comment))?.[1]?.match(/[^\s"`]+/g) ?? [];
		const patterns = globs.flatMap((glob) => [glob, `${glob}/**`]).map((glob) => fromGlob(glob.replace(/^all:/, "")));
		return patterns.map((pattern) => builtPath(comment, "bundle", `${OWN_FOLDER}/${pattern}`));
	});
}

/** The literals at the end of a call's arguments, or of a chain of `/`. */
function tailOf(node: Node, values: Values): BuiltPath["tail"] {
	const call = values.callAt(node);
	const operands = call ? [...call.values] : [node];
	while (!call && field(operands[0], "operator")?.type === "/") operands.splice(0, 1, ...namedChildren(operands[0]));
	const literals = operands.slice(operands.findLastIndex((each) => !values.isLiteral(each)) + 1);
	const [first] = literals;
	if (!first) return undefined;
	const steps = literals.map((each) => values.of(each));
	return {
		start: first.start,
		end: (literals.at(-1) as Node).end,
		steps,
		separator: call ? values.separatorIn(call) : " / ",
	};
}
