// A call takes the best overload that it can see. A move may bring a better one into sight, with no error.
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { listPlaces } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type Declaration, declarationAt, filesAt, filesNaming, type JavaFile, lastOf } from "./files.ts";
import { isLibrarys } from "./libraries.ts";
import { possibleMeanings } from "./receivers.ts";
import { supertypesOf } from "./scope.ts";

export interface Exposure {
	/** What has moved to another class, or has wider access. */
	changed: readonly Declaration[];
	/** The files that may now see each other's private or package-private code. */
	near: readonly JavaFile[];
	/** By the old full name of a type, the new. */
	types: ReadonlyMap<string, string>;
}

const isCallable = ({ kind }: Declaration) => kind === "method" || kind === "constructor";

/** Whether one call could fit two of them. */
async function compete(view: View, namesakes: readonly Declaration[]): Promise<boolean> {
	for (const one of namesakes) {
		const above = one.owner ? [one.owner, ...(await supertypesOf(view, one.owner)).types] : [];
		const isRival = ({ owner, parameters, isVariadic }: Declaration) =>
			above.includes(owner as Declaration) &&
			(parameters.length === one.parameters.length || isVariadic || one.isVariadic);
		const differs = (other: Declaration) => other.owner === one.owner || `${other.parameters}` !== `${one.parameters}`;
		if (namesakes.some((other) => other !== one && isRival(other) && differs(other))) return true;
	}
	return false;
}

/** The calls of a name, by the parameters of what they choose. Under `undefined` are those that could choose several. */
async function choicesIn(view: View, files: readonly JavaFile[], word: string, spelt: (word: string) => string) {
	const sources = files.map(({ source }) => source);
	const hits = [...(await hitsIn(view, sources, word)), ...(await hitsIn(view, sources, "super"))];
	const calls: { place: Place; key: string | undefined }[] = [];
	for (const hit of hits.filter((each) => isCode(each) && each.role !== "declaration" && each.role !== "import")) {
		const { source, start, end } = hit;
		const isSuper = source.text.slice(start, end) === "super";
		if (!(hit.isCall || source.text[end] === "(" || source.text.endsWith("::", start))) continue;
		const [place] = (await (await serverFor(view, source))?.definitions(hit))?.places ?? [];
		if (!place && (isSuper || (await isLibrarys(view, hit)))) continue;
		const meant = place ? [await declarationAt(view, place)] : await possibleMeanings(view, hit);
		const keys = new Set(
			meant?.flatMap((each) =>
				each?.name.text === word ? each.parameters.map(spelt).join(", ") + (each.isVariadic ? "..." : "") : [],
			),
		);
		if (!meant || keys.size > 0) calls.push({ place: hit, key: keys.size === 1 ? [...keys][0] : undefined });
	}
	return Map.groupBy(calls, ({ key }) => key);
}

/** Moved code cannot be followed place by place, so the calls of each overload are counted before and after. */
export async function checkOverloads(draft: Draft, { changed, near, types }: Exposure): Promise<Gap[]> {
	const { base, view } = draft;
	const names = new Map([...types].map(([old, fresh]) => [lastOf(old), lastOf(fresh)]));
	const spelt = (word: string) => names.get(word) ?? word;
	const wide = new Set(changed.filter(isCallable).map(({ name }) => name.text));
	const hidden = near.flatMap(({ declarations }) => declarations).filter((each) => each.access !== "public");
	const nearNow = await filesAt(
		view,
		near.map(({ source }) => draft.pathAfter(source.path)),
	);
	const supertypeSets = nearNow.flatMap(({ declarations }) => declarations.filter(({ kind }) => kind === "type"));
	const bases = (await Promise.all(supertypeSets.map((type) => supertypesOf(view, type)))).flatMap(
		(each) => each.types,
	);
	const family = new Set([...supertypeSets, ...bases].flatMap(({ members }) => members.filter(isCallable)));
	const byName = Map.groupBy(family, ({ name }) => name.text);
	const gaps: Gap[] = [];
	for (const word of new Set([...wide, ...hidden.filter(isCallable).map(({ name }) => name.text)])) {
		const fresh = spelt(word);
		const isWide = wide.has(word);
		const files = isWide ? await filesNaming(view, [fresh]) : nearNow;
		const namesakes = isWide
			? files.flatMap(({ declarations }) => declarations.filter((each) => isCallable(each) && each.name.text === fresh))
			: (byName.get(fresh) ?? []);
		if (!(await compete(view, namesakes))) continue;
		const before = await choicesIn(base, isWide ? await filesNaming(base, [word]) : near, word, spelt);
		const after = await choicesIn(view, files, fresh, (each) => each);
		const growth = (key: string | undefined) => (after.get(key)?.length ?? 0) - (before.get(key)?.length ?? 0);
		const winner = [...after.keys()].find((key) => key !== undefined && growth(key) > 0);
		const loser = [...before.keys()].find((key) => key !== undefined && growth(key) < 0);
		if (winner !== undefined && loser !== undefined) {
			const places = after.get(winner)?.map(({ place }) => place) ?? [];
			throw new WriteRefusal(
				`a call of \`${fresh}(${loser})\` would choose \`${fresh}(${winner})\` instead. It is among:\n${listPlaces(view, places)}\nRename one of the two first, or pass \`force\`.`,
			);
		}
		for (const { place } of (isWide && after.get(undefined)) || [])
			gaps.push(gapAt(place, "the server could not tell whether this still chooses the same overload"));
	}
	return gaps;
}
