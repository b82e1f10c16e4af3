// A file's head and foot by the look of its lines, where no tree tells them.
import type { Lines } from "../../text/lines.ts";
import type { Margins } from "../declarations.ts";

type Source = { path: string; text: string; lines: Lines };

const IMPORT =
	/^(?:import\b(?!\s*\(["'`])|from\s+[\w.]+\s+import\b|export\s+(?:type\s+)?(?:\*|\{[^}]*\}\s*from\b)|use\b|using\b|package\b|namespace\s+[\w.\\]+\s*;|#\s*(?:include|import|pragma)\b|require(?:_relative|_once)?\b|include(?:_once)?\b|source\s|set\s+[-+]|<\?php|declare\s*\(|module\s.*(?:\bwhere|\()\s*$|library\b|part\s|@file:|["']use \w+["']|---\s*$|(?:const|let|var|local)\s.*=\s*(?:require\b|@import\b))/;
const COMMENT = /^(?:\/\/|#(?![a-z[])|#!|--|;|\/\*|\{-)/;
// What only a file's head may hold.
const PLAIN_IMPORT =
	/^(?:import\s|from\s+[\w.]+\s+import\b|using\s+(?:static\s+)?[\w.]+\s*;|use\s+[\w\\:]+.*[;{]$|#\s*include\b)/;
const COMPONENT = /\.(?:vue|svelte)$/;
const HASKELL = /\.hs$/;
const BLOCK_ENDS: [opener: RegExp, closer: string][] = [
	[/^\/\*/, "*/"],
	[/^\{-/, "-}"],
	[/^[rRuU]?"""/, '"""'],
	[/^[rRuU]?'''/, "'''"],
];

/** Whether code is nothing but imports. */
export function isImports(code: string): boolean {
	const heads = code.trim().match(/(?<=^|[\r\n])[^\s)}][^\r\n]*/g) ?? [];
	return heads.length > 0 && heads.every((line) => PLAIN_IMPORT.test(line));
}

/** The last line of the shebang, licence, module docstring and imports; 0 if there are none. `limit` is a line below. */
export function guessHeaderEnd(source: Source, limit: number): number {
	const { lines } = source;
	const script = COMPONENT.test(source.path) ? /^<script\b[^>]*>/m.exec(source.text) : null;
	let end = script ? lines.lineAt(script.index + script[0].length - 1) : 0;
	let hasStatement = false;
	for (let line = end + 1; line <= lines.count; line++) {
		const text = lines.textOf(line).trim();
		if (text === "") continue;
		const last = lastLineOfBlock(source, line);
		const isDocstring = /^[rRuU]?("""|'''|"[^"]*"$|'[^']*'$)/.test(text) && !hasStatement;
		const isGuard: boolean =
			/^#ifndef\s+(\w+)\s+#define\s+\1\s*$/.test(`${text} ${lines.textOf(line + 1)}`) && !hasStatement;
		const isList =
			/^(export\s+(type\s+)?|(const|let|var)\s+)\{\s*$/.test(text) &&
			/^\s*\}\s*(from\b|=\s*require\b)/.test(lines.textOf(last));
		const isModuleHead = HASKELL.test(source.path) && /^module\b/.test(text);
		const isImport = IMPORT.test(text) || isList || isModuleHead;
		const included: number | undefined = isGuard ? undefined : conditionalIncludeEnd(source, line);
		if (isGuard) end = ++line;
		else if (included) [end, line, hasStatement] = [included, included, true];
		else if (isImport || isDocstring) [end, line, hasStatement] = [last, last, true];
		// A macro may set up the includes below it.
		else if (/^#\s*(define|undef)\s/.test(text)) line = last;
		else if (!COMMENT.test(text) || line >= limit) break;
		else {
			// A comment that stands apart at the very top speaks of the file; any other speaks of what follows it.
			const standsApart = last === lines.count || lines.textOf(last + 1).trim() === "" || last + 1 === limit;
			if ((standsApart && !hasStatement) || (line === 1 && text.startsWith("#!"))) end = last;
			line = last;
		}
	}
	return end;
}

function lastLineOfBlock({ lines, text, path }: Source, line: number): number {
	const head = lines.textOf(line).trimStart();
	for (const [opener, closer] of BLOCK_ENDS) {
		const opened = opener.exec(head)?.[0];
		if (!opened) continue;
		const closed = text.indexOf(closer, lines.endOf(line) - head.length + opened.length);
		return lines.lineAt(Math.max(closed, lines.startOf(line)));
	}
	if (COMMENT.test(head)) return line;
	if (HASKELL.test(path)) {
		let last = line;
		while (last < lines.count && /^(\s+\S|where\b|\))/.test(lines.textOf(last + 1))) last++;
		return last;
	}
	for (let [next, depth] = [line, 0]; next <= lines.count; next++) {
		const code = lines.textOf(next).replace(/"[^"]*"|'[^']*'|\s(\/\/|#).*/g, "");
		depth += (code.match(/[({[]/g)?.length ?? 0) - (code.match(/[)}\]]/g)?.length ?? 0);
		if (depth <= 0 && !code.endsWith("\\")) return next;
	}
	return lines.count;
}

/** The `#endif` of a conditional that holds only directives, an include or the opening of `extern "C"` among them. */
function conditionalIncludeEnd({ lines }: Source, line: number): number | undefined {
	if (!/^\s*#if/.test(lines.textOf(line))) return undefined;
	let depth = 0;
	let includes = false;
	for (let next = line; next <= lines.count; next++) {
		const text = lines.textOf(next).trim();
		if (!/^(#|$|\/[/*]|\*|extern "C" \{$)/.test(text)) return undefined;
		includes ||= /^(#\s*(include|import)\b|extern\b)/.test(text);
		if (/^#\s*if/.test(text)) depth++;
		if (/^#\s*endif\b/.test(text) && --depth === 0) return includes ? next : undefined;
	}
	return undefined;
}

// Code below these is out of the file's scope, or never runs.
const CLOSINGS: Record<string, RegExp> = { lua: /^return\b/, php: /^\?>\s*$/, c: /^#\s*endif\b/, cpp: /^#\s*endif\b/ };
// The same, for what begins a stretch that may itself hold anything.
const TAILS: [path: RegExp, start: RegExp][] = [
	[/\.(?:[ch]|hh|hpp)$/, /^#\s*if.*__cplusplus.*\s+\}.*\s+#\s*endif\b/m],
	[/\.p[lm]$/, /^(?:1;\s*(?![\s\S])|(?:1;\s+)?__(?:END|DATA)__$)/m],
	[/\.rb$/, /^__END__$/m],
	[COMPONENT, /^<\/script>/m],
];
// Code below these is not yet defined when they run.
const ENTRY_POINTS: Record<string, RegExp> = {
	ruby: /^if\s+(__FILE__|\$0|\$PROGRAM_NAME)\s*==/,
	bash: /^main\b(?!\s*\()/,
};

/** `limit` is the first declaration's line, or one past the end; `after` is the last declaration's. */
export function guessMargins(source: Source, language: string, limit: number, after: number): Margins {
	const { lines, text } = source;
	const isGuarded = !["c", "cpp"].includes(language) || /^#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b/m.test(text);
	const tail = TAILS.find(([path]) => path.test(source.path))?.[1].exec(text);
	const tailLine = tail && lines.lineAt(tail.index) > after ? lines.lineAt(tail.index) : undefined;
	const lastWith = (mark: RegExp | undefined) => {
		let line = mark ? (tailLine ?? lines.count) : after;
		while (line > after && !mark?.test(lines.textOf(line))) line--;
		while (line - 1 > after && COMMENT.test(lines.textOf(line - 1))) line--;
		return line > after ? line : undefined;
	};
	const footerStart = lastWith(isGuarded ? CLOSINGS[language] : undefined) ?? tailLine;
	return { headerEnd: guessHeaderEnd(source, limit), footerStart, entryPoint: lastWith(ENTRY_POINTS[language]) };
}

/** The first line of the top-level statement around `line`, with the comments above it. */
export function guessStatementStart({ lines }: Source, from: number): number {
	let line = from;
	while (line > 1 && /^(\s|$|[)}\]]|(else|elif|except|finally)\b)/.test(lines.textOf(line))) line--;
	while (line > 1 && /^(\/\/|#(?!!))/.test(lines.textOf(line - 1))) line--;
	return line;
}
