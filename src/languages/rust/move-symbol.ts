// Items move to another module of their crate. A type or a trait takes along the impls that stand beside it.

import { withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { Draft } from "../../changes/draft.ts";
import { distinctGaps } from "../../code/gaps.ts";
import { firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { fitted } from "../../refactor/layout/indentation.ts";
import { insertionAt, type Slot, slotAbove, slotFor } from "../../refactor/layout/placement.ts";
import { cut } from "../../refactor/move-symbol/block.ts";
import type { Moved, SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { carry } from "./carry.ts";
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
import { declareModule, homeFor, leaveAlias, otherCrate } from "./declare.ts";
import { refuseGeneratedNames } from "./rebind.ts";
import { idOf, isExportedMacro } from "./resolution.ts";
import { rewriteIncludes } from "./rewrite-paths.ts";
import { expandedSitesIn, namedByImpl, sitesIn } from "./sites.ts";
import type { Item } from "./syntax/facts.ts";
import { isPassedOn, isPublic, nameOf, spell, type Transfer } from "./transfer.ts";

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

/** Takes the items out of their file as it is now. Each gets the `cfg`s that it had from its module. */
async function cutItems(draft: Draft, { file }: Module, items: readonly Item[], conditions: string[]): Promise<string> {
	const { path } = file.source;
	const find = async () => {
		const { source, items: all } = await fileOf(draft.view, draft.read(path));
		return { source, parts: all.filter((_, index) => items.includes(file.items[index] as Item)) };
	};
	const { source, parts } = await find();
	const marks = parts.flatMap(({ start, attributes }) => {
		const margin = source.lines.breakOf(1) + source.lines.indentOf(source.lines.lineAt(start));
		return conditions.flatMap((each) =>
			attributes.includes(each) ? [] : { start, end: start, text: `#[${each}]${margin}` },
		);
	});
	draft.edit(path, marks);
	return cut(draft, path, blocksOf(await find()));
}

/** With no position: the bottom, but above the tests. */
async function slotIn(draft: Draft, { target, position }: SymbolMove): Promise<Slot> {
	const source = draft.read(target.path);
	const last = (await fileOf(draft.view, source)).items.findLast(({ scope }) => scope === 0);
	const isTests = !position && last?.inner !== undefined && last.attributes.includes("cfg(test)");
	return isTests ? slotAbove(source, source.lines.lineAt(last.commentStart)) : slotFor(draft.view, source, position);
}

export async function moveSymbol(request: SymbolMove): Promise<Moved | undefined> {
	const { view, symbol, target, anchor, force } = request;
	const { source } = symbol;
	const origin = symbol.source.path;
	const crates = await cratesAround(view, origin);
	const modulesIn = (path: string) =>
		modulesOf(crates).filter(({ file, scope }) => file.source.path === path && scope === 0);
	if (modulesIn(origin).length === 0) return undefined;
	const { from, asked } = locate(request, crates);
	const [existing, ...others] = modulesIn(target.path);
	if (existing && (existing.crate !== from.crate || others.length > 0)) throw otherCrate(view, target.path);
	if (anchor?.container.length)
		throw new Refusal(`\`${anchor.qualifiedName}\` stands inside another item. Give a top-level anchor.`);
	const home = existing ? undefined : homeFor(view, from.crate, target.path);
	if (home && target.text.trim() !== "")
		throw new WriteRefusal(`no \`mod\` that can be read leads to ${view.display(target.path)}. Declare it first.`);
	const to = existing?.id ?? home?.id ?? "";
	const near = (existing ?? home?.above) as Module;
	const items = withImpls(from, asked);
	const ids = new Map(asked.map((item) => [idOf(from, item), to + idOf(from, item).slice(from.id.length)]));
	const clash = existing?.items.find((item) => [...ids.values()].includes(idOf(existing, item)));
	if (clash)
		throw new WriteRefusal(
			`${view.display(target.path)} already declares \`${clash.name?.text}\`. Rename one of them first.`,
		);
	const here = conditionsOf(from);
	const there = conditionsOf(near);
	const lacking = there.find(
		(each) => !here.includes(each) && !asked.every(({ attributes }) => attributes.includes(each)),
	);
	if (lacking && !force)
		throw new WriteRefusal(
			`${view.display(target.path)} is built only with \`${lacking}\`. Choose another file, or pass \`force\`.`,
		);

	// What other crates could name must not drop out of their sight.
	const wouldHide = isPassedOn(from) || (isPublic(from) && !isPublic(near));
	const kept = asked.filter(
		(item) =>
			!isExportedMacro(item) &&
			(request.keepAlias || wouldHide) &&
			(request.keepAlias ? item.visibility.text : item.visibility.text === "pub"),
	);
	const aliased = new Set(kept.map((item) => idOf(from, item)));
	const code = { from, to, items, pathsAbove: 0 };
	const transfer: Transfer = { view, origin, crates, ids, aliased, code };
	if (!force)
		refuseGeneratedNames(transfer, from.crate.modules.filter((each) => homeOf(each) === from).flatMap(expandedSitesIn));
	const isOffered = isPublic(from) && asked.some(({ visibility }) => visibility.text === "pub");

	const draft = new Draft(view);
	const gaps = await carry(transfer, draft, force, async (edits) => {
		const includes = from.file.includes.filter((word) => items.some((item) => holds(item, word)));
		edits.add(source, ...rewriteIncludes(includes, origin, target.path));
		draft.editAll(edits.all);
		const cutOut = await cutItems(
			draft,
			from,
			items,
			here.filter((each) => !there.includes(each)),
		);
		if (home) {
			draft.edit(target.path, []);
			await declareModule(
				draft,
				origin,
				home,
				`${isOffered && !wouldHide ? "pub " : ""}mod ${home.names.at(-1)};`,
				isOffered && !wouldHide,
			);
		}
		const landing = draft.read(target.path);
		const slot = await slotIn(draft, request);
		const at = landing.lines.startOf(slot.below + 1);
		const module = modulesOf(await cratesAround(draft.view, origin)).find(({ id }) => id === to) as Module;
		code.pathsAbove = module.crate.modules
			.filter((each) => homeOf(each) === module)
			.flatMap(sitesIn)
			.filter(({ start }) => start < at).length;
		const text =
			from.scope === 0
				? cutOut.trimStart()
				: await fitted(draft.view, landing, { start: at, end: at }, cutOut, "", true);
		const lineBreak = (landing.text ? landing : source).lines.breakOf(1);
		draft.edit(
			target.path,
			await insertionAt(draft.view, landing, { ...slot, anchor: undefined, gap: 1 }, withLineBreak(text, lineBreak)),
		);
		const aliases = kept.map((item) => {
			const id = ids.get(idOf(from, item)) as string;
			return {
				path: spell(id, { id }, from.crate).join("::"),
				attributes: conditionsIn(item.attributes),
				visibility: item.visibility.text,
			};
		});
		await leaveAlias(draft, origin, from.id, aliases);
	});
	if (isOffered && kept.length === 0)
		view.call.notes.add(
			`The public path of ${[...ids.keys()].map(nameOf).join(", ")} changes. \`keepAlias\` would keep the old one too.`,
		);
	const impls = items.filter((item) => !asked.includes(item));
	return {
		along: impls.length > 0 ? [impls.length > 1 ? `${impls.length} impls` : "1 impl"] : [],
		draft,
		backEnd: "syntax",
		reach: { complete: gaps.length === 0, gaps: distinctGaps(gaps) },
		newErrors: "refuse",
	};
}
