// From a file, a name and perhaps a line, to the one thing that they mean.
import { listed } from "../../text/lists.ts";
import { Refusal } from "../refusal.ts";
import { classify, type Hit, isCode, isDeclaration, wordsIn } from "./hits.ts";
import { describeSymbol, entryOf, isNamed, lastWordOf } from "./naming.ts";
import { lineOf, type Place, type Source, textOf } from "./source.ts";
import { type CodeSymbol, extentOf, namesOf, outlineOf } from "./symbols.ts";
import type { View } from "./view.ts";

const MOST_LISTED = 40;

/** What a call is about. A local, a parameter or an imported name has a place and no symbol. */
export interface Target {
	/** The places that are one with it by shape, if an earlier search has found them. */
	byShape?: Place[];
	/** Places that are known to change with it. No server then has to search for references. */
	known?: Place[];
	/** It is the key of the shorthands among those places, and not their variable. */
	isKey?: boolean;
	name: string;
	/** Where the name stands; never empty. */
	places: Place[];
	symbol?: CodeSymbol;
	/** Where it is declared, if that is in a dependency. */
	dependency?: Place;
}

export function targetOf(symbol: CodeSymbol): Target {
	const places = namesOf(symbol);
	const named = places.filter((place) => textOf(place) === symbol.name);
	return { name: symbol.name, places: named.length > 0 ? named : places, symbol };
}

export function checkQuery(view: View, source: Source | undefined, query: string, line?: number): void {
	if (query.trim() === "")
		throw new Refusal("The symbol's name is empty. Give a name such as `total` or `Cart.total`.");
	if (line === undefined) return;
	const count = source?.lines.count ?? Number.POSITIVE_INFINITY;
	if (Number.isInteger(line) && line >= 1 && line <= count) return;
	const range = source ? `${view.display(source.path)} has lines 1 to ${count}` : "lines count from 1";
	throw new Refusal(`Line ${line} is out of range: ${range}.`);
}

/** The declarations that a name may mean. A real name is matched before one that has to be split. */
export function symbolsNamed(symbols: readonly CodeSymbol[], query: string): CodeSymbol[] {
	const literal = symbols.filter(({ name }) => name === query);
	return literal.length > 0 ? literal : symbols.filter((symbol) => isNamed(symbol, query));
}

/** Narrows by line; with none, prefers the whole qualified name, so that a listed candidate works when sent back. */
export function narrow(symbols: readonly CodeSymbol[], query: string, line?: number): CodeSymbol[] {
	if (line !== undefined) {
		const spansLine = ({ source: { lines }, parts }: CodeSymbol) =>
			parts.some((part) => lines.lineAt(part.commentStart) <= line && line <= lines.lastLineOf(part));
		const around = symbols.filter(spansLine);
		const starting = around.filter((symbol) => namesOf(symbol).some((name) => lineOf(name) === line));
		if (starting.length === 0) return around.slice(-1);
		return narrow(starting, query);
	}
	const visible = symbols.some(({ isLocal }) => !isLocal) ? symbols.filter(({ isLocal }) => !isLocal) : [...symbols];
	const exact = visible.filter(({ qualifiedName }) => qualifiedName === query);
	return exact.length > 0 ? exact : visible;
}

/** One declaration in a file, or a refusal that lists what there is. */
export async function locateSymbol(view: View, source: Source, query: string, line?: number): Promise<CodeSymbol> {
	checkQuery(view, source, query, line);
	const { symbols } = await outlineOf(view, source);
	const named = symbolsNamed(symbols, query);
	const matches = narrow(named, query, line);
	if (matches.length === 1) return matches[0] as CodeSymbol;
	throw matches.length > 1 ? ambiguous(view, query, matches) : notFound(view, source, query, symbols, named, line);
}

