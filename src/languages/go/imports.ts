// Which packages a Go file needs, and how it names a declaration. An unused import is an error in Go.
import { dirname } from "node:path";
import { holds } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import { type ImportRules, type ImportScope, type Naming, WHOLE_FILE } from "../../refactor/imports/rules.ts";
import { freePackageName, importOf, sectionOf } from "./import-section.ts";
import { usualName } from "./names.ts";
import { fileOf, type GoFile, importedNames, importPathOf, isGo, packageAt, packageOf } from "./packages.ts";
import { referencesIn } from "./references.ts";
import { isBound } from "./syntax/scopes.ts";

/** `from` is a file or a folder of the workspace, or else an import path. */
function pathFor(view: View, from: string): string {
	const place = view.resolve(from);
	const folder = view.isFile(place) ? dirname(place) : place;
	const isPackage = view.isFolder(folder) && view.entriesOf(folder).some((each) => isGo(each.name));
	return (isPackage && importPathOf(view, folder)) || from;
}

/** A name that the workspace neither imports nor has a folder for is taken to be the standard library's. */
async function pathsNamed(view: View, name: string): Promise<string[]> {
	const folders = new Set((await view.files()).filter(isGo).map(dirname));
	const users = (await view.containing([`${name}"`])).paths.filter(isGo).flatMap((path) => view.tryRead(path) ?? []);
	const imported = (await Promise.all(users.map((source) => fileOf(view, source)))).flatMap(({ imports }) => imports);
	const known = new Set([
		...[...folders].flatMap((folder) => importPathOf(view, folder) ?? []),
		...imported.map(({ path }) => path),
	]);
	const paths = [...known].filter((path) => usualName(path) === name);
	return paths.length > 0 ? paths : [name];
}

async function scopeOf(view: View, file: GoFile): Promise<ImportScope> {
	const imported = await importedNames(view, file);
	const qualifiers = new Set(file.free.flatMap(({ text, member }) => (member ? text : [])));
	return {
		id: WHOLE_FILE,
		section: await sectionOf(view, file),
		async isUsed({ entry, binding }) {
			const { references } = await referencesIn(view, file);
			return (
				binding.local === "_" ||
				references.some(({ via }) => via?.path === entry.module && (via.alias ?? "") === binding.local)
			);
		},
		async statusOf(name) {
			if (!qualifiers.has(name)) return "unmentioned";
			return imported.has(name) || (await packageOf(view, file)).declared.has(name) ? "bound" : "missing";
		},
		async offersOf(name, from, local) {
			const search = () => view.memo(`go packages named ${name}`, () => pathsNamed(view, name));
			const paths = from === undefined ? await search() : [pathFor(view, from)];
			return paths.map((path) => ({
				origin: path,
				async newImport() {
					const ownName = (await packageAt(view, path))?.name ?? usualName(path);
					return importOf({ path, alias: ownName === local ? undefined : local });
				},
				isInScope: () => imported.get(local)?.path === path,
			}));
		},
	};
}

/** A name for a package that nothing in the file has, or hides. */
async function freeQualifier(view: View, file: GoFile, wanted: string): Promise<string> {
	const { declared } = await packageOf(view, file);
	const imported = await importedNames(view, file);
	const isTaken = (name: string) =>
		declared.has(name) || imported.has(name) || file.locals.has(name) || file.free.some(({ text }) => text === name);
	return freePackageName(wanted, isTaken);
}

const naming: Naming = {
	isStatic: (_view, { container }) => container.length === 0,
	async redirect(view, use, _old, { source, name }) {
		const file = await fileOf(view, use.source);
		const reference = (await referencesIn(view, file)).references.find((each) => holds(each, use));
		if (!reference) return undefined;
		const { start, end } = reference;
		const isHidden = (word: string) => isBound(file.locals, word, start);
		const owner = await packageOf(view, await fileOf(view, source));
		if (owner === (await packageOf(view, file))) return isHidden(name) ? undefined : { start, end, text: name };

		const { path } = owner;
		if (path === undefined) return undefined;
		const known = [...(await importedNames(view, file))].find(([word, spec]) => spec.path === path && !isHidden(word));
		if (known) return { start, end, text: `${known[0]}.${name}` };
		const qualifier = await freeQualifier(view, file, owner.name);
		const needsAlias = qualifier !== owner.name || qualifier !== usualName(path);
		const newImport = importOf({ path, alias: needsAlias ? qualifier : undefined });
		return { start, end, text: `${qualifier}.${name}`, needs: { scope: WHOLE_FILE, newImport } };
	},
};

export const imports: ImportRules = {
	scopesOf: async (view, source) => [await scopeOf(view, await fileOf(view, source))],
	naming,
};
