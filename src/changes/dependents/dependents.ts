// The files in which a draft can add an error, so that a check of them finds all that a check of the project would.
//
// A file's errors follow from its own text, the global declarations, and the types of the names that it imports. The type
// of a name follows from the parts of its module's interface that declare it, and from the names that those parts read.
// So the walk starts at the parts whose text changes, and follows the names that they declare through each import to the
// parts that read them, and on. A file that it never reaches reads nothing whose type can differ.
//
// `test/changes/verdict.test.ts` compares the outcome with two whole runs of the compiler, on random changes.
import { isDeepStrictEqual } from "node:util";
import type { ModuleInterface } from "../../../fallback/syntax/modules/interface.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { ChangedFile, Draft } from "../draft.ts";
import { ChangedNames, changedParts, joined, mayTake, rootOf, WHOLE_MODULE } from "./changed-names.ts";
import { Interfaces } from "./interfaces.ts";
import type { DependencyRules, Importer } from "./rules.ts";

export interface LanguageChange {
	draft: Draft;
	rules: DependencyRules;
	/** Whether a file is in the language. */
	isCode(source: Source): boolean;
	/** The changed files that the language's code can import. */
	files: readonly ChangedFile[];
	/** The files whose settings change. */
	reconfigured: readonly string[];
	/** See `Plan.keepsTypes`. */
	keepsTypes: boolean;
}

/** A changed file, with the interfaces of those of its two texts that are code and were read. */
interface Versions {
	file: ChangedFile;
	before: ModuleInterface | undefined;
	after: ModuleInterface | undefined;
}

/**
 * By the path of each file after the draft, the names in it whose meaning or type may have changed. They are undefined where
 * code that mentions none of them can be affected too.
 */
export type Dependents = Map<string, ReadonlySet<string> | undefined>;

/** The changed files are among them. */
export async function dependentsOf(change: LanguageChange): Promise<Dependents> {
	const { draft, rules, reconfigured, keepsTypes } = change;
	const interfaces = new Interfaces(draft, rules);
	const [changed, changingGlobals = []] = await Promise.all([
		versionsOf(change, interfaces),
		rules.changingGlobals?.(draft),
	]);
	if (keepsTypes && reconfigured.length + changingGlobals.length === 0) {
		const dependents = await followNames(change, new Walk(change, interfaces, true), changed);
		if (dependents) return dependents;
	}
	const walk = new Walk(change, interfaces);
	for (const versions of changed) startAtChangedTypes(walk, versions);
	for (const path of reconfigured) walk.moduleAt(path).changeAll();
	for (const path of changingGlobals) walk.moduleAt(path).changesProject = true;
	while (await walk.step());
	return walk.dependents();
}

async function versionsOf({ files, isCode }: LanguageChange, interfaces: Interfaces): Promise<Versions[]> {
	const sources = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()).filter(isCode);
	const read = await interfaces.ofChangedFiles(sources);
	const bySource = new Map<Source | undefined, ModuleInterface | undefined>(
		sources.map((source, index) => [source, read[index]]),
	);
	return files.map((file) => ({ file, before: bySource.get(file.before), after: bySource.get(file.after) }));
}

function startAtChangedTypes(walk: Walk, { file: { from, to }, before, after }: Versions): void {
	if (to && from === to && before && after) {
		walk.add(to, before, after).changeParts(changedParts(before, after));
		return;
	}
	const isGlobal = [before, after].some((each) => each?.parts.some(({ decidesAllOf }) => decidesAllOf === "project"));
	for (const path of [from ?? [], to ?? []].flat()) {
		const module = walk.moduleAt(path);
		module.changeAll();
		module.changesProject ||= isGlobal;
	}
}

/**
 * The walk for a draft that only gives names another spelling or another module.
 *
 * The planner has seen to it that each name in the changed files means what it did. So all their types stay, and only names
 * come and go. That can change a type in two ways: an unchanged file reads such a name, or a module that has one is used as
 * an object. This walk looks for both, and its result is undefined if it finds either. It is also undefined where a move takes a
 * variable away from code that sees it narrowed, or brings the two together.
 *
 * Where every import is a member of its module, nearly each module holds each other at some depth. Such chains are not
 * followed: code can read a declaration through one only by spelling it as a member, and the files that do so are checked.
 */
