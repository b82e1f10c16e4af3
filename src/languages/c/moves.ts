// When files move, `#include`s follow in both directions. What a build file says in its own way is a gap.
import { basename, dirname, extname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Source, textOf } from "../../code/source.ts";
import {
	type FileMoves,
	fileMovesFor,
	filesNaming,
	type Relocation,
	type Updated,
} from "../../refactor/move-file/file-moves.ts";
import { factsOf, isUnit } from "./facts.ts";
import { spellingOf } from "./includes.ts";

const BUILD_FILE = /^((GNU)?[Mm]akefile(\.\w+)?|CMakeLists\.txt|meson\.build|BUILD(\.\w+)?|.*\.(mk|cmake))$/;
const isBuildFile = (path: string) => BUILD_FILE.test(basename(path));

export const moves: FileMoves = {
	async concernedFiles(relocation) {
		const { before: view } = relocation;
		const hasAny = (await view.files()).some((path) => fileMovesFor(view, { path }) === moves);
		return hasAny ? filesNaming(relocation, (path) => [basename(path)]) : [];
	},
	alsoUpdates: (path) => /\.(inc|def|tcc|cuh?|mm?|S|ino)$/.test(path),
	update,
	/** An object file that is named after a source, or a folder by its bare name. */
	async rewrite({ before, from, to }, word) {
		const { source, start, end } = word;
		if (!isBuildFile(source.path)) return undefined;
		const ending = source.text.slice(end, end + 5);
		const last = source.text.charAt(start - 1);
		if (before.isFolder(from))
			return /[\s("'=/]/.test(last) && /^[\s)"'/]/.test(ending)
				? { source, start, end, text: before.display(to), certainty: "likely" }
				: undefined;
		const suffix = isUnit(from) && textOf(word) === stemOf(from) && /^\.(o|lo|obj)\b/.exec(ending)?.[0];
		if (!suffix) return undefined;
		const text = before.display(to).slice(0, -extname(to).length) + suffix;
		return { source, start, end: end + suffix.length, text, certainty: "likely" };
	},
};

async function update(relocation: Relocation, source: Source): Promise<Updated> {
	const { before: view, from, map } = relocation;
	const { includes, computed } = await factsOf(view, source);
	const updated: Updated = { splices: [], gaps: source.path === from ? await wildcardGaps(relocation) : [] };
	const told = view.memo("moved include folders", () => new Set<string>());
	for (const include of includes) {
		const { text, problem, breaks, isOfBuild } = await spellingOf(relocation, source, include);
		if (text) updated.splices.push({ start: include.start - 1, end: include.end + 1, text });
		if (!problem || told.has(problem)) continue;
		updated.gaps.push(gapAt({ source, ...include }, problem, breaks));
		if (isOfBuild) told.add(problem);
	}
	if (dirname(map(source.path)) !== dirname(source.path) && source.path === from)
		updated.gaps.push(...computed.map((span) => gapAt({ source, ...span }, "a macro names the file that it includes")));
	return updated;
}

/** A build that takes all the sources of a folder loses one that leaves it. */
async function wildcardGaps({ before: view, from, to }: Relocation): Promise<Gap[]> {
	if (!isUnit(from) || (dirname(from) === dirname(to) && extname(from) === extname(to))) return [];
	const pattern = `*${extname(from)}`;
	const { paths } = await view.containing([pattern]);
	return paths.filter(isBuildFile).map((path) => {
		const source = view.read(path);
		const start = source.text.indexOf(pattern);
		return gapAt({ source, start, end: start }, `\`${pattern}\` may no longer take in ${view.display(to)}`);
	});
}
