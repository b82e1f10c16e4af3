// Modules that take all of the source or of the target: what they export, and what they can name, stays the same.
import type { Import } from "../../../fallback/modules/facts.ts";
import { scopeOf } from "../imports/graph.ts";
import type { Entry, Module } from "../imports/module-system.ts";
import { importsOf, ownExports, possibleImporters } from "../imports/modules.ts";
import { type Move, Obstacle, usesOfName } from "./move.ts";

const starOf = (user: Module, { source }: Module) => importsOf(user, source.path).find(({ isStar }) => isStar);

export async function mendStars(move: Move): Promise<void> {
	for (const user of [move.target, ...move.others]) {
		await (move.system.exportsEverything ? mendStarImport(move, user) : mendBarrel(move, user));
	}
}

async function addFromTarget(move: Move, user: Module, star: Import, entries: Entry[]): Promise<void> {
	if (entries.length === 0 || user === move.target) return;
	const like = { specifier: star.module, path: user.resolved.get(star.module) as string };
	const module = (await move.specifier(user, move.target, like)) ?? (await move.neededSpecifier(user, move.target));
	move.edits(user).add({ form: star.form, module, entries }, { beside: star });
}

/** A star import of the target brings the moved names too, over whatever the user meant by them until then. */
function refuseHiding(move: Move, user: Module): void {
	const star = starOf(user, move.target);
	if (!star || move.target.facts.publicNames) return;
	const { declared, imported } = scopeOf(user);
	for (const name of [...move.names].filter((each) => !each.startsWith("_"))) {
		const own = [...(declared.get(name) ?? []), ...(imported.get(name) ?? []).map(({ index }) => index)];
		const isBoundLater = own.some((index) => (user.facts.statements[index]?.start ?? 0) > star.start);
		const meansMoved = move.graph.originOf(user, name)?.module === move.source;
		if (isBoundLater || meansMoved || usesOfName(user.facts.statements, name).length === 0) continue;
		throw new Obstacle(
			`${move.display(user)} imports \`*\` from there, which would hide its own \`${name}\`. Rename one of them first`,
		);
	}
}

async function mendStarImport(move: Move, user: Module): Promise<void> {
	const { view, system, source } = move;
	if (starOf(user, move.target)) await move.graph.load([user.source.path]);
	refuseHiding(move, user);
	const star = starOf(user, source);
	if (!star) return;
	const { declared, imported } = scopeOf(user);
	const offered = [...move.names].filter(
		(name) =>
			(source.facts.publicNames?.includes(name) ?? !name.startsWith("_")) &&
			!move.forwards(name) &&
			!declared.has(name) &&
			!imported.has(name),
	);
	const importers = offered.length > 0 ? await possibleImporters(view, system, [user.source.path]) : [];
	const passesOn = (name: string) =>
		system.isEntryPoint(view, user.source.path) ||
		user.facts.publicNames?.includes(name) ||
		importers.some(
			(other) =>
				other !== user && other.source.text.includes(name) && [...other.resolved.values()].includes(user.source.path),
		);
	const needed = offered.filter((name) => usesOfName(user.facts.statements, name).length > 0 || passesOn(name));
	await addFromTarget(
		move,
		user,
		star,
		needed.map((name) => ({ imported: name, local: name })),
	);
}

async function mendBarrel(move: Move, barrel: Module): Promise<void> {
	const { source, target, graph, newlyExported } = move;
	const [ofSource, ofTarget] = [starOf(barrel, source), starOf(barrel, target)];
	if (!ofSource && !ofTarget) return;
	await graph.load([barrel.source.path]);
	const own = ownExports(barrel);
	const entryFor = (name: string, isType: boolean, star: Import): Entry => ({
		imported: name,
		local: name,
		isType: isType || star.isType,
	});
	const isPassed = (name: string) => name !== "default" && !own.has(name);

	/** `export *` would let new names out, so it becomes the list of what it let out before. */
	const spellOut = (star: Import, module: Module, added: string[], isKept: (name: string) => boolean): boolean => {
		const names = graph.exportsOf(module);
		const gained = added.filter((name) => isPassed(name) && !graph.exported(barrel, name));
		if (gained.length === 0) return false;
		if (!names) {
			move.notes.add(`${move.display(barrel)} now also exports ${gained.join(", ")}.`);
			return false;
		}
		move.edits(barrel).remove(star);
		const entries = [...names]
			.filter(([name]) => isPassed(name) && isKept(name))
			.map(([name, isType]) => entryFor(name, isType, star));
		if (entries.length > 0) move.edits(barrel).add({ form: "export", module: star.module, entries }, { beside: star });
		move.notes.add(
			`${move.display(barrel)} now lists what it exports from ${move.display(module)}, since \`export *\` would have added ${gained.join(", ")}.`,
		);
		return true;
	};
	const isForwarded = move.forwarding !== undefined;
	if (ofSource) spellOut(ofSource, source, [...newlyExported.source], (name) => isForwarded || !move.exports.has(name));
	const isListed =
		ofTarget !== undefined && spellOut(ofTarget, target, [...move.exports.keys(), ...newlyExported.target], () => true);
	if (!ofSource || isForwarded || (ofTarget && !isListed)) return;
	const lost = [...move.exports].filter(([exported]) => isPassed(exported));
	await addFromTarget(
		move,
		barrel,
		ofSource,
		lost.map(([exported, name]) => entryFor(exported, move.isType(name), ofSource)),
	);
}
