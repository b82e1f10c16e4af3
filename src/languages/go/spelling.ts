// When code changes file or package: each name gets the qualifier, and each file the imports, that it then needs.
//     money.Tax(1)    becomes    rates.Tax(1), or Tax(1) in package rates

import type { Span } from "../../../text/lines.ts";
import { keyOf, type Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { NameRules } from "../../refactor/meanings/meanings.ts";
import { listPlaces } from "../../refactor/refusals.ts";
import type { Replacement } from "../../refactor/server-edits.ts";
import { WriteRefusal } from "../../refusal.ts";
import { freePackageName, type Imported, importOf, sectionOf } from "./import-section.ts";
import { usualName } from "./names.ts";
import { fileOf, type GoFile, importedNames, importersOf, type Package, packageOf } from "./packages.ts";
import { isField, type Reference, referencesIn } from "./references.ts";
import type { ImportSpec } from "./syntax/facts.ts";
import { type FreeName, isBound } from "./syntax/scopes.ts";

export interface PackageMove {
	view: View;
	from: Package;
	to: Package;
	/** The file that gets the code; if a whole file moves, that one. */
	target: GoFile;
	/** The top-level names that leave their package. */
	names: Set<string>;
	/** The files that code leaves. */
	sources: GoFile[];
	isMoved(file: GoFile, span: Span): boolean;
	/** Imports that are only there for their effect, and go along. */
	blanks: ImportSpec[];
}

/** A reference as it will be. */
export interface PlannedUse extends Reference {
	/** The file and the package that it will stand in. */
	user: GoFile;
	home: Package;
	/** Set if it means a name of one of the two packages. */
	owner?: Package | undefined;
}

export async function plannedUses(move: PackageMove): Promise<PlannedUse[]> {
	const { view, from, to, target, names, sources, isMoved } = move;
	const users = from === to ? [] : [...from.files, ...(await importersOf(view, [from.path]))];
	const planned: PlannedUse[] = [];
	for (const file of new Set([...sources, target, ...users])) {
		const own = await packageOf(view, file);
		for (const reference of (await referencesIn(view, file)).references) {
			const { via, name } = reference;
			const [user, home] = isMoved(file, reference) ? [target, to] : [file, own];
			const was = via ? [from, to].find(({ path }) => path === via.path) : own;
			const owner = was === from && names.has(name) ? to : was;
			const changes = (owner === home) !== (was === own) || owner !== was;
			if (!changes || !(await isField(view, reference))) planned.push({ ...reference, user, home, owner });
		}
	}
	return planned;
}

/** A name as it is written, with the member that follows it. */
type WrittenName = Place & FreeName;

/** `pathAfter` tells where a file is after the move. */
export async function nameRulesFor(
	move: PackageMove,
	planned: readonly PlannedUse[],
	pathAfter = (path: string) => path,
): Promise<NameRules<WrittenName, PlannedUse | undefined>> {
	const { qualifiers, imports } = await chooseQualifiers(move, planned);
	const byPlace = new Map(planned.map((use) => [keyOf({ ...use.written, source: use.source }), use]));
	const files = new Set([...imports.keys(), ...planned.map(({ file }) => file)]);
	return {
		units: [...files].map(({ source }) => source.path),
		unitAfter: pathAfter,
		async referencesIn(view, path) {
			const source = view.tryRead(path);
			const names = source && (await fileOf(view, source)).free.map((name) => ({ ...name, source }));
			return names?.sort((a, b) => a.start - b.start);
		},
		meaningOf: (name) => byPlace.get(keyOf(name)),
		mostRounds: 1,
		speller: async (view) => ({
			spell: ({ reference, meaning }) => meaning && qualified(reference, meaning, qualifiers.get(meaning)),
			imports: () =>
				Promise.all(
					[...imports].map(async ([old, { added, dropped }]) => {
						const section = await sectionOf(view, await fileOf(view, view.read(pathAfter(old.source.path))));
						const removed = section.statements.filter((_, index) => dropped.has(old.imports[index] as ImportSpec));
						return { section, added: added.map(importOf), removed };
					}),
				),
		}),
	};
}

/** The qualifier "." stands for none, as it does in an import. */
function qualified(name: WrittenName, use: PlannedUse, qualifier: string | undefined): Replacement | undefined {
	const member = use.end > use.written.end ? name.member : undefined;
	if (qualifier === undefined || qualifier === (member ? name.text : ".")) return undefined;
	const text = qualifier === "." ? use.name : `${qualifier}.${use.name}`;
	return { source: name.source, start: name.start, end: (member ?? name).end, text };
}

/** A package has one name in a file, so all that the file takes from it is looked at together. */
async function chooseQualifiers(move: PackageMove, planned: readonly PlannedUse[]) {
	const { view, target, sources } = move;
	const qualifiers = new Map<PlannedUse, string>();
	const imports = new Map<GoFile, ImportChoice>();
	const byUser = Map.groupBy(planned, ({ user }) => user);
	for (const user of new Set([...sources, target, ...byUser.keys()])) {
		const { near = [], far = [] } = Object.groupBy(byUser.get(user) ?? [], ({ owner, home }) =>
			owner === home ? "near" : "far",
		);
		const hidden = near.filter(({ via, file, name, start }) => via && isBound(file.locals, name, start));
		if (hidden.length > 0)
			throw new WriteRefusal(
				`without its qualifier, \`${hidden[0]?.name}\` would mean a local:\n${listPlaces(view, hidden)}\nRename that first.`,
			);
		for (const use of near) qualifiers.set(use, ".");
		const choice = await chooseImports(move, user, far);
		for (const [use, qualifier] of choice.qualifiers) qualifiers.set(use, qualifier);
		imports.set(user, choice);
	}
	return { qualifiers, imports };
}

/** How one file names the other packages that it is going to use. */
interface ImportChoice {
	qualifiers: Map<PlannedUse, string>;
	added: Imported[];
	dropped: Set<ImportSpec>;
}

const pathOf = ({ owner, via }: PlannedUse) => (owner?.path ?? via?.path) as string;
const isHidden = (name: string, uses: PlannedUse[]) =>
	uses.some(({ file, start }) => isBound(file.locals, name, start));

async function chooseImports(move: PackageMove, user: GoFile, planned: PlannedUse[]): Promise<ImportChoice> {
	const { view, to, target, blanks } = move;
	const imported = await importedNames(view, user);
	const { references } = await referencesIn(view, user);
	const { unchanged = [], changed = [] } = Object.groupBy(planned, (use) =>
		use.file === user && use.via?.path === pathOf(use) ? "unchanged" : "changed",
	);
	const used = new Set(unchanged.map(({ via }) => via));
	// These are known before any import is added, because a new one may take the name of one that goes.
	const dropped = new Set(references.flatMap(({ via }) => (via && !used.has(via) ? via : [])));
	const qualifiers = new Map<PlannedUse, string>();

	// An import that the file has serves, unless a local hides its name.
	const missing = new Map<string, PlannedUse[]>();
	for (const [path, uses] of Map.groupBy(changed, pathOf)) {
		const named = [...imported].find(([name, spec]) => spec.path === path && !isHidden(name, uses));
		const isDotted = uses.every(({ via }) => via?.alias === ".");
		const spec = named?.[1] ?? user.imports.find((each) => isDotted && each.path === path && each.alias === ".");
		if (!spec) {
			missing.set(path, uses);
			continue;
		}
		dropped.delete(spec);
		for (const use of uses) qualifiers.set(use, named?.[0] ?? ".");
	}

	const added: Imported[] = [];
	const taken = await namesTakenIn(move, user, dropped);
	for (const [path, uses] of missing) {
		const { name, alias } = await nameForImport(path, uses, taken);
		taken.add(name);
		added.push({ path, alias });
		for (const use of uses) qualifiers.set(use, name);
	}

	const kept = user.imports.filter((spec) => !dropped.has(spec));
	for (const { path } of user === target ? blanks : []) {
		const isImported = [...added, ...kept].some((each) => each.path === path);
		if (path !== to.path && !isImported) added.push({ path, alias: "_" });
	}
	return { qualifiers, added, dropped };
}

/** The names that a new import of the file cannot have after the move. */
async function namesTakenIn(move: PackageMove, user: GoFile, dropped: Set<ImportSpec>): Promise<Set<string>> {
	const { view, from, to, target, names } = move;
	const home = user === target ? to : await packageOf(view, user);
	return new Set([
		...[...(await importedNames(view, user))].flatMap(([name, spec]) => (dropped.has(spec) ? [] : name)),
		...[...home.declared.keys()].filter((name) => home !== from || !names.has(name)),
		...(home === to ? names : []),
		...(await referencesIn(view, user)).predeclared.map(({ text }) => text),
	]);
}

/** The name that the code had for the package, or else the package's own. One that is taken gets a suffix. */
async function nameForImport(
	path: string,
	uses: PlannedUse[],
	taken: Set<string>,
): Promise<{ name: string; alias: string | undefined }> {
	const { via, owner, written } = uses[0] as PlannedUse;
	const former = via?.path === path ? via : undefined;
	const plain = former ? (former.alias ?? written.text) : (owner as Package).name;
	const name = await freePackageName(plain, (each) => each !== "." && (taken.has(each) || isHidden(each, uses)));
	const needsAlias = former?.alias || name !== plain || (!former && name !== usualName(path));
	return { name, alias: needsAlias ? name : undefined };
}
