// The words in comments and docs that a tool reads. They only look like prose: `# type: ignore` is about no type.
import type { Span } from "../../text/lines.ts";
import { holds } from "../../text/spans.ts";

/** No directive reaches further from a word in it, and a bound keeps a long line cheap. */
const REACH = 300;

/** Each form is matched within one line. The words after a match, such as a reason, are prose again. */
const FORMS = [
	// A tag: `@template`, `{@link`, `@ts-expect-error`. A decorator has arguments, a path or a capital.
	/(?<=[*/#{]\s*)@[a-z][A-Za-z-]*(?![\w(.-])/g,
	// A switch with its rules: `eslint-disable-next-line no-shadow, curly`, `biome-ignore lint/style/useConst`.
	/(?<=[*/#-]\s*)[a-z-]+-(?:disable|enable|ignore|env)\b[a-z-]*(?:\s+[\w@][\w@/-]*(?:,\s*[\w@/-]+)*)?/g,
	/\b(?:istanbul|[cv]8) ignore \w+/g,
	// A tool's name and its setting: `pylint: disable=unused-import`, `pragma: no cover`, `go:embed`.
	/#\s*(?:pyright|mypy|pylint|ruff|flake8|isort|fmt|yapf|pragma|noqa|nosec|noinspection|doctest)\b[^#]*/g,
	/\/\/(?:go|lint|nolint):\S+/g,
	// The type in a type comment is a name like any other.
	/#\s*type:(?:\s*ignore\b(?:\[[^\]]*\])?)?/g,
	/^\/\/\/\s*<reference\s+[\w-]+/g,
	// A field, a role or a directive of reStructuredText: `:type name:`, `:class:`, `.. note::`.
	/(?<=^\s*):[a-z]+(?=(?: [^:]+)?:(?:\s|$))|(?::[a-z]+)+:(?=`)|(?<=^\s*\.\. )[\w:-]+::/g,
	// The heading of a docstring's section.
	/^\s+(?:Args|Arguments|Attributes|Examples?|Notes?|Parameters|Raises|Returns|Yields):?\s*$/g,
];

const ABOUT_NEXT_LINE =
	/^(?:\/[/*]|#)\s*(?:@ts-ignore|@ts-expect-error|biome-ignore\s|[\w: -]*disable-next\b|(?:prettier|oxfmt)-ignore\s*(?:\*\/)?$)/;

/** Whether a comment tells a tool to pass over the line below it. */
export const isAboutNextLine = (comment: string): boolean => ABOUT_NEXT_LINE.test(comment);

/** The comments that silence a type checker for the line that they end, from an offset in that line on. */
export function suppressionOn(text: string, start: number): string | undefined {
	const [line = ""] = text.slice(start, start + REACH).split(/[\r\n]/, 1);
	return line.match(/#\s*(?:type|pyright):\s*ignore\b(?:\s?\[[^\]]*\])?/g)?.join("  ");
}

/** Whether the text before a word makes it part of a type, which a checker reads as it does code. */
export const opensTypeComment = (before: string): boolean => /#\s*type:(?!\s*ignore\b)[^#]*$/.test(before);

export function isInDirective(text: string, { start, end }: Span): boolean {
	const before =
		text
			.slice(Math.max(0, start - REACH), start)
			.split(/[\r\n]/)
			.at(-1) ?? "";
	const [after = ""] = text.slice(end, end + REACH).split(/[\r\n]/, 1);
	const line = before + text.slice(start, end) + after;
	const word = { start: before.length, end: before.length + end - start };
	const matches = FORMS.flatMap((form) => [...line.matchAll(form)]);
	return matches.some(({ 0: match, index }) => holds({ start: index, end: index + match.length }, word));
}
