// A value may have another type than the variable that held it, and a call that gets it then chooses another overload.
//     int index = list.get(0); list.remove(index);   is not   list.remove(list.get(0));
import { shownCodeAt } from "../../../code/inspection.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Place } from "../../../code/source.ts";
import type { Step } from "../../flow/flow.ts";
import { argumentsOf, calleeNameOf } from "../meaning/version.ts";
import { extractedFunctions } from "./causes.ts";
import type { Side } from "./copies.ts";
import type { Reason } from "./finding.ts";

/** What a call runs. Calls are matched by that, as an edit may write them anew. */
interface Choice {
	name: string;
	/** The line that declares it. For a compiled library, it is what the server shows, which has the type arguments too. */
	head: string;
}

function lineAround({ source: { text, lines }, start }: Place): string {
	const line = lines.lineAt(start);
	return text.slice(lines.startOf(line), lines.startOf(line + 1)).trim();
}

async function choicesIn({ view, version }: Side): Promise<Choice[]> {
	const { source } = version.flow;
	const link = await serverFor(view, source);
	const choiceOf = async (call: Step): Promise<Choice[]> => {
		const name = call.isNew ? call.name : calleeNameOf(call);
		if (!link || !name) return [];
		const start = call.isNew ? source.text.indexOf(name, call.start) : (call.parts[0] as Step).end - name.length;
		const callee = { source, start, end: start + name.length };
		const [definition] = (await link.definitions(callee)).places;
		const shown = definition ? lineAround(definition) : await shownCodeAt(view, link, callee);
		const [head] = shown.split("\n");
		return head ? [{ name, head }] : [];
	};
	const calls = version.steps.filter((step) => step.kind === "call" && argumentsOf(step).some(version.isEdited));
	return (await Promise.all(calls.map(choiceOf))).flat();
}

export async function otherOverload(before: Side, after: Side): Promise<Reason | undefined> {
	const { hasOverloads } = before.view.languageOf(before.version.flow.source).names;
	// A new function declares the types of what goes in and out.
	if (!hasOverloads || extractedFunctions(after.version).length > 0) return undefined;
	const olds = await choicesIn(before);
	const news = await choicesIn(after);
	const countIn = (choices: Choice[], { head }: Choice) => choices.filter((each) => each.head === head).length;
	for (const lost of olds.filter((choice) => countIn(news, choice) < countIn(olds, choice))) {
		const gained = news.find((choice) => choice.name === lost.name && countIn(news, choice) > countIn(olds, choice));
		if (!gained) continue;
		const reason = `a call of \`${lost.head.slice(0, 120)}\` becomes one of \`${gained.head.slice(0, 120)}\``;
		return { reason, isCause: false };
	}
	return undefined;
}
