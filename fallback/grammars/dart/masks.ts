// Valid Dart that the grammar lacks.
import { asAttribute, blank, maskOf } from "../../syntax/rewrites.ts";

const EXTENSION_TYPE = /^extension type (?:const )?[\w$]+(?:<[^(){};]{0,200}>)?(?:\.\w+)?\([^(){};]{0,300}\)/gm;

export const mask = maskOf([
	[/^library;/gm, blank],
	[EXTENSION_TYPE, asClass],
	// On a field.
	[
		/\b(?<=^[ \t]*)(abstract|external)(?= (?![^;{]{0,200}\b(class|get|set|operator|factory)\b)[^;={}]{0,200}[\w$];)/gm,
		asAttribute,
	],
	// A label on a loop or a block.
	[/\b(?<=^[ \t]*)(?!default\b)\w+:(?=\s+(?:(?:for|while|switch) \(|do \{)|\r?\n\s*\{)/gm, blank],
	// A dot shorthand, and a null-aware element.
	[/\.(?<=(?:[(,[:=]|=>|\breturn|\bcase|\bconst)\s{0,40}\.)(?=[A-Za-z_])/g, blank],
	[/\?(?<=[[{,:]\s{0,40}\?)(?=[\w(])/g, blank],
	[/_(?<=\b\d[\d_]{0,30})(?=[\d_])/g, "0"],
]);

function asClass(head: string): string {
	return head
		.replace(/^extension type (const )?/, (keywords) => "class".padEnd(keywords.length))
		.replace(/(\.\w+)?\([^()]*\)$/, blank);
}
