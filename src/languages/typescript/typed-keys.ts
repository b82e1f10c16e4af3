// Strings that the compiler holds to be a member's key, as in `pick(user, "name")`. No server lists them, but they show as
// errors in a trial where the member has another name.
import { applySplices } from "../../../text/splices.ts";
import { compilerErrors } from "../../code/errors.ts";
import { classify, type Hit } from "../../code/hits.ts";
import { serverFor } from "../../code/server-link.ts";
import { createSource, lineOf, type Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";

/** An error may be put on the variable, the key or the attribute that takes the string. */
const MOST_LINES_APART = 20;

export async function typedKeys({ view, target: { name }, claims }: Search, quoted: readonly Hit[]): Promise<Hit[]> {
	const strings = quoted.filter(({ role, isQuoted }) => role === "string" && isQuoted);
	if (strings.length === 0) return [];
	const declarations = (await classify(view, claims.all())).filter(
		({ role, source }) => ["declaration", "key"].includes(role) && view.isOurs(source.path),
	);
	// Of the same length, so that every offset stays.
	const text = (name.startsWith("$") ? "_" : "$") + name.slice(1);
	const trial = view.with(
		[...Map.groupBy(declarations, ({ source }) => source)].map(([source, places]) => {
			const splices = places.map(({ start, end }) => ({ start, end, text }));
			return createSource(source.path, applySplices(source.text, splices), source.encoding, true);
		}),
	);
	const rejected = await rejectedIn(trial, strings, name);
	const anyway = await rejectedIn(view, rejected, name);
	return rejected.filter((hit) => !anyway.includes(hit));
}

async function rejectedIn(view: View, strings: readonly Hit[], name: string): Promise<Hit[]> {
	const inFile = async ([{ path }, hits]: [Source, Hit[]]) => {
		const source = view.read(path);
		const link = await serverFor(view, source);
		const errors = (link && (await compilerErrors(link, source))) ?? [];
		return errors
			.filter(({ message }) => message.includes(`"${name}"`))
			.flatMap((error) => {
				const hit = hits.find(({ start }) => start >= error.start);
				return hit && lineOf(hit) - lineOf(error) <= MOST_LINES_APART ? hit : [];
			});
	};
	return (await Promise.all([...Map.groupBy(strings, ({ source }) => source)].map(inFile))).flat();
}
