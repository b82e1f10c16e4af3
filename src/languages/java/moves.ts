// A file that changes folder changes package, and one that changes its name renames its class.
import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Hit } from "../../code/hits.ts";
import { Meanings } from "../../refactor/meanings/meanings.ts";
import type { FileMoves, Relocation, Rewriting, Updated } from "../../refactor/move-file/file-moves.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type HomeAfter, homeOf, widenings } from "./access.ts";
import { buildGaps, refuseTaken, serviceGaps, unknownTypeGaps } from "./boundary.ts";
import {
	type Declaration,
	dotted,
	fileOf,
	filesAt,
	filesNaming,
	filesOfPackage,
	isJava,
	type JavaFile,
	lastOf,
	packageAt,
	topTypes,
} from "./files.ts";
import { fullNameAround } from "./full-names.ts";
import { clauseSplices, importSplices } from "./import-section.ts";
import { accessSplices, noteWidenings } from "./modifiers.ts";
import { invalidName } from "./names.ts";
import { checkOverloads, type Exposure } from "./overloads.ts";
import { editsForEach, followImports, nameRulesFor, type Renaming } from "./spelling.ts";

interface Plan extends Renaming, Exposure {
	/** By path, each file that is edited or has to be checked. */
	updates: Map<string, Updated>;
	/** The packages that move whole with a folder. */
	packages: Map<string, string>;
}

const plans = new WeakMap<Relocation, Promise<Plan>>();

function planFor(relocation: Relocation): Promise<Plan> {
	if (!plans.has(relocation)) plans.set(relocation, plan(relocation));
	return plans.get(relocation) as Promise<Plan>;
}

async function addPackageClause(draft: Draft, path: string): Promise<void> {
	const { clause, source } = await fileOf(draft.view, draft.read(path));
	const name = clause ? "" : await packageAt(draft.base, path);
	if (name) draft.edit(path, [{ start: 0, end: 0, text: `package ${name};${source.lines.breakOf(1).repeat(2)}` }]);
}

