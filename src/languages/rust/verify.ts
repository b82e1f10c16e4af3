// rust-analyzer reports no unknown type or import, and reads only one `cfg`. So a move is held to its own resolution.

import { isInside } from "../../../system/paths.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { wordOffsets } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Place } from "../../code/source.ts";
import type { Followed } from "../../refactor/meanings/meanings.ts";
import { listPlaces, refuseIncompleteSearch } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type CrateMove, idAfter, nameOf } from "./crate-move.ts";
import { type Crate, conditionsIn, type Module, modulesOf } from "./crates.ts";
import { packagesOf } from "./manifests.ts";
import { isPrimitive, PRELUDE, STANDARD_CRATES } from "./names.ts";
import { isForeign, isUnbound, mayBeVariable, namedIn, type ResolvedName, stepsOfImport } from "./resolution.ts";
import { type Site, sitesIn, targetsAt } from "./sites.ts";
import { traitsIn } from "./traits.ts";
import { hiddenSteps } from "./visibility.ts";

/** A path after a move. Its meaning is the same path as it was resolved before. */
export type FollowedSite = Followed<Site, Site>;

/** One spelling for what has several: a name of the prelude, and an item of a block, wherever that stands. */
function canonical(id: string, isMacro: boolean): string {
	const [root, crate = "", ...rest] = id.split("::");
	if (root?.startsWith("?")) {
		const path = isMacro ? undefined : PRELUDE.get(root.slice(1));
		return path ? `::std::${path}${id.slice(root.length)}` : id;
	}
	if (root !== "" || !STANDARD_CRATES.includes(crate)) return id.slice(Math.max(0, id.lastIndexOf("::{}")));
	if (isMacro) return `?${rest.at(-1)}`;
	return isPrimitive(rest[0] ?? "") ? `?${rest.join("::")}` : `::std::${rest.join("::")}`;
}

/** Of the whole path, or of its first name. */
export function meansTheSame(
	move: CrateMove,
	{ meaning: before, reference: after }: FollowedSite,
	step: 0 | -1 = -1,
): boolean {
	const isLast = step === -1 || before.steps.length === 1;
	const ids = (bindings: ResolvedName[] = [], idFor = (id: string) => id) =>
		new Set(bindings.map(({ target }) => canonical(idFor(target.id), isLast && before.namespace === "macro")));
	const was = ids(before.steps.at(step), (id) => idAfter(move, id));
	const is = ids(after.steps.at(step));
	const name = before.path.segments[0]?.text ?? "";
	// Among a macro's tokens, a word that meant no item is a variable or the macro's own syntax.
	const isToken = before.path.namespace === undefined || before.path.isFixed;
	if (isToken && before.steps.length === 1 && mayBeVariable(name) && was.has(`?${name}`)) return true;
	// Where the namespace is not known, more meanings take none away.
	return [...was].every((id) => is.has(id)) && (before.namespace === undefined || is.size === was.size);
}

interface Fault extends Place {
	/** The same for the same fault before and after. */
	key: string;
	what: string;
}

function faultsIn(module: Module): Fault[] {
	const { source } = module.file;
	const fault = ({ start, end }: Span, name: string, what: string) => ({
		source,
		start,
		end,
		key: what + name,
		what: `\`${name}\` ${what}`,
	});
	const paths = [
		...sitesIn(module).map((site) => ({ at: site, steps: site.steps.slice(1) })),
		...module.imports.map((entry) => ({ at: entry.tree, steps: stepsOfImport(entry) })),
	];
	const missing = paths.flatMap(({ at, steps }) => {
		const isImport = !("path" in at);
		const step = steps.find((each) => each.every(({ target }) => target.isMissing || (isImport && isUnbound(target))));
		return step?.[0] ? fault(at, nameOf(`::${step[0].target.id}`).replace("?", ""), "would not be found") : [];
	});
	const hidden = hiddenSteps(module).map(({ at, step }) =>
		fault(at, nameOf(step[0]?.target.id ?? ""), "would be private"),
	);
	const named = [
		...module.items.flatMap(({ name }) => name ?? []),
		...module.imports.map(({ tree, name }) => ({ ...tree, text: name })),
	];
	const twice = named.filter(({ text }) =>
		(["type", "value"] as const).some((namespace) => {
			const all = ["*", "_"].includes(text) ? [] : namedIn(module, text, namespace);
			const foreign =
				namespace === "type" && all.length > 0 ? namedIn(module, text).filter(({ target }) => isForeign(target)) : [];
			const sure = [...all, ...foreign].filter(({ through, target: { item } }) => {
				const isElsewhere = namespace === "value" && item?.kind === "struct" && !item.isTuple;
				return !isElsewhere && conditionsIn((through?.use ?? item)?.attributes ?? []).length === 0;
			});
			return new Set(sure.map(({ through, target }) => through ?? target.item)).size > 1;
		}),
	);
	return [...missing, ...hidden, ...twice.map((word) => fault(word, word.text, "would be declared twice"))];
}

