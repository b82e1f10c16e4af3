// What a word in TypeScript is doing, where its line leaves no doubt. Parsing every user's file would take longer than
// the server's whole answer.
import { inComment, type Occurrence } from "../../../fallback/declarations.ts";
import { lineBefore, longStringTest, quickUse, SHORT_STRINGS } from "../quick-look.ts";
import { endsInSpecifier } from "./syntax/import-lines.ts";

const LIST_CHARACTER = /[\w$\s,]/;
const LIST_OPENER = /(?:^|[\n;])\s*(import|export)\s*(?:type\s*)?(?:[\w$]+\s*,\s*)?$/;
const LIST_END = /[\w$\s,]*\}\s*from\s*["']([^"'\n]+)/y;
// A declaration, a default export, or a comment that follows code.
const BEFORE_A_FORM =
	/\b(?:function|class|interface|type|const|let|var|enum|namespace|default|exports?\s*=)[\s*]*$|\/[/*]/;
const BEFORE_A_CALL = /(?:\bnew\s+|@)(?:[\w$]+\.)*$/;
// An import, a tag, or an entry of a list in braces, which may be an import or a declaration.
const BEFORE_A_DOUBT = /\b(?:require|import)\b|(?:^|[^\w$])<\/?(?:[\w$]+\.)*$|\bas\s+$|(?:^\s*|[{,]\s*)$/;
const LONGEST_TYPE_ARGUMENTS = 8000;

// Where templates nest, the rest of the file is in doubt.
const TEMPLATE = /`[^`\\$]*(?:(?:\\[\s\S]|\$(?!\{)|\$\{[^`{}]*\})[^`\\$]*)*`|`[\s\S]*/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const REGEX = /\/(?<=(?:[(,=:[!&|?]|=>|\breturn)\s{0,80}\/)(?:[^/[\\\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.){0,200}\]){1,400}\//;
const mayBeInTemplate = longStringTest(TEMPLATE, [COMMENT, REGEX, ...SHORT_STRINGS]);

export function quickOccurrence(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined {
	const before = lineBefore(text, start);
	if (before === undefined) return undefined;
	if (isInComment(text, start, before)) return mayBeInTemplate(text, start) ? undefined : inComment(before);
	if (endsInSpecifier(before)) return { role: "string", isCall: false, isSpecifier: true };
	const following = text.slice(end, end + 8);
	if (!isBound || BEFORE_A_FORM.test(before) || /^\s*(?:as\b|=[^=>])/.test(following)) return undefined;
	const plain = (isCall: boolean) => quickUse(before, start, isCall);
	if (text[end] === "(" || BEFORE_A_CALL.test(before)) return plain(true);
	const imported = inImportList(text, start);
	if (imported && !/\bas\s+$/.test(before)) return imported;
	if (text[end] === "<") {
		const after = afterTypeArguments(text, end);
		return after === undefined || /<\/?$/.test(before.replace(/[\w$]<$/, "")) ? undefined : plain(text[after] === "(");
	}
	if (/^\s*(?:[<(`!]|\?\.)/.test(following)) return undefined;
	const isArgument =
		/[([][^()[\]{}]*$/.test(before) && !/\b(?:require|import|const|let|var)\b[^=]*$|<\/?$/.test(before);
	const isOperand = /^[.)[\]]/.test(following) && !/\b(?:require|import)\b|<\/?$/.test(before);
	return isArgument || isOperand || !BEFORE_A_DOUBT.test(before) ? plain(false) : undefined;
}

/** The offset after the `>` that closes the `<` at `open`. */
function afterTypeArguments(text: string, open: number): number | undefined {
	let depth = 0;
	for (const { index, 0: mark } of text
		.slice(open, open + LONGEST_TYPE_ARGUMENTS)
		.matchAll(/\/\*[\s\S]*?\*\/|\/\/.*|"[^"\n]*"|=>|[<>]/g)) {
		if (mark === "<") depth++;
		else if (mark === ">" && --depth === 0) return open + index + 1;
	}
	return undefined;
}

function isInComment(text: string, start: number, before: string): boolean {
	if (before.includes("*/")) return false;
	if (/^\s*\/[/*]/.test(before)) return true;
	if (!/^\s*\*/.test(before)) return false;
	const opener = text.lastIndexOf("/*", start);
	return opener >= 0 && text.indexOf("*/", opener + 2) > start && lineBefore(text, opener)?.trim() === "";
}

function inImportList(text: string, start: number): Occurrence | undefined {
	let at = start - 1;
	while (at >= 0 && LIST_CHARACTER.test(text[at] as string)) at--;
	const keyword = text[at] === "{" && LIST_OPENER.exec(text.slice(Math.max(0, at - 120), at))?.[1];
	LIST_END.lastIndex = start;
	const module = keyword && LIST_END.exec(text)?.[1];
	return module
		? { role: "import", isCall: false, module, ...(keyword === "export" && { exported: "listed" }) }
		: undefined;
}
