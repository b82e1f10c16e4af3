// Where a value is dropped as its variable's scope ends, taking the variable away or into another function moves that moment.
//     let guard = lock(); let n = *guard; more();   is not   let n = *lock(); more();
import { shownCodeAt } from "../../../code/inspection.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Variable } from "../../flow/flow.ts";
import type { Side } from "./copies.ts";
import type { Reason } from "./finding.ts";

/** A variable is the same in both versions if it has the same name in the same function. */
const identityOf = ({ name, mentions: [first] }: Variable) => `${first?.owner.name} ${name}`;

/** A variable that only this version has, and whose value does something as it is dropped. */
export async function movedDrop({ view, version }: Side): Promise<Reason | undefined> {
	const { source, variables } = version.flow;
	const { actsWhenDropped } = view.languageOf(source).functions ?? {};
	const link = actsWhenDropped && (await serverFor(view, source));
	if (!actsWhenDropped || !link) return undefined;
	const kept = new Set(version.other.flow.variables.map(identityOf));
	for (const variable of variables) {
		if (!["variable", "parameter"].includes(variable.kind) || kept.has(identityOf(variable))) continue;
		const place = { source, ...variable.declaration };
		if (await actsWhenDropped(view, source, await shownCodeAt(view, link, place)))
			return { reason: `the value of \`${variable.name}\` may now be dropped at another time`, isCause: false };
	}
	return undefined;
}
