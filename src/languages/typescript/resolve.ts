// Where a specifier leads.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { View } from "../../code/view.ts";

export const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"];

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

export async function resolveAll(view: View, from: string, specifiers: string[]): Promise<(string | undefined)[]> {
	const others = specifiers.filter((specifier) => !isRelative(specifier) && !specifier.startsWith("node:"));
	const { planned, epoch } = view.memo("planned files", () => {
		const present = [...view.unsaved.values()].filter(({ isGone }) => !isGone);
		const settings = present.filter(({ path }) => path.endsWith(".json"));
		const gone = [...view.unsaved.keys()].filter((path) => !view.isFile(path));
		const texts = Object.fromEntries(settings.map(({ path, text }) => [path, text]));
		return {
			planned: present.map(({ path }) => path).filter((path) => !existsSync(path)),
			epoch: JSON.stringify({ view: Math.random(), gone, texts }),
		};
	});
	const found =
		others.length === 0
			? []
			: await view.workspace.analyzer.request("resolveSpecifiers", [from, others, planned, epoch], {
					signal: view.signal,
				});
	return specifiers.map((specifier) => {
		if (!isRelative(specifier)) return found[others.indexOf(specifier)] ?? undefined;
		const path = resolve(dirname(from), specifier.replace(/\?.*/, ""));
		const sources = /\.[cm]?jsx?$/.test(path)
			? [".$1ts", ".$1tsx"].map((extension) => path.replace(/\.([cm]?)jsx?$/, extension))
			: [];
		const asFile = /(^|\/)\.*$/.test(specifier)
			? []
			: [
					...sources,
					path,
					...EXTENSIONS.map((extension) => path + extension),
					path.replace(/\.([cm]?)js$/, ".d.$1ts"),
					`${path}.json`,
				];
		return [...asFile, ...EXTENSIONS.map((extension) => join(path, `index${extension}`))].find((candidate) =>
			view.isFile(candidate),
		);
	});
}
