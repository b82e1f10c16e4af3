// Writes a variable's value at a use where the server fails to: among a macro's tokens, for a constant, or with the
// parentheses that it needs. A function's body gets those too. The guard judges the result as it does a server's.
import { covering } from "../../../fallback/syntax/node.ts";
import { applySplices } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { askGrammar, extentsIn, withText } from "../../code/shapes.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { contains, type Flow, flowOf, type Step, stepsAt, stepsIn } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";

const PRIMARY_KINDS = ["literal", "read", "call", "load", "group", "make"];

const isPrimary = ({ kind, isAddress, isIndirect }: Step) => PRIMARY_KINDS.includes(kind) && !isAddress && !isIndirect;

/** Whether a place is a whole item of a list in parentheses. */
function isArgument({ source: { text }, start, end }: Place): boolean {
	const before = text.slice(0, start).trimEnd().at(-1);
	const after = text.slice(end).trimStart().at(0);
	return (before === "(" || before === ",") && (after === ")" || after === ",");
}

/** The value, if it is the variable's only one and means the same at the use. */
async function valueFor(view: View, declaration: Place, use: Place): Promise<Step | undefined> {
	const flow = await flowOf(view, declaration.source);
	const variable = flow?.variables.find((each) => each.declaration.start === declaration.start);
	const isFixed = variable && (variable.kind === "constant" || !variable.isTopLevel);
	const value = flow && isFixed ? soleAssignmentOf(flow, variable)?.value : undefined;
	if (!flow || !value) return undefined;
	if (!variable?.isTopLevel) return value;
	const steps = stepsIn(stepsAt(flow, value).filter((step) => contains(value, step)));
	// A constant may be used in any file, where only literals and operators are sure to mean the same.
	const isHere = use.source.path === declaration.source.path;
	const isPortable = ({ kind }: Step) => ["literal", "compute", "group"].includes(kind) || (isHere && kind === "read");
	// A conversion to the declared type has the same span as the value.
	const isConverted = steps.filter((step) => contains(step, value)).length > 1;
	return steps.every(isPortable) && !isConverted ? value : undefined;
}

export interface Substitution {
	draft: Draft;
	/** The file's text if the value were written with no parentheses, where it needs them. */
	ungrouped?: string;
}

export async function substituteValue(view: View, declaration: Place, use: Place): Promise<Substitution | undefined> {
	const { source } = use;
	const value = await valueFor(view, declaration, use);
	const literals = await askGrammar(view, source, "literals");
	// A format string can hold only a name.
	if (!value || !literals || covering(literals.strings, use)) return undefined;
	const [site] = await sitesAt(view, [use]);
	const { start, end } = site?.whole ?? use;
	const code = declaration.source.text.slice(value.start, value.end);
	const bare = applySplices(source.text, [{ start, end, text: code }]);
	const [node] = (await extentsIn(view, withText(source, bare), [{ start, end: start + code.length }])) ?? [];
	const staysWhole = node || isPrimary(value) || isArgument({ source, start, end });
	const draft = new Draft(view);
	draft.edit(source.path, [{ start, end, text: staysWhole ? code : `(${code})` }]);
	return staysWhole ? { draft } : { draft, ungrouped: bare };
}

/** The call of what a place names. */
export const callAt = (flow: Flow, use: Place): Step | undefined =>
	stepsAt(flow, use).findLast(({ kind, parts: [callee] }) => kind === "call" && callee && callee.end >= use.end);

/** Puts parentheses around what a server has written for an operand that was a call, if the operator takes only a part of it. */
export async function groupInlinedCall(draft: Draft, use: Place): Promise<void> {
	const { path, text } = use.source;
	const flow = await flowOf(draft.base, use.source);
	const call = flow && callAt(flow, use);
	if (call?.parent?.kind !== "compute" && call?.parent?.kind !== "load") return;
	const after = draft.read(path);
	const rest = text.slice(call.end);
	if (!after.text.startsWith(text.slice(0, call.start)) || !after.text.endsWith(rest)) return;
	const { start } = call;
	const end = after.text.length - rest.length;
	const [node] = (await extentsIn(draft.view, after, [{ start, end }])) ?? [];
	if (node === null) draft.edit(path, [{ start, end, text: `(${after.text.slice(start, end)})` }]);
}
