// What a move breaks with every import updated: fixtures and patches that stop reaching the code, and hidden names.

import { basename, dirname, join } from "node:path";
import { foldersAbove, stemOf } from "../../../../system/paths.ts";
import { type Gap, gapAt } from "../../../code/gaps.ts";
import { hitsIn, mentionsOf } from "../../../code/hits.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Place, Source } from "../../../code/source.ts";
import { type CodeSymbol, extentOf, namesOf, outlineOf } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { declaring, importsBinding, moduleAt, moduleOf } from "../../../refactor/imports/modules.ts";
import type { Relocation } from "../../../refactor/move-file/file-moves.ts";
import type { ModuleMove } from "../../../refactor/move-symbol/modules/move.ts";
import type { SymbolMove } from "../../../refactor/move-symbol/request.ts";
import { refuseImportingGaps } from "../../../refactor/refusals.ts";
import { asksForFixture, CONFTEST, fixtureOf, isInReach, isTestFile } from "../fixtures.ts";
import { LAZY_EXPORT, lookupAt, mayBeLazyExport } from "../lookups.ts";
import { dottedName, INIT, modules, projectRootOf } from "../modules.ts";
import { isReadElsewhere } from "../move-strings.ts";
import { receiverAt } from "../receivers.ts";
import { standardNameClash } from "../standard-library.ts";

const fixturesIn = async (view: View, source: Source) =>
	(await outlineOf(view, source)).symbols.filter((symbol) => symbol.container.length === 0 && fixtureOf(symbol));

/** The fixtures that the conftest files above a path give it. */
async function fixturesAbove(view: View, path: string): Promise<CodeSymbol[]> {
	const sources = foldersAbove(path, view.workspace.root).flatMap(
		(folder) => view.tryRead(join(folder, CONFTEST)) ?? [],
	);
	return (
		await Promise.all(sources.filter((source) => source.path !== path).map((source) => fixturesIn(view, source)))
	).flat();
}

/** Where the code in a place needs a fixture that it is about to lose. */
async function lostFixture(view: View, fixture: CodeSymbol, { source, start, end }: Place): Promise<Gap[]> {
	const reason = `the fixture \`${fixture.name}\` of ${view.display(fixture.source.path)} no longer reaches it`;
	const isInside = (place: Place) => start <= place.start && place.start < end;
	if (fixtureOf(fixture)?.isAutouse) {
		const names = (await outlineOf(view, source)).symbols
			.filter(({ name }) => name.startsWith("test"))
			.flatMap(namesOf);
		return names
			.filter(isInside)
			.slice(0, 1)
			.map((name) => gapAt(name, `${reason} (autouse)`));
	}
	for (const hit of (await hitsIn(view, [source], fixture.name)).filter(isInside))
		if (await asksForFixture(view, hit)) return [gapAt(hit, reason)];
	return [];
}

const moduleOrPackage = (path: string) => (basename(path) === INIT ? dirname(path) : path);

const whole = (source: Source): Place => ({ source, start: 0, end: source.text.length });

async function testsReached(view: View, home: string): Promise<Source[]> {
	const paths = (await view.files()).filter((path) => isTestFile(path) && isInReach(home, path));
	return paths.flatMap((path) => view.tryRead(path) ?? []);
}

/** For a test file that moves, or a conftest file. */
export async function fixtureGaps({ before: view, map }: Relocation, source: Source): Promise<Gap[]> {
	if (!isTestFile(source.path) || map(source.path) === source.path) return [];
	const needs = (await fixturesAbove(view, source.path)).map((fixture) => ({ fixture, user: source }));
	const own = basename(source.path) === CONFTEST ? await fixturesIn(view, source) : [];
	for (const user of own.length > 0 ? await testsReached(view, source.path) : [])
		needs.push(...own.map((fixture) => ({ fixture, user })));
	const lost = needs.filter(({ fixture, user }) => !isInReach(map(fixture.source.path), map(user.path)));
	return (await Promise.all(lost.map(({ fixture, user }) => lostFixture(view, fixture, whole(user))))).flat();
}

/** Once it is imported, a submodule takes the place of whatever its package calls by that name. `own` is its file now. */
function hiddenName(init: Module, name: string, own: string | undefined, display: string): Gap[] {
	const others = importsBinding(init, name).filter(
		({ entry }) => !modules.specifiersOf(entry).some((each) => own && init.resolved.get(each) === own),
	);
	const [place] = [...declaring(init, name), ...others.map(({ binding }) => binding)];
	const reason = `importing ${display} would replace this \`${name}\` of its package`;
	return place ? [gapAt({ source: init.source, start: place.start, end: place.end }, reason, true)] : [];
}

/** For a new file that is a top-level module or package. `path` is where the gap is shown. */
export function hiddenStandardModule(before: View, after: View, to: string, path: string): Gap[] {
	const root = projectRootOf(after, to);
	const name = modules.isModulePath(to) ? dottedName(root, to) : "";
	const isNew = !before.isFile(path) || dottedName(projectRootOf(before, path), path) !== name;
	const reason = isNew && !after.isFile(join(root, INIT)) && standardNameClash(name);
	return reason ? [{ path, line: 1, reason, imports: true }] : [];
}

