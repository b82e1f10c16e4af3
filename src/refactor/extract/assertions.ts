// Where a test and the code that relies on it come to stand in different functions, each read says the type that it had.
import type { Splice } from "../../../text/splices.ts";
import { type Step, stepsIn } from "../flow/flow.ts";
import { statementOf } from "../inline/code.ts";
import { dottedNameOf } from "../inline/names.ts";
import { rulesOutValues } from "./narrowing.ts";
import type { Rewrite } from "./rewrites.ts";
import type { Extraction } from "./signature.ts";
import { hidesType } from "./types.ts";

/** For the variables and members that the selected code narrows, as `if (!a.b || !c) return;` does, their reads below it. */
export async function assertingLaterReads(extraction: Extraction): Promise<Rewrite | undefined> {
	const { selected, exits, types, typeRules } = extraction;
	const { region } = selected;
	if (selected.expression || !(await rulesOutValues(region, exits, types))) return undefined;
	const isValue = ({ kind, isType, isImplicit }: Step) =>
		(kind === "read" || kind === "load") && !isType && !isImplicit;
	const following = region.roots[0]?.parent?.parts.filter(({ start }) => start >= region.end) ?? [];
	const laterByPath = Map.groupBy(stepsIn(following).filter(isValue), pathOf);
	const later: Splice[] = [];
	for (const [path, [first]] of Map.groupBy(region.running.filter(isValue), pathOf)) {
		const reads = path === undefined ? undefined : laterByPath.get(path);
		const declared = reads && first && (await types.ofValue(first));
		if (!reads || declared === undefined) continue;
		const needsAssertion = (read: Step) => !hidesType(read) || typeRules?.mayBeAbsent?.(declared);
		for (const read of reads.filter(needsAssertion)) later.push(...(await assertionOf(extraction, read, declared)));
	}
	return later.length > 0 ? { above: [], below: [], splices: [], temporaries: [], later } : undefined;
}

/** `declared` is the type that the read would have without the test. */
export async function assertionOf(extraction: Extraction, read: Step, declared: string | undefined): Promise<Splice[]> {
	const { typeRules, types, writer } = extraction;
	const { start, end } = read;
	const parent = read.parent as Step;
	const narrowed = hidesType(read) ? undefined : await types.ofValue(read);
	const assertion = typeRules?.assertion?.(declared, narrowed);
	if (!assertion || (narrowed !== undefined && narrowed === declared)) return [];
	if (read.isShorthand) return [{ start: end, end, text: `: ${read.name}${assertion.text}` }];
	const isHead = read.index === 0 && ["load", "store", "call"].includes(parent.kind);
	const isOperand = isHead || parent.kind === "compute" || parent.kind === "await";
	if (assertion.isPostfix || !isOperand) return [{ start: end, end, text: assertion.text }];
	// Parentheses would end the part of a chain that `?.` skips.
	if (isHead && read.isOptional) return [];
	const separator = statementOf(read)?.start === start ? (writer.beforeBracket ?? "") : "";
	return [
		{ start, end: start, text: `${separator}(` },
		{ start: end, end, text: `${assertion.text})` },
	];
}

/** Equal for the reads of one variable, and for the loads and stores of one of its members. Undefined for any other step. */
export function pathOf(step: Step): string | undefined {
	const dotted = dottedNameOf(step.kind === "store" ? { ...step, kind: "load" } : step);
	return dotted && [dotted.root.name, dotted.root.variable?.declaration.start, ...dotted.path].join(".");
}
