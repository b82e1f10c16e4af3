// A JavaScript pattern, checked, with what a file must contain to match it.
import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { SearchFailure } from "../search/types.ts";

export interface Pattern {
	source: string;
	flags: string;
	/** A text that matches contains one of these. Undefined where no such list is known. */
	literals: string[] | undefined;
	/** It asks for a carriage return, so it is matched against line breaks as they are. Otherwise CRLF reads as LF. */
	seesCarriageReturns: boolean;
	/** It may mean the very end of the text, where there is otherwise no line to match. */
	looksAhead: boolean;
}

const MOST_LITERALS = 64;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function compilePattern(given: string, options: { dotAll?: boolean; ignoreCase?: boolean } = {}): Pattern {
	const source = given.replace(/^\(\?i\)/, "");
	const base = `gm${options.dotAll ? "s" : ""}${options.ignoreCase || source !== given ? "i" : ""}`;
	// Unicode mode keeps `.` from splitting an emoji, but forbids some common escapes, such as `\-`.
	const unicode = problemOf(source, `${base}u`) === undefined;
	const problem = unicode ? undefined : problemOf(source, base);
	if (problem)
		throw new SearchFailure(
			`\`${source.slice(0, 300)}\` is not a valid JavaScript regex: ${problem}. Escape special characters with \\.`,
		);
	const flags = unicode ? `${base}u` : base;
	const pattern: Pattern = { source, flags, literals: undefined, seesCarriageReturns: false, looksAhead: false };
	try {
		const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
		let hasModifiers = false;
		visitRegExpAST(tree, {
			onCharacterEnter({ value, parent }) {
				const isNeeded = parent.type === "Alternative" || (parent.type === "Quantifier" && parent.min > 0);
				if (value === CARRIAGE_RETURN && isNeeded) pattern.seesCarriageReturns = true;
			},
			onAssertionEnter({ kind }) {
				if (kind === "lookahead") pattern.looksAhead = true;
			},
			onModifiersEnter() {
				hasModifiers = true;
			},
		});
		if (!hasModifiers) pattern.literals = literalsOf(tree.alternatives);
	} catch {
		// Too deeply nested, or newer than the parser: every file is then tried.
	}
	return pattern;
}

function problemOf(source: string, flags: string): string | undefined {
	try {
		new RegExp(source, flags);
		return undefined;
	} catch (error) {
		return (error as Error).message.replace(/^.*: /s, "");
	}
}

function literalsOf(alternatives: readonly AST.Alternative[]): string[] | undefined {
	const each = alternatives.map(bestLiterals);
	const all = each.flatMap((literals) => literals ?? []);
	return each.includes(undefined) || all.length > MOST_LITERALS ? undefined : all;
}

/** Of the lists that one alternative needs, that whose shortest literal is longest. */
function bestLiterals({ elements }: AST.Alternative): string[] | undefined {
	const lists: string[][] = [];
	let run = "";
	for (const element of [...elements, undefined]) {
		if (element?.type === "Character" && element.value !== LINE_FEED && element.value !== CARRIAGE_RETURN) {
			run += String.fromCodePoint(element.value);
			continue;
		}
		if (run !== "") lists.push([run]);
		run = "";
		const inner = element?.type === "Quantifier" && element.min > 0 ? element.element : element;
		const needed = (inner?.type === "Group" || inner?.type === "CapturingGroup") && literalsOf(inner.alternatives);
		if (needed) lists.push(needed);
	}
	const shortest = (list: string[]) => Math.min(...list.map(({ length }) => length));
	return lists
		.filter((list) => list.every((literal) => literal.isWellFormed()))
		.sort((a, b) => shortest(b) - shortest(a))[0];
}
