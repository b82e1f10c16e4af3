// Specifiers whose alias only a bundler knows. What follows the alias still spells the end of the file's path.
import { isBuiltin } from "node:module";
import { basename, dirname } from "node:path";
import { isInside, pathFrom, stemOf, withSlashes } from "../../../../system/paths.ts";
import type { View } from "../../../code/view.ts";
import type { Naming, Relocation } from "../../../refactor/move-file/file-moves.ts";
import { isDeclaredDependency, packageOf } from "../packages.ts";
import { fileNameLike, SCRIPT } from "../specifiers.ts";

/** No package's name begins like this. */
const SURE_ALIAS = /^(@$|[~#$]|$)/;

/** The folder from which `tail` leads to the file, if there is one. */
function baseOf(path: string, tail: string): string | undefined {
	const file = withSlashes(path).replace(SCRIPT, "");
	const end = `/${tail.replace(SCRIPT, "")}`;
	const named = [file, file.replace(/\/index$/, "")].find((each) => each.endsWith(end));
	return named === undefined ? undefined : path.slice(0, named.length - end.length);
}

/** The last step of a specifier that names the file. */
const lastStepOf = (path: string) => basename(path.replace(SCRIPT, "").replace(/[\\/]index$/, ""));

/** It is the name of the folder or of one around it, or a file in or above the importer's package spells it alone. */
async function mayBeAliasOf(view: View, alias: string, folder: string, importer: string): Promise<boolean> {
	if (pathFrom(view.workspace.root, folder).split("/").includes(alias.replace(/^@/, ""))) return true;
	const spellings = ['"', "'", "`", ":", "/*", "/(", "\\/", '/"', "/'"].map((ending) => alias + ending);
	const { paths } = await view.containing(spellings);
	return paths.some((path) => isInside(importer, path) || isInside(dirname(path), importer));
}

export async function aliasedName(relocation: Relocation, from: string, specifier: string): Promise<Naming> {
	const { before, after, paths, map } = relocation;
	const [alias = "", ...rest] = specifier.split("/");
	const tail = rest.join("/") || alias.replace(/^[@~#$]/, "");
	const byLastStep = after.memo("moved by last step", () => Map.groupBy(paths, lastStepOf));
	const step = lastStepOf(tail);
	const path = (step === "index" ? paths : byLastStep.get(step))?.find((each) => baseOf(each, tail) !== undefined);
	const isPackage = isBuiltin(specifier) || alias.includes(":") || isDeclaredDependency(before, from, specifier);
	if (!path || isPackage || !(rest.length > 0 || tail !== alias)) return { text: specifier };
	const home = packageOf(before, from);
	const candidates = (await before.files()).filter((each) => baseOf(each, tail) && packageOf(before, each) === home);
	// An alias leads into its user's own package, if that has such a file.
	if (candidates.length > 0 && !candidates.includes(path)) return { text: specifier };
	const base = baseOf(path, tail) as string;
	const isNear = SURE_ALIAS.test(alias) || packageOf(before, path) === home;
	if (!isNear && !(await mayBeAliasOf(before, alias, base, home ?? dirname(from)))) return { text: specifier };
	const to = map(path);
	const isCertain = SURE_ALIAS.test(alias) && rest.length > 0 && candidates.length === 1;
	if (isCertain && map(base) === base && isInside(base, to)) {
		const name = fileNameLike(to, { specifier, path }, false);
		const steps = [pathFrom(base, dirname(to)), name].filter(Boolean).join("/");
		return { text: `${alias}/${steps || stemOf(to)}` };
	}
	const reason = `${specifier} may name ${before.display(path)} by an alias that only a bundler knows`;
	return { text: specifier, problem: { reason, breaks: false } };
}
