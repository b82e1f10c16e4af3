// Which files the compiler must look at again when a script changes.
import { basename, dirname } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { configChain, includedFolders } from "../../../system/typescript-layout.ts";
import { isPlainModuleText } from "../../../system/typescript-text.ts";
import type { DependencyRules } from "../../changes/dependents/rules.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { configsOf, importersOf, possibleSpecifiers, scriptsOf } from "./import-graph.ts";
import { configOf, packageOf } from "./packages.ts";
import { ask } from "./parser.ts";
import { isRelative, resolveAll } from "./resolve.ts";
import { SCRIPT } from "./specifiers.ts";

export const isPlainModule = ({ text }: Source) => isPlainModuleText(text);

/** The configs in one folder count as one project. Files with no config have one too, with no folder. */
export function projectFolderOf(view: View, path: string): string | undefined {
	const config = configOf(view, path);
	return config && dirname(config);
}

export async function scriptsIn(view: View, projectFolders: ReadonlySet<string | undefined>): Promise<Source[]> {
	return (await scriptsOf(view)).filter(({ path }) => projectFolders.has(projectFolderOf(view, path)));
}

const chainOf = (view: View, config: string) => configChain(config, (path) => view.readText(path));

/** Whether a config's own lists of files may take in the path. */
export function mayInclude(view: View, config: string, path: string): boolean {
	return includedFolders(config, (each) => view.readText(each)).some((folder) => isInside(folder, path));
}

/** A file is part of each project that lists it, and of each that imports it, however indirectly. */
export async function projectOf(view: View, path: string): Promise<Source[]> {
	const reached = new Set([path]);
	for (const each of reached) for (const { source } of await importersOf(view, each)) reached.add(source.path);
	const listing = (await configsOf(view)).filter((config) => mayInclude(view, config, path));
	return scriptsIn(
		view,
		new Set([...[...reached].map((each) => projectFolderOf(view, each)), ...listing.map(dirname)]),
	);
}

async function configuredBy(view: View, path: string): Promise<Source[]> {
	if (basename(path) === "package.json") {
		// A manifest that comes or goes changes the package of the files that its parent's had, or will have.
		const isOwn = (script: string) => !isInside(dirname(path), dirname(packageOf(view, script) ?? dirname(path)));
		return (await scriptsOf(view)).filter((script) => isInside(dirname(path), script.path) && isOwn(script.path));
	}
	const users = (await configsOf(view)).filter((config) => chainOf(view, config).some((each) => each.path === path));
	return scriptsIn(view, new Set(users.map(dirname)));
}

/**
 * A library, or a file that no config lists, is part of a project only while something imports it. Its global declarations
 * come with the first such import and go with the last.
 */
async function changingGlobals(draft: Draft): Promise<string[]> {
	const { base, view, files } = draft;
	const changing = files.map(async ({ before, after }) => {
		const { lost, gained } = await changedSpecifiers(draft, before, after);
		const losesGlobals = before && (await mayChangeGlobals(base, view, before, lost));
		const gainsGlobals = after && (await mayChangeGlobals(view, base, after, gained));
		return [losesGlobals ? before.path : [], gainsGlobals ? after.path : []].flat();
	});
	return (await Promise.all(changing)).flat();
}

/**
 * A specifier that only follows a moved file is left out. It brings the same file into the same project as before, and what
 * that file imports or declares is judged as a change of its own.
 */
async function changedSpecifiers(draft: Draft, before: Source | undefined, after: Source | undefined) {
	const specifiersOf = (source?: Source) =>
		new Set(source && SCRIPT.test(source.path) ? possibleSpecifiers(source) : []);
	const lost = [...specifiersOf(before).difference(specifiersOf(after))];
	const gained = [...specifiersOf(after).difference(specifiersOf(before))];
	const staysInFolder = before && after && dirname(before.path) === dirname(after.path);
	if (!staysInFolder || draft.moves.length === 0) return { lost, gained };
	const oldTargets = (await resolveAll(draft.base, before.path, lost)).map((path) => path && draft.pathAfter(path));
	const newTargets = await resolveAll(draft.view, after.path, gained);
	return {
		lost: lost.filter((_, index) => !newTargets.includes(oldTargets[index])),
		gained: gained.filter((_, index) => !oldTargets.includes(newTargets[index])),
	};
}

/** `source` has these specifiers in the view `having`, and not in the view `lacking`. */
async function mayChangeGlobals(having: View, lacking: View, source: Source, specifiers: readonly string[]) {
	if (specifiers.length === 0) return false;
	const folder = projectFolderOf(having, source.path);
	const elsewhere = await lacking.memo(`specifiers in ${folder}`, async () => {
		return new Set((await scriptsIn(lacking, new Set([folder]))).flatMap(possibleSpecifiers));
	});
	const unique = specifiers.filter((specifier) => isRelative(specifier) || !elsewhere.has(specifier));
	const targets = await resolveAll(having, source.path, unique);
	return targets.some((target) => {
		if (!target || !SCRIPT.test(target)) return false;
		const imported = having.isOurs(target) ? having.tryRead(target) : undefined;
		// A file in the project's own folder brings in nothing that the project's other files would not.
		return !imported || projectFolderOf(having, target) !== folder || !isPlainModule(imported);
	});
}

export const dependencies: DependencyRules = {
	importersOf,
	interfaceOf: (view, { path, text }) => ask(view, "moduleInterface", path, text),
	projectOf,
	// The type of a JSON file follows from its text. Any other only has to be there.
	mayImport: (view, { from, to }) => {
		const path = to ?? from ?? "";
		return path.endsWith(".json") || (from !== to && !view.languageOf({ path }).dependencies);
	},
	configuredBy,
	changingGlobals,
	isPlainModule,
};
