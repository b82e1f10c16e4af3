// Selects a move of top-level declarations to another module, in any language that gives its module system and its rules.

import { basename, extname } from "node:path";
import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { pathFrom } from "../../../../system/paths.ts";
import type { Draft } from "../../../changes/draft.ts";
import { distinctGaps, type Gap } from "../../../code/gaps.ts";
import { targetOf } from "../../../code/locate.ts";
import { moduleNameOf } from "../../../code/naming.ts";
import type { ServerLink } from "../../../code/server-link.ts";
import { serverFor } from "../../../code/server-start.ts";
import { type Source, textOf } from "../../../code/source.ts";
import { type CodeSymbol, outlineOf } from "../../../code/symbols.ts";
import { fileBefore } from "../../../code/uses/full-names.ts";
import { type Uses, usesOf } from "../../../code/uses.ts";
import type { View } from "../../../code/view.ts";
import { Refusal, WriteRefusal } from "../../../refusal.ts";
import { redirectExamples } from "../../examples/follow.ts";
import { Graph } from "../../imports/graph.ts";
import type { ModuleSystem } from "../../imports/module-system.ts";
import { importsOf, moduleOf, possibleImporters } from "../../imports/modules.ts";
import { settleProse } from "../../prose.ts";
import { refuseImportingGaps, refuseIncompleteSearch } from "../../refusals.ts";
import { editsOf } from "../../server-edits.ts";
import { conventionFor } from "../../unnamed-uses.ts";
import { splitDeclaration } from "../block.ts";
import type { WaySearch } from "../driver.ts";
import type { SymbolMove } from "../request.ts";
import type { ModuleMove, MoveRules } from "./move.ts";
import { newlyRunGaps } from "./scripts.ts";
import { firstThatLoads } from "./strategies.ts";

/** A member is left to the block move, and so is a move within a file or one for which no rules apply. */
export async function selectBetweenModules(
	request: SymbolMove,
	system: ModuleSystem,
	rules: MoveRules | undefined,
): Promise<WaySearch | undefined> {
	const { view, symbol, symbols, target, position, force } = request;
	if (symbol.source === target || (symbols.length > 1 && !symbols.every(isTopLevel))) return undefined;
	refuseOtherLevel(request);
	if (!isTopLevel(symbol) || !rules) return undefined;
	const link = await serverFor(view, symbol.source);
	const uses = new Map<CodeSymbol, Uses>();
	if (link) for (const each of symbols) uses.set(each, await usesOf(view, link, targetOf(each)));
	for (const { incomplete } of uses.values()) refuseIncompleteSearch(incomplete);
	const sources = new Set([...uses.values()].flatMap(({ places }) => places.map((place) => place.source)));
	const users = [...sources].filter((user) => link?.reads(user));
	const split = await splitDeclaration(view, symbol, ...symbols.slice(1));
	const modules = await modulesAround(split.view, system, split.read(symbol.source.path), target, users);
	const forwarding =
		(await whyToolNeedsSource(request)) ?? (request.keepAlias ? "`keepAlias` asks for that" : undefined);
	const names = symbols.map(({ name }) => name);
	const context = { view: split.view, system, rules, forwarding, force, asked: names, ...modules };
	return firstThatLoads(context, {
		names,
		position,
		force,
		earlier: split,
		async finish(move, draft) {
			const gaps = await unreachedUses(request, move, link, [...uses.values()]);
			gaps.push(...((await rules.updateStrings?.(move, draft)) ?? []));
			for (const [each, its] of uses) updateOldPlace(draft, its, { ...request, symbol: each });
			const documents = [...uses.values()].flatMap(({ mentions }) => mentions.sources);
			const gone = [...move.exports].flatMap(([exported, name]) => (move.forwards(name) ? [] : exported));
			await redirectExamples(draft, documents, { system, from: symbol.source, to: target, names: gone });
			await addNotes(request, move, draft, link, [...uses.values()]);
			gaps.push(...((await rules.lostUses?.(request, move, draft)) ?? []));
			gaps.push(...(await newlyRunGaps(move, draft.view)));
			const { symbolMoves } = view.languageOf(symbol.source);
			return {
				backEnd: link ? "server" : "syntax",
				gaps,
				isUnconfirmed: !link,
				keepsTypes: !force && (await symbolMoves.keepsTypes?.(view, symbol.source.path, target.path)),
			};
		},
	});
}

/** Why the source has to go on exporting a name for a tool. Refuses if that would not do. */
async function whyToolNeedsSource({ view, symbols, force }: SymbolMove): Promise<string | undefined> {
	let needed: string | undefined;
	for (const symbol of symbols) {
		const convention = await conventionFor(view, symbol);
		if (!convention) continue;
		needed = `\`${symbol.name}\` ${convention.why}`;
		if (convention.isReadAsText && !force)
			throw new WriteRefusal(`${needed}, and has to be written out there. Pass \`force\` if that is meant.`);
	}
	return needed;
}

const isTopLevel = ({ container, isLocal }: CodeSymbol) => container.length === 0 && !isLocal;

