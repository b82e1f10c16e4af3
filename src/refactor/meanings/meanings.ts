// Keeps what names mean while code or files move. The meanings are recorded first; once the text is in its new place, each
// name that has lost its meaning is spelt again or imported, and the imports that nothing needs any more are dropped.
//
//     recorded:   package cart    Tax(1)          means the Tax of package cart
//     moved:      package shop    Tax(1)          means nothing
//     restored:   package shop    cart.Tax(1)     with an import of cart
//
// A move adds no reference to code and takes none away. So a reference is found again by its order in its unit, however
// the text around it has been edited or indented. A unit is a file, or a module where a file can hold several.

import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft, FileEdit } from "../../changes/draft.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { NewImport } from "../imports/module-system.ts";
import type { ImportSection } from "../imports/section.ts";
import type { Replacement } from "../server-edits.ts";
import { EditSet } from "./edit-set.ts";

/** What a language says about the names that one move concerns. */
export interface NameRules<Reference extends Place = Place, Meaning = unknown> {
	/** The units whose names may be affected, as they are called before the move. */
	units: string[];
	/** What a unit is called after the move, if that can differ. */
	unitAfter?(unit: string): string;
	/** The references in a unit, in the order of the text and without those in imports. Undefined if the unit was removed. */
	referencesIn(view: View, unit: string): Promise<Reference[] | undefined>;
	/** The references that another one stands for, as the call of a macro does for those in its body. */
	impliedBy?(reference: Reference): Reference[];
	/** What a reference means before the move, and so has to mean after it. */
	meaningOf(reference: Reference): Meaning | Promise<Meaning>;
	/** The most rounds of spelling. More than one is needed where one import changes what other names mean. */
	mostRounds: number;
	/** Makes the speller for one round, counted from 0. */
	speller(view: View, references: Followed<Reference, Meaning>[], round: number): Promise<Speller<Reference, Meaning>>;
	/** Drops the imports that the move has left without a use. Without it, the speller's imports include that. */
	unusedImports?(draft: Draft): Promise<FileEdit[]>;
	/** An import that is dropped may be needed in a narrower place, such as the tests, so names are spelt once more. */
	spellsAfterPruning?: boolean;
	/** Makes visible what the references could not reach from where they stand. */
	widen?(view: View, references: Followed<Reference, Meaning>[]): Promise<FileEdit[]>;
	/** Refuses a result in which a name has not got its meaning back. */
	verify?(view: View, references: Followed<Reference, Meaning>[]): Promise<void>;
}

/** A reference as it stands in the draft, with the meaning that was recorded for it. */
export interface Followed<Reference, Meaning> {
	reference: Reference;
	meaning: Meaning;
}

/** Spells the names in one round, and gathers the imports that this takes. */
export interface Speller<Reference, Meaning> {
	/** Undefined if the reference can stay as it is written, if need be with an import. */
	spell(followed: Followed<Reference, Meaning>): Promise<Replacement | undefined> | Replacement | undefined;
	/** What the import editor is to do, once all references are spelt. */
	imports(): Promise<ImportRequest[]>;
	/** Edits to declarations, without which those imports would not work. */
	declarationEdits?: EditSet;
	/** Whether a reference waits for the others, because it may use their imports and adds none itself. */
	comesLast?(reference: Reference): boolean;
	/** It leaves some references to the next round, which is then needed even if this one changes nothing. */
	needsNextRound?: boolean;
}

export interface ImportRequest {
	section: ImportSection;
	added: NewImport[];
	/** Statements of that section. */
	removed?: Import[];
}

interface Recorded<Meaning> {
	place: Place;
	meaning: Meaning;
	implied: Meaning[];
}

export class Meanings<Reference extends Place = Place, Meaning = unknown> {
	readonly #rules: NameRules<Reference, Meaning>;
	/** By what each unit is called after the move, its references in the order that they have then. */
	readonly #byUnit = new Map<string, Recorded<Meaning>[]>();

	private constructor(rules: NameRules<Reference, Meaning>) {
		this.#rules = rules;
	}

	static async record<Reference extends Place, Meaning>(view: View, rules: NameRules<Reference, Meaning>) {
		const meanings = new Meanings(rules);
		for (const unit of rules.units) {
			const recorded = meanings.#recordedIn(rules.unitAfter?.(unit) ?? unit);
			for (const reference of (await rules.referencesIn(view, unit)) ?? []) {
				const meaning = await rules.meaningOf(reference);
				const implied = await Promise.all((rules.impliedBy?.(reference) ?? []).map((each) => rules.meaningOf(each)));
				recorded.push({ place: reference, meaning, implied });
			}
		}
		return meanings;
	}

