// Which methods of a class cannot run while one of its objects is made.
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Construction, NameUse } from "./facts.ts";

export interface Member extends Span {
	name: string;
	/** It is a constructor or a field, or the runtime may call it for one. */
	constructs: boolean;
	/** The names of the members that it takes from any object. */
	mentions: string[];
	/** It uses its receiver other than to take a member, so any method may come to be called. */
	handsOnReceiver: boolean;
}

/** Undefined if any method may run, or if there are no `members` to judge by. */
export function markAfterConstruction(
	members: readonly Member[] | undefined,
	uses: readonly NameUse[],
): Construction | undefined {
	if (!members) return undefined;
	const byName = Map.groupBy(members, ({ name }) => name);
	const reached = new Set(members.filter(({ constructs }) => constructs));
	for (const member of reached) {
		if (member.handsOnReceiver) return undefined;
		for (const other of member.mentions.flatMap((name) => byName.get(name) ?? [])) reached.add(other);
	}
	const idle = members.filter((member) => !reached.has(member));
	for (const use of uses) if (!use.isEager && idle.some((member) => holds(member, use))) use.isAfterConstruction = true;
	return {
		mentions: [...new Set([...reached].flatMap(({ mentions }) => mentions))],
		idle: idle.map(({ name }) => name),
	};
}
