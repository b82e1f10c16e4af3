// The packages that new code needs, and those that removed code leaves unused, which is an error in Go.
import { dirname } from "node:path";
import { listedInline } from "../../../text/lists.ts";
import type { View } from "../../code/view.ts";
import type { OwnImports } from "../../refactor/imports/own-imports.ts";
import { Refusal } from "../../refusal.ts";
import { importSplices } from "./import-section.ts";
import { usualName } from "./names.ts";
import { fileOf, importedNames, importPathOf, isGo, packageAt } from "./packages.ts";
import { referencesIn } from "./references.ts";

/** A name that the workspace neither imports nor has a folder for is taken to be the standard library's. */
async function pathOf(view: View, name: string, from: string | undefined): Promise<string> {
	if (from !== undefined) {
		const place = view.resolve(from);
		const folder = view.isFile(place) ? dirname(place) : place;
		return (
			(view.isFolder(folder) && view.entriesOf(folder).some((each) => isGo(each.name)) && importPathOf(view, folder)) ||
			from
		);
	}
	const folders = new Set((await view.files()).filter(isGo).map(dirname));
	const users = (await view.containing([`${name}"`])).paths.filter(isGo).flatMap((path) => view.tryRead(path) ?? []);
	const imported = (await Promise.all(users.map((source) => fileOf(view, source)))).flatMap(({ imports }) => imports);
	const known = [
		...[...folders].flatMap((folder) => importPathOf(view, folder) ?? []),
		...imported.map(({ path }) => path),
	];
	const offers = [...new Set(known)].filter((path) => usualName(path) === name);
	if (offers.length < 2) return offers[0] ?? name;
	throw new Refusal(
		`Nothing was written. \`${name}\` is offered by ${listedInline(offers, 8)}. Say which: "${name} from <import path>".`,
	);
}

export const ownImports: OwnImports = {
	async add(view, source, name, from) {
		const file = await fileOf(view, source);
		if (!(await referencesIn(view, file)).predeclared.some(({ text, member }) => member && text === name)) return [];
		const path = await pathOf(view, name, from);
		const alias = ((await packageAt(view, path))?.name ?? usualName(path)) === name ? undefined : name;
		return importSplices(view, file, { added: [{ path, alias }], changed: new Map() });
	},
	async dropOrphans({ base, view }, { before, after }) {
		const old = await fileOf(base, before);
		const file = await fileOf(view, after);
		const isUsed = (name: string, { free }: typeof file) => free.some(({ text, member }) => member && text === name);
		const orphans = [...(await importedNames(base, old))].filter(
			([name, { path }]) => path !== "C" && isUsed(name, old) && !isUsed(name, file),
		);
		const specs = file.imports.filter(({ path, alias }) =>
			orphans.some(([, spec]) => spec.path === path && spec.alias === alias),
		);
		return importSplices(view, file, { added: [], changed: new Map(specs.map((spec) => [spec, undefined])) });
	},
};
