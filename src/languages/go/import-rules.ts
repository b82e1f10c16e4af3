// The imports that Go forbids: those that close a cycle, and those of another tree's `internal`.
import { dirname } from "node:path";
import { listedInline } from "../../../text/lists.ts";
import type { Draft } from "../../changes/draft.ts";
import { lineOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { fileOf, type GoFile, importPathOf, isGo, isTest, packageAt } from "./packages.ts";
import { referencesIn } from "./references.ts";

/** The files of a package that an importer builds, by each path that they import. */
function importsOf(view: View, path: string): Promise<Map<string, GoFile>> {
	return view.memo(`go edges ${path}`, async () => {
		const files = (await packageAt(view, path))?.files.filter(({ source }) => !isTest(source.path)) ?? [];
		return new Map(files.flatMap((file) => file.imports.map((spec) => [spec.path, file] as const)));
	});
}

type Step = [file: GoFile, imported: string];

/** The shortest chain of imports from one package to another. */
export async function chainBetween(view: View, start: string, goal: string): Promise<Step[] | undefined> {
	const chains = new Map<string, Step[]>([[start, []]]);
	for (const [path, chain] of chains) {
		if (path === goal) return chain;
		for (const [next, file] of await importsOf(view, path))
			if (!chains.has(next)) chains.set(next, [...chain, [file, next]]);
	}
	return undefined;
}

async function describe(view: View, [file, path]: Step): Promise<string> {
	const uses = (await referencesIn(view, file)).references.filter(({ via }) => via?.path === path);
	const names = listedInline([...new Set(uses.map(({ name }) => name))], 6);
	return `${view.display(file.source.path)}${uses[0] ? `:${lineOf(uses[0])}` : ""} imports ${path}${names && ` for ${names}`}`;
}

export async function refuseForbiddenImports(draft: Draft): Promise<void> {
	const { base, view } = draft;
	for (const { before, after } of draft.files) {
		const own = after && isGo(after.path) && importPathOf(view, dirname(after.path));
		if (!own) continue;
		const file = await fileOf(view, after);
		const old =
			before && isGo(before.path) && dirname(before.path) === dirname(after.path)
				? (await fileOf(base, before)).imports
				: [];
		for (const { path } of file.imports.filter((spec) => !old.some((each) => each.path === spec.path))) {
			const tree = /^(.+)\/internal(?:\/|$)/.exec(path)?.[1];
			if (tree && !`${own}/`.startsWith(`${tree}/`))
				throw new WriteRefusal(
					`${await describe(view, [file, path])}, which only code in ${tree} may do. Choose another place.`,
				);
			const chain =
				file.name?.text.endsWith("_test") || file.constraint === "ignore"
					? undefined
					: await chainBetween(view, path, own);
			if (!chain) continue;
			const steps = await Promise.all([[file, path] as Step, ...chain].map((step) => describe(view, step)));
			throw new WriteRefusal(
				`this would make an import cycle.\n${steps.join("\n")}\nMove those declarations together, or choose another package.`,
			);
		}
	}
}
