import { selectionFilter } from "../../fallback/search/finder.ts";
import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { distinctGaps } from "../code/gaps.ts";
import { checkQuery, locateTargets } from "../code/locate.ts";
import { lastWordOf } from "../code/naming.ts";
import { type Reference, type ReferenceGroup, referencesByName, referencesTo } from "../code/references.ts";
import { startServerFor } from "../code/server-start.ts";
import { comparePlaces, distinctPlaces, keyOf, lineOf, type Place } from "../code/source.ts";
import { weakest } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { gapEntries, listGaps, refuseUnmatched } from "../refactor/refusals.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { excerpt, firstThatFits, LONGEST_BODY, type Reply } from "./reply.ts";

const HEADINGS = { definition: "Definitions", import: "Imports", call: "Calls", reference: "References" };

export function findReferences(context: CallContext, args: Arguments<"find_references">): Promise<Reply> {
	const { name, scope, excludeFiles } = args;
	return context.read(async (view) => {
		const selection = view.selection(scope ? [scope] : undefined, excludeFiles);
		if (scope) refuseUnmatched(await view.list(selection));
		const isCovered = scope || excludeFiles?.length ? selectionFilter(selection) : () => true;
		const groups = (await groupsFor(view, args)).map((group) => ({
			...group,
			references: group.references.filter(({ source }) => isCovered(source.path)),
			gaps: group.gaps.filter(({ path }) => isCovered(path)),
		}));

		const all = distinctPlaces(groups.flatMap((group) => group.references));
		const source = weakest(groups.map(({ backEnd }) => backEnd));
		const gaps = gapEntries(view, distinctGaps(groups.flatMap((group) => group.gaps)));
		const incomplete = groups.find((group) => group.incomplete)?.incomplete;
		const cautions = [
			source !== "server" &&
				groups.length > 0 &&
				`Found by ${source === "syntax" ? "syntax" : "heuristics"}, not by a language server: namesakes may be listed, and uses under another name missed.`,
			incomplete && `Incomplete: ${incomplete}`,
			gaps.length > 0 && `Incomplete: ${count(gaps.length, "more place")} may use it:\n${listGaps(gaps, 15)}`,
		].filter(Boolean);

		const total =
			groups.length > 1
				? [`${count(all.length, "reference")} to ${groups.length} declarations of \`${name}\`; \`file\` picks one.`]
				: [];
		const version = (detail: Detail) => () =>
			[...total, ...groups.map((group) => describe(view, group, detail))].join("\n\n");
		const room = LONGEST_BODY - cautions.join("\n").length;
		const tryBare = lastWordOf(name) === name ? "" : ` (try \`${lastWordOf(name)}\` alone)`;
		const body =
			groups.length > 0
				? firstThatFits(DETAILS.filter((detail) => all.length <= MOST_SHOWN[detail]).map(version), room)
				: `No code in the workspace declares or uses \`${name}\`. Names are exact${tryBare}; find_replace searches text.`;
		const references = all
			.sort(comparePlaces)
			.map(({ source: { path, lines }, start, kind }) => ({ file: view.display(path), ...lines.placeAt(start), kind }));
		const complete = source === "server" && gaps.length === 0 && !incomplete;
		return { text: [body, ...cautions].join("\n"), data: { source, complete, gaps, references } };
	});
}

async function groupsFor(view: View, { name, file, line }: Arguments<"find_references">): Promise<ReferenceGroup[]> {
	checkQuery(view, undefined, name, line);
	if (!file) {
		if (line !== undefined) throw new Refusal("`line` needs `file`. Pass the file too, or leave the line out.");
		return referencesByName(view, name);
	}
	const source = view.read(view.resolve(file));
	startServerFor(view, source);
	const groups: ReferenceGroup[] = [];
	for (const target of await locateTargets(view, source, name, line)) {
		const key = keyOf(target.places[0] as Place);
		if (!groups.some(({ references }) => references.some((place) => keyOf(place) === key)))
			groups.push(await referencesTo(view, target));
	}
	return groups;
}

const DETAILS = ["code", "lines", "counts"] as const;
type Detail = (typeof DETAILS)[number];
// With more references than this, a listing is not worth building: it would hardly ever fit.
const MOST_SHOWN = { code: 1000, lines: 4000, counts: Number.POSITIVE_INFINITY };

function describe(view: View, { target, references }: ReferenceGroup, detail: Detail): string {
	const home = target.dependency ?? (target.places[0] as Place);
	const byFile = (places: readonly Reference[]) =>
		[...Map.groupBy(places, ({ source }) => source)].map(([{ path }, inFile]): [string, Reference[]] => [
			view.display(path),
			inFile,
		]);
	const title = `${target.symbol?.qualifiedName ?? target.name} (${view.display(home.source.path)}:${lineOf(home)})`;
	const heading = `${title}: ${count(references.length, "reference")} in ${count(byFile(references).length, "file")}`;
	if (detail === "counts")
		return [
			`${heading}; narrow with \`scope\` for lines`,
			...byFile(references).map(([file, inFile]) => `${file}: ${inFile.length}`),
		].join("\n");

	const row = ([file, inFile]: [string, Reference[]]) => {
		const lines = [...new Map(inFile.map((place) => [lineOf(place), place]))];
		if (detail === "lines") return `${file}: ${lines.map(([line]) => line).join(", ")}`;
		const shown = lines.map(([line, { source, start }]) => `${line}: ${excerpt(source, start)}`);
		return shown.length === 1 ? `${file}:${shown[0]}` : `${file}\n ${shown.join("\n ")}`;
	};
	const sections = Object.entries(HEADINGS).flatMap(([kind, label]) => {
		const ofKind = references.filter((reference) => reference.kind === kind);
		return ofKind.length === 0 ? [] : [`${label} (${ofKind.length}):`, ...byFile(ofKind).map(row)];
	});
	return [heading, ...sections].join("\n");
}
