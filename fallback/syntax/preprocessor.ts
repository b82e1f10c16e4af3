// Preprocessor lines may stand anywhere, and grammars know them only between statements. So none reaches the parser.

import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import type { SyntaxProblem } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { blankSpans, type Hidden } from "./hidden.ts";
import { type Node, spanOf, walk } from "./node.ts";

const DIRECTIVE = /^([ \t]*)#[ \t]*(\w*)(?:\\\r?\n|.)*/gm;
const TYPES: [RegExp, string][] = [
	[/^if/, "#if"],
	[/^el/, "#else"],
	[/^endif$/, "#endif"],
	[/^define$/, "#define"],
	[/^(include|import|embed)/, "#include"],
	[/^(error|warning|region|endregion)/, "prose"],
];

export interface WithoutDirectives {
	visible: string;
	hidden: Hidden[];
	/** `visible` without its comments and the insides of its strings. */
	code: string;
}

/** `literals` matches the language's comments and strings. */
export function hideDirectives(text: string, literals: RegExp): WithoutDirectives {
	const found = [...text.matchAll(literals)].map(({ 0: match, index }) => ({
		type: match.startsWith("/") ? "comment" : "prose",
		start: index,
		end: index + match.length,
	}));
	// Line breaks go too: a directive goes on after a comment that crosses lines.
	const bare = text.replace(literals, (match) => (match.startsWith("/") ? " " : '"').repeat(match.length));
	const within = ({ start, end }: Span) => found.slice(countBefore(found, start), countBefore(found, end));
	const hidden = [...bare.matchAll(DIRECTIVE)].map(({ 0: line, 1: indent = "", 2: word = "", index }): Hidden => {
		const span = { start: index + indent.length, end: index + line.trimEnd().length };
		const type = TYPES.find(([pattern]) => pattern.test(word))?.[1] ?? "directive";
		const children: Hidden[] = within(span).filter((literal) => literal.type === "prose");
		const head = type === "#define" && /^(\s*#\s*define[\s\\]+)([\p{ID_Continue}$]+)/u.exec(line);
		if (head)
			children.unshift({ type: "macro_name", start: index + (head[1]?.length ?? 0), end: index + head[0].length });
		return { type, ...span, children };
	});
	const code = blankSpans(bare, hidden);
	const skipped = branchesToSkip(hidden, code, text);
	const outsideComments = [...hidden, ...skipped].flatMap((span) => {
		const comments = within(span).filter(({ type }) => type === "comment");
		return [span.start, ...comments.map(({ end }) => end)].map((start, index) => ({
			start,
			end: comments[index]?.start ?? span.end,
		}));
	});
	return { visible: blankSpans(text, outsideComments), hidden, code: blankSpans(code, skipped) };
}

/** All branches of a conditional are read if each holds whole statements. Otherwise only the first live one is. */
function branchesToSkip(directives: Hidden[], code: string, text: string): Span[] {
	const open: Hidden[][] = [];
	const skipped: Span[] = [];
	for (const directive of directives) {
		if (directive.type === "#if") open.push([directive]);
		else if (directive.type === "#else") open.at(-1)?.push(directive);
		if (directive.type !== "#endif") continue;
		const heads = open.pop() ?? [];
		const branches = heads.map((head, index) => ({ start: head.end, end: (heads[index + 1] ?? directive).start }));
		const isDead = /^#\s*if\s+(0|false)\s*$/.test(text.slice(heads[0]?.start, heads[0]?.end ?? 0));
		if (isDead) skipped.push(...branches.splice(0, 1));
		if (branches.length < 2) continue;
		const codeOf = ({ start, end }: Span) => {
			const inner = skipped.filter((span) => span.start >= start && span.end <= end);
			const shifted = inner.map((span) => ({ start: span.start - start, end: span.end - start }));
			return blankSpans(code.slice(start, end), shifted);
		};
		if (!branches.every((branch) => isWhole(codeOf(branch).trim()))) skipped.push(...branches.slice(1));
	}
	return skipped;
}

function isWhole(code: string): boolean {
	const count = (character: string) => code.split(character).length;
	const isBalanced = count("{") === count("}") && count("(") === count(")");
	return isBalanced && /(^|[;},])$/.test(code.slice(-1)) && !/^(else\b|[{:=])/.test(code) && !/^[^(]*\)/.test(code);
}

export function conditionalProblems({ root }: Tree): SyntaxProblem[] {
	const open: Node[] = [];
	const stray: Node[] = [];
	walk(root, (node) => {
		if (node.type === "#if") open.push(node);
		else if ((node.type === "#else" || node.type === "#endif") && open.length === 0) stray.push(node);
		else if (node.type === "#endif") open.pop();
		return true;
	});
	return [
		...open.map((node) => ({ ...spanOf(node), message: "missing `#endif`" })),
		...stray.map((node) => ({ ...spanOf(node), message: `\`${node.type}\` without \`#if\`` })),
	];
}
