// Mutex one strategy to a move into text: imports first, then the code itself.
import type { Source } from "../../code/source.ts";
import { outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { importsOf, moduleOf } from "../imports/modules.ts";
import { blocksOf } from "../layout/blocks.ts";
import { insertionAt, type Position, slotAbove, slotFor } from "../layout/placement.ts";
import { Draft } from "./draft.ts";
import { Move, type MoveContext, type Strategy, usesOfName } from "./move.ts";
import { mendSource } from "./source.ts";
import { mendStars } from "./stars.ts";
import { prepareTarget } from "./target.ts";
import { mendUsers } from "./users.ts";

/** A position, or above the statement with this text. */
export type Place = Position | { above: string } | undefined;

/** Whether another module takes the name from the source, by name, as a member or through a star. */
export function importTest({ source, target, others }: MoveContext): (name: string) => boolean {
	return (name) =>
		[target, ...others].some((user) => {
			const takes = importsOf(user, source.source.path).some(({ isStar, bindings }) =>
				isStar
					? usesOfName(user.facts.statements, name).length > 0
					: bindings.some(({ imported }) => imported === name),
			);
			const holdsSource = [...user.resolved.values()].includes(source.source.path);
			return (
				takes ||
				(holdsSource &&
					user.facts.imports.some(({ bindings }) =>
						bindings.some(({ accesses }) => accesses?.some(({ path }) => path.includes(name))),
					))
			);
		});
}

export async function assemble(
	context: MoveContext,
	strategy: Strategy,
	place: Place,
	original: View,
): Promise<{ move: Move; draft: Draft }> {
	const { view, system, source, target } = context;
	const [from, to] = [source.source.path, target.source.path];
	const move = new Move(context, strategy);
	if (move.exports.size > 0 && system.isEntryPoint(view, from)) move.forwarding = "it is its package's entry point";
	await prepareTarget(move);
	await mendUsers(move);
	await mendSource(move, importTest(context));
	await mendStars(move);

	const commentStarts = new Map([
		[from, await commentStartsIn(view, source.source)],
		[to, await commentStartsIn(view, target.source)],
	]);
	const commented = move.moved.map(({ start, end }) => ({
		start,
		end,
		commentStart: commentStarts.get(from)?.get(start) ?? start,
	}));
	const blocks = blocksOf({ source: source.source, parts: commented });
	const draft = new Draft(view, original);
	for (const path of view.isFile(to) ? [] : system.scaffolding(view, to)) draft.apply(path, []);
	let map = (offset: number) => offset;
	const trailing = move.allEdits().map((edits) => {
		const { path } = edits.module.source;
		const { splices, atEnd } = edits.render(commentStarts.get(path));
		const mapper = draft.apply(path, splices);
		if (path === from) map = mapper;
		return { path, atEnd };
	});
	// An `export` put at a block's very start is part of it; an import put above it is not.
	const edited = draft.read(from).text;
	const moved = blocks.map(({ start, end }) => {
		const isExported =
			move.moved.some((statement) => statement.start === start) && edited.endsWith("export ", map(start));
		return { start: map(start) - (isExported ? "export ".length : 0), end: map(end - 1) + 1 };
	});
	await insert(draft, to, place, draft.cut(from, moved));
	for (const { path, atEnd } of trailing) if (atEnd !== "") await insert(draft, path, undefined, atEnd);
	if (!system.exportsEverything && !view.isFile(to)) copyDirectives(move, draft);
	if (!system.exportsEverything) await keepAModule(move, draft, from);
	return { move, draft };
}

/** `"use strict"` and `"use client"` change what the code below them means. */
function copyDirectives({ source, target }: Move, draft: Draft): void {
	const { text, lines } = source.source;
	const directives = source.facts.statements
		.map(({ start, end }) => text.slice(start, end))
		.filter((code) => /^(["'])use \w+\1;?$/.test(code));
	if (directives.length > 0)
		draft.apply(target.source.path, [{ start: 0, end: 0, text: [...directives, "", ""].join(lines.breakOf(1)) }]);
}

export async function insert(draft: Draft, path: string, place: Place, code: string): Promise<void> {
	const file = draft.read(path);
	const slot = place && "above" in place ? slotAboveText(file, place.above) : await slotFor(draft.view, file, place);
	draft.apply(path, await insertionAt(draft.view, file, slot, code));
}

function slotAboveText(file: Source, code: string) {
	const { lines, text } = file;
	let at = text.indexOf(code);
	while (at > 0 && !/[\r\n]/.test(text[at - 1] as string) && text.includes(code, at + 1))
		at = text.indexOf(code, at + 1);
	let line = at < 0 ? lines.count + 1 : lines.lineAt(at);
	while (line > 1 && /^\s*(\/\/|\/\*|\*|#(?!!))/.test(lines.textOf(line - 1))) line--;
	return slotAbove(file, line);
}

async function commentStartsIn(view: View, source: Source): Promise<Map<number, number>> {
	const parts = (await outlineOf(view, source)).symbols.flatMap((symbol) => symbol.parts);
	return new Map(parts.toReversed().map(({ start, commentStart }) => [start, commentStart]));
}

/** A file with no import or export is a script, which cannot be imported and whose names are global. */
async function keepAModule(move: Move, draft: Draft, path: string): Promise<void> {
	if (move.importForm(move.source) === "require") return;
	const { facts } = await moduleOf(draft.view, move.system, draft.read(path));
	const isModule =
		[...facts.imports, ...facts.exports].some(({ isExpression }) => !isExpression) ||
		/^export\b/m.test(draft.read(path).text);
	if (isModule) return;
	const users = await Promise.all(
		[move.target, ...move.others].map(({ source }) => moduleOf(draft.view, move.system, draft.read(source.path))),
	);
	if (facts.statements.length === 0 && users.every((user) => importsOf(user, path).length === 0)) return;
	await insert(
		draft,
		path,
		undefined,
		move.system.statement({ form: "export", module: "", entries: [] }, [move.source]),
	);
}
