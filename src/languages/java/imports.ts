// Which imports a Java file needs, where a name can be imported from, and how code names a type or a static member.
import { holds } from "../../../text/spans.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { type ImportRules, type ImportScope, type Naming, WHOLE_FILE } from "../../refactor/imports/rules.ts";
import { WriteRefusal } from "../../refusal.ts";
import {
	type Declaration,
	declarationAt,
	dotted,
	fileOf,
	filesNaming,
	filesOfPackage,
	isJava,
	type JavaFile,
	lastOf,
	qualifierOf,
} from "./files.ts";
import { importOf, sectionOf, spelt, type Wanted } from "./import-section.ts";
import { looksLikeType } from "./names.ts";
import { lookUp, meaningsOf, typeNamed } from "./scope.ts";
import type { Import } from "./syntax/facts.ts";
import type { Name } from "./syntax/names.ts";

const firstWord = ({ words }: Name) => words[0]?.text ?? "";

/** The wildcard imports of libraries, whose names cannot be listed, that may explain a name which nothing else does. */
export async function wildcardsFor(view: View, file: JavaFile, name: Name): Promise<Import[]> {
	const all = await view.memo(`java library wildcards ${file.source.path}`, async () => {
		const wildcards: Import[] = [];
		for (const entry of file.imports.filter(({ isWildcard }) => isWildcard)) {
			const isOwn = (await typeNamed(view, file, entry.path)) || (await filesOfPackage(view, entry.path, file))[0];
			if (!isOwn) wildcards.push(entry);
		}
		return wildcards;
	});
	const isBare = name.kind !== "type" && name.words.length === 1;
	if (isBare) return all.filter(({ isStatic }) => isStatic);
	return looksLikeType(firstWord(name)) ? all : [];
}

/** Several static imports may each give an overload of a method. */
async function importsOfMethod(view: View, file: JavaFile, word: string): Promise<Import[]> {
	const found: Import[] = [];
	for (const entry of file.imports.filter(({ isStatic }) => isStatic)) {
		const type = await typeNamed(view, file, entry.isWildcard ? entry.path : qualifierOf(entry.path));
		const mayHaveIt = !type || type.members.some((member) => member.name.text === word);
		if (mayHaveIt && (entry.isWildcard || lastOf(entry.path) === word)) found.push(entry);
	}
	return found;
}

/** The imports that some name needs, or may. */
export function neededImports(view: View, file: JavaFile): Promise<Import[]> {
	return view.memo(`java needed imports ${file.source.path}`, async () => {
		const needed: Import[] = [];
		for (const name of file.names) {
			const [meaning] = await meaningsOf(view, file, name);
			if (!meaning) needed.push(...(await wildcardsFor(view, file, name)));
			if (typeof meaning?.via !== "object") continue;
			needed.push(meaning.via);
			if (name.kind === "call") needed.push(...(await importsOfMethod(view, file, firstWord(name))));
		}
		// An import that is written twice is needed both times.
		const spellings = new Set([...new Set(needed)].map(spelt));
		return file.imports.filter((entry) => spellings.has(spelt(entry)));
	});
}

const single = (path: string, isStatic: boolean): Wanted => ({ path, isStatic, isWildcard: false });

/** The imports by which other files can have the file's declarations of a name. */
const declaredIn = ({ declarations }: JavaFile, word: string): Wanted[] =>
	declarations
		.filter(({ name, access, fullName }) => name.text === word && access !== "private" && !fullName.includes("<"))
		.filter(({ kind, isStatic }) => kind === "type" || isStatic)
		.map(({ fullName, kind }) => single(fullName, kind !== "type"));

