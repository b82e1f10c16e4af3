// A file that changes folder changes package, and one that changes its name renames its class.
import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Hit } from "../../code/hits.ts";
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
import { type BoundName, bindingsOf, followImports, orphansIn, type Renaming, rebind } from "./rebind.ts";

interface Plan extends Renaming, Exposure {
	/** By path, each file that is edited or has to be checked. */
	updates: Map<string, Updated>;
	/** Those that a folder took along whole. */
	packages: Map<string, string>;
}

const plans = new WeakMap<Relocation, Promise<Plan>>();

function planFor(relocation: Relocation): Promise<Plan> {
	if (!plans.has(relocation)) plans.set(relocation, plan(relocation));
	return plans.get(relocation) as Promise<Plan>;
}

export const moves: FileMoves = {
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

async function plan({ before: view, from, map, moved }: Relocation): Promise<Plan> {
	const own = await filesAt(
		view,
		moved.map(({ path }) => path),
	);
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
	const left = [...new Set(own.filter((file) => homes.get(file) !== file.package).map((file) => file.package))];
	const siblings = await Promise.all(
		own.filter((file) => left.includes(file.package)).map((file) => filesOfPackage(view, file.package, file)),
	);
	const users = await filesNaming(view, [
		...[...types].flat().map(lastOf),
		...left.filter(Boolean).flatMap((name) => [`${name}.*`, `${name};`, `${name} to`]),
	]);
	const files = [...new Set([...own, ...users, ...siblings.flat()])];
	const renaming = { types };
	const after: HomeAfter = (file, at) => ({
		...homeOf(file, at),
		package: homes.get(file) ?? file.package,
		path: map(file.source.path),
	});
	const { levels, gaps, touched } = await widenings(view, [...new Set([...own, ...siblings.flat()])], after);
	files.push(...new Set(touched.filter((file) => !files.includes(file))));

	const draft = new Draft(view);
	for (const { source } of own) draft.move(source.path, map(source.path));
	const bindings = new Map<string, BoundName[]>();
	for (const file of files) {
		const path = map(file.source.path);
		bindings.set(path, await bindingsOf(view, file, renaming));
		const names = topTypes(file).flatMap((type) =>
			homes.has(file) ? ownNameSplices(type, newNameOf(type, path)) : [],
		);
		const offers = file.offered.flatMap(({ start, end, text }) =>
			packages.has(text) ? { start, end, text: packages.get(text) as string } : [],
		);
		draft.edit(path, [
			...clauseSplices(file, homes.get(file) ?? file.package),
			...accessSplices(file, levels),
			...names,
			...offers,
		]);
	}
	const editEach = async (splicesFor: (now: JavaFile, old: JavaFile) => Splice[] | Promise<Splice[]>) => {
		const edits = files.map(async (old) => {
			const source = draft.read(map(old.source.path));
			return { source, splices: await splicesFor(await fileOf(draft.view, source), old) };
		});
		draft.editAll(await Promise.all(edits));
	};
	await editEach((file, old) =>
		draft.changeOf(old.source.path) || users.includes(old) ? followImports(file, renaming, old) : [],
	);
	await editEach((file) => {
		const wildcards = file.imports.filter(({ path, isWildcard }) => isWildcard && packages.get(path));
		const fresh = wildcards.map((entry) => ({ ...entry, path: packages.get(entry.path) as string }));
		return importSplices(
			file,
			fresh.filter(({ path }) => path !== file.package),
			[],
		);
	});
	await rebind(draft, bindings);
	const isEmptied = (name: string) =>
		own.some(
			(file) =>
				file.package === name && !draft.view.entriesOf(dirname(file.source.path)).some((entry) => isJava(entry.name)),
		);
	await editEach(async (file, old) => {
		const dead = file.imports.filter(({ path, isWildcard }) => isWildcard && isEmptied(path));
		const isTouched = dead.length > 0 || draft.changeOf(old.source.path);
		return isTouched ? importSplices(file, [], await orphansIn(view, old, draft.view, file, renaming, dead)) : [];
	});

	noteWidenings(view, levels);
	for (const file of own) {
		gaps.push(...buildGaps(view, { source: file.source, start: 0, end: 0 }, map(file.source.path)));
		if (homes.get(file) !== file.package)
			gaps.push(...(await unknownTypeGaps(view, bindings.get(map(file.source.path)) ?? [])));
	}
	gaps.push(...(await serviceGaps(view, types)), ...offerGaps(files, homes, packages));
	const updates = new Map(
		files.map(({ source: { path } }) => [
			path,
			{ splices: [...(draft.changeOf(path)?.splices ?? [])], gaps: [] as Gap[] },
		]),
	);
	updates
		.values()
		.next()
		.value?.gaps.push(...gaps);
	const leaving = own.filter((file) => homes.get(file) !== file.package);
	const hosts = await Promise.all(leaving.map((file) => filesOfPackage(view, homes.get(file) ?? "", file)));
	const near = hosts.flat().length > 0 ? [...new Set([...leaving, ...hosts.flat()])] : [];
	return { types, packages, updates, changed: [...levels.keys()], near };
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
