import type { ServerLink } from "../server-link.ts";
import { serverFor } from "../server-start.ts";
import { comparePlaces, keyOf, type Place, type Source, textOf } from "../source.ts";
import type { View } from "../view.ts";

export interface Seed {
	link: ServerLink;
	place: Place;
}

/** The places that servers have called references so far. */
export class Claims {
	/** The places whose references, taken together, are all the claims. */
	readonly seeds: Seed[] = [];
	/** By path, then by offset. */
	readonly #places = new Map<string, Map<number, Place>>();
	readonly #rejected = new Set<string>();
	#inOrder: readonly Place[] | undefined;

	get size(): number {
		return [...this.#places.values()].reduce((sum, { size }) => sum + size, 0);
	}

	has({ source, start }: Place): boolean {
		return this.#places.get(source.path)?.has(start) ?? false;
	}

	touches(path: string): boolean {
		return this.#places.has(path);
	}

	without<Item extends Place>(places: readonly Item[]): Item[] {
		return places.filter((place) => !this.has(place));
	}

	all(): readonly Place[] {
		this.#inOrder ??= [...this.#places.values()]
			.flatMap((inFile) => [...inFile.values()])
			.filter((place) => !this.isRejected(place))
			.sort(comparePlaces);
		return this.#inOrder;
	}

	/** It is accounted for, and is no use. */
	reject(place: Place): void {
		this.#rejected.add(keyOf(place));
		this.#inOrder = undefined;
	}

	isRejected(place: Place): boolean {
		return this.#rejected.size > 0 && this.#rejected.has(keyOf(place));
	}

	async seed(link: ServerLink, places: readonly Place[]): Promise<void> {
		for (const place of places) {
			if (this.has(place)) continue;
			this.seeds.push({ link, place });
			await this.#ask({ link, place });
			this.add(place);
		}
	}

	/** Claims the uses under another name. They are no seeds, since a rename leaves them. */
	async follow(link: ServerLink, place: Place): Promise<Place[]> {
		this.add(place);
		return this.#ask({ link, place });
	}

	/** A server searches only the projects that it has loaded, and loads one when a file of it is opened. */
	async load(view: View, sources: readonly Source[]): Promise<void> {
		let isNews = false;
		for (const source of new Set(sources)) {
			const link = await serverFor(view, source);
			if (link?.open(source) && !this.touches(source.path)) isNews = true;
		}
		if (isNews) for (const seed of this.seeds) await this.#ask(seed);
	}

	async #ask({ link, place }: Seed): Promise<Place[]> {
		const name = textOf(place);
		// A stale declaration map leads to any place at all.
		const isWhole = (found: Place) =>
			/^[\p{ID_Continue}$#]+$/u.test(textOf(found)) &&
			!/\w/.test(found.source.text.charAt(found.start - 1) + found.source.text.charAt(found.end));
		const places = (await link.references(place)).places
			.map((each) => narrowed(each, name))
			.filter((found) => textOf(found) === name || isWhole(found));
		for (const found of places) this.add(found);
		return places;
	}

	add(place: Place): void {
		const { path } = place.source;
		this.#places.set(path, (this.#places.get(path) ?? new Map<number, Place>()).set(place.start, place));
		this.#inOrder = undefined;
	}
}

/** Some servers give a quoted name with its quotes, or a name with its qualifier or arguments. */
function narrowed(place: Place, name: string): Place {
	const text = textOf(place);
	if (text === name || /^[\p{ID_Continue}$#]+$/u.test(text)) return place;
	const at = text.split("(")[0]?.lastIndexOf(name) ?? -1;
	return at < 0 ? place : { source: place.source, start: place.start + at, end: place.start + at + name.length };
}
