// Reads interfaces for one check, for as long as that is quicker than checking the files that they could spare.

import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { type ModuleInterface, undividedInterface } from "../../../fallback/syntax/modules/interface.ts";
import type { Source } from "../../code/source.ts";
import type { Draft } from "../draft.ts";
import type { DependencyRules } from "./rules.ts";

// Where a check is quick, the changed texts and their importers are each read up to so many characters.
const MOST_CHANGED_CHARACTERS = 2_000_000;
const MOST_IMPORTER_CHARACTERS = 600_000;
const FEW_CHARACTERS = 200_000;

const sizeOf = (sources: readonly Source[]) => sources.reduce((sum, { text }) => sum + text.length, 0);

// A source lives on, from call to call, for as long as its file stays the same.
const known = new WeakMap<Source, ModuleInterface>();

/** Undefined unless a check has read it. */
export const knownInterfaceOf = (source: Source): ModuleInterface | undefined => known.get(source);

export class Interfaces {
	readonly #draft: Draft;
	readonly #rules: DependencyRules;
	#charactersLeft = MOST_IMPORTER_CHARACTERS;

	constructor(draft: Draft, rules: DependencyRules) {
		this.#draft = draft;
		this.#rules = rules;
	}

	async ofChangedFiles(sources: readonly Source[]): Promise<(ModuleInterface | undefined)[]> {
		const isWorthIt = await this.#isSmallPart(sources);
		if (!isWorthIt) this.#charactersLeft = 0;
		return this.#read(sources, isWorthIt);
	}

	/** Where much of a project changes, the rest is checked in less time than it takes to find out which files need it. */
	async #isSmallPart(sources: readonly Source[]): Promise<boolean> {
		const characters = sizeOf(sources);
		const { view } = this.#draft;
		const present = sources.find(({ path }) => view.isFile(path));
		if (characters > MOST_CHANGED_CHARACTERS) return false;
		if (characters <= FEW_CHARACTERS || !present || !this.#rules.isPlainModule) return true;
		return characters <= sizeOf(await this.#rules.projectOf(view, present.path)) / 2;
	}

	ofImporters(sources: readonly Source[]): Promise<(ModuleInterface | undefined)[]> {
		for (const source of sources) if (!known.has(source)) this.#charactersLeft -= source.text.length;
		return this.#read(sources, this.#charactersLeft >= 0);
	}

	/** Undefined for each that is not read. That is decided for all at once, since reading only some would spare little. */
	#read(sources: readonly Source[], isWorthIt: boolean): Promise<(ModuleInterface | undefined)[]> {
		const isSkipped = (source: Source) => !isWorthIt && !known.has(source) && this.#rules.isPlainModule?.(source);
		return Promise.all(sources.map((source) => (isSkipped(source) ? undefined : this.#readOne(source))));
	}

	async #readOne(source: Source): Promise<ModuleInterface> {
		const { base, view } = this.#draft;
		const holder = view.tryRead(source.path) === source ? view : base;
		const found = known.get(source) ?? (await this.#rules.interfaceOf(holder, source).catch(unknownIfUnavailable));
		if (found) known.set(source, found);
		return found ?? undividedInterface(source.text, "project");
	}
}

function unknownIfUnavailable(error: unknown): undefined {
	if (error instanceof AnalyzerUnavailable) return undefined;
	throw error;
}
