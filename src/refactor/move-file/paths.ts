// The old path wherever text spells it: in config, scripts, pages, strings and docs.
import { basename, dirname, extname, join, resolve } from "node:path";
import { foldersAbove, isInside, pathFrom, stemOf } from "../../../system/paths.ts";
import { wordOffsets } from "../../../text/words.ts";
import { isRelated } from "../../code/references.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { isInUrl, pathEndingAt } from "../../code/written-paths.ts";
import type { Replacement } from "../server-edits.ts";
import type { Relocation, Rewriting } from "./file-moves.ts";

const REST_OF_PATH = /^[\p{L}\p{N}_.@+~/*-]*/u;
const LINK = /(?<=\]\(|["'\s=](?=\.\.?\/))[\p{L}\p{N}_.@+~/-]+/gu;

/** `word` is the moved file's stem, or the moved folder's name. */
export function rewritePath({ before: view, from, to, map }: Relocation, word: Place): Rewriting | undefined {
	const { source } = word;
	if (isInUrl(word)) return undefined;
	const isFolder = view.isFolder(from);
	const ending = basename(from).slice(word.end - word.start);
	const rest = (REST_OF_PATH.exec(source.text.slice(word.end, word.end + 300))?.[0] ?? "").replace(/\.+$/, "");
	const isWhole = rest === ending || (isFolder && rest.startsWith("/"));
	const end = word.end + (isWhole ? ending.length : 0);
	const written = pathEndingAt(view, source, end, from, isWhole ? "" : ending);
	if (!written) return isWhole && !isFolder && ending !== "" ? byLastSteps(from, to, { ...word, end }) : undefined;

	const hasFolder = textOf(written).includes("/") || written.lead === "dot" || written.lead === "variable";
	const isFile = isWhole && view.isFile(isFolder ? from + rest : from) && extname(from + rest) !== "";
	// A bare slash begins a route just as often.
	if (written.lead === "slash" && !isFile) return undefined;
	if (isFolder) {
		const inner = join(from, rest.split("/")[1] ?? "");
		const leadsOn = inner.includes("*") || view.isFile(inner) || view.isFolder(inner);
		if (!isWhole || !(hasFolder || (rest !== "" && leadsOn))) return undefined;
	} else if (!isWhole) {
		const other = join(dirname(from), textOf(word) + rest);
		const namesSymbol = /^\.\w+$/.test(rest) && wordOffsets(view.readText(from) ?? "", rest.slice(1)).length > 0;
		if (!hasFolder || view.isFile(other) || view.isFolder(other) || !(rest === "" || namesSymbol)) return undefined;
	}
	const steps = pathFrom(map(written.base), to);
	const text = isWhole ? steps : steps.slice(0, steps.length - extname(to).length);
	const start = written.start - (written.lead === "dot" && text.startsWith("../") ? 2 : 0);
	const isBare = !hasFolder && !isFolder && written.lead === "none";
	const certainty = isBare && (ending === "" || textKindOf(view, source) === "code") ? "likely" : "sure";
	return { source, start, end, text, certainty: isBare && ending === "" ? "possible" : certainty };
}

/**
 * Whether the path, as written, is also the end of another that is nearer to where it stands. A test may say `src/cart.ts`
 * and count from its own fixture.
 */
export async function hasNearerNamesake({ before: view, from }: Relocation, written: Place): Promise<boolean> {
	const ending = `/${textOf(written)}`;
	const [shared] = foldersAbove(written.source.path, view.workspace.root).filter((folder) => isInside(folder, from));
	const isNamesake = (path: string) => [`${ending}/`, `${ending}.`].some((each) => `/${path}/`.includes(each));
	if (!shared || dirname(written.source.path) === shared || ending.startsWith("/.")) return false;
	const [branch = ""] = pathFrom(shared, written.source.path).split("/");
	const folder = join(shared, branch);
	return (await view.files()).some((path) => isInside(folder, path) && isNamesake(pathFrom(folder, path)));
}

/** A path that counts from nowhere we know, and ends as the old one does. */
function byLastSteps(from: string, to: string, name: Place): Rewriting | undefined {
	const before = name.source.text.slice(Math.max(0, name.start - 300), name.start);
	const folders = /[\p{L}\p{N}_.@+~/-]*$/u.exec(before)?.[0].replace(/^([.@~]*\/)+/, "") ?? "";
	const old = from.split(/[\\/]/);
	const fresh = to.split(/[\\/]/);
	const steps = (folders + textOf(name)).split("/");
	if (old.slice(-steps.length).join() !== steps.join()) return undefined;
	const shared = old.slice(0, -steps.length);
	const isBelow = steps.length > 1 && shared.every((step, index) => step === fresh[index]);
	const text = (isBelow ? fresh.slice(shared.length) : fresh.slice(-steps.length)).join("/");
	return { ...name, start: name.start - folders.length, text, certainty: "possible" };
}

/**
 * Whether a path that leads nowhere here may be that of the file's copy or build output: `dist/parts/cart.mjs` for
 * `src/parts/cart.ts`. It has a name that no other file has, and the move changes that or the folder before it.
 */
export async function mayNameOutput({ before: view, from, to }: Relocation, word: Place): Promise<boolean> {
	const { source, start, end } = word;
	const moved = view.isFolder(from) ? undefined : view.tryRead(from);
	const folder = /([\w.-]+)\/$/.exec(source.text.slice(Math.max(0, start - 100), start))?.[1];
	const ending = /^\.\w+/.exec(source.text.slice(end, end + 20))?.[0];
	if (!moved || !folder || !ending || isInUrl(word) || textOf(word) !== stemOf(from)) return false;
	const losesFolder = folder === basename(dirname(from)) && folder !== basename(dirname(to));
	if (stemOf(from) === stemOf(to) && !losesFolder) return false;
	if (!isRelated(view, moved, { path: textOf(word) + ending })) return false;
	const byStem = await view.memo("files by stem", async () => Map.groupBy(await view.files(), stemOf));
	return byStem.get(stemOf(from))?.length === 1;
}

/** The relative links of a moved document or config file, to files that stay. */
export function outgoingLinks({ before: view, map }: Relocation, source: Source): Replacement[] {
	return [...source.text.matchAll(LINK)].flatMap(({ 0: link, index: start }) => {
		const old = resolve(dirname(source.path), link);
		const folder = dirname(map(source.path));
		const exists = !link.startsWith("/") && view.exists(old);
		if (!exists || map(old) !== old || resolve(folder, link) === old) return [];
		const steps = pathFrom(folder, old) + (link.endsWith("/") ? "/" : "");
		const text = link.startsWith(".") && !steps.startsWith("../") ? `./${steps}` : steps;
		return { source, start, end: start + link.length, text };
	});
}
