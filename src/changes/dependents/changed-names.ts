// The names in one module whose types may differ after a change, and which of them other modules can see.
import { diffArrays } from "diff";
import type { InterfaceImport, InterfacePart, ModuleInterface } from "../../../fallback/syntax/modules/interface.ts";
import { wordOffsets } from "../../../text/words.ts";
import type { Importer } from "./rules.ts";

/** Stands for every name of a module, as it begins each of them. */
export const WHOLE_MODULE = "";

// A name such as `pkg.rates.tax` is cut to this many parts, which then stand for all that begins so.
// Modules that import each other would otherwise make ever longer ones.
const MOST_EXPORTED_PARTS = 2;

export const rootOf = (name: string) => name.split(".", 1)[0] as string;
export const joined = (owner: string, member: string) => (member === WHOLE_MODULE ? owner : `${owner}.${member}`);
const isWithin = (owner: string, name: string) => name === owner || name.startsWith(`${owner}.`);

/** `rates` and `rates.tax.net` both depend on `rates.tax`. `rates.fee` does not. */
const dependsOn = (mention: string, changed: string) => isWithin(mention, changed) || isWithin(changed, mention);

/** The parts that only one of two interfaces has, or that have changed places. */
export function changedParts(before: ModuleInterface, after: ModuleInterface): InterfacePart[] {
	const comparator = (a: InterfacePart, b: InterfacePart) => a.fingerprint === b.fingerprint;
	// Past this many differences, the search for the fewest costs more than it can spare.
	const runs = diffArrays(before.parts, after.parts, { comparator, maxEditLength: 1000 });
	return runs?.flatMap((run) => (run.added || run.removed ? run.value : [])) ?? [...before.parts, ...after.parts];
}

/** The exports of one module that have changed. */
export interface ChangedExports {
	names: readonly string[];
	/** Those of them that a `star` import takes. */
	starred: readonly string[];
}

/** False if the importer's text alone shows that `ChangedNames` would find nothing, so that it need not be parsed. */
export function mayTake({ source, imported }: Importer, changed: ChangedExports, isShallow: boolean): boolean {
	if (!imported || changed.names.includes(WHOLE_MODULE)) return true;
	const isHeld = (name: string) =>
		!isShallow || !name.includes(".") || wordOffsets(source.text, rootOf(name)).length > 0;
	return imported.some((each) => {
		if (each.takes === "names") return changed.names.some((name) => each.names.includes(rootOf(name)));
		return each.takes === "star" ? changed.starred.length > 0 : changed.names.some(isHeld);
	});
}

export class ChangedNames {
	/** Some code in the file reads a changed name, or an import of it may fail. */
	needsCheck = false;
	/** Some code reads a changed name. */
	isRead = false;
	/** Some code takes a changed module as an object, whose type has all of that module's names. */
	takesWholeModule = false;
	changesProject = false;
	/** All that a `star` import can take from it, before or after the change. Undefined if that may be any name. */
	starNames: readonly string[] | undefined;
	readonly #interface: ModuleInterface | undefined;
	readonly #isShallow: boolean;
	readonly #local = new Set<string>();
	/** Whether code that mentions no changed name can be affected too. */
	#affectsAllCode = false;
	readonly #exported = new Set<string>();
	#untaken: string[] = [];
	#index: { parts: Map<string, { mention: string; part: InterfacePart }[]>; all: Map<string, string[]> } | undefined;

	/**
	 * With no interface, any change reaches all of the module.
	 * With `isShallow`, a module that only holds a changed module as a member does not count as changed itself.
	 */
	constructor(moduleInterface: ModuleInterface | undefined, isShallow = false) {
		this.#isShallow = isShallow;
		this.#interface = moduleInterface;
		this.starNames = moduleInterface?.starNames;
	}

	/** The names of its own scope that have changed. Undefined if any code in it may be affected. */
	get localNames(): Set<string> | undefined {
		return this.#affectsAllCode || !this.#interface ? undefined : new Set([...this.#local].map(rootOf));
	}

	/** The changed exports that have not been handed out yet. */
	takeExports(): ChangedExports {
		const names = this.#untaken.includes(WHOLE_MODULE) ? [WHOLE_MODULE] : this.#untaken;
		this.#untaken = [];
		const isStarred = (name: string) => name === WHOLE_MODULE || (this.starNames?.includes(rootOf(name)) ?? true);
		return { names, starred: names.filter(isStarred) };
	}

