// What is to be inlined: a value, or a function with its parameters and statements.
import type { Parameter, Signature } from "../../../fallback/calls.ts";
import type { FunctionFacts } from "../../../fallback/syntax/flow/steps.ts";
import type { Span } from "../../../text/lines.ts";
import { contains, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import type { Assignment } from "./assignment.ts";
import { type Code, Uninlinable } from "./code.ts";
import type { FileJudge } from "./judge.ts";
import type { InliningRules } from "./rules.ts";
import { canBeExpression, isOnlyCounted } from "./whole-function.ts";

interface Written {
	code: Code;
	judge: FileJudge;
	/** The value or the function. */
	root: Step;
}

export interface ValueDefinition extends Written {
	kind: "value";
	annotation: Span | undefined;
	assignment: Assignment;
}

export interface FunctionDefinition extends Written {
	kind: "function";
	facts: FunctionFacts;
	/** Without the receiver. */
	parameters: Parameter[];
	receiver: Variable | undefined;
	/** It is declared as the first parameter, so a call through the class passes it as an argument. */
	listsReceiver: boolean;
	/** All that it declares, at any depth. */
	variables: Variable[];
	/** Its block, or its one expression. */
	body: Step;
	/** Without its docstring. */
	statements: Step[];
	/** Those statements with the comments around them. */
	extent: Span;
	returns: Step[];
	/** Why its statements cannot run without a call of their own. */
	whyOnlyWhole: string | undefined;
}

export type Definition = ValueDefinition | FunctionDefinition;

/** A statement such as `nonlocal`, which says whose variables its function assigns. */
export const isRedirection = ({ staysInPlace, parts, owner }: Step): boolean =>
	Boolean(staysInPlace) && parts.length === 0 && owner.kind === "function";

export const isDocstring = ({ staysInPlace, parts }: Step): boolean =>
	Boolean(staysInPlace) && parts[0]?.kind === "literal";

export function functionDefinition(written: Written, signature: Signature, rules: InliningRules): FunctionDefinition {
	const { code, root } = written;
	const facts = root.function as FunctionFacts;
	const variables = code.flow.variables.filter(({ scope, isTopLevel }) => !isTopLevel && contains(root, scope));
	const own = variables.filter(({ scope }) => contains(scope, root));
	const body = root.parts[0]?.parts.at(-1) as Step;
	const all = facts.isExpression ? [] : body.parts;
	const docstring = all[0] && isDocstring(all[0]) ? all[0] : undefined;
	const statements = all.filter((each) => each !== docstring);
	const { items } = signature.parameters;
	const definition: FunctionDefinition = {
		...written,
		kind: "function",
		facts,
		parameters: items.filter(({ kind }) => kind !== "receiver"),
		receiver: own.find(({ kind }) => kind === "receiver"),
		listsReceiver: facts.form !== "function" && items.some(({ kind, name }) => kind === "receiver" && name),
		variables,
		body,
		statements,
		extent: extentOf(code, facts.body, docstring ?? signature.returns ?? signature.parameters, statements),
		returns: stepsIn([body], false).filter(({ jump }) => jump === "return"),
		whyOnlyWhole: whyOnlyWhole(facts, own),
	};
	const canStayWhole = canBeExpression(facts, rules) && own.every((each) => isOnlyCounted(each, rules));
	const why = (canStayWhole ? undefined : definition.whyOnlyWhole) ?? whyNotInlinable(definition, signature, rules);
	if (why) throw new Uninlinable(why);
	return definition;
}

/** `head` is the last thing before the statements that is not a comment. */
function extentOf(code: Code, body: Span, head: Span, statements: readonly Step[]): Span {
	const { text, lines } = code.source;
	const [first] = statements;
	if (!first) return { start: body.end, end: body.end };
	const hasBraces = body.start < first.start && text[body.start] === "{";
	const afterHead = hasBraces && head.end <= body.start ? body.start + 1 : lines.endOf(lines.lastLineOf(head));
	const start = Math.min(first.start, afterHead);
	const inner = text.slice(start, hasBraces ? body.end - 1 : lines.endOf(lines.lastLineOf(body)));
	return { start: start + inner.length - inner.trimStart().length, end: start + inner.trimEnd().length };
}

function whyOnlyWhole(facts: FunctionFacts, own: readonly Variable[]): string | undefined {
	if (facts.isGenerator) return "it is a generator, whose code runs only as it is iterated";
	const isGivenByCall = ({ kind }: Variable) =>
		kind === "implicit" || (kind === "receiver" && facts.form === "function");
	const used = own.find((each) => isGivenByCall(each) && each.mentions.length > 0);
	return used && `it uses \`${used.name}\`, which each call has its own of`;
}

function whyNotInlinable(
	{ facts, body, code }: FunctionDefinition,
	{ decorators }: Signature,
	rules: InliningRules,
): string | undefined {
	if (facts.form === "constructor") return "it is a constructor";
	const decorator = decorators.find((each) => !rules.receiverDecorators?.includes(each));
	if (decorator) return `its decorator \`${decorator}\` would be lost`;
	const steps = stepsIn([body]);
	const bound = steps.find((step) => step.kind === "opaque" || (step.kind === "defer" && step.owner === body.owner));
	if (bound) return `its \`${bound.name}\` depends on the function that it stands in`;
	const fixed = steps.find(
		(step) => step.staysInPlace && !isDocstring(step) && !(isRedirection(step) && step.parent === body),
	);
	if (fixed) return `its \`${code.textOf(fixed)}\` would mean something else in another function`;
	if (steps.some(({ kind, name }) => kind === "compute" && name === "=")) return "it prints its own code";
	return undefined;
}
