// A value may be of a subclass of the type that the server shows. This finds the types under which a class can appear.
//     class Cache extends Map { get(key) { this.hits++; … } }   means that `get` on any `Map` may count a hit
import { mentionsOf } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, namesOf, outlineOf } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";

/** Classes by their names. */
export interface Family {
	/** Some classes, and those of the project that inherit from them. */
	members: ReadonlySet<string>;
	/** All that any of those inherits from. */
	supertypes: ReadonlySet<string>;
}

/** Of the project's classes that declare one of these methods, in the language of `source`. `counts` picks among those. */
export function familyDeclaring(
	view: View,
	source: Source,
	methods: readonly string[],
	counts?: (method: Place) => Promise<boolean>,
): Promise<Family> {
	return view.memo(`family declaring ${methods} ${Boolean(counts)} ${view.languageId(source)}`, async () => {
		const classes: CodeSymbol[] = [];
		for (const method of methods) {
			const namesakes = (await symbolsNear(view, source, method)).filter(({ name }) => name === method);
			for (const symbol of namesakes) {
				// The last of several overloads has the code.
				const place = namesOf(symbol).at(-1) as Place;
				const holder = await classAround(view, place);
				if (holder && (!counts || (await counts(place)))) classes.push(holder);
			}
		}
		return familyOf(view, source, classes, []);
	});
}

/** Of those of a library's classes that the project names. */
export function familyNamed(view: View, source: Source, names: readonly string[]): Promise<Family> {
	return view.memo(`family named ${names} ${view.languageId(source)}`, async () => {
		const named: string[] = [];
		for (const name of names) if ((await modulesMentioning(view, source, name)).length > 0) named.push(name);
		return familyOf(view, source, [], named);
	});
}

async function familyOf(view: View, source: Source, roots: CodeSymbol[], libraryNames: string[]): Promise<Family> {
	const classes = new Set(roots);
	const members = new Set([...libraryNames, ...roots.map(({ name }) => name)]);
	for (const member of members) {
		const symbols = await symbolsNear(view, source, member);
		for (const subclass of symbols.filter((symbol) => baseNamesOf(symbol).includes(member))) {
			classes.add(subclass);
			members.add(subclass.name);
		}
	}
	const supertypes = new Set<string>();
	for (const symbol of classes) {
		const link = symbol.bases?.length ? await serverFor(view, symbol.source) : undefined;
		const lineage = link ? await supertypesOf(view, link, symbol) : [symbol];
		for (const each of lineage) for (const name of [each.name, ...baseNamesOf(each)]) supertypes.add(name);
	}
	return { members, supertypes };
}

const baseNamesOf = ({ source, bases = [] }: CodeSymbol) => bases.map((base) => textOf({ source, ...base }));

export async function modulesMentioning(view: View, source: Source, word: string): Promise<Source[]> {
	const system = view.languageOf(source).modules;
	return (await mentionsOf(view, word)).sources.filter(({ path }) => system?.isModulePath(path));
}

/** All that is declared in the modules that hold a word. */
async function symbolsNear(view: View, source: Source, word: string): Promise<CodeSymbol[]> {
	const modules = await modulesMentioning(view, source, word);
	const outlines = await Promise.all(modules.map((module) => outlineOf(view, module)));
	return outlines.flatMap(({ symbols }) => symbols);
}
