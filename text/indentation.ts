// How a text is indented.

export const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? "";
export const isBlank = (line: string) => line.trim() === "";
// The stars of a block comment stand one column in, whatever the unit.
export const isStarred = (line: string) => /^\s*\*/.test(line);

/** The commonest step by which one line is indented beyond the one before. */
export function indentUnit(lines: readonly string[]): string | undefined {
	const steps = new Map<string, number>();
	let previous: string | undefined;
	for (const line of lines.filter((each) => !isBlank(each) && !isStarred(each))) {
		const indent = indentOf(line);
		const step = previous !== undefined && indent.startsWith(previous) ? indent.slice(previous.length) : "";
		if (/^(\t| {2,8})$/.test(step)) steps.set(step, (steps.get(step) ?? 0) + 1);
		previous = indent;
	}
	return [...steps].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length)[0]?.[0];
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);
