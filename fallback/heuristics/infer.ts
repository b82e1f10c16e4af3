// Chooses a dialect: by file name, by shebang, or else from how the text looks.

import { type Dialect, keywords, rule } from "./dialect.ts";
import {
	ASSIGNED,
	BARE_FUNCTION,
	dialectNamed,
	ended,
	OBJECTIVE_C,
	RECEIVER,
	SCRIPT_MEMBERS,
	TYPED_FUNCTION,
} from "./dialects.ts";
import { languageOf } from "./file-types.ts";
import { extensionOf } from "./files.ts";
import { mask } from "./mask.ts";

const SAMPLE = 100_000;
const KEYWORDS = keywords(
	"function func fun fn def proc procedure sub method macro class struct interface trait protocol enum " +
		"type module namespace const let var val",
);

export function dialectOf(path: string, text: string): Dialect {
	const extension = extensionOf(path);
	const sample = text.slice(0, SAMPLE);
	// Objective-C shares one extension with MATLAB and another with C; Verilog shares V's.
	if (extension === "m" && /^(#import|#include|@interface|@implementation)\b/m.test(sample)) return OBJECTIVE_C;
	if (extension === "h" && /^@(interface|protocol)\b/m.test(sample)) return OBJECTIVE_C;
	if (extension === "v" && /^endmodule\b/m.test(sample)) return infer(sample);
	if (sample.startsWith("<?php")) return dialectNamed("php") as Dialect;
	const program = /^#!.{0,100}\b(perl|fish|zsh)/.exec(sample)?.[1];
	return dialectNamed(extension) ?? dialectNamed(program ?? languageOf(path, sample) ?? "") ?? infer(sample);
}

function infer(sample: string): Dialect {
	const count = (pattern: RegExp, text = sample) => text.match(pattern)?.length ?? 0;
	const slashes = count(/^[ \t]*\/[/*]|[;{},] \/\//gm);
	const hashes = count(/^[ \t]*#(?!include|define|if|endif|else|pragma|\[|\w+[ ;(]?[=;:(])| {2}# /gm);
	const dashes = count(/^[ \t]*--(?![\w-])/gm);
	const comments = [
		slashes * 4 >= hashes + dashes && "// /*",
		hashes * 4 > slashes ? "_#" : count(/^#(include|define)\b/gm) > 0 && "#if",
		dashes * 4 > slashes + hashes && "--",
	].filter(Boolean);
	const strings = `""" ''' " '?`;
	const { code } = mask(sample, [...comments, strings].join(" "));

	const braces = count(/(?<![=:,([] ?)\{[ \t]*$|\) ?\{/gm, code);
	const ends = count(/^[ \t]*end[a-z]*\b(?! ?[=:(.,])/gm, code);
	const colons = count(/^[ \t]*(?:async )?(?:def|func?|fn|proc|class|if|for|while)\b.*[:=][ \t]*$/gm, code);
	if (ends > braces && ends * 2 > colons) return ended([...comments, strings].join(" "), KEYWORDS, ASSIGNED);
	const isBraceless = braces === 0 && (hashes > slashes || count(/[;{]/g, code) === 0);
	if (colons > braces || isBraceless) {
		// Here `//` divides, unless it starts lines too.
		const literals = `${count(/^[ \t]*\/\//gm) > 0 ? "// /* " : ""}${dashes > hashes ? "--" : "#"} ${strings}`;
		return { blocks: "indent", literals, rules: [KEYWORDS, ASSIGNED] };
	}
	const hasKeywords = count(/\b(?:function|func|fun|fn|def|let|export|declare) /g, code) > 0 || !/\w \w+\(/.test(code);
	const typed = hasKeywords ? SCRIPT_MEMBERS : [];
	return {
		blocks: "braces",
		literals: [...comments, strings, "` regex"].join(" "),
		rules: [RECEIVER, rule("scope", /impl (?:WORD for )?NAME/), KEYWORDS, ...typed, TYPED_FUNCTION, BARE_FUNCTION],
	};
}
