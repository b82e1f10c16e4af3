// Masks that are a list of replacements.

/** What to find, and what stands in for it: a text that is padded with spaces, or a function that keeps the length. */
export type Rewrite = [pattern: RegExp, replacement: string | ((match: string, ...groups: string[]) => string)];

export function maskOf(rewrites: Rewrite[]): (text: string) => string {
	const padded = (by: string) => (match: string) => by + blank(match.slice(by.length));
	return (text) =>
		rewrites.reduce((masked, [pattern, by]) => masked.replace(pattern, typeof by === "string" ? padded(by) : by), text);
}

/** Spaces in place of all but line breaks. */
export function blank(text: string): string {
	return text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
}

/** Keeps a modifier that the grammar lacks inside its declaration, and before the head. */
export function asAttribute(modifier: string): string {
	return "@".padEnd(modifier.length, "a");
}