async function followNames(
	change: LanguageChange,
	walk: Walk,
	changed: readonly Versions[],
): Promise<Dependents | undefined> {
	const gone = new Set<string>();
	/** By each changed file, the names that it binds anew, or no longer. Undefined where that may be any. */
	const rebound: Dependents = new Map();
	for (const { file, before, after } of changed) {
		const isKnown = (!file.before || before?.imports) && (!file.after || after?.imports);
		const parts = before && after ? changedParts(before, after) : (before ?? after)?.parts;
		if (!isKnown || !parts || parts.some(({ decidesAllOf }) => decidesAllOf === "project")) return undefined;
		const movesNarrowedRead = (before?.narrowedReads ?? 0) !== (after?.narrowedReads ?? 0);
		if (movesNarrowedRead) return undefined;
		// What it imports and passes on is among its exports, which are compared below.
		const imports = after?.imports?.map((entry) => ({ ...entry, exportedAs: undefined }));
		if (file.to && after) walk.add(file.to, before, withoutTypes({ ...after, imports }));
		const staysWhole = file.from === file.to && !parts.some(({ decidesAllOf }) => decidesAllOf);
		const names = staysWhole ? exportsOf(before).symmetricDifference(exportsOf(after)) : [WHOLE_MODULE];
		// A call that has gone may have been one that never returns, and the code below it was not checked.
		const reachesSameCode = countCalls(after) >= countCalls(before);
		if (file.to) rebound.set(file.to, staysWhole && reachesSameCode ? new Set(reboundNames(before, after)) : undefined);
		const imported = new Set(before?.imports?.map(({ exportedAs }) => exportedAs));
		for (const name of exportsOf(before).difference(exportsOf(after))) if (!imported.has(name)) gone.add(name);
		for (const path of [file.from ?? [], file.to ?? []].flat())
			for (const name of names) walk.moduleAt(path).changeExport(name);
	}
	const changedPaths = new Set(changed.map(({ file }) => file.to));
	const changesTypes = ([path, module]: [string, ChangedNames]) =>
		module.takesWholeModule || (module.isRead && !changedPaths.has(path));
	while (await walk.step()) if ([...walk.modules].some(changesTypes)) return undefined;
	const readers = await change.rules.readersOfMembers?.(change.draft.view, [...gone]);
	const reached = walk.dependents();
	const namesIn = (path: string) => {
		const imported = reached.get(path);
		const own = rebound.has(path) ? rebound.get(path) : [];
		return imported && own && new Set([...imported, ...own, ...gone]);
	};
	return new Map([...reached.keys(), ...(readers ?? [])].map((path) => [path, namesIn(path)]));
}

/** The names that two texts of a module import from different places, or declare a different number of times. */
function reboundNames(before?: ModuleInterface, after?: ModuleInterface): string[] {
	const bindingsOf = (moduleInterface?: ModuleInterface) => {
		const { parts = [], imports = [] } = moduleInterface ?? {};
		const declared = parts.flatMap(({ declares }) => declares).map((local) => ({ local }));
		const imported = imports.map((entry) => ({ ...entry, local: entry.local ?? rootOf(entry.specifier) }));
		return Map.groupBy([...declared, ...imported], ({ local }) => local);
	};
	const old = bindingsOf(before);
	const fresh = bindingsOf(after);
	const names = [...new Set([...old.keys(), ...fresh.keys()])];
	return names.filter((name) => !isDeepStrictEqual(old.get(name), fresh.get(name)));
}

const countCalls = (moduleInterface?: ModuleInterface) =>
	moduleInterface?.parts.filter(({ runsCall }) => runsCall).length ?? 0;
const withoutTypes = (moduleInterface: ModuleInterface): ModuleInterface => ({ ...moduleInterface, parts: [] });
const exportsOf = (moduleInterface?: ModuleInterface) =>
	new Set(moduleInterface?.parts.flatMap(({ exports }) => exports));

/** Carries changed names from module to module. */
class Walk {
	readonly modules = new Map<string, ChangedNames>();
	readonly #change: LanguageChange;
	readonly #interfaces: Interfaces;
	readonly #followsOnlyNames: boolean;
	/** By the file of each package, the changes in the modules that it holds. */
	readonly #members = new Map<string, ChangedNames>();
	/** The files whose global declarations have been dealt with. */
	readonly #inChangedProject = new Set<string>();

