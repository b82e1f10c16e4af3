// A mock replaces a module, so code that changes its module leaves one mock's reach and enters another's.
import type { Quoted } from "../../../../fallback/syntax/modules/facts.ts";
import { applySplices } from "../../../../text/splices.ts";
import { gapAt } from "../../../code/gaps.ts";
import { editList } from "../../../refactor/imports/lists.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { declaring, importsOf } from "../../../refactor/imports/modules.ts";
import type { ModuleMove } from "../../../refactor/move-symbol/modules/move.ts";
import { entriesOfMock, isMock, takesMember } from "../libraries.ts";
import { mockFilesOf } from "../mocks.ts";
import { resolveAll } from "../resolve.ts";
import { movesValues } from "./context.ts";

export async function followMocks(move: ModuleMove): Promise<void> {
	const { view, source, target } = move;
	if (!movesValues(move)) return;
	for (const user of move.others) {
		for (const quoted of user.facts.quoted ?? []) {
			const [path] = isMock(quoted) ? await resolveAll(view, user.source.path, [quoted.text]) : [];
			const reason =
				path === source.source.path
					? await followMockOfSource(move, user, quoted)
					: path === target.source.path
						? gainedMock(move, quoted)
						: lostSpy(move, user, quoted);
			if (reason) move.gaps.push(gapAt({ source: user.source, ...quoted }, reason));
		}
	}
}

const movedNames = ({ exports }: ModuleMove) => [...exports.keys()].join(", ");

function gainedMock(move: ModuleMove, mock: Quoted): string | undefined {
	const keepsTheRest = entriesOfMock(mock)?.some(({ name }) => name === undefined);
	return keepsTheRest ? undefined : `this mock now also replaces ${[...move.names].join(", ")}`;
}

function lostSpy(move: ModuleMove, user: Module, { taker, text, receiver }: Quoted): string | undefined {
	if (move.merge || !takesMember(taker) || !move.exports.has(text)) return undefined;
	const bindings = importsOf(user, move.source.source.path).flatMap((entry) => entry.bindings);
	const isOnSource = bindings.some(({ imported, local }) => imported === "*" && local === receiver);
	return isOnSource ? `the users of ${text} no longer take it from this module` : undefined;
}

/** Gives the reason for a gap, unless the mock is unaffected or can be updated. */
async function followMockOfSource(move: ModuleMove, user: Module, mock: Quoted): Promise<string | undefined> {
	const { view, source, target, moved, names } = move;
	const entries = entriesOfMock(mock);
	if (move.merge) {
		const keepsTheRest = entries?.some(({ name }) => name === undefined);
		return keepsTheRest ? undefined : `this mock now also replaces what ${move.display(target)} had before`;
	}
	const isMoved = ({ name = "" }: { name?: string }) => move.exports.has(name);
	if (entries ? !entries.some(isMoved) : move.exports.size === 0) {
		const taken = moved.flatMap(({ uses }) => uses).filter(({ name, isType }) => !isType && !names.has(name));
		const replaced = taken.find(
			({ name }) => declaring(source, name).length > 0 && (entries?.some((each) => each.name === name) ?? true),
		);
		if (replaced) return `the moved code now gets this mock's ${replaced.name}`;
		const isOpaque = entries?.every(({ name }) => name === undefined) && move.exports.size > 0;
		return isOpaque ? `this mock may no longer reach ${movedNames(move)}` : undefined;
	}
	const specifier = await move.specifier(user, target, { specifier: mock.text, path: source.source.path });
	const isPlain = entries
		? mock.factory?.isLiteral && entries.every(({ name }) => name !== undefined)
		: mockFilesOf(view, source.source.path).length === 0;
	// A mock of an existing file would replace its other exports too.
	if (!isPlain || !mock.statement || specifier === undefined || view.isFile(target.source.path))
		return `this mock no longer reaches ${movedNames(move)}`;

	const { text, lines } = user.source;
	const { start, end } = mock.statement;
	const without = (isGone: (entry: { name?: string }) => boolean) =>
		entries?.some(isGone)
			? editList(
					user.source,
					entries,
					(span) => entries.some((each) => each.start === span.start && isGone(each)),
					[],
					true,
				)
			: [];
	const changes = [
		{ start: mock.start, end: mock.end, text: specifier },
		...without((each) => !isMoved(each) && each.name !== "__esModule"),
	];
	const copy = applySplices(
		text.slice(start, end),
		changes.map((each) => ({ ...each, start: each.start - start, end: each.end - start })),
	);
	const edits = move.edits(user);
	// With no other entry the old mock stays whole, since it also keeps the source from loading.
	if (!entries?.every(isMoved)) edits.splice(...without(isMoved));
	edits.splice({ start: end, end, text: lines.breakOf(lines.lineAt(end)) + copy });
	move.notes.add(`${move.display(user)} now mocks ${specifier} too.`);
	return undefined;
}
