// What a Python module's name becomes. An absolute name must be the same for every importer, or it loads twice.
import { dirname, join, parse, relative, sep } from "node:path";
import { foldersAbove, isInside, stemOf } from "../../../../system/paths.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import type { Naming, Relocation } from "../../../refactor/move-file/file-moves.ts";
import { addedRoots } from "../added-roots.ts";
import { dotsOf } from "../import-spelling.ts";
import {
	baseOf,
	dottedName,
	INIT,
	isPackage,
	nameThroughLink,
	projectRootOf,
	modules as python,
	relativeName,
	rootOf,
} from "../modules.ts";
import { standardNameClash } from "../standard-library.ts";

const topOf = (root: string, path: string) => relative(root, path).split(sep)[0];

/** Whether some root would give the file that name. */
const mayBeNamed = (path: string, name: string) =>
	python.isModulePath(path) && `.${dottedName(parse(path).root, path)}`.endsWith(`.${name}`);

/** The folder from which a file's name counts after the move, given that from which it counts now. */
export function rootAfter({ before, after, map }: Relocation, root: string, path: string): string {
	const to = map(path);
	if (to === path) return root;
	if (map(root) !== root) return map(root);
	if (isInside(root, to) && topOf(root, to) === topOf(root, path)) return root;
	const isInOldPackage = foldersAbove(to, before.workspace.root).some((folder) => isPackage(before, folder));
	if (isInOldPackage) return rootOf(after, to);
	const project = projectRootOf(after, to);
	return isInside(root, to) && isInside(project, root) ? root : project;
}

export async function pythonName(
	relocation: Relocation,
	{ source }: Pick<Module, "source">,
	specifier: string,
	manner?: "absolute",
): Promise<Naming> {
	const { before, after, map } = relocation;
	const here = map(source.path);
	const dots = dotsOf(specifier);
	const names = specifier.slice(dots).split(".").filter(Boolean);
	const [found] = await python.resolve(before, source.path, [specifier]);
	const [now] = await python.resolve(after, here, [specifier]);
	const failing = (text: string, reason: string, breaks = true) => ({ text, problem: { reason, breaks } });
	const added = (await addedRoots(before)).get(source.path);
	if (!found && dots === 0) {
		const meant = added?.hasUnknown && relocation.moved.find((file) => mayBeNamed(file.path, specifier));
		if (meant) return failing(specifier, `may mean ${before.display(meant.path)}, by what is added to sys.path`, false);
		const isFolder = foldersAbove(source.path, before.workspace.root).some((each) =>
			before.isFolder(join(each, ...names)),
		);
		return now && !isFolder && !before.isFile(now) && projectRootOf(after, now) === dirname(now)
			? failing(specifier, `${before.display(now)} would hide the module that this imports`)
			: { text: specifier };
	}

	// A relative name that leads to no file is a package without `__init__.py`, or a compiled module.
	const path = found ?? join(baseOf(source.path, dots), ...names, INIT);
	const to = map(path);
	if (to === path && here === source.path && now === found && !manner) return { text: specifier };
	const linked = await nameThroughLink(before, source.path, specifier, to);
	if (linked?.name && here === source.path) return { text: linked.name };
	if (linked) return failing(specifier, `it goes through the link ${before.display(linked.link)}`, to !== path);
	const root = dots === 0 ? baseOf(path, names.length + Number(stemOf(path) === "__init__")) : rootBehind(dots);
	const fresh = rootAfter(relocation, root, path);
	const ownRoot = dots === 0 ? undefined : rootAfter(relocation, root, source.path);
	const mayBeRelative = dots > 0 && !manner;
	const stillLeadsThere = found !== undefined && now === to && dirname(here) !== ownRoot;
	const sharesPackage = ownRoot === fresh && topOf(fresh, here) === topOf(fresh, to) && dirname(here) !== fresh;
	let text = dottedName(fresh, to);
	if (mayBeRelative && stillLeadsThere) text = specifier;
	else if (mayBeRelative && sharesPackage) text = relativeName(here, to);
	if (text === specifier && now === to) return { text };

	const invalid = text
		.split(".")
		.find((name) => name !== "" && before.languageOf(source).names.invalidName?.(name, false));
	if (invalid || !python.isModulePath(to) || stemOf(to).includes("."))
		return failing(specifier, `Python cannot import ${before.display(to)} by that name`);
	const [top = ""] = text.split(".");
	const clash = top !== names[0] && standardNameClash(top);
	if (clash) return failing(text, clash);
	const [reached] = await python.resolve(after, here, [text]);
	if (dots === 0 && fresh !== map(root) && added?.folders.includes(root) && !added.folders.includes(fresh))
		return failing(text, `\`${text}\` is outside ${before.display(root)}, which this file adds to sys.path`, false);
	if (!found || reached === to) return { text };
	if (reached) return failing(text, `\`${text}\` would mean ${before.display(reached)}`);
	const byProject = dottedName(projectRootOf(after, to), to);
	const folder = before.display(projectRootOf(after, to));
	return failing(byProject, `\`${byProject}\` is found only if the folder \`${folder}\` is on the import path`, false);

	/** The folder that a relative import starts from is a package, with or without `__init__.py`. */
	function rootBehind(levels: number): string {
		const base = join(baseOf(source.path, levels), INIT);
		const regular = rootOf(before, base);
		return regular === dirname(base) ? projectRootOf(before, dirname(base)) : regular;
	}
}
