// The files that a plan's check must cover, in every language that has a server.
import { dirname } from "node:path";
import { defaultProfile } from "../../../servers/profiles/index.ts";
import { isInside, stemOf } from "../../../system/paths.ts";
import { wordsOf } from "../../../text/words.ts";
import { familyOf, hasServer } from "../../code/server-choice.ts";
import { heededSetting } from "../../code/server-overlay.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { ChangedFile, Draft } from "../draft.ts";
import type { Plan } from "../plan.ts";
import { type Dependents, dependentsOf } from "./dependents.ts";
import type { DependencyRules } from "./rules.ts";
import { wholeFileRules } from "./whole-files.ts";

const ANY_FILE_MAY_USE_ANY = wholeFileRules({});

export interface FilesToCheck {
	/** As they are after the draft. */
	sources: Source[];
	dependents: Dependents;
	/** Why others that it may reach are not among them. */
	omissions: string[];
}

/** For each language that has any. */
export async function filesToCheck({ draft, keepsTypes = false }: Plan): Promise<FilesToCheck[]> {
	const found = await Promise.all(languagesConcerned(draft).map((family) => filesIn(family, draft, keepsTypes)));
	return found.filter(({ sources }) => sources.length > 0);
}

/** Those that share a server are one family. Any of the known ones may import a file of another kind, or be set up by one. */
function languagesConcerned({ view, files }: Draft): string[][] {
	const ofFiles = files.map((file) => languageOfFile(view, file));
	const known = Object.keys(view.call.languages).filter((id) => view.call.languages[id]?.dependencies);
	const families = [...ofFiles, ...known].flatMap((id) => (id === undefined ? [] : [familyOf(id).sort()]));
	return [...new Map(families.map((family) => [family.join(), family])).values()];
}

function languageOfFile(view: View, { from, to, before, after }: ChangedFile): string | undefined {
	return view.languageId(after ?? before ?? { path: to ?? from ?? "" });
}

async function filesIn(family: string[], draft: Draft, keepsTypes: boolean): Promise<FilesToCheck> {
	const { view } = draft;
	const [language = ""] = family;
	const { dependencies: rules = ANY_FILE_MAY_USE_ANY, syntax } = view.call.languages[language] ?? {};
	const isCode = (file: { path: string; text?: string }) => family.includes(view.languageId(file) ?? "");
	const files = draft.files.filter(
		(file) => family.includes(languageOfFile(view, file) ?? "") || rules.mayImport?.(view, file),
	);
	const settings = changedSettings(draft, language);
	if (files.length + settings.length === 0 || !family.some((id) => hasServer(view, id)))
		return { sources: [], dependents: new Map(), omissions: [] };

	const changed = files.flatMap(({ to }) => to ?? []);
	const reconfigured = await configuredBy(settings, draft, rules, isCode);
	const dependents: Dependents = syntax?.isData
		? new Map()
		: await dependentsOf({ draft, rules, isCode, files, reconfigured, keepsTypes });
	const sources = [...new Set([...changed, ...dependents.keys()])]
		.filter((path) => !view.isLink(path) && !draft.isAssumed(path))
		.flatMap((path) => view.tryRead(path) ?? [])
		.filter((source) => isCode(source) && hasServer(view, view.languageId(source)));
	const { incomplete } = sources.length > 0 ? await view.listing() : { incomplete: undefined };
	const omissions = incomplete ? [`Not every file that may depend on the change was checked: ${incomplete}`] : [];
	const most = Math.max(rules.mostFiles ?? sources.length, changed.length);
	if (sources.length <= most) return { sources, dependents, omissions };
	omissions.push(
		`Only ${most} of the ${sources.length} files that may depend on the change were checked; check_files does others.`,
	);
	return { sources: likeliestFirst(sources, draft).slice(0, most), dependents, omissions };
}

/** The files of settings in which the draft changes something that the language's compiler heeds. */
function changedSettings({ base, view, files }: Draft, language: string): string[] {
	const profile = defaultProfile(language);
	const paths = files.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
	if (!profile) return [];
	return [...new Set(paths)].filter(
		(path) => heededSetting(base, profile, path) !== heededSetting(view, profile, path),
	);
}

async function configuredBy(
	settings: readonly string[],
	{ base, view }: Draft,
	rules: DependencyRules,
	isCode: (file: { path: string }) => boolean,
): Promise<string[]> {
	const found = settings.map(async (setting) => {
		if (!rules.configuredBy) return (await view.files()).filter((path) => isInside(dirname(setting), path));
		const sources = await Promise.all([base, view].map((each) => rules.configuredBy?.(each, setting)));
		return sources.flatMap((some = []) => some.map(({ path }) => path));
	});
	return (await Promise.all(found)).flat().filter((path) => isCode({ path }) && view.isFile(path));
}

/** The changed files, then those that have a word which the draft takes away, or the name of a changed file. */
function likeliestFirst(sources: readonly Source[], draft: Draft): Source[] {
	const lostWords = draft.files.flatMap(({ from, before, after }) => {
		const lost = new Set(wordsOf(before?.text ?? "")).difference(new Set(wordsOf(after?.text ?? "")));
		return from ? [stemOf(from), ...lost] : [];
	});
	const clues = new Set(lostWords);
	const rankOf = ({ path, text }: Source): number =>
		draft.changeTo(path) ? 0 : wordsOf(text).some((word) => clues.has(word)) ? 1 : 2;
	const byRank = Map.groupBy(sources, rankOf);
	return [0, 1, 2].flatMap((rank) => byRank.get(rank) ?? []);
}
