// What runs as a package starts: its variables and then its `init` functions, in the order of its files' names.

import { type Gap, gapAt } from "../../code/gaps.ts";
import type { View } from "../../code/view.ts";
import { effects } from "./effects.ts";
import { chainBetween } from "./import-rules.ts";
import { type GoFile, isTest, type Package } from "./packages.ts";
import { type Reference, referencesIn } from "./references.ts";
import type { PackageMove, PlannedUse } from "./spelling.ts";
import type { TopLevel } from "./syntax/facts.ts";

export const isInit = ({ keyword, names, receiver }: TopLevel): boolean =>
	keyword === "func" && !receiver && names[0]?.text === "init";

const isPure = ({ via, name }: Reference) => via !== undefined && effects.has("pure", { module: via.path, name });

/** A builtin, a conversion to a built-in type and a library's pure function do nothing that order matters to. */
export async function runsAtStart(view: View, file: GoFile, declaration: TopLevel): Promise<boolean> {
	if (declaration.calls.length === 0) return isInit(declaration);
	const { references } = await referencesIn(view, file);
	for (const start of declaration.calls) {
		const callee = references.find((each) => each.start === start);
		if (callee ? !isPure(callee) : file.source.text.startsWith("func", start)) return true;
	}
	return false;
}

async function starters(view: View, { files }: Package) {
	const found: { file: GoFile; declaration: TopLevel }[] = [];
	for (const file of files.filter(({ source }) => !isTest(source.path)))
		for (const declaration of file.declarations)
			if (await runsAtStart(view, file, declaration)) found.push({ file, declaration });
	return found;
}

/** The moved code lands in the file at `path`, before `offset`. */
export async function startUpGaps(
	{ view, from, to, isMoved }: PackageMove,
	path: string,
	offset = Number.POSITIVE_INFINITY,
): Promise<Gap[]> {
	const all = await starters(view, from);
	return all.flatMap(({ file, declaration }, index) => {
		if (!isMoved(file, declaration)) return [];
		const overtakes = (other: (typeof all)[number], at: number) => {
			if (isMoved(other.file, other.declaration) || isInit(other.declaration) !== isInit(declaration)) return false;
			const staysAhead =
				other.file.source.path === path ? other.declaration.start < offset : other.file.source.path < path;
			return staysAhead !== at < index;
		};
		if (from === to && !all.some(overtakes)) return [];
		const when =
			from === to
				? "at another point as its package starts"
				: `as package ${to.name} starts, and only if that is imported`;
		return gapAt({ ...declaration, source: file.source }, `\`${declaration.names[0]?.text}\` now runs ${when}`);
	});
}

/** A file that stops importing the source package may have been what made its `init` run. */
export async function lostInitGaps(move: PackageMove, planned: readonly PlannedUse[], after: View): Promise<Gap[]> {
	const { from, to, isMoved } = move;
	const staying = from.files.find(
		(file) => !isTest(file.source.path) && file.declarations.some((each) => isInit(each) && !isMoved(file, each)),
	);
	if (!staying || !from.path || !to.path || (await chainBetween(after, to.path, from.path))) return [];
	const byHome = Map.groupBy(
		planned.filter(({ via }) => via?.path === from.path),
		({ home }) => home,
	);
	return [...byHome.values()].flatMap((uses) =>
		uses.some(({ owner }) => owner === from)
			? []
			: gapAt(uses[0] as PlannedUse, `it no longer imports ${from.path}, whose \`init\` may then not run`),
	);
}
