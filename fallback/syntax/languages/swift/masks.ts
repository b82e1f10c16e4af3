// Valid Swift that the grammar lacks.
import { asAttribute, blank, maskOf } from "../../rewrites.ts";

export const mask = maskOf([
	// Conditions may stand anywhere. As comments they would attach to the declaration below.
	[/^[ \t]*#(if|elseif|else|endif)\b(?:(?!\/[/*]).)*/gm, blank],
	[/\bnonisolated\((unsafe|nonsending)\)|\bisolated(?= deinit\b)/g, asAttribute],
	[/\b(?<=(?:[:(,]|->) ?)(sending|isolated|__owned|__shared|borrowing|consuming)(?= [\w@([])(?! in\b| \w+:)/g, blank],
	[/\b(?<=(?:[:(,=]|return) ?)(copy|consume|unsafe)(?= [a-z_])(?! (in|as|is|else)\b| \w+:)/g, blank],
	[/~(?=Copyable\b|Escapable\b)/g, blank],
	[/\b(?<=\bthrows)\([\w. ]{1,80}\)/g, blank],
	[/`(?<=\b(?:func|case|struct|var|let) `)[^`\r\n]+`/g, (name) => "_".repeat(name.length)],
	[/\?\?(?<=\bas[?!] [^=\r\n]{1,100} \?\?)/g, "||"],
	[/\(\)(?<=(?:\breturn |[=:,] |\()\(\))(?=[ \t]*[\r\n),}])/g, "[]"],
]);
