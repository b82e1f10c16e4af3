// The ways that languages write comments and strings. A dialect lists those it has.

export interface Literal {
	/** Without capture groups. If there is no `close`, it matches the whole literal. */
	open: RegExp;
	/** The source of a pattern, given the text that opened the literal. */
	close?(opener: string): string;
	/** A directive is hidden from the outline like a comment, but its words are code. */
	role?: "comment" | "directive";
	escape?: string;
	/** Ends with its line if it is not closed. */
	isOneLine?: boolean;
	/** Opens code inside the string; ends in the bracket that it opens. */
	hole?: string;
	/** The source of a pattern that opens an inner level, which needs its own `close`. */
	nests?: string;
	/** Begins on the next line, as a here-document does. */
	isDeferred?: boolean;
}

const comment = (open: RegExp, close?: string, nests?: boolean): Literal => ({
	open,
	close: close === undefined ? undefined : () => close,
	role: "comment",
	nests: nests ? open.source : undefined,
});
const quoted = (open: RegExp, more?: Partial<Literal>): Literal => ({
	open,
	close: (opener) => opener,
	escape: "\\",
	...more,
});
const raw = (open: RegExp, close: (opener: string) => string): Literal => ({ open, close });
const hashes = (opener: string) => `"${opener.replace(/[^#]/g, "")}`;
const lastWord = (opener: string) => /(\w+)\W?$/.exec(opener)?.[1];

