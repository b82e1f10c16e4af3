// Moves a top-level declaration to another module, in any language that gives its module system and its rules.
import { stemOf } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import { wordOffsets } from "../../../text/words.ts";
import { distinctGaps, type Gap } from "../../code/gaps.ts";
import { targetOf } from "../../code/locate.ts";
import { serverFor } from "../../code/server-link.ts";
import type { Source } from "../../code/source.ts";
import { outlineOf } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { Graph } from "../imports/graph.ts";
import type { ModuleSystem } from "../imports/module-system.ts";
import { importsOf, moduleOf, possibleImporters } from "../imports/modules.ts";
import { refuseImportingGaps, refuseIncompleteSearch } from "../refusals.ts";
import { splitDeclaration } from "./block.ts";
import { type Move, type MoveRules, reaches } from "./move.ts";
import type { Moved, SymbolMove } from "./move-symbol.ts";
import { firstThatLoads } from "./strategies.ts";

const MOST_LISTED = 8;

/** A member is left to the block move, and so is a move for which no rules apply. */
export async function moveBetweenModules(
	request: SymbolMove,
	system: ModuleSystem,
	rules: MoveRules | undefined,
): Promise<Moved | undefined> {
	const { view, symbol, anchor, target, force } = request;
	const isTopLevel = symbol.container.length === 0 && !symbol.isLocal;
	if (isTopLevel === Boolean(anchor?.container.length)) {
		const advice = isTopLevel
			? "Give a top-level anchor"
			: "Move what holds it, or give `position` beside a member of another class";
		throw new Refusal(
			`\`${symbol.qualifiedName}\` is ${isTopLevel ? "" : "not "}a top-level declaration, and cannot stand there. ${advice}.`,
		);
	}
	if (!isTopLevel || !rules) return undefined;
	const link = await serverFor(view, symbol.source);
	const uses = link && (await usesOf(view, link, targetOf(symbol)));
	refuseIncompleteSearch(uses?.incomplete);
	const users = [...new Set(uses?.places.map((place) => place.source))];
	const split = await splitDeclaration(view, symbol);
	const source = split.read(symbol.source.path);
	const modules = await modulesAround(split.view, system, source, target, users);
	const { move, draft } = await firstThatLoads({ view: split.view, system, rules, ...modules }, split, request);

	const along = [...move.names].filter((name) => name !== symbol.name);
	const gaps = uses?.gaps ?? [];
	for (const other of (await outlineOf(view, symbol.source)).symbols) {
		const isPublic = along.includes(other.qualifiedName) && [...move.exports.values()].includes(other.name);
		if (link && isPublic) gaps.push(...(await usesOf(view, link, targetOf(other))).gaps);
	}
	// What the source still exports is not lost to an importer that we cannot read.
	const open = move.forwarding === undefined ? distinctGaps(gaps).filter((gap) => !isMendedImport(move, gap)) : [];
	if (!force) refuseImportingGaps(view, symbol.name, open);
	noteMentions(move);
	for (const note of move.notes) view.call.notes.add(note);
	const why =
		move.forwarding ??
		([...move.names].some((name) => move.forwards(name)) ? `its \`${rules.publicList}\` lists the name` : undefined);
	if (why) view.call.notes.add(`${view.display(source.path)} still exports it, because ${why}.`);
	if (!link)
		view.call.notes.add("With no language server, imports were mended by syntax alone: build or test to confirm it.");
	if (uses?.mirrors.outputs.length)
		view.call.notes.add(`Rebuild the package in ${view.display(uses.mirrors.packageFolder as string)}.`);
	const importers = move.others.filter((user) => reaches(user, move.source)).map((user) => user.source);
	return {
		along,
		draft,
		backEnd: link ? "server" : "syntax",
		reach: { complete: link !== undefined && open.length === 0, gaps: open },
		newErrors: "refuse",

		affected: async () => [
			...users,
			...importers.filter(({ text }) => [...move.names, "*"].some((name) => text.includes(name))),
		],
	};
}

/** `users` are the files that the server knows to use the symbol. */
async function modulesAround(view: View, system: ModuleSystem, from: Source, to: Source, users: Source[]) {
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
	const graph = await new Graph(view, system).load([...ends, ...users.map(({ path }) => path)]);
	return { source, target, others, graph };
}

/** A server may fail to follow an import that our own reader has followed. */
function isMendedImport({ others, source }: Move, { path, line }: Gap): boolean {
	const user = others.find((module) => module.source.path === path);
	if (!user) return false;
	const { lines } = user.source;
	return importsOf(user, source.source.path).some(
		(entry) => lines.lineAt(entry.start) <= line && line <= lines.lastLineOf(entry),
	);
}

/** Strings that name the old place, as mocks and plugin settings do, are reported and left alone. */
function noteMentions({ view, rules, source: home, target, others, exports, notes }: Move): void {
	const stem = stemOf(home.source.path);
	const places = [target, ...others].flatMap(({ source, facts }) => {
		const names = [...exports.keys()].filter((name) => wordOffsets(source.text, name).length > 0);
		const strings = facts.quotedNames.filter(({ text }) => names.some((name) => rules.isQuotedName(text, stem, name)));
		return strings.map(({ start }) => `${view.display(source.path)}:${source.lines.lineAt(start)}`);
	});
	if (places.length > 0)
		notes.add(`Check the strings that may name the old place: ${listedInline([...new Set(places)], MOST_LISTED)}.`);
}
