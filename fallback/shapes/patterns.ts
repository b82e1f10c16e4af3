// What can be told from the text of an ast-grep pattern.

export interface Placeholder {
	start: number;
	end: number;
	name: string;
	/** Stands for any number of nodes. */
	isList: boolean;
}

export function placeholdersIn(text: string): Placeholder[] {
	return [...text.matchAll(/(\$\$\$|\$\$?)([A-Z_][A-Z_\d]*)(?![a-z])/g)].map(
		({ 0: whole, 1: sign, 2: name = "", index }) => ({
			start: index,
			end: index + whole.length,
			name,
			isList: sign === "$$$",
		}),
	);
}

/** Gives a name to each placeholder that has none, so that a match says what it stood for. */
export function withAllNamed(pattern: string): string {
	let count = 0;
	return pattern.replace(
		/(\$\$\$|\$\$?)_[A-Z_\d]*(?![a-z])|\$\$\$(?![\w$])/g,
		(_, sign = "$$$") => `${sign}UNNAMED_${count++}`,
	);
}

/** The names of the lists that stand beside a comma. */
export function listsBesideCommas(pattern: string): string[] {
	const isBesideComma = ({ start, end }: Placeholder) =>
		pattern.slice(0, start).trimEnd().endsWith(",") || pattern.slice(end).trimStart().startsWith(",");
	const lists = placeholdersIn(pattern).filter((each) => each.isList && isBesideComma(each));
	return [...new Set(lists.map(({ name }) => name))];
}

/** The code as it reads when that list is empty. The list takes one comma along, or its line if it has one to itself. */
export function withoutList(code: string, name: string, keepsComma = false): string {
	const list = `\\$\\$\\$${name}(?!\\w)`;
	const withComma = keepsComma ? [] : [`${list}\\s*,\\s*`, `,\\s*${list}`];
	const forms = [...withComma, `\\r?\\n[ \\t]*${list}(?=\\r?\\n|$)`, `${list}[ \\t]*`];
	return forms.reduce((rest, form) => rest.replace(new RegExp(form, "g"), ""), code);
}

/** The same code with names that any grammar takes, and of the same length. */
export const asPlainCode = (code: string): string => code.replace(/\$+(?=[A-Z_])/g, (sign) => "v".repeat(sign.length));

/** The words that every match has, the longest first. */
export function wordsOf(pattern: string): string[] {
	const words = pattern.replace(/\$+[A-Z_\d]*/g, " ").match(/[\p{L}\p{N}_]+/gu);
	return words?.sort((a, b) => b.length - a.length) ?? [];
}

/** The parser would supply a missing bracket in silence. */
export function isUnbalanced(pattern: string): boolean {
	const differs = (text: string) =>
		["()", "[]", "{}"].some(([open = "", close = ""]) => text.split(open).length !== text.split(close).length);
	return differs(pattern) && differs(pattern.replace(/(["'`/])(?:\\.|(?!\1).)*\1/g, ""));
}

/** The operators that every match has. Brackets, commas, dots and quotes are not among them. */
export const operatorsOf = (pattern: string): string[] => pattern.match(/[-+*/%&|^!<>=?]+/g) ?? [];

/** ast-grep prints a match's whole line with it, so a longer line than this is broken up first. */
export const LONG_LINE = 1000;
