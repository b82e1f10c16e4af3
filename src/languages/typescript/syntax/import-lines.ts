// An import as a line of text, for where no tree has it: before a parse, and in a template string.

const IN_A_SPECIFIER = /^\s*(?:import\b|export\b|\})[\w$\s,{}*]*\bfrom\s*["'][^"']*$/;

/** Whether the start of a line leads into the name of a module, and not on into a template's expression. */
export const endsInSpecifier = (lineStart: string): boolean =>
	IN_A_SPECIFIER.test(lineStart) && !lineStart.includes("${");
