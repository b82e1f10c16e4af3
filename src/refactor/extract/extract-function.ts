// extract_function: some statements, or an expression, become a function that is called in their place.
//
//     def report(rows, rate):               def tally(rows, rate):
//         total = 0                             total = 0
//         for row in rows:             →        for row in rows:
//             total += row * rate                   total += row * rate
//         return f"{total}"                     return total
//
//                                           def report(rows, rate):
//                                               total = tally(rows, rate)
//                                               return f"{total}"
import { indentUnit, splitLines } from "../../../text/indentation.ts";
import type { Span } from "../../../text/lines.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import type { ErrorEntry } from "../../code/errors.ts";
import { serverFor, startServerFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type Selection, selected as selectedSpan } from "../code-action/selection.ts";
import { flowOf, type Variable } from "../flow/flow.ts";
import { refuseForeignFile, refuseInvalidName } from "../refusals.ts";
import { assertingLaterReads } from "./assertions.ts";
import { asComponent, newElementGaps } from "./component.ts";
import { settingFieldsAfterwards } from "./constructor-fields.ts";
import { draftOf } from "./drafting.ts";
import { exitsOf } from "./exits.ts";
import { publishedNames } from "./names.ts";
import { keepingNarrowedMembers } from "./narrowed-members.ts";
import { resourcesIn } from "./resources.ts";
import { applyRewrite, inlineTemporaries } from "./rewrites.ts";
import type { ExtractionRules, NewFunction } from "./rules.ts";
import { selectCode } from "./selection.ts";
import { awaits, type Extraction, mayBePending, type Signature, signatureOf } from "./signature.ts";
import { Types } from "./types.ts";
import { crossingOf } from "./variables.ts";

/** The other ways to write an extraction that the compiler has rejected, from the plainest on. */
const RETRIES = ["narrowed members", "fields", "later reads", "shared variables"] as const;
export type Retry = (typeof RETRIES)[number];

const REWRITES = {
	"narrowed members": keepingNarrowedMembers,
	fields: settingFieldsAfterwards,
	"later reads": assertingLaterReads,
};

/** Where a parameter may go without a type, only the first can help. */
export function retriesFor({ base }: Draft, [error]: readonly ErrorEntry[]): Retry[] {
	const source = error && base.tryRead(base.resolve(error.file));
	const typeRules = source && base.languageOf(source).functions?.extraction?.typesFor(source);
	return typeRules?.writesInferred ? [...RETRIES] : ["narrowed members"];
}

export interface ExtractRequest extends Selection {
	retry?: Retry | undefined;
	name: string;
}

export interface ExtractPlan extends Plan {
	made: NewFunction;
}

export async function planExtract(
	view: View,
	source: Source,
	rules: ExtractionRules,
	request: ExtractRequest,
): Promise<ExtractPlan> {
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const extraction = await analyse(view, source, rules, selectedSpan(view, source, request));
	const { name, retry } = request;
	if (retry === undefined) return planFor(extraction, name);
	if (retry === "shared variables") {
		const inferred = extraction.crossing.parameters.filter(({ annotation }) => !annotation);
		if (inferred.length === 0) throw new WriteRefusal("no type of a parameter is inferred.");
		return planFor(await sharing(extraction, inferred), name);
	}
	const rewrite = await REWRITES[retry](extraction);
	if (!rewrite) throw new WriteRefusal(`the code has no ${retry} to rewrite.`);
	const first = extraction.selected.span.start;
	const draft = new Draft(view);
	const span = applyRewrite(draft, extraction, rewrite);
	const plan = await planFor(await analyse(draft.view, draft.read(source.path), rules, span), name);
	const gaps = plan.reach?.gaps.map((gap) => plan.draft.followLine(gap));
	const { start } = plan.draft.follow({ source: draft.read(source.path), start: first, end: first }, 0);
	draft.append(plan.draft);
	await inlineTemporaries(draft, source.path, start, rewrite.temporaries);
	return { ...plan, draft, reach: gaps && { complete: false, gaps, isAfter: true } };
}

async function planFor(extraction: Extraction, name: string): Promise<ExtractPlan> {
	const { view } = extraction;
	await refuseWhatNoValueCarries(extraction);
	const { draft, signature } = await extract(extraction, name);
	const { made, destination } = signature;
	if (destination.nesting) view.call.notes.add(`It is not at the top level, because ${destination.nesting.reason}.`);
	const gaps = newElementGaps(extraction, signature);
	const reach = gaps.length > 0 ? { complete: false, gaps } : undefined;
	return { label: `extracting ${made.name}`, made, draft, reach, backEnd: "syntax", newErrors: "refuse" };
}

/** A variable whose type cannot be written is no parameter: the function stands where it sees the variable. */
async function extract(extraction: Extraction, name: string): Promise<{ draft: Draft; signature: Signature }> {
	const { view, flow } = extraction;
	const signature = asComponent(extraction, await signatureOf(extraction, name));
	refuseInvalidName(view, flow.source, name, signature.destination.holder !== undefined);
	const drafted = await draftOf(extraction, signature);
	if (!Array.isArray(drafted)) return { draft: drafted, signature };
	return extract(await sharing(extraction, drafted), name);
}

async function sharing(extraction: Extraction, untyped: readonly Variable[]): Promise<Extraction> {
	const { crossing, types } = extraction;
	const isKept = (variable: Variable) => !untyped.includes(variable);
	const why = untyped.map((variable) => [variable, "has a type that cannot be written here"] as const);
	const areNarrowed = await Promise.all(untyped.map((variable) => types.isNarrowedOnEntry(variable)));
	const narrower = {
		...crossing,
		parameters: crossing.parameters.filter(isKept),
		results: crossing.results.filter(isKept),
		carried: crossing.carried.filter(isKept),
		shared: new Map([...crossing.shared, ...why]),
		sharesNarrowed: crossing.sharesNarrowed || areNarrowed.includes(true),
	};
	return { ...extraction, crossing: narrower };
}

async function analyse(view: View, source: Source, rules: ExtractionRules, span: Span): Promise<Extraction> {
	const flow = await flowOf(view, source);
	if (!flow) throw new WriteRefusal(`${view.display(source.path)} could not be parsed.`);
	const selected = selectCode(view, flow, span, rules);
	const { region } = selected;
	const exits = exitsOf(view, flow, region);
	const [published, resources] = await Promise.all([
		publishedNames(view, flow, region),
		resourcesIn(view, flow, region),
	]);
	const crossing = crossingOf({ region, exits, rules, published, resources });
	const typeRules = rules.typesFor(source);
	const types = new Types(view, await serverFor(view, source), flow, region, typeRules);
	const unit = indentUnit(splitLines(source.text)) ?? "    ";
	return { view, flow, selected, exits, crossing, types, rules, typeRules, writer: rules.writerFor(flow), unit };
}

/** An expression's call has one value, and no statement beside it. */
async function refuseWhatNoValueCarries(extraction: Extraction): Promise<void> {
	const { selected, crossing } = extraction;
	if (!selected.expression) return;
	const [result] = crossing.results;
	if (result)
		throw new WriteRefusal(`the expression assigns \`${result.name}\`, which is read later. Select its statement.`);
	const isAwaited = selected.expression.parent?.kind === "await";
	if (awaits(extraction) && !isAwaited && (await mayBePending(extraction, selected.expression)))
		throw new WriteRefusal("the expression awaits, and may give a promise that an async function would wait for too.");
}
