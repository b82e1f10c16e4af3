// The shortest way to write a full name at some place of a file, if need be with a new import.

import type { View } from "../../code/view.ts";
import { dotted, type JavaFile, lastOf, qualifierOf, typesAround } from "./files.ts";
import type { Wanted } from "./import-section.ts";
import { type Kind, lookUp, type Meaning, typeNamed } from "./scope.ts";
import type { BoundName } from "./spelling.ts";
import type { Name } from "./syntax/names.ts";

/** Writes names in one file, and collects the imports that this takes. */
export class Qualifier {
	readonly added: Wanted[] = [];
	readonly #view: View;
	readonly #file: JavaFile;
	readonly #bindings: readonly BoundName[];

	constructor(view: View, file: JavaFile, bindings: readonly BoundName[]) {
		this.#view = view;
		this.#file = file;
		this.#bindings = bindings;
	}

	/** Whether the last word alone stands for it, if need be by a new import. */
	async #isInScope(at: Name, kind: Kind, fullName: string, mayImport: boolean): Promise<boolean> {
		const word = lastOf(fullName);
		const now = await lookUp(this.#view, this.#file, at, kind, word);
		if (now?.via === "local" || now?.via === "scope") return now.fullName === fullName;
		const [imported] = this.added.filter(({ path, isWildcard }) => !isWildcard && lastOf(path) === word);
		if (imported && (imported.path === fullName || kind !== "method")) return imported.path === fullName;
		if (now?.fullName === fullName) return true;
		if (kind === "method" && this.#file.imports.some(({ path }) => path === fullName)) return true;
		const isFixed = typeof now?.via === "object" ? !now.via.isWildcard : now?.declaration?.file === this.#file;
		// A name that is served as it is keeps its meaning; so does one that only a library's wildcard can explain.
		const isClaimed = this.#bindings.some(
			({ name, meaning }) =>
				name.words[0]?.text === word && (meaning ? meaning.fullName === now?.fullName : !now && !name.isInDoc),
		);
		if (!mayImport || at.isInDoc || (kind !== "method" && (isFixed || isClaimed)) || !fullName.includes("."))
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

	/** What takes the place of the words that stand for it. */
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
