// A function's statements without its returns.
//     if (a) { return 1; } log(); return 2;   →   if (a) { x = 1; } else { log(); x = 2; }
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { ancestorsOf, contains, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { after, type Point, reachedFrom } from "../flow/paths.ts";
import { Region } from "../flow/region.ts";
import { startsLine } from "../layout/blocks.ts";
import { grouped, Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import type { Writer } from "./rules.ts";

interface Branching {
	test: Step;
	consequence: Step;
	alternative: Step;
}

/** An `if` statement, or a later test in one. */
function branchingOf({ parts }: Step): Branching | undefined {
	const [test, choice] = parts;
	const [consequence, alternative] = choice?.kind === "choice" ? choice.parts : [];
	return test?.role === "expression" && consequence && alternative ? { test, consequence, alternative } : undefined;
}

/** The statements of a branch. A further test stands for one. */
function statementsIn(step: Step): Step[] {
	if (step.isBlock) return step.parts;
	return step.role === "statement" || branchingOf(step) ? [step] : step.parts.flatMap(statementsIn);
}

export const canComplete = (steps: readonly Step[]): boolean => steps.length === 0 || new Region(steps).canComplete;

/** Whether it is an `if` statement that goes on to the next statement only when none of its tests holds. */
function isGuard(step: Step): boolean {
	const branching = branchingOf(step);
	if (!branching || canComplete([branching.consequence])) return false;
	const [only, ...others] = branching.alternative.parts;
	if (!only) return true;
	// An `else` with a block of its own ends the chain.
	const further = branchingOf(branching.alternative) ? branching.alternative : only.parts[0];
	return (
		further !== undefined &&
		!further.isBlock &&
		(further === branching.alternative || others.length === 0) &&
		isGuard(further)
	);
}

/** Whether it is a loop with no `else` that only its test and these returns leave, and none of them from an inner loop. */
function isSearch(statement: Step, returns: readonly Step[], { statements }: FunctionDefinition): boolean {
	const steps = stepsIn([statement], false);
	const loop = steps.findLast(({ kind }) => kind === "loop");
	if (
		!loop?.parent ||
		loop.parent.parts.length > 1 ||
		ancestorsOf(loop).find(({ role }) => role === "statement") !== statement
	)
		return false;
	// A `finally` may cancel a return, whose value would then stay unless a later one replaces it.
	const barriers = canComplete(statements) ? ["loop", "finally"] : ["loop"];
	const isDirect = (jump: Step) => ancestorsOf(jump).find(({ kind }) => barriers.includes(kind)) === loop;
	return returns.every(isDirect) && !steps.some(({ target }) => target === loop.parent);
}

export const valueOfReturn = (step: Step | undefined): Step | undefined =>
	step?.jump === "return" ? step.parts[0] : undefined;

export type Choice = Step | { test: Step; consequence: Choice; alternative: Choice };

/** The statements as one expression, if they do nothing but choose a value to return. */
export function choiceOf([first, ...rest]: readonly Step[]): Choice | undefined {
	if (!first) return undefined;
	const branching = branchingOf(first);
	if (!branching) return rest.length === 0 ? valueOfReturn(first) : undefined;
	const consequence = choiceOf(statementsIn(branching.consequence));
	const alternative = choiceOf([...statementsIn(branching.alternative), ...rest]);
	return consequence && alternative && { test: branching.test, consequence, alternative };
}

export interface Lowering {
	definition: FunctionDefinition;
	writer: Writer;
	/** The statement for a body that may not be left empty. */
	emptyBody: string | undefined;
	cut(span: Span, edits?: readonly Splice[]): string;
	/** The statement that takes the place of a return, if any is needed. */
	deliver(value: Step | undefined): string | undefined;
}

/** No branches can stand for the returns. */
class NeedsJump extends Uninlinable {}

export function withoutReturns(lowering: Lowering, statements: readonly Step[], extent: Span): string {
	try {
		return withBranches(lowering, statements, extent);
	} catch (error) {
		const jumping = error instanceof NeedsJump ? withJumps(lowering) : undefined;
		if (jumping === undefined) throw error;
		return jumping;
	}
}

/** Each return becomes a jump to the end of the code. Undefined if the language has no jump that reaches it. */
function withJumps({ definition, writer, cut, deliver }: Lowering): string | undefined {
	const { returns, statements, extent, root, code } = definition;
	const { exit } = writer;
	const isInLoop = (jump: Step) => ancestorsOf(jump).some((around) => around.kind === "loop" && around.owner === root);
	if (!exit.passesLoops && returns.some(isInLoop)) return undefined;
	const label = root.name?.replace(/\P{ID_Continue}/gu, "") || "done";
	// A block ends by itself, and a loop does not.
	const closing = exit.passesLoops ? [] : [exit.jump(label)];
	const editOf = (jump: Step): Splice => {
		const leaving = jump === statements.at(-1) ? closing : [exit.jump(label)];
		const lines = [deliver(valueOfReturn(jump)) ?? [], leaving].flat();
		const joined = lines.join(writer.block || startsLine(code.source, jump.start) ? "\n" : "; ");
		const needsBlock = lines.length > 1 && !jump.parent?.isBlock;
		return { start: jump.start, end: jump.end, text: (needsBlock && writer.block?.(joined)) || joined };
	};
	const ending = canComplete(statements) ? [deliver(undefined) ?? [], closing].flat() : [];
	return exit.around(label, [cut(extent, returns.map(editOf)).trimEnd(), ...ending].join("\n"));
}

/** Each early return becomes the end of a branch, and what followed it goes into the `else`. */
function withBranches(lowering: Lowering, statements: readonly Step[], extent: Span): string {
	const { definition, writer, cut } = lowering;
	const { code } = definition;
	const returnsIn = (statement: Step) => definition.returns.filter((each) => contains(statement, each));
	const at = statements.findIndex((statement) => returnsIn(statement).length > 0);
	const statement = statements[at];
	if (!statement) return cut(extent);
	const rest = statements.slice(at + 1);
	const returns = returnsIn(statement);
	const leaveLoop = isSearch(statement, returns, definition) ? writer.leaveLoop : undefined;
	const isLastInBranches =
		(rest.length === 0 || isGuard(statement)) && returns.every((each) => endsStatement(each, statement));
	if (!leaveLoop && !isLastInBranches)
		throw new NeedsJump("it returns from the middle of its code, which only a `return` of the call can keep");
	const leaving = (jump: Step) => ({
		start: jump.start,
		end: jump.end,
		text: [lowering.deliver(valueOfReturn(jump)) ?? [], leaveLoop]
			.flat()
			.join(startsLine(code.source, jump.start) ? "\n" : "; "),
	});
	const edits = returns.map((each) => (leaveLoop ? leaving(each) : editOfReturn(lowering, each)));
	const [next] = rest;
	if (!next) return cut(extent, edits).trimEnd();

	const end = Math.min(next.start, code.source.lines.endOf(code.source.lines.lastLineOf(statement)));
	const start = next.start - code.textOf({ start: end, end: next.start }).trimStart().length;
	const isNeededAbove = ({ declaration, mentions }: Variable) =>
		declaration.start >= start && mentions.some((mention) => mention.start < start);
	const early = definition.variables.find(isNeededAbove);
	if (early) throw new NeedsJump(`it uses \`${early.name}\` above a return, and declares it below`);
	const otherwise = withBranches(lowering, rest, { start, end: extent.end });
	if (otherwise === "") return cut({ start: extent.start, end }, edits).trimEnd();
	if (leaveLoop) return writer.withElse(cut({ start: extent.start, end }, edits), otherwise, false);
	const { test, consequence, alternative } = branchingOf(statement) as Branching;
	const [only] = statementsIn(consequence);
	const onlyLeaves =
		only?.jump === "return" && alternative.parts.length === 0 && !lowering.deliver(valueOfReturn(only));
	if (onlyLeaves) {
		const inverted = writer.when(writer.not + grouped(cut(code.bare(test))), otherwise);
		return cut({ start: extent.start, end }, [{ start: statement.start, end: statement.end, text: inverted }]);
	}
	const isChained = start === next.start && branchingOf(next) !== undefined && returnsIn(next).length > 0;
	return writer.withElse(cut({ start: extent.start, end }, edits).trimEnd(), otherwise, isChained);
}

/** Whether nothing more of the statement would run if the return did not jump. */
function endsStatement(jump: Step, statement: Step): boolean {
	if (ancestorsOf(jump).some((around) => around.kind === "loop" && contains(statement, around))) return false;
	const stopsAt = ({ step, phase }: Point) => (step === statement && phase === "after") || phase === "failed";
	const reached = reachedFrom([after(jump)], { stopsAt });
	return !reached.some(({ step, phase }) => phase === "before" && step.role === "statement");
}

function editOfReturn({ deliver, emptyBody, writer }: Lowering, jump: Step): Splice {
	const { start, end, parent, index } = jump;
	const text = deliver(valueOfReturn(jump));
	if (text !== undefined) return { start, end, text };
	const isOutermost = parent?.parent?.parent?.kind === "function";
	if (isOutermost) return { start, end, text: "" };
	const previous = parent?.isBlock ? parent.parts[index - 1] : undefined;
	if (previous) return { start: previous.end, end, text: "" };
	return { start, end, text: emptyBody ?? (parent?.isBlock ? "" : (writer.block?.("") ?? "")) };
}
