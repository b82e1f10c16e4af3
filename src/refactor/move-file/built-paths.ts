// Paths that code puts together, when files move. One that is all literals is rewritten. Then each is read again on the
// draft, and is a gap unless it still leads to the same files in the same way.
import { basename, dirname, join } from "node:path";
import { ANY_FOLDERS, type BuiltPath, UNKNOWN } from "../../../fallback/syntax/paths/built-path.ts";
import { isInside, pathFrom } from "../../../system/paths.ts";
import type { Draft } from "../../changes/draft.ts";
import { basesOf, builtPathsIn, isSpecific, matchFrom } from "../../code/built-paths.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Source } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { pathBuilders } from "../path-builders.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import type { Relocation } from "./file-moves.ts";

export const buildersFor = ({ before, from, moved }: Relocation) =>
	before.memo(`path builders ${from}`, () => pathBuilders(before, from, moved));

/** Rewrites the paths that are known in full and end in literals, in the files that this move leaves where they are. */
export async function rewriteJoinedPaths(relocation: Relocation, draft: Draft): Promise<void> {
	const moving = new Set(relocation.paths);
	const builders = (await buildersFor(relocation)).filter(({ source }) => !moving.has(source.path));
	const edits = builders.flatMap(({ source, paths }) =>
		paths.flatMap((built) => newTail(relocation, source, built) ?? []),
	);
	draft.editBase(editsOf(edits.filter((edit) => !draft.isEdited(edit))));
}

function newTail({ before: view, map }: Relocation, source: Source, built: BuiltPath): Replacement | undefined {
	const { base, pattern, tail, use } = built;
	if (!tail || base === "unknown" || pattern.includes(UNKNOWN) || pattern.startsWith("/")) return undefined;
	// A lone name may count from any folder that the program is in by then.
	if (base === "working" && use !== "root" && !pattern.includes("/")) return undefined;
	const targets = basesOf(view, source, built, source.path).map((folder) => join(folder, pattern));
	const target = targets.find((path) => view.exists(path));
	if (!target || map(target) === target) return undefined;

	const written = tail.steps.join("/");
	const [, lead = "", rest = ""] = /^((?:\.\.?\/)*)(.*?)\/?$/s.exec(written) ?? [];
	const steps = rest.split("/");
	if (steps.some((step) => ["", ".", ".."].includes(step))) return undefined;
	const start = join(target, ...steps.map(() => ".."));
	const fresh = lead + pathFrom(map(start), map(target)) + (written.endsWith("/") ? "/" : "");
	const quote = source.text.charAt(tail.start);
	if (fresh === written || !/["']/.test(quote) || fresh.includes(quote)) return undefined;
	const isOneString = !tail.separator || tail.steps.some((step) => step.includes("/"));
	const text = (isOneString ? [fresh] : fresh.split("/")).map((step) => quote + step + quote).join(tail.separator);
	return { source, start: tail.start, end: tail.end, text };
}

export async function builtPathGaps(relocation: Relocation, draft: Draft) {
	const { before: view, from, paths: movedFiles, map } = relocation;
	const moving = [...movedFiles, ...view.foldersIn(from)];
	const files = await view.files();
	const namesakes = view.memo("files by name", () => Map.groupBy(files, (path) => basename(path)));
	const gaps: Gap[] = [];
	for (const { source, paths } of await buildersFor(relocation)) {
		const after = draft.view.tryRead(map(source.path));
		if (!after || !paths.some(isSpecific)) continue;
		const fresh = after.text === source.text ? paths : await builtPathsIn(draft.view, after);
		for (const [index, built] of paths.entries()) {
			if (!isSpecific(built)) continue;
			const rebuilt = fresh.length === paths.length ? fresh[index] : undefined;
			const isLostFrom = (base: string, file: string) => {
				const match = matchFrom(view, source, built, base, file);
				if (match === undefined) return false;
				const freshBase = built.base === "own" ? dirname(after.path) : map(base);
				const freshMatch = rebuilt && matchFrom(draft.view, after, rebuilt, freshBase, map(file));
				if (built.use !== "listing") return freshMatch !== match;
				// What walks a whole tree of code, as a linter does, needs none of its files.
				const isWalkOverCode = built.pattern.includes(ANY_FOLDERS) && textKindOf(view, { path: file }) === "code";
				return freshMatch === undefined || (relocation.isRemoval === true && !isWalkOverCode);
			};
			// A lone name under an unknown folder means a file only if no other has that name.
			const isLoneName = built.base === "unknown" && !built.pattern.includes("/");
			if (isLoneName && namesakes.get(built.pattern)?.length !== 1) continue;
			const leavesItsFiles = built.base === "own" && dirname(after.path) !== dirname(source.path);
			const candidates = leavesItsFiles ? filesNear(relocation, source, built, files) : moving;
			const lost = candidates.find(
				(file) => file !== source.path && basesOf(view, source, built, file).some((base) => isLostFrom(base, file)),
			);
			if (!lost) continue;
			const place = { source, start: built.start, end: built.end };
			gaps.push(gapAt(place, `a path that is put together here may lead to ${view.display(lost)}`));
		}
	}
	return gaps;
}

/** What lies at or below the part of the path that is known. */
function filesNear({ before: view }: Relocation, source: Source, { pattern }: BuiltPath, files: readonly string[]) {
	const known = join(dirname(source.path), pattern.split(UNKNOWN)[0] as string);
	if (!pattern.includes(UNKNOWN)) return view.exists(known) ? [known] : [];
	const folder = view.isFolder(known) ? join(known, ".") : dirname(known);
	return files.filter((path) => isInside(folder, path));
}