	/** All that were recorded for a unit, by what it is called after the move. */
	of(unit: string): Meaning[] {
		return this.#recordedIn(unit).map(({ meaning }) => meaning);
	}

	/** Notes that the code at the places `cut`, in that order, has just been pasted into a unit. Returns its meanings. */
	async followPaste(view: View, cut: readonly Place[], unit: string, pasted: Place): Promise<Meaning[]> {
		const indexOf = ({ place }: Recorded<Meaning>) =>
			cut.findIndex((block) => block.source.path === place.source.path && holds(block, place));
		const moved: Recorded<Meaning>[] = [];
		for (const [each, recorded] of this.#byUnit) {
			const { goes = [], stays = [] } = Object.groupBy(recorded, (one) => (indexOf(one) < 0 ? "stays" : "goes"));
			this.#byUnit.set(each, stays);
			moved.push(...goes);
		}
		moved.sort((a, b) => indexOf(a) - indexOf(b));
		const staying = this.#recordedIn(unit);
		const found = staying.length > 0 ? await this.#rules.referencesIn(view, unit) : undefined;
		const above = found?.filter(({ source, start }) => source.path === pasted.source.path && start < pasted.start);
		this.#byUnit.set(unit, staying.toSpliced(above?.length ?? 0, 0, ...moved));
		return moved.map(({ meaning }) => meaning);
	}

	/** Gives each reference its meaning again, in a draft in which all code and files are at their new places. */
	async restore(draft: Draft): Promise<void> {
		const rules = this.#rules;
		await this.#spell(draft);
		const unused = (await rules.unusedImports?.(draft)) ?? [];
		draft.editAll(unused);
		if (rules.spellsAfterPruning && unused.length > 0) await this.#spell(draft);
		if (rules.widen) draft.editAll(await rules.widen(draft.view, await this.#follow(draft.view)));
		await rules.verify?.(draft.view, await this.#follow(draft.view));
	}

	async #spell(draft: Draft): Promise<void> {
		for (let round = 0; round < this.#rules.mostRounds; round++) {
			const references = await this.#follow(draft.view);
			const speller = await this.#rules.speller(draft.view, references, round);
			const { first = [], last = [] } = Object.groupBy(references, ({ reference }) =>
				speller.comesLast?.(reference) ? "last" : "first",
			);
			const replacements: Replacement[] = [];
			for (const followed of [...first, ...last]) {
				const replacement = await speller.spell(followed);
				if (replacement) replacements.push(replacement);
			}
			const edits = speller.declarationEdits ?? new EditSet();
			for (const request of await speller.imports()) edits.add(request.section.source, ...importSplices(request));
			for (const replacement of replacements) edits.add(replacement.source, replacement);
			if (edits.all.length === 0 && !speller.needsNextRound) return;
			draft.editAll(edits.all);
		}
	}

	async #follow(view: View): Promise<Followed<Reference, Meaning>[]> {
		const byUnit = [...this.#byUnit].map(async ([unit, recorded]) => {
			const references = await this.#rules.referencesIn(view, unit);
			if (!references) return [];
			if (references.length !== recorded.length) {
				const { source } = references[0] ?? (recorded[0] as Recorded<Meaning>).place;
				throw new WriteRefusal(`the code in ${view.display(source.path)} could not be found again after the move.`);
			}
			return recorded.flatMap((each, index) => this.#withImplied(each, references[index] as Reference));
		});
		return (await Promise.all(byUnit)).flat();
	}

	/** What a reference implies can be followed only once it has its own meaning back, and so implies as much again. */
	#withImplied({ meaning, implied }: Recorded<Meaning>, reference: Reference): Followed<Reference, Meaning>[] {
		const found = this.#rules.impliedBy?.(reference) ?? [];
		const inner = found.length === implied.length ? found : [];
		return [
			{ reference, meaning },
			...inner.map((each, index) => ({ reference: each, meaning: implied[index] as Meaning })),
		];
	}

	#recordedIn(unit: string): Recorded<Meaning>[] {
		const recorded = this.#byUnit.get(unit) ?? [];
		this.#byUnit.set(unit, recorded);
		return recorded;
	}
}

function importSplices({ section, added, removed = [] }: ImportRequest): Splice[] {
	const editor = new ImportEdits(section);
	for (const statement of removed) editor.remove(statement);
	for (const newImport of added) editor.add(newImport);
	return editor.render().splices;
}
