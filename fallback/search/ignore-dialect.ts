// Ripgrep and the `ignore` library read a few patterns differently. This rewrites them to mean what ripgrep means.
// Two differences remain: ripgrep has no `[[:digit:]]`, and its `[!x]` also matches a slash.

const INNERMOST_BRACES = /(?<!\\)\{((?:\\.|[^{}\\])*)\}/;
const MAX_ALTERNATIVES = 1000;
const BYTE_BASE = 0xe000;

export function patternsOf(text: string): string[] {
	// Ripgrep stops reading at the first line that is not UTF-8.
	const stray = text.indexOf("\uFFFD");
	return (stray < 0 ? text : text.slice(0, text.lastIndexOf("\n", stray) + 1))
		.replace(/^\uFEFF/, "")
		.split(/\r?\n/)
		.map((line) => (line.endsWith("\\ ") ? line : line.trimEnd()))
		.filter((line) => line !== "" && !line.startsWith("#"))
		.flatMap((line) => expandBraces(line === "!" ? "!*" : line))
		.map((line) => asBytes(line.replace(/\*{3,}/g, "*").replace(/(?<!\\)\[(?![^\]]*\])/g, "\\[")));
}

/** Ripgrep's `?` and `[…]` match one byte. Each byte above ASCII becomes a character with no meaning of its own. */
export function asBytes(text: string): string {
	return text.replace(/[\u0080-\uffff]+/g, (wide) =>
		String.fromCharCode(...Array.from(Buffer.from(wide), (byte) => BYTE_BASE + byte)),
	);
}

function expandBraces(line: string): string[] {
	const pending = [line];
	const done: string[] = [];
	for (let next = pending.pop(); next !== undefined && done.length < MAX_ALTERNATIVES; next = pending.pop()) {
		const match = INNERMOST_BRACES.exec(next);
		if (!match) {
			done.push(next);
			continue;
		}
		const before = next.slice(0, match.index);
		const after = next.slice(match.index + match[0].length);
		const choices = (match[1] ?? "").split(",").filter(Boolean);
		for (const choice of choices.length > 0 ? choices : [""]) pending.push(before + choice + after);
	}
	return done;
}
