// The uses that the server does not see: in a macro's body, under a `cfg` that is off, and in doc tests.

import { holds } from "../../../text/spans.ts";
import { type Hit, isCode } from "../../code/hits.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { type Crate, cratesAround, fileOf, modulesOf, parentId, type RustFile } from "./crates.ts";
import { docTestsOf } from "./doc-tests.ts";
import { PRELUDE } from "./names.ts";
import { idOf, isExportedMacro, isForeign, isUnbound, mayBeVariable, type Target } from "./resolution.ts";
import { expansionOf, sitesIn, targetsAt } from "./sites.ts";
import type { Path } from "./syntax/facts.ts";
import { isInDocTest, itemAt, modulesAt, targetsIn } from "./uses.ts";

/** What the tree and the modules say of a hit. */
interface Reading {
	hit: Hit;
	crates: Crate[];
	file: RustFile | undefined;
	path: Path | undefined;
	found: Target[];
	isAccess: boolean;
	isExample: boolean;
}

export async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home, target, isMember, isLocal, unresolved } = search;
	const isExample = hit.role === "comment" && isInDocTest(hit);
	if (isLocal || (hit.role === "comment" && !isExample)) return isExample ? "other" : undefined;
	const isInMacro = (await fileOf(view, hit.source)).items.some((item) => item.kind === "macro" && holds(item, hit));
	if (isCode(hit) && !unresolved.has(hit) && hit.role !== "declaration" && !isInMacro) return undefined;
	const crates = await cratesAround(view, home.source.path);
	const scope = isExample ? await docTestsOf(view, crates, [target.name]) : crates;
	const files = modulesAt(scope, hit).map(({ file }) => file);
	const path = files.flatMap(({ paths }) => paths).find((each) => holds(each, hit));
	// Of strings, only those that an attribute takes for a path are one.
	if (hit.role === "string" && (!path || path.isFixed)) return undefined;
	const own = new Set(targetsIn(crates, home).map(({ id }) => id));
	const found = targetsIn(scope, hit);
	if (found.some(({ id }) => own.has(id))) {
		if (!found.every(({ id }) => own.has(id))) return { gap: "it also names something else here" };
		// Among a macro's tokens, a word that is not called may be a variable that they declare.
		const isToken = hit.role !== "string" && !path?.namespace;
		const isBare = isToken && path?.segments.length === 1 && hit.source.text[hit.end] !== "(";
		return isBare && mayBeVariable(target.name) ? { gap: "it may be a variable here" } : "use";
	}
	const isAccess = files.some(({ accesses }) => accesses.some(({ start }) => start === hit.start));
	const reading = { hit, crates, file: files[0], path, found, isAccess, isExample };
	const judged = await (isMember ? onMember(reading, search) : onItem(reading, search));
	return judged ?? (isInMacro ? { gap: "a macro's body may use it" } : undefined);
}

async function onItem(reading: Reading, { view, home }: Search): Promise<Verdict | undefined> {
	const { hit, file, path, found, isAccess, isExample } = reading;
	const { item } = (await itemAt(view, home)) ?? {};
	const isToken = file?.items.some((each) => ["macro", "call"].includes(each.kind) && holds(each, hit));
	if (isToken ? !path && item?.kind === "macro" : hit.role === "declaration") return "other";
	if (item && path?.end === hit.end && (item.kind === "macro") !== (path.namespace === "macro")) return "other";
	// `#[macro_use] extern crate` brings a macro in with no path.
	if (isExportedMacro(item) && found.some(isUnbound) && path?.namespace === "macro") return "use";
	const isKnown = found.length > 0 && found.every((each) => !isUnbound(each) && !each.isMissing);
	return isExample || isKnown || path?.isLocal || (isAccess && !path) ? "other" : undefined;
}

async function onMember(reading: Reading, { view, home, target }: Search): Promise<Verdict | undefined> {
	const { hit, crates, path, found, isAccess, isExample } = reading;
	const { item } = (await itemAt(view, home)) ?? {};
	if (found.some((each) => each.item) || (path && !isAccess)) return "other";
	const isNamedType = (id: string) =>
		isForeign({ id }) ||
		PRELUDE.has(id.slice(1)) ||
		modulesOf(crates).some((module) => module.items.some((each) => each.kind !== "type" && idOf(module, each) === id));
	// Any type may have a trait's method.
	const isOfOneType = item && item.kind !== "trait" && !item.traitEnd;
	if (isOfOneType && found.length > 0 && found.every(({ id }) => isNamedType(parentId(id)))) return "other";
	if (!isExample)
		return isAccess && hit.source.text[hit.start - 1] === "." && isSettledByCheck(reading, target.name)
			? "use"
			: undefined;
	const { visibility } = item?.members.find(({ name }) => name.start === home.start) ?? {};
	return isAccess && (visibility?.text ?? "pub") === "pub" ? { gap: "a doc test may use it" } : "other";
}

/**
 * `$value.name` in a macro, where we have only one member of that name and all the macro's calls are in its own file.
 * That file is checked after a change, and shows an error if the member was a dependency's.
 */
function isSettledByCheck({ hit, crates, file }: Reading, name: string): boolean {
	const macro = file?.items.find((item) => item.kind === "macro" && holds(item, hit));
	if (!macro || isExportedMacro(macro)) return false;
	const modules = modulesOf(crates);
	const members = modules
		.flatMap(({ items }) => items.flatMap((item) => item.members))
		.filter((each) => each.name.text === name);
	const calls = modules
		.flatMap(sitesIn)
		.filter((site) => [site, ...expansionOf(site)].flatMap(targetsAt).some(({ item }) => item === macro));
	return (
		new Set(members).size === 1 && calls.length > 0 && calls.every(({ source }) => source.path === hit.source.path)
	);
}
