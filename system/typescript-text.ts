// What the text of a script shows without being parsed.

// Each form of import has its specifier in a string after one of these words, with nothing between but a parenthesis, an
// equals sign or comments. The string is in a lookahead, so that a stray quote in a comment swallows no import behind it.
// `test/changes/import-graph.test.ts` holds this to the compiler's own list of imports.
const SPECIFIER =
	/\b(from|import|require|module|path|types)(?=(?:[\s(=]|\/\*(?:[^*]|\*(?!\/))*\*\/|\/\/.*[\r\n])*(?:"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`))/g;

// A file that opens with an import or an export, after any comments and directives, is a module.
const OPENS_AS_MODULE =
	/^(?:\s|(?:\/\/|#!).*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/|["']use [\w ]+["'];?)*(?:import|export)\s+[\w{*"']/;
// Each way in which a module declares or loads something global has one of these.
const MAY_BE_GLOBAL = /\bglobal\s*[{/]|\bmodule\s*["'/]|\bas\s+namespace\b|\bnamespace\s+JSX\b|<reference\b/;

/** Whether it is sure to be a module that adds nothing to any other scope. */
export const isPlainModuleText = (text: string): boolean => OPENS_AS_MODULE.test(text) && !MAY_BE_GLOBAL.test(text);

/** Every specifier that it imports, and some that are in comments. */
export function specifiersInText(text: string): string[] {
	const specifiers = [...text.matchAll(SPECIFIER)].map(([, word, ...strings]) => {
		const specifier = strings.join("").replaceAll("\\\\", "/");
		// The path of a reference is relative, also with no dot before it.
		return word === "path" ? specifier.replace(/^(?!\.\.?(\/|$))/, "./") : specifier;
	});
	return [...new Set(specifiers)];
}
