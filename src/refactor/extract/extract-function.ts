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
import { sortSplices, writtenSpans } from "../../../text/splices.ts";
import { wordOffsets } from "../../../text/words.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor, startServerFor } from "../../code/server-link.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type Selection, selected as selectedSpan } from "../code-action/selection.ts";
import { flowOf, ungrouped } from "../flow/flow.ts";
import { shiftsTo } from "../layout/indentation.ts";
import { insertionAt } from "../layout/placement.ts";
import { refuseForeignFile, refuseInvalidName } from "../refusals.ts";
import { bodyOf } from "./body.ts";
import { callSiteOf } from "./call-site.ts";
import { exitsOf } from "./exits.ts";
import { publishedNames, refuseRelatedMember } from "./names.ts";
import type { ExtractionRules, NewFunction } from "./rules.ts";
import { selectCode } from "./selection.ts";
import { awaits, type Extraction, type Signature, signatureOf } from "./signature.ts";
import { importTypes } from "./type-imports.ts";
import { Types } from "./types.ts";
import { crossingOf } from "./variables.ts";

export interface ExtractRequest extends Selection {
	name: string;
}

export interface ExtractPlan extends Plan {
	made: NewFunction;
}

/** A draft with the new function, and where that stands in it. */
interface Written {
	draft: Draft;
	definition: Span;
	name: Place;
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
	await refuseWhatNoValueCarries(extraction);
	const signature = await signatureOf(extraction, request.name);
	const { made, destination } = signature;
	refuseInvalidName(view, source, request.name, destination.holder !== undefined);
	refuseUntyped(extraction, made);
	const { draft } = await writeTyped(extraction, signature);
	if (destination.nesting) view.call.notes.add(`It is not at the top level, because ${destination.nesting.reason}.`);
	return { label: `extracting ${made.name}`, made, draft, backEnd: "syntax", newErrors: "refuse" };
}

async function analyse(view: View, source: Source, rules: ExtractionRules, span: Span): Promise<Extraction> {
	const flow = await flowOf(view, source);
	if (!flow) throw new WriteRefusal(`${view.display(source.path)} could not be parsed.`);
	const selected = selectCode(view, flow, span, rules);
	const { region } = selected;
	const exits = exitsOf(view, flow, region);
	const crossing = crossingOf({ region, exits, rules, published: await publishedNames(view, flow, region) });
	const typeRules = rules.typesFor(source);
	const types = new Types(view, await serverFor(view, source), flow, region, typeRules);
	const unit = indentUnit(splitLines(source.text)) ?? "    ";
	return { view, flow, selected, exits, crossing, types, rules, typeRules, writer: rules.writerFor(flow), unit };
}

/** An expression's call has one value, and no statement beside it. */
async function refuseWhatNoValueCarries(extraction: Extraction): Promise<void> {
	const { selected, crossing, rules, types } = extraction;
	if (!selected.expression) return;
	const [result] = crossing.results;
	if (result)
		throw new WriteRefusal(`the expression assigns \`${result.name}\`, which is read later. Select its statement.`);
	const value = ungrouped(selected.expression);
	const callee = value.kind === "call" && awaits(extraction) ? value.parts[0] : undefined;
	const isAwaited = selected.expression.parent?.kind === "await";
	if (!callee || isAwaited || !rules.isAwaitedOnReturn) return;
	if (rules.isAwaitedOnReturn(await types.shownAt({ start: callee.end - 1, end: callee.end })))
		throw new WriteRefusal("the expression awaits, and may give a promise that an async function would wait for too.");
}

function refuseUntyped({ typeRules }: Extraction, { parameters }: NewFunction): void {
	const untyped = typeRules?.writesInferred && parameters.find(({ type }) => type === undefined);
	if (untyped)
		throw new WriteRefusal(`the type of \`${untyped.name}\` cannot be written out. Give it an annotation first.`);
}

/** Writes the function, and then again with the result's type if only the server can tell that. */
async function writeTyped(extraction: Extraction, signature: Signature): Promise<Written> {
	const { flow, typeRules, crossing, view } = extraction;
	const { made, destination } = signature;
	const origins = async () => {
		const link = await serverFor(view, flow.source);
		const variables = [...crossing.parameters, ...crossing.results];
		const answers = variables.map(({ declaration }) => link?.typeDefinitions({ source: flow.source, ...declaration }));
		return (await Promise.all(answers)).flatMap((answer) => answer?.places ?? []);
	};
	const attempt = async (resultType: string | undefined) => {
		const written = await write(extraction, { ...signature, made: { ...made, resultType } });
		if (destination.holder && resultType === made.resultType)
			await refuseRelatedMember(written.draft, written.name, made.name);
		const unknown = typeRules?.writesInferred
			? await importTypes(written.draft, flow.source.path, written.definition, origins)
			: [];
		return { ...written, unknown };
	};
	const first = await attempt(made.resultType);
	const inferred = made.resultType === undefined ? await inferredResult(extraction, first) : undefined;
	// A result whose type cannot be named is left to inference.
	const second = inferred || (made.resultType && first.unknown.length > 0) ? await attempt(inferred) : undefined;
	const best = second?.unknown.length === 0 ? second : first;
	const [unknown] = best.unknown;
	if (unknown)
		throw new WriteRefusal(`a parameter has the type \`${unknown}\`, which no file exports. Export it first.`);
	return best;
}

async function inferredResult({ typeRules, types }: Extraction, { draft, name }: Written): Promise<string | undefined> {
	const source = draft.read(name.source.path);
	const link = typeRules?.resultIn && (await serverFor(draft.view, source));
	if (!link) return undefined;
	// Imports may have been added above it.
	const shift = source.text.length - name.source.text.length;
	const type = typeRules.resultIn?.(
		await shownCodeAt(draft.view, link, { source, start: name.start + shift, end: name.end + shift }),
	);
	return types.namedIn([type]).some(({ kind }) => kind !== "type parameter") ? undefined : type;
}

async function write(extraction: Extraction, signature: Signature): Promise<Written> {
	const { view, flow, selected, crossing, writer, unit } = extraction;
	const { made, destination, outcome, locals } = signature;
	const { source } = flow;
	const { slot } = destination;
	const indent = slot.indent + unit;
	const handedOver = new Set([...crossing.parameters, ...crossing.locals]);
	const assigned = selected.region.written.filter((variable) => !handedOver.has(variable));
	const opening = writer.sharing?.(assigned) ?? [];
	const shifts = await shiftsTo(view, source, selected.span, indent);
	const body = bodyOf({ ...extraction, outcome, opening, locals, shifts, indent });
	const [inserted] = await insertionAt(view, source, slot, writer.definition(made, body, slot.indent));
	const splices = sortSplices([inserted ?? [], callSiteOf(extraction, signature)].flat());
	const draft = new Draft(view).editAll([{ source, splices }]);
	const definition = writtenSpans(splices)[splices.indexOf(inserted as (typeof splices)[number])] as Span;
	const after = draft.read(source.path);
	const start = definition.start + (wordOffsets(after.text.slice(definition.start, definition.end), made.name)[0] ?? 0);
	return { draft, definition, name: { source: after, start, end: start + made.name.length } };
}
