// What is left of a file without its layout: the part that no formatter may change.

/** A piece of code in a spelling that does not depend on layout. */
export interface Token {
	text: string;
	start: number;
}

/** A token, or a group of them. Groups carry what parentheses, separators and indentation say. */
export type Shape = Token | Shape[];

export interface Essence {
	/** In order, with an opening and a closing token around each group. */
	code: Token[];
	/** In no order, since sorters move and merge them. */
	imports: Token[];
	/** The words of comments. They have no order either, since they move with the imports. */
	words: Token[];
}

export const token = ({ start }: { start: number }, text: string): Token => ({ text, start });

/** A group of one says nothing, which makes needless parentheses vanish. */
export const grouped = (parts: Shape[]): Shape[] => (parts.length > 1 ? [parts] : parts);

export function flatten(shapes: Shape[], marksGroups = true): Token[] {
	const tokens: Token[] = [];
	const mark = (text: string) => marksGroups && tokens.push(token(tokens.at(-1) ?? { start: 0 }, text));
	const add = (shape: Shape): void => {
		if (!Array.isArray(shape)) return void tokens.push(shape);
		mark("\0(");
		shape.forEach(add);
		mark("\0)");
	};
	shapes.forEach(add);
	return tokens;
}

/** The words of prose. ASCII punctuation is left out, as formatters change bullets, rules and quotes. */
export const wordsOf = (prose: string): string[] => prose.match(/[A-Za-z\d]+|[^\s\p{ASCII}“”]/gu) ?? [];

/** Equal for spellings that differ in case, in separators, or in needless zeros and signs. */
export function plainNumber(written: string): string {
	const number = written.toLowerCase().replaceAll("_", "");
	const [, whole, fraction, exponent, suffix] = /^(\d*)(?:\.(\d*?)0*)?(?:e([-+]?\d+))?([a-z]\w*)?$/.exec(number) ?? [];
	if (whole === undefined || /^0[box]/.test(number)) return number;
	return `${BigInt(whole)}.${fraction ?? ""}e${Number(exponent ?? 0)}${suffix ?? ""}`;
}

/** Makes one text of each run of texts, and drops the empty ones. */
export function joinTexts(parts: (string | Shape[])[]): (string | Shape[])[] {
	const joined: (string | Shape[])[] = [];
	for (const part of parts) {
		const last = joined.at(-1);
		if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
		else if (part.length > 0) joined.push(part);
	}
	return joined;
}

/** The mark keeps a text apart from a name that is spelled the same. */
export const quoted = (at: { start: number }, parts: (string | Shape[])[]): Shape[] =>
	parts.map((part) => (typeof part === "string" ? token(at, `"${part}`) : part));

const PLAIN_TOKEN = /(?<number>(?<![\w#])(?:\d+\.?\d*|\.\d+))|\w+|[^\s"'(),;/\\]/gu;

/** For style sheets and templates, which have no grammar here. Case, quotes, parentheses and separators are layout. */
export function plainTokensOf(text: string): Token[] {
	return Array.from(text.matchAll(PLAIN_TOKEN), ({ 0: written, index, groups }) =>
		token({ start: index }, groups?.number ? plainNumber(written) : written.toLowerCase()),
	);
}
