// What a few lines of code look like, where they are too few to parse.

// In these `#` and `--` begin code, such as a private name, an attribute or a decrement.
const ONLY_SLASH_COMMENTS =
	/\.(?:[cm]?[jt]sx?|vue|svelte|rs|go|java|kts?|cs|swift|scala|dart|zig|[ch](?:pp|xx)?|cc|hh)$/;
export const commentMark = ({ path }: { path: string }) =>
	ONLY_SLASH_COMMENTS.test(path) ? /^\/\// : /^(?:\/\/|#|--)/;

/** `code` without the comment that ends its last line. */
export function withoutLineComment(source: { path: string }, code: string): string {
	const lineStart = code.lastIndexOf("\n") + 1;
	const masked = code.slice(lineStart).replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1/g, (string) => "x".repeat(string.length));
	const mark = commentMark(source);
	const space = [...masked.matchAll(/(?<=\S)[ \t]+/g)].find(({ index, 0: { length } }) =>
		mark.test(masked.slice(index + length, index + length + 2)),
	);
	return space ? code.slice(0, lineStart + space.index) : code;
}

export const holdsFunction = (code: string): boolean => /=>|\b(function|lambda)\b/.test(code);
export const holdsDefinition = (code: string): boolean => /^\s*(async\s+)?(def|class)\s/m.test(code);
export const opensEnum = (line: string): boolean => /\benum\b.*\{\s*$/.test(line);
export const opensEntry = (before: string): boolean => /(,|[=(:]\s*\{|\benum\b[^{};]*\{)\s*(\/\/.*\s*)?$/.test(before);
export const declaresModule = (line: string): boolean => /^\W*(pub )?mod\b/.test(line);
export const isScriptTag = (line: string): boolean => /^<script|^<\/script>$/.test(line);

/** Whether the least indented of the later lines stands level with the first, as below a decorator or at a closing brace. */
export const staysLevel = (first: string, last: string): boolean =>
	/^\s*(@|\/[/*]|#(?!\s*define\b))/.test(first) ||
	(/\{$|\bdo$|^def\b[^:]*$/.test(first) && /^\s*(\}|end\b)/.test(last));
