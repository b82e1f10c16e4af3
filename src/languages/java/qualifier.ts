// The shortest way to write a full name at some place of a file, if need be with a new import.

import type { View } from "../../code/view.ts";
import { dotted, type JavaFile, lastOf, qualifierOf, typesAround } from "./files.ts";
import type { Wanted } from "./import-section.ts";
import { type Kind, lookUp, type Meaning, typeNamed } from "./scope.ts";
import type { Name } from "./syntax/names.ts";

/** A name as it stood before a move, with the meaning that it has to keep. */
export interface BoundName {
	/** The file in which it stood. */
	file: JavaFile;
	name: Name;
	/** What its first word or words mean, under the full name that it is going to have. Absent if it is unknown. */
	meaning: Meaning | undefined;
	/** How many words follow those. */
	rest: number;
}

/** Writes names in one file, and collects the imports that this takes. */
export class Qualifier {
	readonly added: Wanted[] = [];
	readonly #view: View;
	readonly #file: JavaFile;
	readonly #boundNames: readonly BoundName[];

	constructor(view: View, file: JavaFile, boundNames: readonly BoundName[]) {
		this.#view = view;
		this.#file = file;
		this.#boundNames = boundNames;
	}

	/** Whether the last word alone stands for `fullName`. With `mayImport`, it adds the import that makes it so. */
	async #isInScope(at: Name, kind: Kind, fullName: string, mayImport: boolean): Promise<boolean> {
		const word = lastOf(fullName);
		const now = await lookUp(this.#view, this.#file, at, kind, word);
		if (now?.via === "local" || now?.via === "scope") return now.fullName === fullName;
		const [imported] = this.added.filter(({ path, isWildcard }) => !isWildcard && lastOf(path) === word);
		if (imported && (imported.path === fullName || kind !== "method")) return imported.path === fullName;
		if (now?.fullName === fullName) return true;
		if (kind === "method" && this.#file.imports.some(({ path }) => path === fullName)) return true;
		const isFixed = typeof now?.via === "object" ? !now.via.isWildcard : now?.declaration?.file === this.#file;
		// An import must not capture a word that already means the right thing, or that only a library's wildcard explains.
		const isTaken = this.#boundNames.some(
			({ name, meaning }) =>
				name.words[0]?.text === word && (meaning ? meaning.fullName === now?.fullName : !now && !name.isInDoc),
		);
		if (!mayImport || at.isInDoc || (kind !== "method" && (isFixed || isTaken)) || !fullName.includes("."))
			return false;
		this.added.push({ path: fullName, isStatic: kind !== "type", isWildcard: false });
		return true;
	}

	async type(at: Name, fullName: string, isImported = false): Promise<string> {
		const declaration = await typeNamed(this.#view, this.#file, fullName);
		const isNested = Boolean(declaration?.owner);
		if (await this.#isInScope(at, "type", fullName, isImported || !isNested)) return lastOf(fullName);
		return isNested ? dotted(await this.type(at, qualifierOf(fullName)), lastOf(fullName)) : fullName;
	}

	/** How to spell a meaning at a name. `isLast` says that no more words of the name follow. */
	async text(at: Name, { kind, fullName, via, length, declaration }: Meaning, isLast: boolean): Promise<string> {
		const isImported = typeof via === "object" && length === 1;
		if (kind === "type") return via === "full name" ? fullName : this.type(at, fullName, isImported);
		const owner = qualifierOf(fullName);
		const word = lastOf(fullName);
		const mark = (isLast && at.memberMark) || ".";
		const isAtHome = typesAround(this.#file, at).some((type) => type.fullName === owner);
		if (
			mark !== "::" &&
			(isAtHome || isImported) &&
			(await this.#isInScope(at, kind, fullName, isImported && !isAtHome))
		)
			return (mark === "#" && at.words.length > 1 ? "#" : "") + word;
		const self = isAtHome && declaration?.isStatic === false && !at.isInDoc ? ".this" : "";
		return (via === "full name" ? owner : await this.type(at, owner)) + self + mark + word;
	}
}
