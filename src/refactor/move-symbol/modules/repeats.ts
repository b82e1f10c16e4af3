// A statement that both files of a merge have is kept once, if either copy can stand for the other.
//     a.py: __metaclass__ = type     b.py: __metaclass__ = type     →     b.py: __metaclass__ = type
//
// The source's copy moves as any statement does, so each name in it keeps its meaning. If the two still read the same
// when they stand in one module, they mean the same, and the later one is removed.

import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../../text/lines.ts";
import type { Splice } from "../../../../text/splices.ts";
import type { Draft } from "../../../changes/draft.ts";
import { type Source, textOf } from "../../../code/source.ts";
import type { Module } from "../../imports/module-system.ts";
import { declaring, moduleOf, usesOfName } from "../../imports/modules.ts";
import { blocksOf, removalOf } from "../../layout/blocks.ts";
import { clash } from "./clashes.ts";
import { isAssignedAsMember, mayBeReplaced } from "./effects.ts";
import { type ModuleMove, Obstacle } from "./move.ts";

const codeOf = ({ source }: Module, { start, end }: Span) => textOf({ source, start, end }).replaceAll("\r\n", "\n");

/** Whether each file of a merge declares the name by the same one statement. Refuses if each needs its own. */
export function isRepeated(move: ModuleMove, name: string): boolean {
	const { source, target } = move;
	const [ours, ...moreOfOurs] = declaring(source, name);
	const [theirs, ...moreOfTheirs] = declaring(target, name);
	if (!move.merge || !ours || !theirs || moreOfOurs.length + moreOfTheirs.length > 0) return false;
	if (move.isAnonymous(name) || codeOf(source, ours) !== codeOf(target, theirs)) return false;
	if (ours.isAmbient || (isShareable(move, ours) && !mayChange(move, name, ours))) return true;
	throw new Obstacle(
		`both declare \`${name}\` alike, but each has an object or a variable of its own, which they would come to share. Rename one of them first`,
	);
}

/** One that runs code has to be a single call whose result serves any module, as a logger does. */
function isShareable({ rules }: ModuleMove, statement: Statement): boolean {
	const isOneCall = statement.value === "state" && statement.uses.filter(({ runs }) => runs).length === 1;
	return Boolean(statement.isStateless || (isOneCall && rules.isInterchangeable?.(statement)));
}

/** Whether code may change the declared thing in one file and not in the other, or a variable that it is made from. */
function mayChange(move: ModuleMove, name: string, statement: Statement): boolean {
	const { source, target } = move;
	const statements = [...source.facts.statements, ...target.facts.statements];
	const isAssigned = (each: string) => usesOfName(statements, each).some(({ isWrite }) => isWrite);
	return (
		usesOfName(statements, name).some(({ isWrite, isMutated }) => isWrite || isMutated) ||
		statement.uses.some((use) => use.isEager && isAssigned(use.name)) ||
		mayBeReplaced(move, name) ||
		isAssignedAsMember({ ...move, source: target, target: source }, name)
	);
}

/** The draft has both copies in the target. The first stays, as code between the two may need it. */
export async function removeRepeats(move: ModuleMove, draft: Draft): Promise<void> {
	const { path } = move.target.source;
	for (const name of move.repeated) {
		const module = await moduleOf(draft.view, move.system, draft.read(path));
		const [first, second] = declaring(module, name);
		// A statement that declares several names has gone with the first of them.
		if (!first || !second) continue;
		if (codeOf(module, first) !== codeOf(module, second)) throw clash(move, name, "made from other things");
		const { source } = module;
		const removal = removalOf(source, blockOf(source, second), draft.view.languageOf(source).layout ?? {});
		draft.edit(path, [...commentsHandedOver(source, second, first), ...removal]);
	}
}

const blockOf = (source: Source, statement: Statement) => blocksOf({ source, parts: [statement] })[0] as Span;

/** Gives the copy that stays the comments above and beside the other, unless it has them already. */
function commentsHandedOver(source: Source, from: Statement, to: Statement): Splice[] {
	const kept = blockOf(source, to);
	const above = source.text.slice(from.commentStart, from.start);
	const beside = source.text.slice(from.end, blockOf(source, from).end);
	return [
		{ start: to.start, end: to.start, text: above },
		{ start: kept.end, end: kept.end, text: beside },
	].filter(({ text }) => !textOf({ source, ...kept }).includes(text.trim()));
}