function refuseOtherLevel({ symbol, anchor }: SymbolMove): void {
	const isAmongMembers = Boolean(anchor?.container.length);
	const name = `\`${symbol.qualifiedName}\``;
	if (isTopLevel(symbol) && isAmongMembers)
		throw new Refusal(`${name} is a top-level declaration, and cannot stand there. Give a top-level anchor.`);
	if (!isTopLevel(symbol) && !isAmongMembers)
		throw new Refusal(
			`${name} is not a top-level declaration, and cannot stand there. Move what holds it, or give \`position\` beside a member of another class.`,
		);
}

/** The places that may use the moved code, and were not updated. Those that are sure to import it refuse the move. */
async function unreachedUses(request: SymbolMove, move: ModuleMove, link: ServerLink | undefined, uses: Uses[]) {
	const { view, symbol, symbols, force } = request;
	const names = symbols.map(({ name }) => name);
	const gaps = uses.flatMap((each) => each.gaps);
	for (const other of (await outlineOf(view, symbol.source)).symbols) {
		const goesAlong = move.names.has(other.qualifiedName) && !names.includes(other.qualifiedName);
		const isPublic = goesAlong && [...move.exports.values()].includes(other.name);
		if (link && isPublic) gaps.push(...(await usesOf(view, link, targetOf(other))).gaps);
	}
	const blindSpots = uses.flatMap(({ mentions }) => mentions.blindSpots);
	if (!force) refuseImportingGaps(view, names.join(", "), blindSpots);
	// What the source still exports is not lost to an importer that we cannot read.
	const open = move.forwarding === undefined ? distinctGaps(gaps).filter((gap) => !isUpdatedImport(move, gap)) : [];
	open.push(...move.gaps);
	if (!force) refuseImportingGaps(view, names.join(", "), open);
	return open;
}

async function addNotes(
	{ view }: SymbolMove,
	move: ModuleMove,
	draft: Draft,
	link: ServerLink | undefined,
	uses: Uses[],
) {
	const { notes } = view.call;
	const { system, rules, source } = move;
	if (await holdsNothing(draft.view, system, source.source.path))
		notes.add(`${move.display(source)} is left with no code: delete_file removes it.`);
	for (const note of move.notes) notes.add(note);
	const isListed = [...move.names].some((name) => move.forwards(name));
	const why = move.forwarding ?? (isListed ? `its \`${rules.publicList}\` lists the name` : undefined);
	if (why) notes.add(`${move.display(source)} still exports it, because ${why}.`);
	if (!link) notes.add("With no language server, imports were updated by syntax alone: build or test to confirm it.");
	for (const { declarationFiles } of uses.filter((each) => each.declarationFiles.outputs.length > 0))
		notes.add(`Rebuild the package in ${view.display(declarationFiles.packageFolder as string)}.`);
}

async function holdsNothing(view: View, system: ModuleSystem, path: string): Promise<boolean> {
	const module = await moduleOf(view, system, view.read(path));
	const isIdle = ({ declares, uses, hasEffect }: Statement) => declares.length + uses.length === 0 && !hasEffect;
	const { statements, imports } = module.facts;
	return (
		statements.every(isIdle) && imports.every(({ isDirective }) => isDirective) && !system.isEntryPoint(view, path)
	);
}

/** `users` are the files that the server knows to use the symbol. */
export async function modulesAround(view: View, system: ModuleSystem, from: Source, to: Source, users: Source[]) {
	const [source, target] = await Promise.all([moduleOf(view, system, from), moduleOf(view, system, to)]);
	const ends = [from.path, to.path];
	const found = await possibleImporters(
		view,
		system,
		ends.filter((path) => view.isFile(path)),
	);
	const known = await Promise.all(users.map((user) => moduleOf(view, system, view.read(user.path))));
	const others = [...new Set([...found, ...known])].filter((module) => !ends.includes(module.source.path));
	view.call.progress("Reading imports");
	return { source, target, others, graph: await new Graph(view, system).load(ends) };
}

/** A server may fail to follow an import that our own reader has followed. */
function isUpdatedImport({ others, source }: ModuleMove, { path, line }: Gap): boolean {
	const user = others.find((module) => module.source.path === path);
	if (!user) return false;
	const { lines } = user.source;
	return importsOf(user, source.source.path).some(
		(entry) => lines.lineAt(entry.start) <= line && line <= lines.lastLineOf(entry),
	);
}

/** Text that gives the symbol with its file's path follows. With only the file's name, it is prose. */
function updateOldPlace(draft: Draft, { inText, prose }: Uses, { view, symbol, target, mentions }: SymbolMove): void {
	const byPath = inText.flatMap((hit) => {
		const written = fileBefore(view, hit, symbol);
		if (!written || draft.isEdited(written)) return [];
		const path = pathFrom(written.base, target.path);
		const hasEnding = textOf(written).endsWith(basename(symbol.source.path));
		return { ...written, text: hasEnding ? path : path.slice(0, -extname(path).length) };
	});
	draft.editBase(editsOf(byPath));
	const old = moduleNameOf(view, symbol.source.path);
	const text = moduleNameOf(view, target.path);
	const qualifiers = prose.flatMap(({ source, start }) => {
		const isQualified = source.text.endsWith(`${old}.`, start) && !/\w/.test(source.text[start - old.length - 2] ?? "");
		return isQualified ? { source, start: start - old.length - 1, end: start, text: `${text}.` } : [];
	});
	settleProse(draft, "place", old === text ? [] : qualifiers, mentions);
}