export const moves: FileMoves = {
	adopt: addPackageClause,
	concernedFiles: async (relocation) => [...(await planFor(relocation)).updates.keys()],
	update: async (relocation, { path }) => (await planFor(relocation)).updates.get(path) ?? { splices: [], gaps: [] },
	finish: async (relocation, draft, force) => (force ? [] : checkOverloads(draft, await planFor(relocation))),
	rewrite,
	ownPlace: /\.getResource(AsStream)?\("(?!\/)|\.getPackage(Name)?\(\)/,
};

/** A class's full name in a string, in config or in docs. A package's alone may as well be the name of an artifact. */
async function rewrite(relocation: Relocation, word: Hit): Promise<Rewriting | undefined> {
	const { types, packages } = await planFor(relocation);
	const type = fullNameAround(word, types);
	const folder = fullNameAround(word, packages);
	return type ? { ...type, certainty: "sure" } : folder && { ...folder, certainty: "likely" };
}

function newNameOf({ file, name }: Declaration, path: string): string {
	if (name.text !== stemOf(file.source.path)) return name.text;
	const why = isJava(path) ? invalidName(stemOf(path)) : "it does not end in .java";
	if (why) throw new WriteRefusal(`${basename(path)} cannot hold the class \`${name.text}\`: ${why}.`);
	return stemOf(path);
}

/** The name in its declaration and its constructors. */
function ownNameSplices(type: Declaration, text: string): Splice[] {
	const named = text === type.name.text ? [] : [type, ...type.members.filter(({ kind }) => kind === "constructor")];
	return named.map(({ name: { start, end } }) => ({ start, end, text }));
}

/** Where the files that move end up. */
interface NewNames extends Renaming {
	/** The package of each of them. */
	homes: Map<JavaFile, string>;
	packages: Map<string, string>;
}

async function plan(relocation: Relocation): Promise<Plan> {
	const { before: view, map } = relocation;
	const renaming = await newNamesIn(relocation);
	const { homes, types, packages } = renaming;
	const leaving = [...homes].flatMap(([file, home]) => (home === file.package ? [] : file));
	const siblings = (await Promise.all(leaving.map((file) => filesOfPackage(view, file.package, file)))).flat();
	const users = await filesNaming(view, [
		...[...types].flat().map(lastOf),
		...new Set(leaving.flatMap(({ package: name }) => (name ? [`${name}.*`, `${name};`, `${name} to`] : []))),
	]);
	const after: HomeAfter = (file, at) => ({
		...homeOf(file, at),
		package: homes.get(file) ?? file.package,
		path: map(file.source.path),
	});
	const { levels, gaps, touched } = await widenings(view, [...new Set([...homes.keys(), ...siblings])], after);
	const files = [...new Set([...homes.keys(), ...users, ...siblings, ...touched])];
	const isEmptied = ({ view: result }: Draft, name: string) =>
		[...homes.keys()].some(
			(file) => file.package === name && !result.entriesOf(dirname(file.source.path)).some((each) => isJava(each.name)),
		);

	const meanings = await Meanings.record(view, nameRulesFor({ view, renaming, files, pathAfter: map, isEmptied }));
	const draft = new Draft(view);
	for (const { source } of homes.keys()) draft.move(source.path, map(source.path));
	for (const file of files) {
		const path = map(file.source.path);
		draft.edit(path, [...declarationSplices(file, path, renaming), ...accessSplices(file, levels)]);
	}
	const concerned = files.filter((file) => draft.changeOf(file.source.path) || users.includes(file));
	draft.editAll(await editsForEach(draft, concerned, (file, old) => followImports(file, renaming, old)));
	draft.editAll(await editsForEach(draft, files, (file) => followWildcards(file, packages)));
	await meanings.restore(draft);

	noteWidenings(view, levels);
	for (const file of homes.keys()) {
		const path = map(file.source.path);
		gaps.push(...buildGaps(view, { source: file.source, start: 0, end: 0 }, path));
		if (leaving.includes(file)) gaps.push(...(await unknownTypeGaps(view, meanings.of(path))));
	}
	gaps.push(...(await serviceGaps(view, types)), ...offerGaps(files, homes, packages));
	const updates = new Map(
		files.map(({ source: { path } }, index) => [
			path,
			{ splices: [...(draft.changeOf(path)?.splices ?? [])], gaps: index === 0 ? gaps : [] },
		]),
	);
	const hosts = (await Promise.all(leaving.map((file) => filesOfPackage(view, homes.get(file) ?? "", file)))).flat();
	const near = hosts.length > 0 ? [...new Set([...leaving, ...hosts])] : [];
	return { types, packages, updates, changed: [...levels.keys()], near };
}

async function newNamesIn({ before: view, from, map, moved }: Relocation): Promise<NewNames> {
	const paths = moved.map(({ path }) => path);
	const own = await filesAt(view, paths);
	const types = new Map<string, string>();
	const packages = new Map<string, string>();
	const homes = new Map<JavaFile, string>();
	for (const file of own) {
		const path = map(file.source.path);
		const home = basename(path) === "module-info.java" ? "" : await packageAt(view, path, file);
		homes.set(file, home);
		if (home !== file.package && file.package && view.isFolder(from)) packages.set(file.package, home);
		for (const type of topTypes(file)) {
			const fullName = dotted(home, newNameOf(type, path));
			if (fullName === type.fullName) continue;
			await refuseTaken(view, file, home, fullName, path, own);
			types.set(type.fullName, fullName);
		}
	}
	return { types, packages, homes };
}

/** The package clause, the names of the classes, and the packages that a module offers. */
function declarationSplices(file: JavaFile, path: string, { homes, packages }: NewNames): Splice[] {
	const names = homes.has(file) ? topTypes(file).flatMap((type) => ownNameSplices(type, newNameOf(type, path))) : [];
	const offers = file.offered.flatMap(({ start, end, text }) =>
		packages.has(text) ? { start, end, text: packages.get(text) as string } : [],
	);
	return [...clauseSplices(file, homes.get(file) ?? file.package), ...names, ...offers];
}

/** Adds a wildcard for the new name of a package. The old one goes later, if nothing is left for it. */
function followWildcards(file: JavaFile, packages: ReadonlyMap<string, string>): Splice[] {
	const wildcards = file.imports.filter(({ path, isWildcard }) => isWildcard && packages.get(path));
	const fresh = wildcards.map((entry) => ({ ...entry, path: packages.get(entry.path) as string }));
	const added = fresh.filter(({ path }) => path !== file.package);
	return importSplices(file, added, []);
}

/** A class that leaves an exported package for another is lost to other modules. */
function offerGaps(files: readonly JavaFile[], homes: Map<JavaFile, string>, packages: Map<string, string>): Gap[] {
	return files.flatMap(({ source, offered }) =>
		offered.flatMap((word) => {
			const isOffered = (name: string) => offered.some(({ text }) => text === name);
			const [, home] = [...homes].find(([file, name]) => file.package === word.text && !isOffered(name)) ?? [];
			return home === undefined || packages.has(word.text)
				? []
				: gapAt({ ...word, source }, `the module may have to offer ${home} too`);
		}),
	);
}
