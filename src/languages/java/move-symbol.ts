// Java's part of move_symbol: a class goes to another file or into another class, or a static member to another class.
// `select` refuses what cannot move, and `wayFor` describes the rest to `refactor/move-symbol/driver.ts`.

import { stemOf } from "../../../system/paths.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft, FileEdit } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { pieceOf } from "../../refactor/move-symbol/cut-and-paste.ts";
import type { Outcome, Way } from "../../refactor/move-symbol/driver.ts";
import type { SymbolMove } from "../../refactor/move-symbol/request.ts";
import { noAlias } from "../../refactor/refusals.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { type HomeAfter, homeOf, widenings } from "./access.ts";
import { buildGaps, serviceGaps, unknownTypeGaps } from "./boundary.ts";
import { type Destination, destinationOf, openingSplices, ownModifiers, refuseMisfit, slotIn } from "./destination.ts";
import {
	type Declaration,
	declarationAt,
	dotted,
	fileOf,
	filesNaming,
	filesOfPackage,
	type JavaFile,
	labelOf,
	placeOf,
	topTypes,
} from "./files.ts";
import { textMentions } from "./full-names.ts";
import { importSplices, spelt } from "./import-section.ts";
import { inheritanceGaps, memberUses, runsCodeBefore, startUpGaps } from "./members.ts";
import { accessSplices, noteWidenings } from "./modifiers.ts";
import { checkOverloads, type Exposure } from "./overloads.ts";
import type { BoundName } from "./qualifier.ts";
import { supertypesOf } from "./scope.ts";
import { editsForEach, followImports, nameRulesFor, type Renaming } from "./spelling.ts";

type MemberUses = NonNullable<Awaited<ReturnType<typeof memberUses>>>;
/** The wider access that each declaration needs after the move. */
type AccessLevels = ReadonlyMap<Declaration, Declaration["access"]>;

/** What is known about a move once it has been found possible. */
interface DeclarationMove {
	request: SymbolMove;
	/** All are in one file, and in one class or none. */
	moved: [Declaration, ...Declaration[]];
	destination: Destination;
	/** The uses of each field or method among them. */
	uses: MemberUses[];
}

/** Undefined where only the text can move, as for an instance member. */
export async function select(request: SymbolMove): Promise<Way<BoundName> | "whole file" | undefined> {
	const { symbol, target } = request;
	const moved = await declarationsToMove(request);
	if (!moved) return undefined;
	const [first] = moved;
	if (isFileMove(request, first)) return "whole file";
	const destination = await destinationOf(request, moved.find(({ kind }) => kind !== "type") ?? first);
	if (symbol.source === target && destination.type === first.owner) return undefined;
	const instanceMember = moved.find(({ isStatic, kind, owner }) => owner && !isStatic && kind !== "type");
	if (instanceMember) return moveOnlyText(request, `\`${labelOf(instanceMember)}\` is not static`);
	if (request.keepAlias) throw noAlias("Java has no aliases");
	const uses = await checkedUses(request, moved, destination);
	if (!uses) return moveOnlyText(request, "no language server can find its uses");
	return wayFor({ request, moved, destination, uses });
}

/** Undefined unless each symbol is a declaration, and all go from one class or none to one class or none. */
async function declarationsToMove(request: SymbolMove): Promise<DeclarationMove["moved"] | undefined> {
	const { view, symbol, symbols, target } = request;
	const { source } = symbol;
	const found = await Promise.all(symbols.map((each) => declarationAt(view, { source, ...firstPart(each).name })));
	const [first, ...others] = found.flatMap((each) => each ?? []);
	if (!first || found.includes(undefined)) return undefined;
	const moved: DeclarationMove["moved"] = [first, ...others];
	const { owner } = first;
	// A nested class that gives the target its name stands at the top level there, and the other members inside it.
	const isAlike = (each: Declaration) => each.owner === owner && !(owner && each.name.text === stemOf(target.path));
	return moved.length === 1 || moved.every(isAlike) ? moved : undefined;
}

/** Whether the only class of a file goes to a new file of the same name. */
function isFileMove({ view, symbol, target, keepAlias }: SymbolMove, { file, owner }: Declaration): boolean {
	const isWholeFile = !owner && topTypes(file).length === 1;
	const keepsName = stemOf(target.path) === symbol.name;
	return isWholeFile && keepsName && !view.isFile(target.path) && !keepAlias;
}

