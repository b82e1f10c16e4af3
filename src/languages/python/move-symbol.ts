// How a declaration moves between modules of Python.

import { wordsIn } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { scopeOf } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { possibleImporters, reaches, starOf, usesOfName } from "../../refactor/imports/modules.ts";
import { assumeBehindLinks } from "../../refactor/links.ts";
import { holdsGuardedImport } from "../../refactor/move-symbol/modules/dependencies.ts";
import { selectModule } from "../../refactor/move-symbol/modules/merge.ts";
import type { MoveRules } from "../../refactor/move-symbol/modules/move.ts";
import { isImported, type ModuleMove, Obstacle } from "../../refactor/move-symbol/modules/move.ts";
import { selectBetweenModules } from "../../refactor/move-symbol/modules/select.ts";
import { relocatedSpecifier } from "../../refactor/move-symbol/modules/target.ts";
import { addFromTarget } from "../../refactor/move-symbol/modules/users.ts";
import type { FileMerge, SymbolMove } from "../../refactor/move-symbol/request.ts";
import { changedAppGaps, changedTaskNameGaps } from "./conventions.ts";
import { modules } from "./modules.ts";
import { isInReadAnnotation } from "./move-annotation-readers.ts";
import { keepAnnotations } from "./move-annotations.ts";
import { isDocstring, isPublicList, mergeHeads } from "./move-heads.ts";
import { updateStrings } from "./move-strings.ts";
import { reachGaps } from "./moves/reach.ts";

const STATELESS = ["TypeVar", "ParamSpec", "getLogger"];

const rules: MoveRules = {
	copiesImports: () => true,
	delaysImports: true,
	isPrivate(context, name, statements) {
		const { view, source } = context;
		const isOffered = !name.startsWith("_") && modules.isEntryPoint(view, source.source.path);
		const isGuard = !isOffered && statements.every((statement) => holdsGuardedImport(source, statement));
		return (isGuard || /^_(?!_)/.test(name)) && !isImported(context, name) && !source.facts.publicNames?.includes(name);
	},
	isInterchangeable: ({ uses }) =>
		uses.some(({ name, path, isCalled }) => isCalled && STATELESS.includes(path.at(-1) ?? name)),
	libraryOf: (module) => (["typing_extensions", "collections.abc"].includes(module) ? "typing" : module),
	ownFileNames: ["__file__", "__name__"],
	moduleSuffix: "_module",
	publicList: "__all__",
	isAboutModule: (statement, index) => isPublicList(statement) || (index === 0 && isDocstring(statement)),
	prepareTarget(move) {
		if (move.merge) mergeHeads(move);
		keepAnnotations(move);
	},
	isReadAtRunTime: isInReadAnnotation,
	isClassHook: (member) => ["__init_subclass__", "__class_getitem__", "__class__", "__bases__"].includes(member),
	importUnbound: copyStarImports,
	updateStrings,
	updateStars: updateStarImport,
	async lostUses(request, move, draft) {
		const gaps = await reachGaps(request, move, draft.view);
		await assumeBehindLinks(draft);
		return [...gaps, ...(await changedAppGaps(request)), ...(await changedTaskNameGaps(request))];
	},
};

export const select = (request: SymbolMove) => selectBetweenModules(request, modules, rules);

export const selectFile = (request: FileMerge) => selectModule(request, modules, rules);

async function copyStarImports(move: ModuleMove, name: string): Promise<void> {
	const { source, target, graph } = move;
	if (move.merge) return;
	const origin = graph.originOf(source, name);
	for (const entry of source.facts.imports.filter(({ isStar }) => isStar)) {
		const other = graph.at(source, entry.module);
		const offers = other
			? origin && graph.exported(other, name)?.module === origin.module
			: !origin && !(await isBuiltIn(move, name));
		if (!offers) continue;
		const entries = other ? [{ imported: name, local: name }] : [];
		move.edits(target).add({ form: "import", module: await relocatedSpecifier(move, entry), entries, isStar: !other });
	}
}

async function isBuiltIn({ view, moved, source: { source } }: ModuleMove, name: string): Promise<boolean> {
	const start = usesOfName(moved, name)[0]?.start ?? 0;
	const found = await (await serverFor(view, source))?.definitions({ source, start, end: start + name.length });
	return /^__\w+__$/.test(name) || (found?.places.some((place) => place.source.path.endsWith("builtins.pyi")) ?? false);
}

/** A star import of the target brings the moved names too, over whatever the user meant by them until then. */
function refuseHiding(move: ModuleMove, user: Module): void {
	const star = starOf(user, move.target);
	if (!star || (move.target.facts.publicNames && !move.merge)) return;
	const { declared, imported } = scopeOf(user);
	for (const name of [...move.names].filter((each) => !each.startsWith("_") && !move.repeated.has(each))) {
		const own = [...(declared.get(name) ?? []), ...(imported.get(name) ?? []).map(({ index }) => index)];
		const isBoundLater = own.some((index) => (user.facts.statements[index]?.start ?? 0) > star.start);
		const meansMoved = move.graph.originOf(user, name)?.module === move.source;
		if (isBoundLater || meansMoved || usesOfName(user.facts.statements, name).length === 0) continue;
		throw new Obstacle(
			`${move.display(user)} imports \`*\` from there, which would hide its own \`${name}\`. Rename one of them first`,
		);
	}
}

async function updateStarImport(move: ModuleMove, user: Module): Promise<void> {
	const { view, system, source } = move;
	if (starOf(user, move.target)) await move.graph.load([user.source.path]);
	refuseHiding(move, user);
	const star = starOf(user, source);
	if (!star) return;
	const { declared, imported } = scopeOf(user);
	// A star of the target would bring more names, which could hide the user's own.
	if (move.merge) move.edits(user).remove(star);
	const passedOn = move.merge ? [...scopeOf(source).imported.keys()] : [];
	const isMeant = (name: string) =>
		usesOfName(user.facts.statements, name).length > 0 || source.facts.publicNames?.includes(name);
	const offered = [...new Set([...move.names, ...passedOn.filter(isMeant)])].filter(
		(name) =>
			(source.facts.publicNames?.includes(name) ?? !name.startsWith("_")) &&
			!move.forwards(name) &&
			!declared.has(name) &&
			!imported.has(name),
	);
	const importers = offered.length > 0 ? await possibleImporters(view, system, [user.source.path]) : [];
	const isOwnNeed = (name: string) =>
		usesOfName(user.facts.statements, name).length > 0 ||
		system.isEntryPoint(view, user.source.path) ||
		user.facts.publicNames?.includes(name);
	const isTaken = (name: string) =>
		importers.some((other) => other !== user && wordsIn(view, other.source, name).length > 0 && reaches(other, user));
	const needed = offered.filter((name) => isOwnNeed(name) || isTaken(name));
	// A linter would remove an import that only other modules need, unless it is written as `name as name`.
	const entries = needed.map((name) => ({ imported: name, local: name, isRestated: !isOwnNeed(name) }));
	await addFromTarget(move, user, star, entries);
}
