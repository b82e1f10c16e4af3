// Writes the new function and its call into a draft, with the imports that its types need.
import { type Splice, sortSplices, writtenSpans } from "../../../text/splices.ts";
import { wordOffsets, wordsOf } from "../../../text/words.ts";
import { Draft } from "../../changes/draft.ts";
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import type { Variable } from "../flow/flow.ts";
import { shiftsTo } from "../layout/indentation.ts";
import { insertionAt } from "../layout/placement.ts";
import { bodyOf } from "./body.ts";
import { callSiteOf } from "./call-site.ts";
import { refuseRelatedMember } from "./names.ts";
import type { Returned } from "./rules.ts";
import type { Extraction, Signature } from "./signature.ts";
import { importTypes } from "./type-imports.ts";

interface Attempt {
	draft: Draft;
	/** The function's name in the draft. */
	name: Place;
	/** The names in its types that mean nothing there. */
	unknown: string[];
}

/** Gives the draft, or else the parameters whose types cannot be written. */
export async function draftOf(extraction: Extraction, signature: Signature): Promise<Draft | Variable[]> {
	const { made, destination } = signature;
	const { typeRules, crossing } = extraction;
	const parametersWhere = (isMeant: (type: string | undefined) => boolean) =>
		crossing.parameters.filter((each) => made.parameters.some(({ name, type }) => name === each.name && isMeant(type)));
	const untyped = typeRules?.writesInferred ? parametersWhere((type) => type === undefined) : [];
	if (untyped.length > 0) return untyped;

	const withResult = (resultType: string | undefined) =>
		attempt(extraction, { ...signature, made: { ...made, resultType } });
	const first = await withResult(made.resultType);
	const unnamed = parametersWhere((type = "") => wordsOf(type).some((word) => first.unknown.includes(word)));
	if (unnamed.length > 0) return unnamed;
	if (destination.holder) {
		// No server relates a private member to those of other classes.
		const open = await attempt(extraction, { ...signature, made: { ...made, isPublic: true } });
		await refuseRelatedMember(open.draft, open.name);
	}
	// A result whose type cannot be named is left to inference.
	if (made.resultType !== undefined)
		return first.unknown.length > 0 ? (await withResult(undefined)).draft : first.draft;
	const inferred = await inferredResult(extraction, first);
	const second = inferred === undefined ? undefined : await withResult(inferred);
	return second?.unknown.length === 0 ? second.draft : first.draft;
}

async function inferredResult({ typeRules, types }: Extraction, { draft, name }: Attempt): Promise<string | undefined> {
	const link = typeRules?.resultIn && (await serverFor(draft.view, name.source));
	const type = link && typeRules.resultIn?.(await shownCodeAt(draft.view, link, name));
	return types.namedIn([type]).some(({ kind }) => kind !== "type parameter") ? undefined : type;
}

async function attempt(extraction: Extraction, signature: Signature): Promise<Attempt> {
	const { view, flow, typeRules, crossing, types } = extraction;
	const { path } = flow.source;
	const insertion = await insertionOf(extraction, signature);
	const splices = sortSplices([insertion, callSiteOf(extraction, signature)]);
	const draft = new Draft(view);
	draft.edit(path, splices);
	const written = draft.read(path);
	const { start, end } = writtenSpans(splices)[splices.indexOf(insertion)] as Splice;
	const declarations = () => types.declarationsOf([...crossing.parameters, ...crossing.results]);
	const mayNeedImports = typeRules?.writesInferred || typeRules?.ownTypes?.has(signature.made.resultType ?? "");
	const unknown =
		typeRules && mayNeedImports
			? await importTypes(draft, { source: written, start, end }, typeRules, declarations, types.aliases)
			: [];

	// The imports stand above the function.
	const source = draft.read(path);
	const { name } = signature.made;
	const nameStart = start + (wordOffsets(insertion.text, name)[0] ?? 0) + source.text.length - written.text.length;
	return { draft, unknown, name: { source, start: nameStart, end: nameStart + name.length } };
}

async function insertionOf(extraction: Extraction, signature: Signature): Promise<Splice> {
	const { made, destination, outcome, locals, omitted } = signature;
	const { view, flow, selected, crossing, writer, unit } = extraction;
	const { slot } = destination;
	const indent = slot.indent + unit;
	const own = new Set([...crossing.parameters, ...crossing.locals]);
	const opening = writer.sharing?.(selected.region.written.filter((variable) => !own.has(variable))) ?? [];
	const shifts = await shiftsTo(view, flow.source, selected.span, indent);
	const inferred = (way: Returned | undefined) =>
		way && { ...way, entries: way.entries.map((entry) => ({ ...entry, code: entry.inferredCode ?? entry.code })) };
	const isResultInferred = !made.resultType;
	const ways = isResultInferred ? { onward: inferred(outcome.onward), jumping: inferred(outcome.jumping) } : {};
	const layout = { opening, locals, omitted, shifts, indent };
	const body = bodyOf({ ...extraction, outcome: { ...outcome, ...ways }, isResultInferred, ...layout });
	const splices = await insertionAt(view, flow.source, slot, writer.definition(made, body, slot.indent));
	return splices.at(-1) as Splice;
}
