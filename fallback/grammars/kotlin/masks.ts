// Valid Kotlin that the grammar lacks.
import { asAttribute, blank, maskOf } from "../../syntax/rewrites.ts";

const NOTE = String.raw`(?:@[\w.:]+(?:\([^()]{0,300}\))?|public|private|protected|internal|actual)`;
/** From the end of a class's name to a primary constructor on a later line. */
const BEFORE_CONSTRUCTOR = new RegExp(
	String.raw`\bclass \w+(?:<[^{}()\r\n]{0,200}>)?(?:\s+(?:${NOTE}|//.*$|/\*(?:[^*]|\*(?!/)){0,2000}\*/)){0,12}\s+constructor\b`,
	"gm",
);

export const mask = maskOf([
	[/\bfun(?= interface\b)/g, asAttribute],
	[/\.\.</g, ".."],
	// Context parameters, and the guard of a `when` branch.
	[/\bcontext\(\w+: [^()\r\n]{1,200}\)(?=\s+[@a-z])(?<=^[ \t]*context\(.*)/gm, asAttribute],
	[/ if (?<=(?:^|[{;])[ \t]*(?:!?is [\w.<>*?]+|else) if )[^(){}\r\n](?:(?!->)[^{}\r\n]){0,200}(?= ->)/gm, blank],
	// A modifier's word as the parameter of a lambda.
	[/\b(?<=\{ )(annotation|value|data|inner|open|actual|expect)(?= ->)/g, (word) => word.toUpperCase()],
	// A generic receiver of a function type, and a nullable bound.
	[/\.(?<=: \w+\.)(?=\w+<[\w, *?]{1,80}>\.\()/g, "_"],
	[/\?(?<=\bwhere\s[^{}=]{0,300}: \w+\?)(?=,|\s*\{)/g, blank],
	[/,(?=\s*>)/g, blank],
	// It ends a class at a line break before `where`.
	[/\r?\n(?=[ \t]+where\s+\w+ ?:)(?<!\/\/.*\r?\n)/g, (lineBreak) => " ".repeat(lineBreak.length)],
	// It reads an `in` or a bracketed condition of `when` as a call of the branch above.
	[/ (?= (?:\(|!?in )[^{}\r\n]{1,200} -> )(?<=->[^{}\r\n]{1,200}[\w")]\r?\n[ \t]+)/gm, ";"],
	// The grammar ends the class at a line break there.
	[BEFORE_CONSTRUCTOR, (head) => head.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, blank).replace(/\s/g, " ")],
	[/\$\$+(?=")/g, blank],
	// It takes the body for a lambda that is passed to the delegate.
	[/ by (?<=(?:(?<!:)\b(?:class|object)\b|^[ \t]*(?:\) :|[A-Z]))[^{}\r\n]{0,300} by )[\w.]+(?= \{)/gm, blank],
]);
