// The uses of a static member that moves, and what it leaves behind with its class.

import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { keyOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { listPlaces, refuseHiddenUses } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import type { Destination } from "./destination.ts";
import { activeAnnotation } from "./effects.ts";
import { type Declaration, dotted, fileOf, isJava, type JavaFile, placeOf, typesAround } from "./files.ts";
import { isLibrarys } from "./libraries.ts";
import type { BoundName } from "./qualifier.ts";
import { meaningsOf, supertypesOf } from "./scope.ts";
import type { Renaming } from "./spelling.ts";
import type { Import } from "./syntax/facts.ts";
import type { Name } from "./syntax/names.ts";

/** Undefined without a server, which alone can tell overloads apart. */
export async function memberUses(
	view: View,
	symbol: CodeSymbol,
	declaration: Declaration,
	{ type }: Destination,
	moved: readonly Declaration[],
	force: boolean,
) {
	const link = await referenceServerFor(view, symbol.source);
	if (!link) return undefined;
	const uses = await usesOf(view, link, targetOf(symbol));
	refuseHiddenUses(uses, "a move", force);
	const hits = await classify(view, uses.places);
	const inCode = hits.filter(({ role, source }) => ["plain", "member"].includes(role) && isJava(source.path));
	const stuck = [];
	for (const hit of inCode) {
		const { names } = await fileOf(view, hit.source);
		if (!names.some((name) => holds(name, hit))) stuck.push(hit);
	}
	if (stuck.length > 0 && !force)
		throw new WriteRefusal(
			`\`${symbol.name}\` is reached through an object here. Name its class first.\n${listPlaces(view, stuck)}`,
		);
	const keys = new Set(uses.places.map(keyOf));
	const kind = declaration.kind === "field" ? "field" : "method";
	const memberIn: Renaming["memberIn"] = ({ source }, { words }) => {
		const length = words.findIndex(({ start, end }) => keys.has(keyOf({ source, start, end }))) + 1;
		return length > 0 ? { fullName: dotted(type?.fullName ?? "", symbol.name), kind, length } : undefined;
	};
	const isShared = declaration.owner?.members.some(
		(other) => !moved.includes(other) && other.name.text === symbol.name,
	);
	const staleImports = ({ imports, names, source }: JavaFile): Import[] => {
		const isOther = ({ words: [word] }: Name) => word?.text === symbol.name && !keys.has(keyOf({ ...word, source }));
		return isShared && names.some(isOther) ? [] : imports.filter(({ path }) => path === declaration.fullName);
	};
	const inStrings = hits
		.filter(({ role }) => role === "string")
		.map((hit) => gapAt(hit, "this string looks for it in its old class"));
	return { memberIn, staleImports, gaps: [...uses.gaps, ...inStrings] };
}

/** A class runs its initializers when it is first used, and a static method locks its class. */
export async function startUpGaps(
	view: View,
	declaration: Declaration,
	moved: readonly Declaration[],
	needs: readonly BoundName[],
	isPreceded: boolean,
): Promise<Gap[]> {
	const { kind, owner, computed, modifiers } = declaration;
	const isOurs = ({ name, meaning }: BoundName) =>
		computed &&
		holds(computed, name) &&
		meaning?.declaration &&
		!isClassLiteral(declaration.file, name) &&
		!(meaning.kind === "field" && moved.includes(meaning.declaration));
	const annotation = kind !== "type" && (await activeAnnotation(view, declaration));
	const reasons = [
		kind !== "type" &&
			owner?.members.some((member) => member.kind === "initializer") &&
			`its use no longer runs the static initializer of ${owner.name.text}`,
		modifiers.some(({ text }) => text === "synchronized") && "it now locks another class",
		needs.some(isOurs) && "it is now computed when another class loads: see that what it reads is set by then",
		computed && isPreceded && "its new class runs code before it is set: see that this does not read it",
		annotation && `a framework may look for it in its old class, for its annotation @${annotation}`,
	];
	return reasons.flatMap((reason) => (reason ? gapAt(placeOf(declaration), reason) : []));
}

const isClassLiteral = ({ source }: JavaFile, { end }: Name) => /^\.class\b/.test(source.text.slice(end, end + 7));

/** Whether a class, as it loads, runs code of the workspace before it comes to an offset. */
export async function runsCodeBefore(view: View, type: Declaration, offset: number): Promise<boolean> {
	const { file, members } = type;
	const early = members.filter(({ isStatic, start }) => isStatic && start < offset);
	const hasConstructor = members.some(({ kind }) => kind === "constructor");
	if (early.some(({ kind, keyword }) => kind === "initializer" || (keyword === "constant" && hasConstructor)))
		return true;
	for (const name of file.names.filter((each) => early.some(({ computed }) => computed && holds(computed, each))))
		if (
			!isClassLiteral(file, name) &&
			(await meaningsOf(view, file, name)).some(({ kind, declaration }) => declaration && kind !== "field")
		)
			return true;
	return false;
}

/** A library that the server cannot find gives the same errors before and after, so the check would pass. */
export async function inheritanceGaps(
	view: View,
	declaration: Declaration,
	needs: readonly BoundName[],
): Promise<Gap[]> {
	const { file } = declaration;
	const supertypeSets = await Promise.all(typesAround(file, declaration).map((type) => supertypesOf(view, type)));
	if (!supertypeSets.some(({ hasLibraryBase }) => hasLibraryBase)) return [];
	const gaps: Gap[] = [];
	for (const { name, meaning } of needs) {
		const [word] = name.words;
		if (meaning || name.isInDoc || !word || word.text === "var" || !holds(declaration, name)) continue;
		const place = { source: file.source, start: word.start, end: word.end };
		if (!(await isLibrarys(view, place)))
			gaps.push(gapAt(place, `its old class may inherit \`${word.text}\` from a library`));
	}
	return gaps;
}
