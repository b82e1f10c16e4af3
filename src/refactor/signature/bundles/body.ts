// A body reads its old parameters from the new one that holds them. One that cannot be read there becomes a local.
//
//     function url(host, port = 80) {        function url(server) {
//         return { host, port };         →       const { port = 80 } = server;
//     }                                          return { host: server.host, port };

import { insertion } from "../../../../fallback/waiting.ts";
import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";
import type { Splice } from "../../../../text/splices.ts";
import { type Hit, isCode } from "../../../code/hits.ts";
import type { View } from "../../../code/view.ts";
import { Refusal } from "../../../refusal.ts";
import { ancestorsOf, type Flow, flowOf, type Step, stepsAt, stepsIn, variablesNamed } from "../../flow/flow.ts";
import type { Declared } from "../declarations.ts";
import { type Bundle, type Field, type Slot, textIn } from "../slots.ts";
import type { BundleRules, Local } from "./rules.ts";

/** A field as one declaration has it. */
export interface HeldParameter {
	field: Field;
	parameter: Slot;
	uses: Hit[];
}

export async function bundleEdits(
	view: View,
	declaration: Declared,
	owner: string,
	{ rules }: Bundle,
	held: readonly HeldParameter[],
): Promise<{ reads: Splice[]; statements: string[] }> {
	const { source, signature } = declaration;
	const flow = await flowOf(view, source);
	const reads: Splice[] = [];
	const locals: Local[] = [];
	for (const each of held) {
		const { field, parameter, uses } = each;
		const { key, defaultsInBody } = field;
		const name = parameter.label;
		if (!signature.body) continue;
		refuseLostDefault(each, held, signature.parameters);
		const mentions = flow?.variables.find((variable) => variable.declaration.start === parameter.name?.start)?.mentions;
		const inBody = mentions?.filter((step) => holds(signature.body, step)) ?? [];
		const isAssigned = inBody.some(({ kind }) => kind === "write") || Boolean(rules.isMutable?.(parameter));
		const fallback = defaultsInBody && parameter.default ? textIn(parameter, parameter.default) : undefined;
		const needsItsName =
			uses.some((hit) => !isCode(hit) || holds(signature.parameters, hit) || rules.needsPlainName?.(hit)) ||
			inBody.some(printsItsCode) ||
			(rules.canReadScope && flow && readsItsScope(flow, signature.body)) ||
			(rules.isNarrowed?.(parameter) && inBody.some((step) => step.owner !== mentions?.[0]?.owner));
		if (isAssigned || needsItsName || (fallback && uses.length > 0)) {
			if (name === owner)
				throw new Refusal(`\`${name}\` has to stay a local variable. Give the new parameter another name.`);
			if (flow && fallback) refuseHiddenName(flow, parameter, signature.body);
			locals.push({ name, key, isAssigned, default: fallback });
			continue;
		}
		const read = rules.read?.(owner, key) ?? `${owner}.${key}`;
		reads.push(
			...uses.map(({ start, end, isShorthand }) => ({ start, end, text: isShorthand ? `${name}: ${read}` : read })),
		);
	}
	return { reads, statements: locals.length > 0 ? rules.locals(owner, locals) : [] };
}

function refuseLostDefault(
	{ field, parameter, uses }: HeldParameter,
	held: readonly HeldParameter[],
	list: Span,
): void {
	const { label } = parameter;
	if (uses.some((hit) => holds(list, hit) && !held.some((other) => holds(other.parameter, hit))))
		throw new Refusal(`Another parameter's default or type uses \`${label}\`. Make that one a field too.`);
	const differs = textIn(parameter, parameter.default) !== textIn(field.slot, field.slot.default);
	const callsPassIt = !field.defaultsInBody || field.isRequired;
	if (parameter.default && differs && callsPassIt)
		throw new Refusal(
			`An override has a default of its own for \`${label}\`, which would be lost. Leave it out of \`fields\`.`,
		);
}

/** In the body, a default would see the body's own variables. */
function refuseHiddenName(flow: Flow, parameter: Slot, body: Span): void {
	const reads = stepsAt(flow, parameter).filter((step) => step.kind === "read" && holds(parameter.default, step));
	const isHidden = ({ name = "" }: Step) =>
		variablesNamed(flow, name, body.start + 1).some(({ declaration }) => holds(body, declaration));
	const hidden = reads.find(isHidden);
	if (hidden)
		throw new Refusal(
			`The default of \`${parameter.label}\` uses \`${hidden.name}\`, which the body declares too. Rename that first.`,
		);
}

const printsItsCode = (step: Step) => ancestorsOf(step).some(({ kind, name }) => kind === "compute" && name === "=");

const readsItsScope = (flow: Flow, body: Span) =>
	stepsAt(flow, body).some((step) => step.kind === "opaque" && step.name !== "super" && holds(body, step));

/** Puts statements at the head of a body, below a docstring or a directive and above the first comment. */
export async function atStartOfBody(
	view: View,
	{ source, signature }: Declared,
	rules: BundleRules,
	statements: readonly string[],
): Promise<Splice[]> {
	const { text, lines } = source;
	const { body, parameters, returns } = signature;
	if (!body || statements.length === 0) return [];
	const flow = await flowOf(view, source);
	const own = flow && stepsAt(flow, body).find((step) => step.function?.body.start === body.start);
	const indentAt = (offset: number) => /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))?.[0] ?? "";
	const lineBreak = lines.breakOf(lines.lineAt(body.start)) || "\n";
	if (own?.function?.isExpression && rules.returning) {
		const [before, after] = rules.returning;
		const outer = lineBreak + indentAt(parameters.start);
		const inner = outer + (/^[ \t]+(?=[^\s*])/m.exec(text)?.[0] ?? "  ");
		return [insertion(body.start, ["{", ...statements, before].join(inner)), insertion(body.end, `${after}${outer}}`)];
	}
	const all = stepsIn(own?.parts ?? [], false).filter((step) => step.role === "statement" && holds(body, step));
	const [first] = all
		.filter((step) => !step.staysInPlace && step.start >= body.start)
		.sort((a, b) => a.start - b.start);
	const hasBrace = text[body.start] === "{" && first?.start !== body.start;
	const opening = hasBrace ? body.start + 1 : (returns ?? parameters).end;
	const kept = all.filter((step) => step.staysInPlace && step.end <= (first?.start ?? body.end));
	const head = Math.max(opening, ...kept.map(({ end }) => end));
	const next = first?.start ?? head + text.slice(head).search(/\S/);
	if (lines.lineAt(next) === lines.lineAt(head))
		return [insertion(next, statements.map((each) => (each.endsWith(";") ? `${each} ` : `${each}; `)).join(""))];
	const rows = statements.map((each) => indentAt(next) + each + lineBreak);
	return [insertion(lines.startOf(lines.lineAt(head) + 1), rows.join(""))];
}
