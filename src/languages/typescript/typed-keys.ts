// What the compiler holds to be a member's key: the string in `pick(user, "name")`, a key of a `Record<keyof User, …>`.
// No server lists them, but they show as errors in a trial where the member has another name.
import { applySplices } from "../../../text/splices.ts";
import { compilerErrors } from "../../code/errors.ts";
import { classify, type Hit } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { createSource, keyOf, lineOf, type Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { isLinked, isNear } from "./keys.ts";

/** An error may be put on the variable, the key or the attribute that takes the string. */
const MOST_LINES_APART = 20;

const isString = ({ role, isQuoted }: Hit) => role === "string" && Boolean(isQuoted);

export async function typedKeys(search: Search, hits: readonly Hit[]): Promise<Hit[]> {
	const {
		view,
		target: { name },
		claims,
		unresolved,
	} = search;
	const loose = new Set([...unresolved].map(keyOf));
	const mayBeKey = async (hit: Hit) =>
		hit.role === "key"
			? (await isNear(hit.source, search)) && !(await isLinked(hit, search))
			: isString(hit) || loose.has(keyOf(hit));
	const answers = await Promise.all(hits.map(mayBeKey));
	const candidates = hits.filter((_, index) => answers[index]);
	if (candidates.length === 0) return [];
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
	const rejected = await rejectedIn(trial, candidates, name);
	const anyway = new Set(await rejectedIn(view, rejected, name));
	return rejected.filter((hit) => !anyway.has(hit));
}

async function rejectedIn(view: View, candidates: readonly Hit[], name: string): Promise<Hit[]> {
	const inFile = async ([{ path }, hits]: [Source, Hit[]]) => {
		const source = view.read(path);
		const link = await serverFor(view, source);
		const errors = (link && (await compilerErrors(link, { source }))) ?? [];
		return errors.flatMap((error) => {
			const named = hits.find(({ start, isQuoted }) => start - Number(Boolean(isQuoted)) === error.start);
			if (named) return named;
			const string = error.message.includes(`"${name}"`) && hits.find((hit) => hit.isQuoted && hit.start > error.start);
			return string && lineOf(string) - lineOf(error) <= MOST_LINES_APART ? string : [];
		});
	};
	return (await Promise.all([...Map.groupBy(candidates, ({ source }) => source)].map(inFile))).flat();
}
