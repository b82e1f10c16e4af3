// What Rust answers when items move to another module of their crate. A type or a trait takes along the impls that stand
// beside it.

import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { type Slot, slotAbove, slotFor } from "../../refactor/layout/placement.ts";
import { pieceOf } from "../../refactor/move-symbol/cut-and-paste.ts";
import type { Way } from "../../refactor/move-symbol/driver.ts";
import type { SymbolMove } from "../../refactor/move-symbol/request.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { type CrateMove, isPassedOn, isPublic, nameOf, spell } from "./crate-move.ts";
import {
	type Crate,
	conditionsIn,
	conditionsOf,
	cratesAround,
	fileOf,
	homeOf,
	type Module,
	modulesOf,
} from "./crates.ts";
import { declareModule, type Home, homeFor, leaveAlias, otherCrate } from "./declare.ts";
import type { NewImport } from "./import-section.ts";
import { pathUpdatesFor } from "./move-paths.ts";
import { idOf, isExportedMacro } from "./resolution.ts";
import { rewriteIncludes } from "./rewrite-paths.ts";
import { expandedSitesIn, namedByImpl } from "./sites.ts";
import { refuseGeneratedNames } from "./spelling.ts";
import type { Item } from "./syntax/facts.ts";

/** The module that declares the symbols, and their items, with the variants that other `cfg`s have. */
function locate({ view, symbol, symbols }: SymbolMove, crates: readonly Crate[]): { from: Module; asked: Item[] } {
	const declares = ({ name, kind, isNested }: Item, { start } = firstPart(symbol).name) =>
		name?.start === start && kind !== "mod" && !isNested;
	const [from, other] = modulesOf(crates).filter(
		(module) =>
			module.file.source.path === symbol.source.path &&
			homeOf(module) === module &&
			module.items.some((item) => declares(item)),
	);
	const asked = symbols.flatMap((each) => {
		const item = from?.items.find((one) => declares(one, firstPart(each).name));
		if (from && item) return from.items.filter((variant) => idOf(from, variant) === idOf(from, item));
		const advice =
			each.kind === "module"
				? "is a module. Use move_file on its file"
				: "is part of another item. Move that, or edit the two";
		throw new WriteRefusal(`\`${each.qualifiedName}\` ${advice}.`);
	});
	if (other)
		throw new WriteRefusal(
			`${view.display(symbol.source.path)} is a module in more than one place, so its items have no one path.`,
		);
	if (from && !from.parent && asked.some(({ name }) => name?.text === "main"))
		throw new WriteRefusal("`main` starts the program, and has to stay in the crate's root.");
	return { from: from as Module, asked };
}

/** The impl of a trait stays with its type, if that is declared here. */
function withImpls(from: Module, asked: readonly Item[]): Item[] {
	const goes = ({ typeEnd, traitEnd }: Item) => {
		const own = namedByImpl(from, typeEnd).filter(({ owner }) => owner === from);
		return (own.length > 0 ? own : namedByImpl(from, traitEnd)).some(({ item }) => item && asked.includes(item));
	};
	return from.items.filter((item) => asked.includes(item) || (item.kind === "impl" && goes(item)));
}

/** The module that gets the items. */
interface TargetModule {
	id: string;
	/** The module itself, or the nearest one above it if it is new. */
	nearest: Module;
	/** Set if it is new. */
	home?: Home;
}

function targetModuleOf({ view, target, anchor }: SymbolMove, crates: readonly Crate[], from: Module): TargetModule {
	const [existing, ...others] = modulesIn(crates, target.path);
	if (existing && (existing.crate !== from.crate || others.length > 0)) throw otherCrate(view, target.path);
	if (anchor?.container.length)
		throw new Refusal(`\`${anchor.qualifiedName}\` stands inside another item. Give a top-level anchor.`);
	if (existing) return { id: existing.id, nearest: existing };
	const home = homeFor(view, from.crate, target.path);
	if (target.text.trim() !== "")
		throw new WriteRefusal(`no \`mod\` that can be read leads to ${view.display(target.path)}. Declare it first.`);
	return { id: home.id, nearest: home.above, home };
}

const modulesIn = (crates: readonly Crate[], path: string) =>
	modulesOf(crates).filter(({ file, scope }) => file.source.path === path && scope === 0);

function refuseMisfit({ view, target, force }: SymbolMove, from: Module, asked: Item[], to: TargetModule): void {
	const { nearest, home } = to;
	const newIds = asked.map((item) => newIdOf(from, item, to));
	const clash = home ? undefined : nearest.items.find((item) => newIds.includes(idOf(nearest, item)));
	if (clash)
		throw new WriteRefusal(
			`${view.display(target.path)} already declares \`${clash.name?.text}\`. Rename one of them first.`,
		);
	const lacking = conditionsOf(nearest).find(
		(each) => !conditionsOf(from).includes(each) && !asked.every(({ attributes }) => attributes.includes(each)),
	);
	if (lacking && !force)
		throw new WriteRefusal(
			`${view.display(target.path)} is built only with \`${lacking}\`. Choose another file, or pass \`force\`.`,
		);
}