	changeExport(name: string): void {
		const owners = name.split(".").map((_, index, parts) => parts.slice(0, index + 1).join("."));
		if ([WHOLE_MODULE, ...owners].some((each) => this.#exported.has(each))) return;
		this.#exported.add(name);
		this.#untaken.push(name);
	}

	/** For a name that has come through an import. */
	#passOn(name: string): void {
		const shortened = name.split(".", MOST_EXPORTED_PARTS).join(".");
		if (shortened === name || !this.#isShallow) this.changeExport(shortened);
	}

	changeAll(): void {
		this.needsCheck = true;
		this.isRead = true;
		this.takesWholeModule = true;
		this.#affectsAllCode = true;
		this.changeExport(WHOLE_MODULE);
		this.changesProject ||= this.#interface?.parts.some(({ decidesAllOf }) => decidesAllOf === "project") ?? false;
	}

	/** For parts whose own text has changed, and which the module may no longer have. */
	changeParts(parts: readonly InterfacePart[]): void {
		if (parts.some(({ mayEndModule, decidesAllOf }) => mayEndModule || decidesAllOf)) this.changeAll();
		this.#changeLocals(parts.flatMap((part) => this.#changePart(part)));
	}

	/** Takes in the changed exports of another module, through the imports that may lead to it. */
	changeImported(changed: ChangedExports, leadsThere: ((specifier: string) => boolean) | undefined): void {
		const imports = this.#interface?.imports;
		if (!imports || !leadsThere) this.changeAll();
		else
			for (const entry of imports.filter(({ specifier }) => leadsThere(specifier)))
				this.#follow(entry, entry.takes === "star" ? changed.starred : changed.names);
	}

	#follow({ takes, imported = "", local, exportedAs }: InterfaceImport, exports: readonly string[]): void {
		const isWhole = exports.includes(WHOLE_MODULE);
		if (takes === "untracked" || (takes === "star" && isWhole)) {
			this.changeAll();
			return;
		}
		if (takes === "star") {
			// A name that it brings may clash with another. A change to a member brings none.
			this.needsCheck ||= exports.some((name) => name === rootOf(name));
			for (const name of exports) this.#passOn(name);
			this.#changeLocals(exports);
			return;
		}
		const membersOfName = () =>
			isWhole
				? [WHOLE_MODULE]
				: exports.filter((name) => isWithin(imported, name)).map((name) => name.slice(imported.length + 1));
		const members = takes === "name" ? membersOfName() : takes === "module" ? exports : [];
		this.needsCheck ||= isWhole || (takes === "name" && members.includes(WHOLE_MODULE));
		// An import that takes nothing may stand in any function.
		this.#affectsAllCode ||= isWhole && takes === "effect";
		if (exportedAs !== undefined) for (const member of members) this.#passOn(joined(exportedAs, member));
		if (local !== undefined) this.#changeLocals(members.map((member) => joined(local, member)));
	}

	/** Returns the names that it declares. */
	#changePart({ declares, exports, decidesAllOf, mayEndModule, runsCall }: InterfacePart): string[] {
		this.#affectsAllCode ||= Boolean(decidesAllOf || mayEndModule || runsCall);
		this.changesProject ||= decidesAllOf === "project";
		for (const name of decidesAllOf ? [WHOLE_MODULE] : exports) this.changeExport(name);
		return declares;
	}

	/** Goes on to the parts that read these names, to the names that those declare, and so on. */
	#changeLocals(names: readonly string[]): void {
		const pending = [...names];
		for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
			if (this.#local.has(name)) continue;
			this.#local.add(name);
			const { parts, all } = this.#mentionsByRoot();
			for (const mention of all.get(rootOf(name)) ?? []) {
				if (!dependsOn(mention, name)) continue;
				const isHolder = !isWithin(name, mention);
				if (isHolder && this.#isShallow && name.slice(mention.length + 1).includes(".")) continue;
				this.needsCheck = true;
				this.isRead = true;
				this.takesWholeModule ||= isHolder;
			}
			for (const { mention, part } of parts.get(rootOf(name)) ?? [])
				if (dependsOn(mention, name)) pending.push(...this.#changePart(part));
		}
	}

	#mentionsByRoot() {
		const { parts = [], mentions = [] } = this.#interface ?? {};
		this.#index ??= {
			parts: Map.groupBy(
				parts.flatMap((part) => part.mentions.map((mention) => ({ mention, part }))),
				({ mention }) => rootOf(mention),
			),
			all: Map.groupBy(mentions, rootOf),
		};
		return this.#index;
	}
}