/** Both lists have their doc tests. */
export function refuseChangedMeanings(
	move: CrateMove,
	before: readonly Crate[],
	after: readonly Crate[],
	sites: readonly FollowedSite[],
): void {
	const old = Map.groupBy(modulesOf(before).flatMap(faultsIn), ({ key }) => key);
	const added = [...Map.groupBy(modulesOf(after).flatMap(faultsIn), ({ key }) => key)].flatMap(([key, faults]) =>
		faults.length > (old.get(key)?.length ?? 0) ? faults : [],
	);
	const changed = sites
		.filter((followed) => !meansTheSame(move, followed))
		.map(({ meaning: site }) => ({
			...site,
			what: `\`${site.path.segments.map(({ text }) => text).join("::")}\` would change its meaning`,
		}));
	const faults = [...added, ...changed];
	const places = faults.filter(({ what }) => what === faults[0]?.what);
	if (faults[0])
		throw new WriteRefusal(
			`after the move, ${faults[0].what}:\n${listPlaces(move.view, places)}\nRename what is in the way, choose another place, or pass \`force\`.`,
		);
}

/** Where a moved name may be used and no path says so: among a macro's tokens, and in a file that no `mod` leads to. */
export async function unreadUses(
	{ view, crates, ids, aliased }: CrateMove,
	docTests: readonly Crate[],
): Promise<Gap[]> {
	const names = [...ids.keys()].map(nameOf);
	const modules = modulesOf(crates);
	const inMacros = modules.flatMap(sitesIn).filter((site) => {
		const { path, scope } = site;
		const isLost = path.namespace === undefined && targetsAt(site).every(isUnbound);
		return (
			isLost && names.includes(path.segments[0]?.text ?? "") && scope.file.tokenUses.some((use) => holds(use, path))
		);
	});
	const found = names.length > 0 ? await view.containing(names) : undefined;
	refuseIncompleteSearch(found?.incomplete);
	const read = new Set(modules.map(({ file }) => file.source.path));
	const packages = (await packagesOf(view)).map(({ folder }) => folder).sort();
	const isNear = (path: string) =>
		crates.some(({ owner }) => owner.folder === packages.findLast((folder) => isInside(folder, path)));
	const strays = (found?.paths ?? [])
		.filter((path) => path.endsWith(".rs") && !read.has(path) && isNear(path))
		.flatMap((path) => view.tryRead(path) ?? [])
		.flatMap((source) =>
			names.flatMap((name) =>
				wordOffsets(source.text, name)
					.slice(0, 1)
					.map((start) => ({ source, start, end: start })),
			),
		);
	const globs = modulesOf(docTests)
		.flatMap((module) => traitsIn(module))
		.filter(({ target, holder }) => ids.has(target.id) && !aliased.has(target.id) && holder === target.owner)
		.flatMap(({ globs = [] }) => globs.slice(0, 1));
	return [
		...globs.map(({ tree, module }) =>
			gapAt({ ...tree, source: module.file.source }, "this `*` no longer brings the trait"),
		),
		...inMacros.map((site) => gapAt(site, "a `use` among a macro's tokens may import it")),
		...strays.map((place) => gapAt(place, "no `mod` that can be read leads to this file, so its paths were left")),
	];
}
