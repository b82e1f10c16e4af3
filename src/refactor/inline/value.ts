// Writes a variable's value at one of its reads.
//     const width = a + b; return width * 2;   →   return (a + b) * 2;

import { wordsOf } from "../../../text/words.ts";
import { isCallee } from "../flow/behaviour.ts";
import { contains, isPrinted, type Step, ungrouped } from "../flow/flow.ts";
import { freeMentionsIn } from "../flow/substitution.ts";
import { ownNameOf } from "./callees.ts";
import { grouped, replacing, Uninlinable } from "./code.ts";
import type { ValueDefinition } from "./definition.ts";
import type { FileJudge } from "./judge.ts";
import type { InliningRules } from "./rules.ts";
import type { Expansion, Site } from "./site.ts";
import { needsCast } from "./types.ts";

export const PRINTED_USE = "the string prints the name itself";

/** Why an expression cannot be written at a read, even where it would give the same value. */
export function whyNotAt(value: Step, read: Step, rules: InliningRules, judge?: FileJudge): string | undefined {
	const { kind } = ungrouped(value);
	const getsReceiver = rules.bindsAtCall && kind === "load" && isCallee(read) && !read.parent?.isNew;
	if (getsReceiver && !judge?.ignoresReceiver(value)) return "the call would get a receiver that it has not now";
	if (read.isType && value.kind !== "read") return "it is used in a type";
	if (isPrinted(read)) return PRINTED_USE;
	if (read.role !== "expression" && !read.isShorthand && !read.isType) return "no expression can stand there";
	return undefined;
}

export function expandValue(
	{ code, root, annotation, judge }: Pick<ValueDefinition, "code" | "root" | "annotation" | "judge">,
	site: Site,
): Expansion {
	const { use, writer, outerNames } = site;
	const why = whyNotAt(root, use, site.rules, judge);
	if (why) throw new Uninlinable(why);
	// A function without a name of its own has that of its variable.
	if (site.judge.callbacks.readsName(use) && !ownNameOf(code.flow, root))
		throw new Uninlinable("the code that gets it reads its name");
	const value = code.bare(root);
	const spellings = outerNames.editsFor(freeMentionsIn(root), use);
	const ownNames = code.flow.variables.filter(({ declaration }) => contains(root, declaration)).map(({ name }) => name);
	const hiding = spellings.flatMap(({ text }) => wordsOf(text)).find((name) => ownNames.includes(name));
	if (hiding) throw new Uninlinable(`its \`${hiding}\` would hide another`);
	let text = code.cut(value, spellings);
	// A function's parameters get their types from the annotation.
	const needsType = needsCast(value, use) || (value.kind === "function" && isCallee(use));
	if (annotation && writer.types && (needsType || (site.keepsTypes && !use.isType))) {
		const type = code.cut(annotation, outerNames.editsFor(outerNames.mentionsIn(annotation), use));
		text = writer.types.cast(grouped(text), type);
	}
	const edit = use.isType ? { start: use.start, end: use.end, text } : replacing(use, text, writer);
	return { edits: [site.code.paste(edit)], claim: use, declared: [] };
}
