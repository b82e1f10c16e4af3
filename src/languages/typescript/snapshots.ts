// A test's snapshot spells the keys of objects and the names of classes and functions. Only the runner can write it anew,
// because it sorts the keys.
import { basename, dirname, join } from "node:path";
import { firstOfEach } from "../../../text/lists.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, wordsIn } from "../../code/hits.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import { keyFactsAt } from "./keys.ts";
import { SNAPSHOT_EXTENSION, SNAPSHOT_FOLDER, TAKES_SNAPSHOT } from "./libraries.ts";
import { modules } from "./modules.ts";
import { filesSeeing } from "./visibility.ts";

/** One for each snapshot file, or test file, that has the old name and can hold a value of the renamed symbol. */
export async function snapshotGaps(uses: Uses): Promise<Gap[]> {
	if (uses.isLocal) return [];
	const words = [...(await inInlineSnapshots(uses)), ...(await inSnapshotFiles(uses))];
	if (words.length === 0) return [];
	const printed = (await isKeyOfTable(uses)) ? words : words.filter(uses.isMember ? isPrintedKey : isPrintedName);
	if (printed.length === 0) return [];
	const seeing = await filesSeeing(uses.view, [...new Set(uses.places.map(({ source }) => source))]);
	const tests = new Set([...seeing].map(({ path }) => path));
	return firstOfEach(printed, ({ source }) => source)
		.filter(({ source }) => tests.has(testOf(source.path)))
		.map((place) => gapAt(place, "a snapshot has the old name: have the test runner update it"));
}

/** Code that is handed an object with no declared type may list its keys, and print them in any form, as a help text does. */
async function isKeyOfTable({ view, home, isMember }: Uses): Promise<boolean> {
	if (!isMember || !modules.isModulePath(home.source.path)) return false;
	const { holder, flow } = await keyFactsAt(view, home);
	return holder === "object" && flow !== "kept";
}

async function inInlineSnapshots({ view, mentions, target }: Uses): Promise<Place[]> {
	const tests = mentions.sources.filter(({ text }) => text.includes(TAKES_SNAPSHOT));
	const hits = await hitsIn(view, tests, target.name);
	return hits.filter(({ source, call }) => call?.name && textOf({ source, ...call.name }).endsWith(TAKES_SNAPSHOT));
}

async function inSnapshotFiles({ view, target }: Uses): Promise<Place[]> {
	const sources = await view.memo("snapshot files", async () =>
		(await view.files()).filter(isSnapshotFile).flatMap((path) => view.tryRead(path) ?? []),
	);
	return sources.flatMap((source) => wordsIn(view, source, target.name));
}

const isSnapshotFile = (path: string) =>
	path.endsWith(SNAPSHOT_EXTENSION) && basename(dirname(path)) === SNAPSHOT_FOLDER;

const testOf = (path: string) =>
	isSnapshotFile(path) ? join(dirname(dirname(path)), basename(path, SNAPSHOT_EXTENSION)) : path;

const standsBetween = ({ source: { text }, start, end }: Place, before: string, after: string) =>
	text.endsWith(before, start) && text.startsWith(after, end);

const isPrintedKey = (word: Place) => standsBetween(word, '"', '":');

/** As in `Cart {`, `[Function total]` and `[CartError: empty]`. */
const isPrintedName = (word: Place) =>
	standsBetween(word, "", " {") || standsBetween(word, "[Function ", "]") || standsBetween(word, "[", ":");
