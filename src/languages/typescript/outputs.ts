// Specifiers that name a source by its build output: through a pattern in `exports`, a deep import, or a path.
import { dirname, join, posix, resolve } from "node:path";
import { isInside, pathFrom } from "../../../system/paths.ts";
import { outputFolders, stringsIn } from "../../../system/typescript-layout.ts";
import type { View } from "../../code/view.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { manifestOf, packageOf } from "./packages.ts";
import { isRelative } from "./resolve.ts";
import { dotted, packageNameOf, withoutLayout } from "./specifiers.ts";

export const outputsOf = (view: View, folder: string): string[] =>
	view.memo(`outputs ${folder}`, () => outputFolders(folder));

/** What a source has in common with its output, in the package at `folder`. */
export function stemIn(view: View, folder: string, path: string): string {
	return withoutLayout(pathFrom(outputsOf(view, folder).find((each) => isInside(each, path)) ?? folder, path));
}

/** What the pattern's star stands for, if the text fits it. */
export function starIn(pattern: string, text: string): string | undefined {
	const [head = "", tail] = pattern.split("*");
	const fits = tail !== undefined && text.length >= pattern.length && text.startsWith(head) && text.endsWith(tail);
	return fits ? text.slice(head.length, text.length - tail.length) : undefined;
}

/** Each subpath with its files, in the order that Node tries them. With no `exports`, every file is offered. */
function routesOf(view: View, folder: string): [subpath: string, files: string[]][] {
	const { exports = { "./*": "./*" } } = manifestOf(view, folder);
	const rank = (subpath: string) => (subpath.includes("*") ? subpath.indexOf("*") : Number.MAX_SAFE_INTEGER);
	return Object.entries(Object(exports))
		.sort(([a], [b]) => rank(b) - rank(a))
		.map(([subpath, target]) => [subpath, stringsIn(target)]);
}

/** The files that a specifier may name in the package, built or not. What `exports` lists by name is an entry point. */
function filesNamed(view: View, folder: string, from: string, specifier: string): string[] {
	if (isRelative(specifier)) {
		const path = resolve(dirname(from), specifier);
		return outputsOf(view, folder).some((each) => isInside(each, path)) ? [path] : [];
	}
	const name = packageNameOf(view, folder);
	if (!name || !specifier.startsWith(`${name}/`)) return [];
	const wanted = `.${specifier.slice(name.length)}`;
	const [subpath = "", files = []] =
		routesOf(view, folder).find(([key]) => key === wanted || starIn(key, wanted)) ?? [];
	const star = starIn(subpath, wanted);
	return star ? files.map((file) => join(folder, file.replaceAll("*", star))) : [];
}

/** The output, in the package at `folder`, that an import names in place of a source. */
export function outputNamed(view: View, folder: string, user: Pick<Module, "source" | "resolved">, specifier: string) {
	const isOutput = (path: string) => outputsOf(view, folder).some((each) => isInside(each, path));
	const path = user.resolved.get(specifier);
	if (isOutput(user.source.path) || (path && !isOutput(path))) return [];
	return filesNamed(view, folder, user.source.path, specifier);
}

export function importsOutputOf(view: View, user: Module, path: string): boolean {
	return user.facts.imports.some(({ module }) => namesOutputOf(view, user, module, path));
}

export function namesOutputOf(view: View, user: Pick<Module, "source" | "resolved">, specifier: string, path: string) {
	const folder = packageOf(view, path);
	if (!folder) return false;
	const own = stemIn(view, folder, path);
	return outputNamed(view, folder, user, specifier).some((file) =>
		[own, own.replace(/\/index$/, "")].includes(stemIn(view, folder, file)),
	);
}

/** How `from` can name an output, in the manner of `model`. */
export function specifierOfOutput(view: View, folder: string, from: string, model: string, output: string) {
	if (isRelative(model)) return dotted(pathFrom(dirname(from), output));
	const file = dotted(pathFrom(folder, output));
	return routesOf(view, folder)
		.flatMap(([subpath, files]) => files.map((each) => subpath.replace("*", starIn(each, file) ?? "*")))
		.map((subpath) => posix.join(packageNameOf(view, folder) ?? "", subpath))
		.find((specifier) => filesNamed(view, folder, from, specifier).includes(output));
}