export function hiddenNames({ before, paths, map }: Relocation, init: Module): Gap[] {
	if (basename(init.source.path) !== INIT) return [];
	return paths.filter(modules.isModulePath).flatMap((path) => {
		const old = moduleOrPackage(path);
		const fresh = moduleOrPackage(map(path));
		const isNew = dirname(old) !== dirname(init.source.path) || stemOf(old) !== stemOf(fresh);
		return isNew && !before.isFile(map(path)) && dirname(fresh) === dirname(map(init.source.path))
			? hiddenName(init, stemOf(fresh), path, before.display(fresh))
			: [];
	});
}

/** A patch on the old module no longer changes what the moved code reads, nor what its users now import. */
async function lookupGaps(
	{ view, symbol: { source } }: SymbolMove,
	move: ModuleMove,
	moved: readonly CodeSymbol[],
	after: View,
): Promise<Gap[]> {
	const link = await serverFor(view, source);
	if (!link) return [];
	const module = await moduleOf(view, modules, source);
	const rest = await moduleAt(after, modules, source.path);
	const names = moved.map(({ name }) => name);
	const needed = names
		.flatMap((name) => declaring(module, name))
		.flatMap(({ uses }) => uses.filter((use) => !use.isType && !use.isEager).map((use) => use.name));
	const isBound = (within: Module | undefined, name: string) =>
		within && declaring(within, name).length + importsBinding(within, name).length > 0;
	// The code that stays still looks a moved name up in its own module, so a patch there holds unless other code did that too.
	const isStillReached = (name: string) =>
		isBound(rest, name) && !needed.includes(name) && !isReadElsewhere(move, name);
	const gaps: Gap[] = [];
	for (const name of new Set([...names, ...needed.filter((each) => isBound(module, each))])) {
		const isQuoting = ({ text }: Source) =>
			[`"${name}"`, `'${name}'`, ".multiple("].some((clue) => text.includes(clue));
		const sources = (await mentionsOf(view, name)).sources.filter((each) => link.reads(each) && isQuoting(each));
		for (const hit of await hitsIn(view, sources, name)) {
			const lookup = lookupAt(hit);
			const isGone = names.includes(name) && !isBound(rest, name);
			if (!lookup && isGone && (await mayBeLazyExport(view, hit, source))) gaps.push(gapAt(hit, LAZY_EXPORT.gap));
			if (!lookup || (lookup.replaces ? isStillReached(name) : isBound(rest, name))) continue;
			const holders = lookup.isGlobal
				? [hit.source]
				: (await receiverAt(view, link, hit.source, lookup.receiver)).modules;
			const reason = lookup.replaces
				? `it replaces \`${name}\` in the old module, which no longer reaches the moved code`
				: `it looks \`${name}\` up in the old module`;
			if (holders.some(({ path }) => path === source.path)) gaps.push(gapAt(hit, reason));
		}
	}
	return gaps;
}

async function movedFixtureGaps(
	{ view, symbol: { source }, target }: SymbolMove,
	moved: readonly CodeSymbol[],
): Promise<Gap[]> {
	if (!isTestFile(source.path)) return [];
	const staying = [...(await fixturesIn(view, source)), ...(await fixturesAbove(view, source.path))].filter(
		(fixture) => !moved.includes(fixture),
	);
	const left = staying.filter((fixture) => !isInReach(fixture.source.path, target.path));
	const found = moved.flatMap((symbol) => left.map((fixture) => lostFixture(view, fixture, extentOf(symbol))));
	for (const fixture of moved.filter(fixtureOf)) {
		const users = (await testsReached(view, source.path)).filter(({ path }) => !isInReach(target.path, path));
		found.push(...users.map((user) => lostFixture(view, fixture, whole(user))));
	}
	return (await Promise.all(found)).flat();
}

/** A checker believes a module's stub, and so would not notice that the module has lost a name. */
async function staleStubGaps({ view, symbol, keepAlias }: SymbolMove, moved: readonly CodeSymbol[]): Promise<Gap[]> {
	const stub = keepAlias ? undefined : await moduleAt(view, modules, `${symbol.source.path}i`);
	if (!stub) return [];
	const declarations = moved.flatMap(({ name }) => declaring(stub, name).slice(0, 1));
	return declarations.map(({ start, end }) => gapAt({ source: stub.source, start, end }, "the stub still declares it"));
}

export async function reachGaps(request: SymbolMove, move: ModuleMove, after: View): Promise<Gap[]> {
	const { view, symbol, target, force } = request;
	const { symbols } = await outlineOf(view, symbol.source);
	const goesAlong = ({ qualifiedName }: CodeSymbol) =>
		move.names.has(qualifiedName) && !request.symbols.some(({ name }) => name === qualifiedName);
	const moved = symbols.filter((each) => request.symbols.includes(each) || goesAlong(each));
	const init = view.isFile(target.path) ? undefined : await moduleAt(view, modules, join(dirname(target.path), INIT));
	const isItsOwnName = moved.some(({ name }) => name === stemOf(target.path));
	const hidden =
		init && !isItsOwnName ? hiddenName(init, stemOf(target.path), undefined, view.display(target.path)) : [];
	hidden.push(...hiddenStandardModule(view, after, target.path, target.path));
	if (!force) refuseImportingGaps(view, stemOf(target.path), hidden);
	return [
		...hidden,
		...(await lookupGaps(request, move, moved, after)),
		...(await movedFixtureGaps(request, moved)),
		...(await staleStubGaps(request, moved)),
	];
}
