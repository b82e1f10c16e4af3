// The uses of a static member that moves, and what it leaves behind with its class.
import type { Import } from "../../../fallback/modules/java/facts.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-link.ts";
import { keyOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { listPlaces, refuseHiddenUses } from "../../refactor/refusals.ts";
import { Refusal } from "../../refusal.ts";
import type { Destination } from "./destination.ts";
import { type Declaration, dotted, fileOf, holds, isJava, type JavaFile, placeOf } from "./files.ts";
import type { Binding, Renaming } from "./rebind.ts";

/** Undefined without a server, which alone can tell overloads apart. */
export async function memberUses(
	view: View,
	symbol: CodeSymbol,
	declaration: Declaration,
	{ type }: Destination,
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
		throw new Refusal(
			`Nothing was written: \`${symbol.name}\` is reached through an object here. Name its class first.\n${listPlaces(view, stuck)}`,
		);
	const [keys, kind] = [new Set(uses.places.map(keyOf)), declaration.kind === "field" ? "field" : "method"] as const;
	const memberIn: Renaming["memberIn"] = ({ source }, { words }) => {
		const length = words.findIndex(({ start, end }) => keys.has(keyOf({ source, start, end }))) + 1;
		return length > 0 ? { fullName: dotted(type?.fullName ?? "", symbol.name), kind, length } : undefined;
	};
	const isShared = declaration.owner?.members.some((other) => other !== declaration && other.name.text === symbol.name);
	const staleImports = ({ imports }: JavaFile): Import[] =>
		isShared ? [] : imports.filter(({ path }) => path === declaration.fullName);
	const inStrings = hits
		.filter(({ role }) => role === "string")
		.map((hit) => gapAt(hit, "this string looks for it in its old class"));
	return { memberIn, staleImports, gaps: [...uses.gaps, ...inStrings] };
}

/** A class runs its initializers when it is first used, and a static method locks its class. */
export function startUpGaps(declaration: Declaration, carried: readonly Binding[]): Gap[] {
	const { kind, owner, computed, modifiers } = declaration;
	const isOurs = ({ name, meaning }: Binding) => computed && holds(computed, name) && meaning?.declaration;
	const reasons = [
		kind !== "type" &&
			owner?.members.some((member) => member.kind === "initializer") &&
			`its use no longer runs the static initializer of ${owner.name.text}`,
		modifiers.some(({ text }) => text === "synchronized") && "it now locks another class",
		carried.some(isOurs) && "it is now computed when another class loads: see that what it reads is set by then",
	];
	return reasons.flatMap((reason) => (reason ? gapAt(placeOf(declaration), reason) : []));
}