/** Like `locateSymbol`, but a local, a parameter or an imported name will do, and several declarations are returned. */
export async function locateTargets(view: View, source: Source, query: string, line?: number): Promise<Target[]> {
	checkQuery(view, source, query, line);
	const { symbols } = await outlineOf(view, source);
	const named = symbolsNamed(symbols, query);
	const matches = narrow(named, query, line);
	const isOnLine = (place: Place) => line === undefined || lineOf(place) === line;
	if (matches.some((symbol) => namesOf(symbol).some(isOnLine))) return matches.map(targetOf);

	const member = named.length === 0 && line === undefined && (await memberOutsideOutline(view, source, query));
	if (member) return [member];

	const name = matches[0]?.name ?? query.replace(/^.*(?:::|[./])/, "");
	// A qualifier that matched nothing must not be dropped in silence, unless a line shows what is meant.
	const words = name === query || line !== undefined ? wordsIn(view, source, name).filter(isOnLine) : [];
	const hits = (await classify(view, words)).filter(isCode);
	const declared = hits.filter(isDeclaration);
	if (matches.length > 0 && declared.length === 0) return matches.map(targetOf);
	const chosen = declared.length > 0 ? declared : [hits.find(({ role }) => role === "import") ?? hits[0] ?? []].flat();
	if (chosen.length === 0) throw notFound(view, source, query, symbols, named, line);
	return (line === undefined ? chosen : chosen.slice(0, 1)).map((hit: Hit) => ({ name, places: [hit] }));
}

/** A member that outlines leave out: `config.url` in an object literal, or `Cart.total` first set in a method. */
export async function memberOutsideOutline(view: View, source: Source, query: string): Promise<Target | undefined> {
	const [, qualifier, name] = /^(.+?)(?:::|[./#])([^.:/#]+)$/.exec(query) ?? [];
	if (!qualifier || !name) return undefined;
	const owners = narrow(symbolsNamed((await outlineOf(view, source)).symbols, qualifier), qualifier);
	const [owner] = owners;
	if (!owner || owners.length > 1) return undefined;
	const { start, end } = extentOf(owner);
	const inside = wordsIn(view, source, name).filter((word) => start <= word.start && word.start < end);
	const isOwnKey = ({ role, assignedTo }: Hit) =>
		role === "key" && owner.parts.some(({ name }) => name.end === assignedTo?.end);
	const isAssigned = (hit: Hit) => hit.hasOwnReceiver && hit.isAssigned;
	const found = (await classify(view, inside)).filter(isCode).find(owner.kind === "class" ? isAssigned : isOwnKey);
	return found && { name, places: [found] };
}

export async function locateTarget(view: View, source: Source, query: string, line?: number): Promise<Target> {
	const targets = await locateTargets(view, source, query, line);
	if (targets.length === 1) return targets[0] as Target;
	const symbols = targets.flatMap(({ symbol }) => symbol ?? []);
	if (symbols.length > 0) throw ambiguous(view, query, symbols);
	const file = view.display(source.path);
	const candidates = targets.map(({ name, places }) => {
		const at = lineOf(places[0] as Place);
		return { name, qualifiedName: name, kind: "variable", file, line: at, endLine: at };
	});
	const list = candidates.map((entry) => `line ${entry.line}: ${source.lines.textOf(entry.line).trim().slice(0, 120)}`);
	const problem = `\`${query}\` is declared ${list.length} times in ${file}. Pass the \`line\` of one`;
	throw new Refusal(`${problem}:\n${shortened(list)}`, { candidates });
}

export function ambiguous(view: View, query: string, symbols: readonly CodeSymbol[]): Refusal {
	const file = view.display((symbols[0] as CodeSymbol).source.path);
	const problem = `\`${query}\` names ${symbols.length} declarations in ${file}. Pass a qualified name or \`line\``;
	return choice(view, problem, symbols);
}

function choice(view: View, problem: string, symbols: readonly CodeSymbol[]): Refusal {
	const list = shortened(symbols.map((symbol) => describeSymbol(view, symbol)));
	return new Refusal(`${problem}:\n${list}`, { candidates: symbols.map((symbol) => entryOf(view, symbol)) });
}

export function notFound(
	view: View,
	source: Source,
	query: string,
	symbols: readonly CodeSymbol[],
	named: readonly CodeSymbol[] = [],
	line?: number,
): Refusal {
	const file = view.display(source.path);
	const misplaced = `\`${query}\` is not declared at line ${line} of ${file}. Pass the line of one of these`;
	if (named.length > 0) return choice(view, misplaced, named);
	const names = [...new Set(symbols.filter(({ isLocal }) => !isLocal).map(({ qualifiedName }) => qualifiedName))];
	const wanted = lastWordOf(query).toLowerCase();
	const isClose = (name: string) => Number(name.toLowerCase().includes(wanted));
	names.sort((a, b) => isClose(b) - isClose(a));
	const advice = names.length > 0 ? `It has: ${shortened(names, ", ")}.` : "No declarations were found in it.";
	return new Refusal(`No \`${query}\` is declared in ${file}. ${advice} find_symbol looks in every file.`);
}

const shortened = (items: readonly string[], separator?: string) => listed(items, MOST_LISTED, separator);