	constructor(change: LanguageChange, interfaces: Interfaces, followsOnlyNames = false) {
		this.#change = change;
		this.#interfaces = interfaces;
		this.#followsOnlyNames = followsOnlyNames;
	}

	get #isShallow(): boolean {
		return this.#followsOnlyNames && this.#change.rules.readersOfMembers !== undefined;
	}

	/** For a changed file. */
	add(path: string, before: ModuleInterface | undefined, after: ModuleInterface): ChangedNames {
		const module = new ChangedNames(after, this.#isShallow);
		module.starNames = before?.starNames && after.starNames && [...before.starNames, ...after.starNames];
		module.needsCheck = true;
		this.modules.set(path, module);
		return module;
	}

	moduleAt(path: string): ChangedNames {
		const module = this.modules.get(path) ?? new ChangedNames(undefined);
		this.modules.set(path, module);
		return module;
	}

	/** Hands what has changed since the last step to the importers. False if there was nothing. */
	async step(): Promise<boolean> {
		const { draft, rules } = this.#change;
		draft.view.signal?.throwIfAborted();
		await this.#changeProjects();
		const changes = [...this.modules, ...this.#members]
			.map(([path, module]) => ({ path, exports: module.takeExports() }))
			.filter(({ exports }) => exports.names.length > 0);
		for (const { path, exports } of changes) this.#changePackageOf(path, exports.names);
		const found = changes.map(async ({ path, exports }) => {
			const importers = await rules.importersOf(this.#viewWith(path), path);
			const reached = importers.filter((importer) => mayTake(importer, exports, this.#isShallow));
			return reached.map((importer) => ({ ...importer, exports }));
		});
		const imports = (await Promise.all(found)).flat().filter(({ source }) => draft.view.isFile(source.path));
		await this.#readInterfaces(imports);
		for (const { source, leadsThere, exports } of imports)
			this.moduleAt(source.path).changeImported(exports, leadsThere);
		return changes.length > 0;
	}

	dependents(): Dependents {
		const affected = [...this.modules].filter(([, { needsCheck }]) => needsCheck);
		return new Map(affected.map(([path, { localNames }]) => [path, localNames]));
	}

	#changePackageOf(path: string, exports: readonly string[]): void {
		const { draft, rules } = this.#change;
		const holder = rules.packageOf?.(draft.view, path);
		if (!holder) return;
		const members = this.#members.get(holder.path) ?? new ChangedNames(undefined);
		this.#members.set(holder.path, members);
		for (const name of exports) members.changeExport(joined(holder.member, name));
	}

	async #changeProjects(): Promise<void> {
		for (const [path, { changesProject }] of [...this.modules]) {
			if (!changesProject || this.#inChangedProject.has(path)) continue;
			this.#inChangedProject.add(path);
			for (const source of await this.#change.rules.projectOf(this.#viewWith(path), path)) {
				this.#inChangedProject.add(source.path);
				this.moduleAt(source.path).changeAll();
			}
		}
	}

	async #readInterfaces(importers: readonly Importer[]): Promise<void> {
		const { isPlainModule } = this.#change.rules;
		// One that may depend on a file in any way changes as a whole. Its interface could only tell whether that is global.
		const telling = importers.filter(({ source, leadsThere }) => leadsThere || !isPlainModule?.(source));
		const unmet = new Set(telling.map(({ source }) => source.path).filter((path) => !this.modules.has(path)));
		const sources = [...unmet].flatMap((path) => this.#change.draft.view.tryRead(path) ?? []);
		const interfaces = await this.#interfaces.ofImporters(sources);
		for (const [index, { path }] of sources.entries()) {
			const moduleInterface = interfaces[index];
			const followed = moduleInterface && this.#followsOnlyNames ? withoutTypes(moduleInterface) : moduleInterface;
			this.modules.set(path, new ChangedNames(followed, this.#isShallow));
		}
	}

	/** A file that is gone had its importers before the draft. */
	#viewWith(path: string): View {
		const { view, base } = this.#change.draft;
		return view.isFile(path) ? view : base;
	}
}
