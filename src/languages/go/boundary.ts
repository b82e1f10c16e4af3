// What cannot cross from one package to another: private names, clashing names, and code that is tied to its folder.

import { listed } from "../../../text/lists.ts";
import { lineOf, type Place } from "../../code/source.ts";
import { WriteRefusal } from "../../refusal.ts";
import { isExported } from "./names.ts";
import { type GoFile, namesOf } from "./packages.ts";
import { definitionOf, type Reference, referencesIn } from "./references.ts";
import type { PackageMove, PlannedUse } from "./spelling.ts";
import type { Member } from "./syntax/scopes.ts";

const refusal = (why: string) => new WriteRefusal(`${why}.`);

/** With `force`, only what has no spelling at all is refused. */
export async function refuseCrossing(move: PackageMove, planned: readonly PlannedUse[], force: boolean): Promise<void> {
	const { view, from, to, names, sources, isMoved } = move;
	const crossing = planned.filter(({ owner, home }) => owner && owner !== home);
	const where = (place: Place) => `${view.display(place.source.path)}:${lineOf(place)}`;
	const closed = crossing.find(({ owner }) => owner?.path === undefined || owner.name === "main");
	if (closed?.owner) {
		const { name } = closed.owner;
		const why = name === "main" || name.endsWith("_test") ? "" : ", as no go.mod gives it a path";
		throw refusal(
			`${where(closed)} needs \`${closed.name}\` from package ${name}, which cannot be imported${why}. Move the two together, or choose another package`,
		);
	}
	if (force) return;
	const declarations = from.files.flatMap((file) =>
		file.declarations.map((each) => ({ ...each, source: file.source, moves: isMoved(file, each) })),
	);
	for (const each of declarations) {
		const name = each.names[0]?.text;
		if (each.receiver && each.moves !== names.has(each.receiver))
			throw refusal(
				`\`${each.receiver}.${name}\` (${where(each)}) has to be in the package of its type. move_symbol moves \`${each.receiver}\` with its methods`,
			);
		if (!each.moves && namesOf(each).some((one) => names.has(one)))
			throw refusal(
				`\`${name}\` has a variant for another build at ${where(each)}, which would stay behind. Move the whole package, or join the two first`,
			);
		if (each.moves && (each.lacksBody || each.directives.includes("embed")))
			throw refusal(`\`${name}\` is made from other files in its folder, so it cannot leave it`);
	}
	const moved = sources.map(async (file) =>
		(await referencesIn(view, file)).predeclared.filter((each) => isMoved(file, each)),
	);
	const hidden = (await Promise.all(moved)).flat().find(({ text }) => to.declared.has(text))?.text;
	const taken = [...names].find((name) => to.declared.has(name)) ?? hidden;
	if (taken)
		throw refusal(
			`${view.display(to.declared.get(taken)?.[0]?.source.path ?? "")} already declares \`${taken}\`. Rename one of them first`,
		);
	for (const file of to.files) {
		const captured = (await referencesIn(view, file)).predeclared.find(({ text }) => names.has(text));
		if (captured)
			throw refusal(
				`\`${captured.text}\` would hide the one that ${where({ ...captured, source: file.source })} uses. Rename it first`,
			);
	}

	const secret = [...crossing.filter(({ name }) => !isExported(name)), ...(await privateMembers(move))];
	const rows = [...Map.groupBy(secret, ({ name }) => name)].map(
		([name, [first]]) => `\`${name}\`, used at ${where(first as Place)}`,
	);
	if (rows.length > 0)
		throw new WriteRefusal(
			`packages ${from.name} and ${to.name} would share names that are not exported:\n${listed(rows, 15)}\nExport them with rename_symbol, or move them and their users together.`,
		);
}

/** The unexported fields and methods that one side declares and the other uses. */
async function privateMembers({ view, from, isMoved }: PackageMove): Promise<Pick<Reference, keyof Place | "name">[]> {
	const all = from.files.flatMap((file) =>
		file.members
			.filter(({ text }) => !isExported(text))
			.map((member): Member & { file: GoFile } => ({ ...member, file })),
	);
	const found = [];
	for (const [name, members] of Map.groupBy(all, ({ text }) => text)) {
		const declaring = members.filter(({ declares }) => declares);
		for (const { file, start, end, declares } of members) {
			const place = { source: file.source, start, end };
			const moves = isMoved(file, { start, end });
			const across = declaring.filter((other) => isMoved(other.file, other) !== moves);
			if (across.length === 0) continue;
			// Another package's method of that name no longer satisfies the interface, which a type assertion hides.
			if (declares === "interface method" && across.some((other) => other.declares !== "field"))
				found.push({ ...place, name });
			const definition = declares ? undefined : await definitionOf(view, place);
			const isIt = (other: (typeof across)[number]) =>
				other.file.source.path === definition?.source.path && other.start === definition.start;
			if (!declares && (definition ? across.some(isIt) : across.length === declaring.length))
				found.push({ ...place, name });
		}
	}
	return found;
}
