// After a declaration moves: the full names that went through its old module, and the patches that were aimed there.
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, isCode, mentionsOf, wordsIn } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { type Place, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { scopeOf } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { importsOf, moduleOf, usesOfName } from "../../refactor/imports/modules.ts";
import type { ModuleMove } from "../../refactor/move-symbol/modules/move.ts";
import { isPatchedImport } from "../../refactor/move-symbol/modules/patched-imports.ts";
import { editsOf, type Replacement } from "../../refactor/server-edits.ts";
import { binds, type DottedName, dottedNameAround, isPatchTarget } from "./dotted-names.ts";
import { absoluteName, modules } from "./modules.ts";

/** The full names that take one of these names from the module at `path`. */
async function namesThrough(view: View, path: string, names: Iterable<string>): Promise<(DottedName & { hit: Hit })[]> {
	const stem = moduleNameOf(view, path);
	const sources = (await mentionsOf(view, stem)).sources.filter((source) => textKindOf(view, source) !== "record");
	const follows = ({ source, start }: Place) => source.text.endsWith(stem, start - 1);
	const found = [...names].flatMap((name) =>
		sources.map(async (source) => {
			const words = wordsIn(view, source, name).filter(follows);
			if (words.length === 0) return [];
			const isPlain = textKindOf(view, source) !== "code";
			const hits = isPlain
				? words.map((word): Hit => ({ ...word, role: "string", isCall: false }))
				: (await hitsIn(view, [source], name)).filter((hit) => follows(hit) && !isCode(hit));
			const dotted = await Promise.all(hits.map((hit) => dottedNameAround(view, hit)));
			return dotted.flatMap((each, index) =>
				each?.index === 0 && each.module.source.path === path ? { ...each, hit: hits[index] as Hit } : [],
			);
		}),
	);
	return (await Promise.all(found)).flat();
}

/** `patch.object(module, "name")` and `module.name = fake`. */
export async function patchesOn(view: View, source: Module, users: readonly Module[], name: string): Promise<Place[]> {
	const inUser = async (user: Module) => {
		const isHome = (specifier?: string) => user.resolved.get(specifier ?? "") === source.source.path;
		const bindings = user.facts.imports.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));
		const holders = bindings
			.filter(({ entry, binding }) => isHome(modules.receiver(entry, binding, [])) || isHome(entry.module))
			.flatMap(({ binding }) => [binding.local, moduleNameOf(view, source.source.path)]);
		const isAimed = (hit: Hit) => {
			const receiver = hit.isAssigned ? hit.receiver : hit.isQuoted && isPatchTarget(hit) && hit.owner;
			return receiver && holders.includes(textOf({ source: user.source, ...receiver }));
		};
		return holders.length > 0 ? (await hitsIn(view, [user.source], name)).filter(isAimed) : [];
	};
	return (await Promise.all(users.map(inUser))).flat();
}

/** Whether code that looked a moved name up in the source, each time it ran, now looks in the target. */
export function isReadElsewhere({ source, target, others }: ModuleMove, name: string): boolean {
	return [target, ...others].some((user) => {
		const isLate = importsOf(user, source.source.path).some(
			({ level, bindings }) => level === "nested" && bindings.some(({ imported }) => imported === name),
		);
		const accesses = user.facts.imports.flatMap(({ bindings }) => bindings.flatMap((each) => each.accesses ?? []));
		return isLate || accesses.some(({ path }) => path.includes(name));
	});
}

export async function updateStrings(move: ModuleMove, draft: Draft): Promise<Gap[]> {
	const before = draft.base;
	const after = draft.view;
	const from = move.source.source.path;
	const to = move.target.source.path;
	const { declared, imported } = scopeOf(move.source);
	const needed = move.moved.flatMap(({ uses }) => uses.map(({ name }) => name));
	const names = new Set([...move.names, ...needed.filter((name) => declared.has(name) || imported.has(name))]);
	const left = after.tryRead(from);
	const stays = async (name: string) => left && binds(after, await moduleOf(after, modules, left), name);

	const gaps: Gap[] = [];
	const patches = (await namesThrough(before, from, names)).filter(({ hit }) => isPatchTarget(hit));
	for (const name of names) {
		const isRead = usesOfName(move.moved, name).some(({ isEager, isType }) => !isEager && !isType);
		const isMoved = move.names.has(name);
		if (!isRead && !(isMoved && isReadElsewhere(move, name))) continue;
		const byName = patches.filter(({ attributes }) => attributes.join() === name).map(({ hit }) => hit);
		const aimed = [
			...((await stays(name)) ? byName : []),
			...(isMoved || isPatchedImport(move, name)
				? []
				: await patchesOn(move.view, move.source, [move.target, ...move.others], name)),
		];
		const reason = `this patch of \`${name}\` does not reach the code that now finds it in ${move.display(move.target)}`;
		gaps.push(...aimed.map((place) => gapAt(place, reason)));
	}

	const replacements: Replacement[] = [];
	for (const { hit, prefix, attributes } of await namesThrough(after, from, names)) {
		const name = attributes[0] as string;
		// A patch belongs where the name is looked up; any other full name, where it is declared or published.
		const belongs = isPatchTarget(hit) || !move.names.has(name) || move.forwards(name);
		if (belongs && (await stays(name))) continue;
		replacements.push({ ...prefix, text: absoluteName(after, to, { specifier: textOf(prefix), path: from }) });
		const alias = move.renamed.get(name);
		const start = prefix.end + ".".length;
		if (alias) replacements.push({ source: prefix.source, start, end: start + name.length, text: alias });
	}
	draft.editAll(editsOf(replacements));
	return gaps;
}
