// The function that has to wait for a call, and the places where nothing can.
import type { FunctionFacts } from "../../../../fallback/syntax/flow/steps.ts";
import { ancestorsOf, contains, flowOf, overlaps, stepsAt } from "../../flow/flow.ts";
import { type Call, factsOf, type Head, type Project } from "./uses.ts";

const FORMS: Partial<Record<FunctionFacts["form"], string>> = {
	constructor: "a constructor",
	accessor: "an accessor",
	field: "the initialiser of a field",
	generator: "a generator expression",
};

/** What the function is, if that keeps it from becoming async. */
function fixedForm({ form, isGenerator, isAsync }: FunctionFacts): string | undefined {
	return FORMS[form] ?? (isGenerator && !isAsync ? "a generator" : undefined);
}

/** With neither, the call can be awaited as it stands. An obstacle completes a sentence that begins with "it". */
export async function callerOf({ view, rules }: Project, call: Call): Promise<{ head?: Head; obstacle?: string }> {
	if (call.obstacle) return { obstacle: call.obstacle };
	const { source } = call;
	const flow = await flowOf(view, source);
	const step = flow && stepsAt(flow, call).findLast((each) => contains(each, call));
	if (!step || flow.unread.some((span) => overlaps(span, call)))
		return { obstacle: "is called in code that the grammar cannot read" };
	const around = [step, ...ancestorsOf(step)].find(({ kind }) => kind === "function" || kind === "class");
	if (around?.kind === "class") return { obstacle: "is called while a class is defined" };
	const facts = around?.function;
	if (!facts) {
		const canWait = await rules.waitsAtTopLevel?.(view, source);
		return canWait ? {} : { obstacle: "is called at the top level of a file that cannot wait there" };
	}
	const form = fixedForm(facts);
	if (form) return { obstacle: `is called in ${form}` };
	if (!contains(facts.body, call)) return { obstacle: "is called in the default of a parameter" };
	if (facts.isAsync) return {};
	const head = (await factsOf(view, rules, source)).functions.find(({ body }) => body?.start === facts.body.start);
	return head ? { head } : { obstacle: "is called in a lambda" };
}

/** Why a declaration cannot become async. Completes a sentence that begins with its name. */
export async function obstacleIn({ view }: Project, head: Head): Promise<string | undefined> {
	const { source, body, obstacle } = head;
	const flow = body && (await flowOf(view, source));
	const facts = flow && stepsAt(flow, body).find((step) => step.function?.body.start === body.start)?.function;
	const form = facts && fixedForm(facts);
	return form ? `is ${form}` : obstacle;
}