/** A call that names a class to move into asks for more than the text, and is refused. */
function moveOnlyText({ into }: SymbolMove, why: string): undefined {
	if (into) throw new WriteRefusal(`${why}. With a position beside a member, only its text moves.`);
	return undefined;
}

/** Refuses each declaration that cannot stand at the destination. Undefined if the uses of a member cannot be found. */
async function checkedUses(request: SymbolMove, moved: DeclarationMove["moved"], destination: Destination) {
	const { view, symbols, target, force } = request;
	const uses: MemberUses[] = [];
	for (const [index, symbol] of symbols.entries()) {
		const declaration = moved[index] as Declaration;
		if (firstPart(symbol).declarator)
			throw new Refusal(
				`\`${symbol.name}\` is declared in one statement with other names. Split that statement first.`,
			);
		await refuseMisfit(view, declaration, destination, target.path);
		if (declaration.kind === "type") continue;
		const own = await memberUses(view, symbol, declaration, destination, moved, force);
		if (!own) return undefined;
		uses.push(own);
	}
	return uses;
}

const newNameOf = ({ destination: { type, file } }: DeclarationMove, { name }: Declaration) =>
	dotted(type?.fullName ?? file.package, name.text);

async function wayFor(move: DeclarationMove): Promise<Way<BoundName>> {
	const { request, moved, destination, uses } = move;
	const { view, symbols, target } = request;
	const [{ file: home }] = moved;
	const blocks = symbols.map((each) => blocksOf(each)[0] ?? firstPart(each));
	const renaming = renamingOf(move);
	const near = await filesNear(move);
	const { levels, gaps: accessGaps, touched } = await widenings(view, near, homesAfter(move, blocks));
	const files = [...new Set([...near, ...touched])];
	return {
		pieces: [pieceOf(home.source, blocks, moved[0])],
		along: [],
		names: nameRulesFor({ view, renaming, files }),
		preparations: modifierEdits(move, files, levels),
		heading: view.isFile(target.path) ? undefined : destination.file.source.text,
		slot: (draft) => slotIn(request, draft, moved, destination.type),
		async settle(draft) {
			removeIfEmptied(move, draft);
			draft.editAll(await editsForEach(draft, files, (file, old) => dropStaticImports(uses, file, old)));
			draft.editAll(await editsForEach(draft, files, (file, old) => followImports(file, renaming, old)));
		},
		async finish(outcome) {
			const { draft, follow } = outcome;
			const inText = await updateMentions(move, draft);
			noteWidenings(view, levels, (each) => labelAfter(move, each));
			const gaps = [...accessGaps, ...inText, ...(await runTimeGaps(move, outcome, renaming))].map(follow);
			if (!request.force) gaps.push(...(await checkOverloads(draft, await exposureOf(move, levels, renaming))));
			return { backEnd: uses.length > 0 ? "server" : "syntax", gaps, isAfter: true };
		},
	};
}

function renamingOf(move: DeclarationMove): Renaming {
	const types = move.moved.filter((each) => each.kind === "type" && newNameOf(move, each) !== each.fullName);
	return {
		types: new Map(types.map((each) => [each.fullName, newNameOf(move, each)])),
		memberIn: (...at) => move.uses.map(({ memberIn }) => memberIn(...at)).find(Boolean),
	};
}

/** The files that may use the moved code, or be used by it, without an import. */
async function filesNear({ request: { view, target }, moved, destination }: DeclarationMove): Promise<JavaFile[]> {
	const [{ file: home, owner }] = moved;
	const bases = owner ? (await supertypesOf(view, owner)).types.map(({ file }) => file) : [];
	const siblings = destination.file.package === home.package ? [] : await filesOfPackage(view, home.package, home);
	const names = moved.map(({ name }) => name.text);
	const users = await filesNaming(view, names);
	return [...new Set([home, ...users, ...bases, ...siblings, ...(view.isFile(target.path) ? [destination.file] : [])])];
}

/** Tells in which package and class a place will stand. `blocks` has the text of each declaration that moves. */
function homesAfter(move: DeclarationMove, blocks: readonly Span[]): HomeAfter {
	const { file: landing, type: holder } = move.destination;
	const newHomes = move.moved.map((each) => ({
		...(holder ? homeOf(landing, holder) : { package: landing.package, type: newNameOf(move, each) }),
		path: move.request.target.path,
		isDetached: true,
		holder,
	}));
	return (file, at) => {
		const index = file === move.moved[0].file ? blocks.findIndex((block) => holds(block, at)) : -1;
		return newHomes[index] ?? homeOf(file, at);
	};
}