const newIdOf = (from: Module, item: Item, to: TargetModule) => to.id + idOf(from, item).slice(from.id.length);

/** Each item gets the `cfg`s that it had from its module, and that the target lacks. */
function conditionSplices(from: Module, items: readonly Item[], to: TargetModule): Splice[] {
	const { lines } = from.file.source;
	const lost = conditionsOf(from).filter((each) => !conditionsOf(to.nearest).includes(each));
	return items.flatMap(({ start, attributes }) => {
		const margin = lines.breakOf(1) + lines.indentOf(lines.lineAt(start));
		return lost.flatMap((each) =>
			attributes.includes(each) ? [] : { start, end: start, text: `#[${each}]${margin}` },
		);
	});
}

/** With no position: the bottom, but above the tests. */
async function slotIn(draft: Draft, { target, position }: SymbolMove): Promise<Slot> {
	const source = draft.read(target.path);
	const last = (await fileOf(draft.view, source)).items.findLast(({ scope }) => scope === 0);
	const isTests = !position && last?.inner !== undefined && last.attributes.includes("cfg(test)");
	const slot = isTests
		? slotAbove(source, source.lines.lineAt(last.commentStart))
		: await slotFor(draft.view, source, position);
	return { ...slot, anchor: undefined, gap: 1 };
}

function aliasOf(from: Module, item: Item, to: TargetModule): NewImport {
	const id = newIdOf(from, item, to);
	return {
		path: spell(id, { id }, from.crate).join("::"),
		attributes: conditionsIn(item.attributes),
		visibility: item.visibility.text,
	};
}

export async function select(request: SymbolMove): Promise<Way | undefined> {
	const { view, symbol, symbols, target, keepAlias, force } = request;
	const { source } = symbol;
	const isOfOneModule = symbols.every(({ container }) => container.join() === symbol.container.join());
	if (source === target || !isOfOneModule) return undefined;
	const crates = await cratesAround(view, source.path);
	if (modulesIn(crates, source.path).length === 0) return undefined;
	const { from, asked } = locate(request, crates);
	const to = targetModuleOf(request, crates, from);
	refuseMisfit(request, from, asked, to);
	const items = withImpls(from, asked);

	// What other crates could name must not drop out of their sight.
	const wouldHide = isPassedOn(from) || (isPublic(from) && !isPublic(to.nearest));
	const isOffered = isPublic(from) && asked.some(({ visibility }) => visibility.text === "pub");
	const needsAlias = ({ visibility }: Item) => (keepAlias ? visibility.text : wouldHide && visibility.text === "pub");
	const aliased = asked.filter((item) => !isExportedMacro(item) && needsAlias(item));
	const move: CrateMove = {
		view,
		origin: source.path,
		crates,
		ids: new Map(asked.map((item) => [idOf(from, item), newIdOf(from, item, to)])),
		aliased: new Set(aliased.map((item) => idOf(from, item))),
		code: { from, to: to.id, items },
	};
	if (!force)
		refuseGeneratedNames(move, from.crate.modules.filter((each) => homeOf(each) === from).flatMap(expandedSitesIn));
	const { edits, names, report } = await pathUpdatesFor(move, force);
	const includes = from.file.includes.filter((word) => items.some((item) => holds(item, word)));
	edits.add(source, ...rewriteIncludes(includes, source.path, target.path), ...conditionSplices(from, items, to));
	const implCount = items.filter((item) => !asked.includes(item)).length;
	return {
		pieces: [pieceOf(source, blocksOf({ source, parts: items }), items[0])],
		along: implCount === 0 ? [] : [implCount === 1 ? "1 impl" : `${implCount} impls`],
		names,
		unit: to.id,
		preparations: edits.all,
		slot: (draft) => slotIn(draft, request),
		async settle(draft) {
			const isOpen = isOffered && !wouldHide;
			const declaration = `${isOpen ? "pub " : ""}mod ${nameOf(to.id)};`;
			if (to.home) await declareModule(draft, source.path, to.home, declaration, isOpen);
			const aliases = aliased.map((item) => aliasOf(from, item, to));
			await leaveAlias(draft, source.path, from.id, aliases);
		},
		async finish() {
			const gaps = await report();
			const moved = [...move.ids.keys()].map(nameOf).join(", ");
			if (isOffered && aliased.length === 0)
				view.call.notes.add(`The public path of ${moved} changes. \`keepAlias\` would keep the old one too.`);
			return { backEnd: "syntax", gaps };
		},
	};
}