/** `from` is a file, or else a package, a class or the full name. */
async function importsOffering(view: View, name: string, from: string | undefined): Promise<Wanted[]> {
	if (from !== undefined && isJava(from)) {
		const declared = declaredIn(await fileOf(view, view.read(view.resolve(from))), name);
		if (declared.length === 0) throw new WriteRefusal(`${from} declares no \`${name}\` that can be imported.`);
		return declared;
	}
	const files = await view.memo(`java files naming ${name}`, () => filesNaming(view, [name]));
	const known = files.flatMap((file) => [
		...declaredIn(file, name),
		...file.imports.filter(({ path, isWildcard }) => !isWildcard && lastOf(path) === name),
	]);
	if (from === undefined) return known;
	const path = lastOf(from) === name ? from : dotted(from, name);
	// Of a library's member only the spelling is known. A static import brings a static nested type as well.
	const isConstantOrMethod = !looksLikeType(name) || name === name.toUpperCase();
	const isStatic = looksLikeType(lastOf(qualifierOf(path))) && isConstantOrMethod;
	return [known.find((each) => each.path === path) ?? single(path, isStatic)];
}

export function scopeOf(view: View, file: JavaFile): ImportScope {
	const meaningsOfWord = (word: string) =>
		Promise.all(
			file.names
				.filter((name) => firstWord(name) === word)
				.map(async (name) => (await meaningsOf(view, file, name))[0]),
		);
	return {
		id: WHOLE_FILE,
		section: sectionOf(file),
		isUsed: async ({ entry }) => (await neededImports(view, file)).some(({ start }) => start === entry.start),
		async statusOf(name) {
			const meanings = (await meaningsOfWord(name)).filter((meaning) => meaning?.via !== "local");
			if (meanings.length === 0) return "unmentioned";
			return meanings.includes(undefined) ? "missing" : "bound";
		},
		async offersOf(name, from, local) {
			if (local !== name)
				throw new WriteRefusal(`Java has no alias for an import. Write the full name of \`${name}\` in the code.`);
			const byPath = new Map((await importsOffering(view, name, from)).map((wanted) => [wanted.path, wanted]));
			return [...byPath].map(([path, wanted]) => ({
				origin: qualifierOf(path),
				newImport: () => importOf(wanted),
				isInScope: async () => (await meaningsOfWord(name)).some((meaning) => meaning?.fullName === path),
			}));
		},
	};
}

const declarationOf = (view: View, symbol: CodeSymbol) =>
	declarationAt(view, { source: symbol.source, ...firstPart(symbol).name });

/** How code at a name can write a type, and the import that this takes. The name of `leaving` counts as free. */
async function spellType(
	view: View,
	file: JavaFile,
	at: Name,
	type: Declaration,
	leaving: Declaration | undefined,
): Promise<{ text: string; wanted?: Wanted | undefined }> {
	const word = type.name.text;
	const present = await lookUp(view, file, at, "type", word);
	if (present?.fullName === type.fullName) return { text: word };
	if (type.owner) {
		const outer = await spellType(view, file, at, type.owner, leaving);
		return { ...outer, text: dotted(outer.text, word) };
	}
	const isFree = present
		? present.fullName === leaving?.fullName
		: !file.names.some((name) => firstWord(name) === word);
	if (!isFree) return { text: type.fullName };
	return { text: word, wanted: type.file.package === file.package ? undefined : single(type.fullName, false) };
}

const naming: Naming = {
	async isStatic(view, symbol) {
		const declaration = await declarationOf(view, symbol);
		return declaration?.kind === "type" || declaration?.isStatic === true;
	},
	async redirect(view, use, old, substitute) {
		const file = await fileOf(view, use.source);
		const name = file.names.find(({ words }) => words.some((word) => holds(word, use)));
		const target = await declarationOf(view, substitute);
		if (!name || !target) return undefined;
		const span = { start: name.start, end: use.end };
		const isMethodReference = name.memberMark === "::" && name.end === use.end;
		const word = target.name.text;
		if (target.kind !== "type" && !isMethodReference) {
			const present = await lookUp(view, file, name, target.kind === "field" ? "field" : "method", word);
			if (present?.fullName === target.fullName) return { ...span, text: word };
		}
		const type = target.kind === "type" ? target : (target.owner as Declaration);
		const { text, wanted } = await spellType(view, file, name, type, await declarationOf(view, old));
		const member = type === target ? "" : `${isMethodReference ? "::" : "."}${word}`;
		return { ...span, text: text + member, needs: wanted && { scope: WHOLE_FILE, newImport: importOf(wanted) } };
	},
};

export const imports: ImportRules = {
	scopesOf: async (view, source) => [scopeOf(view, await fileOf(view, source))],
	naming,
};
