// What a move puts out of its users' sight becomes `pub(crate)`.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { EditSet } from "../../refactor/meanings/edit-set.ts";
import { type CrateMove, scopeAfter } from "./crate-move.ts";
import { type Crate, isWithin, type Module, modulesOf } from "./crates.ts";
import { isVisible, type ResolvedName, reachOf, stepsOfImport, type Target } from "./resolution.ts";
import { expandedSitesIn, memberUsesIn, namedByImpl, type Site, sitesIn, targetsAt } from "./sites.ts";
import type { Item, Member, Word } from "./syntax/facts.ts";
import { definitionOf } from "./traits.ts";

export interface Widened {
	names: Set<string>;
	/** The paths in the types of widened members, before the move. What they name has to be as visible. */
	exposed: Set<Site>;
}

const widen = (visibility: Word) => ({ ...visibility, text: visibility.text ? "pub(crate)" : "pub(crate) " });
const sitesAt = (module: Module, span: Span) => sitesIn(module).filter((site) => holds(span, site));

/** Only types tell whose member a name is, so the server is asked, before the move. Where it cannot tell, the name decides. */
export async function widenMembers(move: CrateMove, edits: EditSet): Promise<Widened> {
	const widened: Widened = { names: new Set(), exposed: new Set() };
	for (const { modules } of move.crates) {
		const uses = Map.groupBy(modules.flatMap(memberUsesIn), ({ access }) => access.text);
		const builders = Map.groupBy(
			modules.flatMap(expandedSitesIn).filter(({ path, namespace }) => path.takesAllFields || namespace !== "type"),
			(site) => targetsAt(site)[0]?.item,
		);
		const isLost = async (module: Module, item: Item, { name, visibility }: Member & { visibility: Word }) => {
			const was = reachOf(visibility.text, module.id);
			const is = reachOf(visibility.text, scopeAfter(move, module, item));
			const loses = (at: Span & { scope: Module }) =>
				isWithin(was, at.scope.id) && !isWithin(is, scopeAfter(move, at.scope, at));
			if (builders.get(item)?.some((site) => (item.isTuple || site.path.takesAllFields) && loses(site))) return true;
			for (const { access, word } of uses.get(name.text)?.filter(loses) ?? []) {
				const found = access.isImplied ? undefined : await definitionOf(move.view, word);
				const isOwn = found?.place.source.path === module.file.source.path && holds(item, found.place);
				// A field's shorthand leads to the variable, and a variant under another `cfg` is not found.
				if (
					!found ||
					isOwn ||
					(found.item?.kind === "fn" && item.kind !== "impl" && found.place.source === word.source)
				)
					return true;
			}
			return false;
		};
		for (const module of modules)
			for (const item of module.items)
				for (const { visibility, ...member } of item.members) {
					if (!visibility || !(await isLost(module, item, { ...member, visibility }))) continue;
					edits.add(module.file.source, widen(visibility));
					const owner = item.name?.text ?? namedByImpl(module, item.typeEnd)[0]?.item?.name?.text;
					widened.names.add(`${owner}.${member.name.text}`);
					for (const site of sitesAt(module, member)) widened.exposed.add(site);
				}
	}
	return widened;
}

/** Each step of a path or an import that its module may not take. An import offers its last to all who see the import. */
export function hiddenSteps(module: Module): { at: Span; step: ResolvedName[] }[] {
	const hidden = (at: Span, step: ResolvedName[], from: string) =>
		step.some((each) => isVisible(each, from)) ? [] : { at, step };
	return [
		...expandedSitesIn(module).flatMap((site) => site.steps.flatMap((step) => hidden(site, step, module.id))),
		...module.imports.flatMap((entry) =>
			stepsOfImport(entry).flatMap((step, index, { length }) => {
				const isOffered = index === length - 1 && entry.name !== "*";
				return hidden(entry.tree, step, isOffered ? reachOf(entry.use.visibility.text, module.id) : module.id);
			}),
		),
	];
}

/** The paths in what the users of an item get to see: a value of a private type cannot be used, even unnamed. */
function interfaceOf(owner: Module, item: Item): Site[] {
	const shown = (module: Module, { members, traitEnd }: Item) =>
		members
			.filter(({ visibility, start }) =>
				traitEnd ? module.file.source.text.startsWith("type", start) : visibility?.text,
			)
			.flatMap((member) => sitesAt(module, member));
	const impls = owner.crate.modules.flatMap((module) =>
		module.items.flatMap((each) => {
			const named =
				each.kind === "impl" ? [each.typeEnd, each.traitEnd].flatMap((end) => namedByImpl(module, end)) : [];
			return named.some((target) => target.item === item) ? shown(module, each) : [];
		}),
	);
	return [...sitesAt(owner, { start: item.start, end: item.headEnd }), ...shown(owner, item), ...impls];
}

export function widenItems(after: readonly Crate[], exposed: readonly Site[], names: Set<string>): EditSet {
	const edits = new EditSet();
	const wanted = new Map<Item, Module>();
	const want = ({ item, owner }: Target) => {
		const isNarrow = item && owner && !isWithin(reachOf(item.visibility.text, owner.id), owner.crate.root.id);
		if (isNarrow && item.kind !== "macro" && !owner.id.includes("::{}")) wanted.set(item, owner);
	};
	const wantTypes = (sites: readonly Site[]) => {
		for (const site of sites) if (site.namespace === "type") targetsAt(site).forEach(want);
	};
	for (const module of modulesOf(after))
		for (const { step } of hiddenSteps(module)) for (const { target, through } of step) if (!through) want(target);
	wantTypes(exposed);
	for (const [item, owner] of wanted) {
		edits.add(owner.file.source, widen(item.visibility));
		names.add(item.name?.text ?? "");
		if (item.kind !== "mod") wantTypes(interfaceOf(owner, item));
	}
	return edits;
}
