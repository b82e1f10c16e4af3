// Refuses to move what is kept out of git, or from other users, to a place where it is not. Such files hold secrets.
import { dirname, join } from "node:path";
import ignore from "ignore";
import { ignoredByGit, isTrackedByGit } from "../../fallback/search/git.ts";
import { foldersAbove, pathFrom, statOf } from "../../system/paths.ts";
import { listedInline } from "../../text/lists.ts";
import type { Draft, Move } from "../changes/draft.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";

const MOST_NAMED = 5;
const READABLE_BY_OTHERS = 0o044;

/** For code that the draft takes from one file to another. */
export async function refuseLeakedCode(draft: Draft, { from, to }: Move): Promise<void> {
	const { base: view } = draft;
	if (from === to) return;
	await refuseUnignored(draft, [{ from, to }]);
	const source = pathOnDisk(view, from);
	if (!isPrivate(source) || isPrivate(pathOnDisk(view, to))) return;
	if (await isTrackedByGit(source, view.workspace.environment, view.signal)) return;
	throw new WriteRefusal(
		`only its owner may read ${view.display(from)}, but others could read ${view.display(to)}. Pass \`force\` if the code is no secret.`,
	);
}

/** A file that moves keeps its mode, so only git's rules can change for it. */
export function refuseLeakedFiles(draft: Draft): Promise<void> {
	const moves = draft.files.flatMap(({ from, to }) => (from && to && from !== to ? { from, to } : []));
	return refuseUnignored(draft, moves);
}

async function refuseUnignored({ base, view }: Draft, moves: readonly Move[]): Promise<void> {
	const paths = moves.flatMap(({ from, to }) => [pathOnDisk(base, from), to]);
	const ignored = await ignoredByGit(paths, base.workspace.environment, base.signal);
	const staysIgnored = (to: string) => ignored.has(to) || (!base.isFile(to) && isIgnoredIn(view, to));
	const leaks = moves.filter(({ from, to }) => ignored.has(pathOnDisk(base, from)) && !staysIgnored(to));
	if (leaks.length === 0) return;
	const names = (end: keyof Move) =>
		listedInline(
			leaks.map((move) => base.display(move[end])),
			MOST_NAMED,
		);
	throw new WriteRefusal(
		`git ignores ${names("from")}, but would add ${names("to")}. Ignore the new path too, or pass \`force\` if it is meant to be committed.`,
	);
}

const pathOnDisk = (view: View, path: string) => view.overlay.origins.get(path) ?? path;

/** Git reads the rules on disk, and a draft may edit them or move them along with their folder. */
function isIgnoredIn(view: View, path: string): boolean {
	return foldersAbove(path, view.workspace.root).some((folder) => {
		const rules = view.memo(`ignore rules ${folder}`, () =>
			ignore().add(view.readText(join(folder, ".gitignore")) ?? ""),
		);
		return rules.ignores(pathFrom(folder, path));
	});
}

/** Where the folder is closed to others as well, the mode comes from the user's umask and says nothing about the file. */
function isPrivate(path: string): boolean {
	const isOpen = (each: string) => ((statOf(each)?.mode ?? READABLE_BY_OTHERS) & READABLE_BY_OTHERS) !== 0;
	return !isOpen(path) && isOpen(dirname(path));
}
