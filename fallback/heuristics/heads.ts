// Reads the beginning of a statement: decorators, modifiers, and the words that make it a declaration.
import type { Span } from "../../text/lines.ts";
import { type HeadKind, kindOfKeyword, type Rule, rule } from "./dialect.ts";
import { type Source, skipBlanks, skipSpace, WINDOW } from "./source.ts";

export interface Head {
	kind: HeadKind;
	rule: Rule;
	keyword?: string;
	start: number;
	headStart: number;
	/** Empty for a scope or a group that has none. */
	name: Span;
	owner: string[];
	/** After what the rule matched. */
	end: number;
}

/** Where a statement stands: at the top or in a module, directly in a type, or anywhere else. */
export type Nesting = "top" | "type" | "local";

const MODIFIER =
	/(?:export|default|declare|pub(?:\([\w ]{1,40}\))?|public|private(?:\(set\))?|protected|internal|fileprivate|open|static|final|abstract|sealed|override|virtual|inline|extern(?! ")|unsafe|partial|readonly|local|shared|friend|overrides|overridable|mutable|mutating|suspend|lazy|lateinit|implicit|explicit|required|convenience|constexpr|synchronized|hidden|(?:data|inner|annotation|value)(?= class)|const(?= enum)|operator(?= fun))[ \t]+(?=[\w$#*~[@<"\u00aa-\uffff])/iy;
const DECORATOR = /@(?!interface\b)[\w.:]*|#(?=\[)|template ?<[^;{}]{0,200}?>(?=\s)/y;
const MAX_PREFIXES = 40;
const STATEMENT =
	/^(?:if|else|elif|for|foreach|while|do|switch|case|when|try|catch|finally|except|return|throw|new|delete|await|yield|goto|using|import|package|assert|with|typedef|sizeof|typeof|function|lambda|super|println|print|echo|module|namespace|class|struct(?= \w+;)|pragma|library|part|in|out)\b/;
const MEMBER_OF_GROUP = rule(undefined, /NAME(?=\*? ?(?:[=:,[{\n]|$)| [\w*[])/);

/** Also gives where the decorators and modifiers end, so that they are not read again. */
export function headAt(source: Source, start: number, place: Nesting, group?: HeadKind): [Head | undefined, number] {
	const { code, dialect } = source;
	const headStart = dialect.hasNoPrefixes ? start : skipPrefixes(source, start);
	const window = code.slice(headStart, headStart + WINDOW);
	const skipped = /^async[ \t]+(?=\w+[ *])/.exec(window)?.[0].length ?? 0;
	const statement = window.slice(skipped);
	source.budget -= 40;
	for (const rule of group ? [...dialect.rules, { ...MEMBER_OF_GROUP, kind: group }] : dialect.rules) {
		if (rule.place && (place === "local" || (rule.place !== "member" && rule.place !== place))) continue;
		const isGuess = rule.place === "member" && dialect.blocks !== "end";
		if (isGuess && STATEMENT.test(statement) && !/^\w+ ?=/.test(statement)) continue;
		const match = rule.pattern.exec(statement);
		if (!match) continue;
		const offset = headStart + skipped;
		const end = offset + match[0].length;
		const spanOf = (label: string): Span | undefined => {
			const range = match.indices?.groups?.[label];
			return range && { start: offset + range[0], end: offset + range[1] };
		};
		const name = spanOf("name") ?? spanOf("alias") ?? { start: end, end };
		if (name.end === headStart + WINDOW) break;
		const owner = spanOf("owner");
		const owners = owner ? source.text.slice(owner.start, owner.end).split(/\.|::/) : [];
		const keyword = match.groups?.keyword;
		const kind = rule.kind ?? kindOfKeyword(keyword ?? "");
		return [{ kind, rule, keyword, start, headStart, name, owner: owners.filter((word) => word !== "self"), end }, end];
	}
	return [undefined, headStart];
}

function skipPrefixes(source: Source, start: number): number {
	const { code, after, dialect } = source;
	let at = start;
	for (let count = 0; count < MAX_PREFIXES; count++) {
		MODIFIER.lastIndex = DECORATOR.lastIndex = at;
		if (MODIFIER.test(code)) {
			at = MODIFIER.lastIndex;
			continue;
		}
		let end = DECORATOR.test(code) ? DECORATOR.lastIndex : at;
		if (end === at && !(dialect.hasBracketAttributes && code[at] === "[")) break;
		if (code[end] === "(" || code[end] === "[") end = after[end] || end;
		if (end === at) break;
		const next = skipSpace(source, end);
		// A blank line parts an annotation of the file from the declaration below it.
		if (/\n[ \t]*\n/.test(source.plain.slice(skipBlanks(source, end), next))) break;
		at = next;
	}
	return at;
}
