// Reads interfaces for one check, for as long as that is quicker than checking the files that they could spare.

import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { type ModuleInterface, undividedInterface } from "../../../fallback/syntax/modules/interface.ts";
import type { Source } from "../../code/source.ts";
import type { Draft } from "../draft.ts";
import type { DependencyRules } from "./rules.ts";

// Where a check is quick, the changed texts and their importers are each read up to so many characters.
const MOST_CHANGED_CHARACTERS = 2_000_000;
const MOST_IMPORTER_CHARACTERS = 600_000;

// A source lives on, from call to call, for as long as its file stays the same.
const known = new WeakMap<Source, ModuleInterface>();

export class Interfaces {
	readonly #draft: Draft;
	readonly #rules: DependencyRules;
	#charactersLeft = MOST_IMPORTER_CHARACTERS;

	constructor(draft: Draft, rules: DependencyRules) {
		this.#draft = draft;
		this.#rules = rules;
	}

	ofChangedFiles(sources: readonly Source[]): Promise<(ModuleInterface | undefined)[]> {
		const characters = sources.reduce((sum, source) => sum + source.text.length, 0);
		const isWorthIt = characters <= MOST_CHANGED_CHARACTERS;
		if (!isWorthIt) this.#charactersLeft = 0;
		return this.#read(sources, isWorthIt);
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
