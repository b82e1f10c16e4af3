// A mock of a function that becomes async gives a promise too.
//
//     vi.mocked(load).mockReturnValue(row)   →   vi.mocked(load).mockResolvedValue(row)

import { holds } from "../../../../text/spans.ts";
import type { Splice } from "../../../../text/splices.ts";
import type { Place } from "../../../code/source.ts";
import { factsOf, type Head, type Project } from "./uses.ts";

/** `place` names the function in an argument. Returns the edits of the chain of calls that follows, and its stand-ins. */
export async function mockAt({ view, rules }: Project, place: Place) {
	const { source } = place;
	const edits: (Splice & Place)[] = [];
	const standIns: Head[] = [];
	const { calls, functions } = await factsOf(view, rules, source);
	const takers = [...calls.values()].filter((call) => call.arguments.some((argument) => holds(argument, place)));
	const start = Math.max(...takers.map((call) => call.start));
	for (const { member, callee, arguments: given } of calls.values().filter((call) => call.start === start)) {
		const name = callee.at(-1) ?? "";
		const text = rules.mocks?.resultSetters.get(name);
		if (member && text) edits.push({ source, ...member, text });
		if (rules.mocks?.bodySetters.includes(name))
			standIns.push(...functions.filter((head) => head.start === given[0]?.start));
	}
	return { edits, standIns };
}
