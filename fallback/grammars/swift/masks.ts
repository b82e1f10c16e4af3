// Valid Swift that the grammar lacks.
import { asAttribute, blank, maskOf } from "../../syntax/rewrites.ts";

export const mask = maskOf([
	// Conditions may stand anywhere. As comments they would attach to the declaration below.
	[/^[ \t]*#(if|elseif|else|endif)\b(?:(?!\/[/*]).)*/gm, blank],
	[/\bnonisolated\((unsafe|nonsending)\)|\bisolated(?= deinit\b)/g, asAttribute],
	[
		/\b(?<=(?:[:(,]|->) ?)(?:(?:consuming|borrowing|inout) )?(sending|isolated|__owned|__shared|borrowing|consuming)(?= [\w@([])(?! in\b| \w+:)/g,
		blank,
	],
	[/\b(?<=(?:[:(,=]|return|switch) ?)(copy|consume|unsafe)(?= [a-z_])(?! (in|as|is|else)\b| \w+:)/g, blank],
	[/~(?=Copyable\b|Escapable\b)|~(?<=\[[^\]\r\n]{0,200}~)(?=\w)/g, blank],
	// Attributes of a parameter: several, or a generic one.
	[/@(?<=[(,]\s{0,40}@)\w+(?:<\w+>)?(?: @\w+)*(?= (?:\w+ )?\w+:)/g, blank],
	[/,(?<=\bassociatedtype \w+: [\w., ]{1,100},)/g, "&"],
	[/\b(?<=\bthrows)\([\w. ]{1,80}\)/g, blank],
	[/`(?<=\b(?:func|case|struct|var|let) `)[^`\r\n]+`/g, (name) => "_".repeat(name.length)],
	[/\?\?(?<=\bas[?!] [^=\r\n]{1,100} \?\?)/g, "||"],
	[/\(\)(?<=(?:\breturn |[=:,] |\()\(\))(?=[ \t]*[\r\n),}]| as\b)/g, "[]"],
]);