// Where a pattern looks behind, it does so after its first character, which keeps the search fast.
// biome-ignore format: one line per form
export const LITERALS = {
	"//": comment(/\/\/.*/),
	"css//": comment(/\/\/(?<![:(]\/\/).*/),
	"/*": comment(/\/\*/, "\\*/"),
	"/*/*": comment(/\/\*/, "\\*/", true),
	"/+": comment(/\/\+/, "\\+/", true),
	"#": comment(/#.*/),
	"_#": comment(/#(?<![^\s;]#).*/),
	"php#": comment(/#(?!\[).*/),
	"#[": comment(/##?\[/, "\\]##?", true),
	"#=": comment(/#=/, "=#", true),
	"###": comment(/###(?!#)/, "###"),
	"<#": comment(/<#/, "#>"),
	"--": comment(/--.*/),
	"--[[": { ...raw(/--\[={0,9}\[/, (opener) => `\\]${opener.slice(3, -1)}\\]`), role: "comment" },
	"{-": comment(/\{-/, "-\\}", true),
	"(*": comment(/\(\*(?!\))/, "\\*\\)", true),
	"{": comment(/\{/, "\\}"),
	"%{": comment(/%\{[ \t]*$/, "%\\}"),
	"%": comment(/%.*/),
	"!": comment(/!.*/),
	";": comment(/;.*/),
	fixed: comment(/^[Cc*](?:[ \t*=-].*)?$/),
	"vb'": comment(/'.*|^[ \t]{0,80}(?:REM|Rem) .*/),
	'vim"': comment(/"(?<=^[ \t]{0,80}").*|"(?<=\s") [^"\n]*$/),
	pod: comment(/^=[a-z]/, "^=(?:cut|end).*"),
	__END__: comment(/^__(?:END|DATA)__$/, "(?!)"),
	markup: comment(/(?<![\s\S])(?!<script)[\s\S]|<\/script>/, "<script\\b[^<>]*>"),
	script: comment(/(?<![\s\S])<script\b[^<>]*>/),
	"?>": comment(/\?>/, "<\\?(?:php|=)"),
	"<?": { open: /<\?php/, role: "directive" },
	"#if": { open: /#(?<=^[ \t]{0,80}#)/, close: () => "(?<!\\\\ ?)$", role: "directive" },
	'"': quoted(/"/, { isOneLine: true }),
	'"$': quoted(/"/, { isOneLine: true, hole: "${" }),
	'"\\(': quoted(/"/, { isOneLine: true, hole: "\\(" }),
	'"+': quoted(/"/),
	'"#': quoted(/"/, { hole: "#{" }),
	'"$(': quoted(/"/, { hole: "$(" }),
	'"`': quoted(/"/, { escape: "`", hole: "$(" }),
	'"raw': quoted(/"/, { isOneLine: true, escape: undefined }),
	'"""': quoted(/"""/),
	'"""raw': quoted(/"""/, { escape: undefined, close: () => '"{3,}' }),
	"'''": quoted(/'''/),
	"'": quoted(/'/, { isOneLine: true }),
	"'+": quoted(/'(?<!\$')/),
	"'raw": quoted(/'/, { isOneLine: true, escape: undefined }),
	"'raw+": quoted(/'/, { escape: undefined }),
	// An apostrophe after a word or a bracket is a prime, a transpose or English.
	"'?": { open: /'(?<![\w)\]}.'&<]')(?:[^'\\\n]|\\.){0,200}'(?!\w)|'(?<=\b[rbfu]')(?:[^'\\\n]|\\.){0,200}'/ },
	"'c": { open: /'(?:[^'\\\n]|\\.[\w{}]{0,9})'/ },
	"`": quoted(/`/, { hole: "${" }),
	"`raw": quoted(/`/, { escape: undefined }),
	'r"': raw(/\br"/, () => '"'),
	"r'": raw(/\br'(?!'')/, () => "'"),
	'r#"': raw(/\bb?r#{0,9}"/, hashes),
	'#"': raw(/#{1,9}"/, hashes),
	'R"': raw(/R"\w{0,16}\(/, (opener) => `\\)${opener.slice(2, -1)}"`),
	'@"': raw(/@\$?"/, () => '(?<!")(?:"")*"(?!")|(?<=@\\$?")(?:"")*"(?!")'),
	"@here": raw(/@["'](?= ?$)/, (opener) => `^${opener[1]}@`),
	"[[": raw(/\[={0,9}\[/, (opener) => `\\]${opener.slice(1, -1)}\\]`),
	"\\\\": { open: /\\\\.*/ },
	"\\": { open: /\\["'#{}()[\]\\]/ },
	"$'": quoted(/\$'/, { close: () => "'" }),
	"$x": { open: /\$["'`](?<=[\s(]..)(?=[\s;,)])/ },
	"?c": { open: /\?(?<=[\s(,[]\?)["'#{}()[\]](?=[\s,)])/ },
	regex: { open: /\/(?<=(?:[=(,:[!&|?;{~]|=>|^|\b(?:return|if|unless|when|split|and|or|not))[ \t]{0,40}\/)(?![*/>])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,300}\// },
	"s///": { open: /\b(?<![$@%&])(?:(?:s|tr|y)\/(?:[^/\\\n]|\\.){0,200}|m|q[qrw]?)\/(?:[^/\\\n]|\\.){0,200}\/|\b(?<![$@%&-])(?:s\|[^|\n]{0,200}\|[^|\n]{0,200}\||s![^!\n]{0,200}![^!\n]{0,200}!|(?:m|q[qr]?)(?:\|[^|\n]{0,200}\||![^!\n]{0,200}!))/ },
	"m<": { open: /\b(?<![$@%&>-])(?:(?:m|q[qrw]?)(?:<[^<>\n]{0,200}>|#[^#\n]{0,200}#|,[^,\n]{0,200},|\/(?:[^/\\]|\\.){0,800}\/)|s#[^#\n]{0,200}#[^#\n]{0,200}#)/ },
	"q{": { open: /\b(?<![$@%&>-])(?<!sub )(?:q[qrw]?|[ms])\{/, close: () => "\\}", escape: "\\", nests: "\\{" },
	"%w": { open: /(?:%[qQwWir]|~[a-zA-Z]|\b(?<![$@%&>])(?:q[qrw]?|m))(?:\([^()\n]{0,200}\)|\{[^{}\n]{0,200}\}|\[[^[\]\n]{0,200}\])|~[a-zA-Z]\/(?:[^/\\\n]|\\.){0,200}\// },
	"<<": { open: /<<(?<!<<<)[-~]?(?: ?(?:"\w{1,40}"|'\w{1,40}')|\\?[A-Z_]\w{0,40}| EO[A-Z]+\b)/, close: (opener) => `^[ \\t]*${lastWord(opener)} ?$`, isDeferred: true },
	"<<<": { open: /<<< ?["']?\w{1,40}["']?/, close: (opener) => `^[ \\t]*${lastWord(opener)}\\b`, isDeferred: true },
} satisfies Record<string, Literal>;
