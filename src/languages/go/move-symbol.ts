// Declarations move to another file of their package, or to another package. A type takes its methods along.

import { type Span, withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { distinctGaps } from "../../code/gaps.ts";
import { createSource } from "../../code/source.ts";
import { firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { insertionAt, slotFor } from "../../refactor/layout/placement.ts";
import { settleMentions } from "../../refactor/move-file/mentions.ts";
import { cut } from "../../refactor/move-symbol/block.ts";
import type { FileMerge, Moved, SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
import { noAlias } from "../../refactor/rename/alias.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { refuseCrossing } from "./boundary.ts";
import { conditionsOf, describeBuilds, expressionOf } from "./constraints.ts";
import { refuseForbiddenImports } from "./import-rules.ts";
import { isTestFunction } from "./names.ts";
import { fileOf, type GoFile, isTest, namesOf, type Package, packageFor, packageOf } from "./packages.ts";
import { type Chosen, inseparableFrom, withPrivateNeeds } from "./private-needs.ts";
import { referencesIn } from "./references.ts";
import { linksOf, requalify, type Transfer } from "./requalify.ts";
import { lostInitGaps, startUpGaps } from "./start-up.ts";
import type { Commented, TopLevel } from "./syntax/facts.ts";
import { exampleGaps } from "./uses.ts";

type Request = Omit<FileMerge, "source">;

const labelOf = ({ receiver, names }: TopLevel) => names.map(({ text }) => (receiver ? `${receiver}.${text}` : text));

export async function moveSymbol(request: SymbolMove): Promise<Moved> {
	const { view, symbol, symbols } = request;
	const file = await fileOf(view, symbol.source);
	const asked = symbols.map((each) => {
		const found = file.declarations.find(({ names }) =>
			names.some(({ start }) => start === firstPart(each).name.start),
		);
		if (found) return found;
		throw new WriteRefusal(`\`${each.qualifiedName}\` is part of another declaration. Move that, or edit the two.`);
	});
	const ends = await endsOf(request, file, asked);
	const joined = await withDependents(request, file, asked, ends);
	const chosen = ends.from === ends.to ? joined : await withPrivateNeeds(view, ends.from, joined);
	const moved = await planMove(request, chosen, ends, false);
	const named = new Set(["_", ...symbols.map(({ qualifiedName }) => qualifiedName)]);
	return {
		...moved,
		along: [...chosen.values()]
			.flat()
			.flatMap(labelOf)
			.filter((name) => !named.has(name)),
	};
}

export async function mergeFile(request: FileMerge): Promise<Moved> {
	const { view, source, target, mentions } = request;
	const file = await fileOf(view, source);
	const ends = await endsOf(request, file, file.declarations);
	const moved = await planMove(request, new Map([[file, file.declarations]]), ends, true);
	const { draft } = moved;
	const { name, doc } = await fileOf(draft.view, draft.read(target.path));
	if (file.doc && name && ends.from === ends.to) {
		const { lines } = draft.read(target.path);
		const at = lines.startOf(lines.lineAt(name.start));
		const text = source.text.slice(file.doc.start, file.doc.end);
		draft.edit(target.path, [
			{ start: at, end: at, text: withLineBreak(doc ? `//\n${text}` : text, lines.breakOf(1)) },
		]);
	} else if (file.doc)
		view.call.notes.add(`The comment above the package clause of ${view.display(source.path)} was not kept.`);
	const step = new Draft(draft.view);
	step.remove(source.path);
	const map = (path: string) => (path === source.path ? target.path : path);
	const relocation = {
		from: source.path,
		to: target.path,
		before: step.base,
		after: step.view,
		map,
		paths: [source.path],
		moved: [source],
	};
	const gaps = [...(moved.reach?.gaps ?? []), ...(await settleMentions(relocation, [], step, mentions)).gaps];
	return { ...moved, draft: draft.append(step), reach: { complete: gaps.length === 0, gaps, isAfter: true } };
}

interface Ends {
	from: Package;
	to: Package;
	/** With its package clause, if it is new. */
	target: GoFile;
}

async function endsOf({ view, target }: Request, file: GoFile, asked: TopLevel[]): Promise<Ends> {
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
async function withDependents({ view }: Request, file: GoFile, asked: TopLevel[], { from, to }: Ends): Promise<Chosen> {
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

function refuseOtherBuild({ view }: Request, chosen: Chosen, target: GoFile): void {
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

/** One line of a group becomes a declaration of its own. */
function ungrouped({ source: { text, lines }, rawStrings }: GoFile, declaration: TopLevel): Splice[] {
	const { keyword, names, start, end, commentStart } = declaration;
	const last = names.at(-1)?.end ?? start;
	const padding = text.slice(last, end).search(/[^ \t]/);
	const splices = [
		{ start, end: last + padding, text: `${keyword} ${text.slice(start, last)}${padding > 0 ? " " : ""}` },
	];
	for (let line = lines.lineAt(commentStart) + 1; line <= lines.lineAt(end); line++) {
		const indent = { start: lines.startOf(line), end: lines.startOf(line) + 1, text: "" };
		if (text[indent.start] === "\t" && !rawStrings.some((each) => holds(each, indent))) splices.push(indent);
	}
	return splices;
}

/** What is cut from a file: a group goes whole if all of it does. */
function piecesOf(file: GoFile, declarations: TopLevel[], isWhole: boolean): { blocks: Span[]; splices: Splice[] } {
	const { source, importBlocks, name } = file;
	if (isWhole) {
		const head = source.lines.endOf(source.lines.lineAt(importBlocks.at(-1)?.end ?? name?.end ?? 0));
		const start = source.text.length - source.text.slice(head).trimStart().length;
		const end = source.text.trimEnd().length;
		return { blocks: start < end ? [{ start, end }] : [], splices: [] };
	}
	const moving = new Set(declarations);
	const split = new Set(file.declarations.flatMap((each) => (moving.has(each) ? [] : (each.group?.start ?? []))));
	const wholes = declarations.map(
		(each): Commented => (each.group && !split.has(each.group.start) ? each.group : each),
	);
	const parts = wholes.filter(({ start }, index) => start !== wholes[index - 1]?.start);
	return {
		blocks: parts.flatMap((part) => blocksOf({ source, parts: [part] })),
		splices: declarations.flatMap((each) => (each.group && split.has(each.group.start) ? ungrouped(file, each) : [])),
	};
}

async function planMove(
	request: Request,
	chosen: Chosen,
	{ from, to, target }: Ends,
	isWhole: boolean,
): Promise<Moved> {
	const { view, anchor, position, force } = request;
	const path = target.source.path;
	const sources = [...chosen.keys()];
	const moving = [...chosen.values()].flat();
	if (request.keepAlias && from !== to) throw noAlias("it moves to another Go package");
	if (
		anchor &&
		!target.declarations.some(
			(each) => !each.group && each.names.some(({ start }) => start === firstPart(anchor).name.start),
		)
	)
		throw new Refusal(`\`${anchor.qualifiedName}\` stands inside a type or a group. Give a top-level anchor.`);
	if (!force) refuseOtherBuild(request, chosen, target);
	const embeds = moving.some(({ directives }) => directives.includes("embed"));
	const transfer: Transfer = {
		...{ view, from, to, target, sources },
		names: new Set(from === to ? [] : moving.flatMap(namesOf)),
		isMoved: (file, span) => chosen.get(file)?.some((each) => holds(each, span)) ?? false,
		blanks: sources
			.flatMap(({ imports }) => imports)
			.filter((spec) => spec.alias === "_" && (spec.path === "embed" ? embeds : isWhole || from !== to)),
	};
	const links = await linksOf(transfer);
	const native = links.find(({ via, file, user }) => via?.path === "C" && file !== user);
	if (native)
		throw new WriteRefusal(`the code needs \`C.${native.name}\` from its file's cgo preamble. Move the file instead.`);
	if (from !== to) await refuseCrossing(transfer, links, force);

	const draft = new Draft(view);
	const edits = await requalify(transfer, links);
	const code: string[] = [];
	if (target.source !== request.target)
		draft.edit(path, [{ start: 0, end: request.target.text.length, text: target.source.text }]);
	for (const [file, splices] of edits) {
		const pieces = piecesOf(file, chosen.get(file) ?? [], isWhole && chosen.has(file));
		const map = draft.edit(file.source.path, [...splices, ...pieces.splices]);
		const texts = pieces.blocks
			.toReversed()
			.map(({ start, end }) => cut(draft, file.source.path, [{ start: map(start), end: map(end) }]));
		code[sources.indexOf(file)] = texts
			.toReversed()
			.map((text) => text.trimStart())
			.join("\n\n");
	}
	const landing = draft.read(path);
	const slot = await slotFor(draft.view, landing, position);
	const text = withLineBreak(code.filter(Boolean).join("\n\n"), "\n");
	if (text) draft.edit(path, await insertionAt(draft.view, landing, { ...slot, anchor: undefined, gap: 1 }, text));
	if (!force) await refuseForbiddenImports(draft);

	const offset = anchor
		? firstPart(anchor)[position?.side === "after" ? "end" : "start"]
		: position?.side === "top"
			? 0
			: undefined;
	const arrival = { path, line: slot.below + 2 };
	const left = [
		...(await lostInitGaps(transfer, links, draft.view)),
		...(await exampleGaps(view, from.folder, transfer.names, transfer.isMoved)),
	];
	const gaps = [
		...(await startUpGaps(transfer, path, offset)).map((gap) => ({ ...gap, ...arrival })),
		...left.map((gap) => draft.followLine(gap)),
	];
	return {
		along: [],
		draft,
		backEnd: "syntax",
		reach: { complete: gaps.length === 0, gaps: distinctGaps(gaps), isAfter: true },
		newErrors: "refuse",
	};
}