function modifierEdits(
	{ request, moved, destination }: DeclarationMove,
	files: JavaFile[],
	levels: AccessLevels,
): FileEdit[] {
	const [{ file: home, owner }] = moved;
	const { type } = destination;
	const others = new Map([...levels].filter(([each]) => !moved.includes(each)));
	const own = moved.flatMap((each) =>
		ownModifiers(each, destination, levels.get(each) ?? each.access, request.target.path),
	);
	return [
		...files.map((file) => ({ source: file.source, splices: accessSplices(file, others) })),
		{ source: home.source, splices: own },
		...(type && type !== owner && files.includes(type.file)
			? [{ source: type.file.source, splices: openingSplices(type) }]
			: []),
	];
}

function removeIfEmptied({ request: { view, target }, moved }: DeclarationMove, draft: Draft): void {
	const [{ file }] = moved;
	const { path } = file.source;
	if (path === target.path || !topTypes(file).every((type) => moved.includes(type))) return;
	draft.remove(path);
	view.call.notes.add(`${view.display(path)} had nothing else, and was removed.`);
}

/** Removes the imports of the moved members from their old class. */
function dropStaticImports(uses: readonly MemberUses[], file: JavaFile, old: JavaFile): Splice[] {
	const stale = uses.flatMap(({ staleImports }) => staleImports(old)).map(spelt);
	const dropped = file.imports.filter((entry) => stale.includes(spelt(entry)));
	return importSplices(file, [], dropped);
}

/** Rewrites the full names in strings and config. Returns those that it cannot be sure of. */
async function updateMentions(move: DeclarationMove, draft: Draft): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const each of move.moved) {
		const found = await textMentions(draft.base, each, newNameOf(move, each), Boolean(move.destination.type));
		draft.editBase(found.edits);
		gaps.push(...found.gaps);
	}
	return gaps;
}

function labelAfter({ moved, destination: { type } }: DeclarationMove, declaration: Declaration): string {
	const holder = moved.find((each) => each.file === declaration.file && holds(each, declaration.name));
	if (!holder) return labelOf(declaration);
	return dotted(type ? labelOf(type) : "", holder.name.text) + declaration.fullName.slice(holder.fullName.length);
}

/** What may behave differently, or fail to build, where the compiler's check does not show it. */
async function runTimeGaps(move: DeclarationMove, outcome: Outcome<BoundName>, { types }: Renaming): Promise<Gap[]> {
	const { request, moved, destination, uses } = move;
	const { view, target } = request;
	const [first] = moved;
	const { movedMeanings } = outcome;
	const isPreceded = await isPrecededByCode(move, outcome);
	const gaps: Gap[] = [];
	for (const each of moved) {
		gaps.push(...(await startUpGaps(view, each, moved, movedMeanings, isPreceded)));
		gaps.push(...(await inheritanceGaps(view, each, movedMeanings)));
	}
	return [
		...gaps,
		...uses.flatMap((each) => each.gaps),
		...buildGaps(view, placeOf(first), target.path),
		...(await serviceGaps(view, types)),
		...(destination.file.package === first.file.package ? [] : await unknownTypeGaps(view, movedMeanings)),
	];
}

/** Whether the new class, as it loads, runs code before it comes to the moved members. */
async function isPrecededByCode({ moved, destination }: DeclarationMove, { draft, follow }: Outcome): Promise<boolean> {
	const { path, line } = follow(gapAt(placeOf(moved[0]), ""));
	const { source, declarations } = await fileOf(draft.view, draft.read(path));
	const type = declarations.find(({ kind, fullName }) => kind === "type" && fullName === destination.type?.fullName);
	const first = type?.members.find(({ name }) => source.lines.lineAt(name.start) >= line);
	return type !== undefined && first !== undefined && runsCodeBefore(draft.view, type, first.start);
}

/** What the move brings into sight, by which a call could come to choose another overload. */
async function exposureOf(move: DeclarationMove, levels: AccessLevels, { types }: Renaming): Promise<Exposure> {
	const { request, moved, destination } = move;
	const [{ file: home }] = moved;
	const { file: landing } = destination;
	const neighbours =
		landing.package === home.package ? [] : await filesOfPackage(request.view, landing.package, landing);
	return { changed: [...moved, ...levels.keys()], near: [...new Set([home, landing, ...neighbours])], types };
}
