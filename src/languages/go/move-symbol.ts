// What Go answers when declarations move to another file of their package, or to another package. A type takes its
// methods along.

import { withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import { createSource } from "../../code/source.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { slotFor } from "../../refactor/layout/placement.ts";
import { mergerOf } from "../../refactor/move-file/file-moves.ts";
import { settleMentions } from "../../refactor/move-file/mentions.ts";
import { type Piece, pieceOf } from "../../refactor/move-symbol/cut-and-paste.ts";
import type { Way } from "../../refactor/move-symbol/driver.ts";
import type { FileMerge, MoveOptions, SymbolMove } from "../../refactor/move-symbol/request.ts";
import { noAlias } from "../../refactor/refusals.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { refuseCrossing } from "./boundary.ts";
import { conditionsOf, describeBuilds, expressionOf } from "./constraints.ts";
import { refuseForbiddenImports } from "./import-rules.ts";
import { isTestFunction } from "./names.ts";
import { fileOf, type GoFile, groupOf, isTest, namesOf, type Package, packageFor, packageOf } from "./packages.ts";
import { type Chosen, inseparableFrom, withPrivateNeeds } from "./private-needs.ts";
import { referencesIn } from "./references.ts";
import { nameRulesFor, type PackageMove, plannedUses } from "./spelling.ts";
import { lostInitGaps, startUpGaps } from "./start-up.ts";
import type { Commented, ImportSpec, TopLevel } from "./syntax/facts.ts";
import { exampleGaps } from "./uses.ts";

const labelOf = ({ receiver, names }: TopLevel) => names.map(({ text }) => (receiver ? `${receiver}.${text}` : text));

export async function select(request: SymbolMove): Promise<Way | undefined> {
	const { view, symbol, symbols, target } = request;
	if (symbol.source === target) return undefined;
	const file = await fileOf(view, symbol.source);
	const asked = symbols.map((each) => {
		const found = declarationOf(file, each);
		if (found) return found;
		throw new WriteRefusal(`\`${each.qualifiedName}\` is part of another declaration. Move that, or edit the two.`);
	});
	const ends = await endsOf(request, file, asked);
	const joined = await withDependents(request, file, asked, ends);
	const chosen = ends.from === ends.to ? joined : await withPrivateNeeds(view, ends.from, joined);
	const named = new Set(["_", ...symbols.map(({ qualifiedName }) => qualifiedName)]);
	const labels = [...chosen.values()].flat().flatMap(labelOf);
	return {
		...(await wayFor(request, chosen, ends, false)),
		pieces: [...chosen].flatMap(([each, declarations]) => piecesOf(each, declarations)),
		preparations: [...chosen].map(([each, declarations]) => ({
			source: each.source,
			splices: leavingGroups(each, declarations).map((declaration) => keywordSplice(each, declaration)),
		})),
		along: labels.filter((name) => !named.has(name)),
	};
}

export async function selectFile(request: FileMerge): Promise<Way> {
	const { view, source } = request;
	const file = await fileOf(view, source);
	const ends = await endsOf(request, file, file.declarations);
	const way = await wayFor(request, new Map([[file, file.declarations]]), ends, true);
	return {
		...way,
		pieces: [codeBelowImports(file)],
		along: [],
		async finish(outcome) {
			const findings = await way.finish(outcome);
			await keepPackageComment(request, outcome.draft, file, ends);
			return { ...findings, gaps: [...findings.gaps, ...(await removeSource(request, outcome.draft))] };
		},
	};
}

const declarationOf = ({ declarations }: GoFile, symbol: CodeSymbol) =>
	declarations.find(({ names }) => names.some(({ start }) => start === firstPart(symbol).name.start));

async function keepPackageComment({ view, source, target }: FileMerge, draft: Draft, file: GoFile, ends: Ends) {
	if (!file.doc) return;
	const { name, doc } = await fileOf(draft.view, draft.read(target.path));
	if (!name || ends.from !== ends.to) {
		view.call.notes.add(`The comment above the package clause of ${view.display(source.path)} was not kept.`);
		return;
	}
	const { lines } = draft.read(target.path);
	const at = lines.startOf(lines.lineAt(name.start));
	const comment = source.text.slice(file.doc.start, file.doc.end);
	const text = withLineBreak(doc ? `//\n${comment}` : comment, lines.breakOf(1));
	draft.edit(target.path, [{ start: at, end: at, text }]);
}

/** Points the text that names the source at the target. Returns the places where it cannot. */
async function removeSource({ source, target, mentions }: FileMerge, draft: Draft): Promise<Gap[]> {
	const step = new Draft(draft.view);
	step.remove(source.path);
	const { gaps } = await settleMentions([mergerOf(source, target.path, step)], [], step, mentions);
	draft.append(step);
	return gaps;
}

interface Ends {
	from: Package;
	to: Package;
	/** With its package clause, if it is new. */
	target: GoFile;
}

async function endsOf({ view, target }: MoveOptions, file: GoFile, asked: TopLevel[]): Promise<Ends> {
	const from = await packageOf(view, file);
	const existing = await fileOf(view, target);
	if (existing.name) return { from, to: await packageOf(view, existing), target: existing };
	if (target.text.trim() !== "") throw new WriteRefusal(`${view.display(target.path)} has no package clause.`);
	const to = await packageFor(view, file, target.path, from.name === "main" && asked.flatMap(namesOf).includes("main"));
	const implied = conditionsOf(target.path);
	const terms = conditionsOf(file.source.path, file.constraint).filter((term) => !implied.includes(term));
	const head = `${terms.length > 0 ? `//go:build ${expressionOf(terms)}\n\n` : ""}package ${to.name}\n`;
	const source = createSource(target.path, withLineBreak(head, file.source.lines.breakOf(1)), target.encoding, true);
	return { from, to, target: await fileOf(view, source) };
}

/** A type stays together with its methods and the assertions about it. */
async function withDependents(
	{ view }: MoveOptions,
	file: GoFile,
	asked: TopLevel[],
	{ from, to }: Ends,
): Promise<Chosen> {
	const own = new Set(asked.flatMap((each) => inseparableFrom(file, each)));
	const names = new Set([...own].flatMap(namesOf));
	const { references } = await referencesIn(view, file);
	const isAssertion = (each: TopLevel) => {
		if (each.keyword !== "var" || each.calls.length > 1 || namesOf(each).length > 0) return false;
		const used = references.filter((reference) => !reference.via && holds(each, reference));
		return used.length > 0 && used.every(({ name }) => names.has(name));
	};
	const goes = (other: GoFile, each: TopLevel) =>
		own.has(each) || names.has(each.receiver ?? "") || (other === file && isAssertion(each));
	const files = new Set([file, ...(from === to ? [] : from.files)]);
	const all = [...files].map((other) => [other, other.declarations.filter((each) => goes(other, each))] as const);
	return new Map(all.filter(([, some]) => some.length > 0));
}

function refuseOtherBuild({ view }: MoveOptions, chosen: Chosen, target: GoFile): void {
	const there = conditionsOf(target.source.path, target.constraint);
	const name = view.display(target.source.path);
	const [home] = chosen.keys();
	for (const [{ source, constraint }, declarations] of chosen) {
		const here = conditionsOf(source.path, constraint);
		const first = declarations.flatMap(labelOf)[0];
		if (here.join() !== there.join())
			throw new WriteRefusal(
				`${view.display(source.path)}, which has \`${first}\`, is built ${describeBuilds(here)}, and ${name} ${describeBuilds(there)}. Choose another file, or pass \`force\`.`,
			);
		const test = source === home?.source ? declarations.flatMap(namesOf).find(isTestFunction) : first;
		if (test && isTest(source.path) && !isTest(target.source.path))
			throw new WriteRefusal(
				`\`${test}\` in ${view.display(source.path)} belongs to the tests, and ${name} does not end in _test.go.`,
			);
	}
}

/** Those of the declarations that stand in parentheses with others that stay. */
function leavingGroups(file: GoFile, declarations: TopLevel[]): TopLevel[] {
	return declarations.filter((each) => groupOf(file, each).some((other) => !declarations.includes(other)));
}

/** Makes one line of a group a declaration of its own, without the padding that aligned it there. */
function keywordSplice({ source: { text } }: GoFile, { keyword, names, start, end }: TopLevel): Splice {
	const last = names.at(-1)?.end ?? start;
	const padding = text.slice(last, end).search(/[^ \t]/);
	return { start, end: last + padding, text: `${keyword} ${text.slice(start, last)}${padding > 0 ? " " : ""}` };
}

/** A group goes whole if all of it does. */
function piecesOf(file: GoFile, declarations: TopLevel[]): Piece[] {
	const { source } = file;
	const leaving = leavingGroups(file, declarations);
	const wholes = declarations.map((each): Commented => (each.group && !leaving.includes(each) ? each.group : each));
	const parts = wholes.filter(({ start }, index) => start !== wholes[index - 1]?.start);
	return parts.map((part) => pieceOf(source, blocksOf({ source, parts: [part] }), part));
}

function codeBelowImports({ source, importBlocks, name }: GoFile): Piece {
	const head = source.lines.endOf(source.lines.lineAt(importBlocks.at(-1)?.end ?? name?.end ?? 0));
	const start = source.text.length - source.text.slice(head).trimStart().length;
	const end = source.text.trimEnd().length;
	return { source, blocks: start < end ? [{ start, end }] : [], indent: "" };
}

function packageMoveOf(
	{ view }: MoveOptions,
	chosen: Chosen,
	{ from, to, target }: Ends,
	isWholeFile: boolean,
): PackageMove {
	const sources = [...chosen.keys()];
	const moving = [...chosen.values()].flat();
	const embeds = moving.some(({ directives }) => directives.includes("embed"));
	const goesAlong = ({ alias, path }: ImportSpec) =>
		alias === "_" && (path === "embed" ? embeds : isWholeFile || from !== to);
	return {
		view,
		from,
		to,
		target,
		sources,
		names: new Set(from === to ? [] : moving.flatMap(namesOf)),
		isMoved: (file, span) => chosen.get(file)?.some((each) => holds(each, span)) ?? false,
		blanks: sources.flatMap(({ imports }) => imports).filter(goesAlong),
	};
}

/** All of a way but for what it cuts. */
async function wayFor(
	request: MoveOptions,
	chosen: Chosen,
	ends: Ends,
	isWholeFile: boolean,
): Promise<Omit<Way, "pieces" | "along">> {
	const { view, anchor, position, force } = request;
	const { from, to, target } = ends;
	const { path } = target.source;
	if (request.keepAlias && from !== to) throw noAlias("it moves to another Go package");
	const neighbour = anchor && declarationOf(target, anchor);
	if (anchor && (!neighbour || neighbour.group))
		throw new Refusal(`\`${anchor.qualifiedName}\` stands inside a type or a group. Give a top-level anchor.`);
	if (!force) refuseOtherBuild(request, chosen, target);
	const move = packageMoveOf(request, chosen, ends, isWholeFile);
	const planned = await plannedUses(move);
	const native = planned.find(({ via, file, user }) => via?.path === "C" && file !== user);
	if (native)
		throw new WriteRefusal(`the code needs \`C.${native.name}\` from its file's cgo preamble. Move the file instead.`);
	if (from !== to) await refuseCrossing(move, planned, force);
	return {
		names: await nameRulesFor(move, planned),
		heading: target.source === request.target ? undefined : target.source.text,
		slot: async (draft) => ({ ...(await slotFor(draft.view, draft.read(path), position)), anchor: undefined, gap: 1 }),
		verify: force ? undefined : refuseForbiddenImports,
		async finish({ draft, follow }) {
			const gaps = [
				...(await startUpGaps(move, path, offsetInTarget(request))),
				...(await lostInitGaps(move, planned, draft.view)),
				...(await exampleGaps(view, from.folder, move.names, move.isMoved)),
			];
			return { backEnd: "syntax", gaps: gaps.map(follow), isAfter: true };
		},
	};
}

/** Undefined at the bottom. */
function offsetInTarget({ anchor, position }: MoveOptions): number | undefined {
	if (anchor) return position?.side === "after" ? firstPart(anchor).end : firstPart(anchor).start;
	return position?.side === "top" ? 0 : undefined;
}
