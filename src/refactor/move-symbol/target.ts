// The target's side of a move: no name may clash there, and all that the moved code needs must be imported.
import type { Binding, Import, Use } from "../../../fallback/modules/facts.ts";
import { scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { declarationsOf, declaring, exportedNames, importsBinding, ownExports } from "../imports/modules.ts";
import { holdsGuardedImport } from "./dependencies.ts";
import { refuseAssigned } from "./effects.ts";
import { type Move, Obstacle, usesOfName } from "./move.ts";

// These say which file the code is in.
const OWN_FILE = /(?<![\w.])(__file__|__name__|__dirname|__filename|import\.meta\.(?:url|dirname|filename))\b/;

export async function prepareTarget(move: Move): Promise<void> {
	const { source, target, moved, names, system, view } = move;
	if (move.importForm(source) !== move.importForm(target) && !system.exportsEverything) refuseOtherSystem(move);
	for (const name of names) refuseClash(move, name);
	// Imports are copied in the order that the source has them in.
	const placeOf = ({ name }: Use) => importsBinding(source, name)[0]?.binding.start ?? source.source.text.length;
	const needs = moved.flatMap(({ uses }) => uses).sort((a, b) => placeOf(a) - placeOf(b));
	for (const [name, uses] of Map.groupBy(needs, (use) => use.name)) {
		if (names.has(name)) continue;
		if (scopeOf(source).declared.has(name)) await importFromSource(move, name, uses);
		else if (scopeOf(source).imported.has(name)) await copyImports(move, name, uses);
		else await keepGlobal(move, name);
	}

	const code = moved.map(({ start, end }) => source.source.text.slice(start, end)).join("\n");
	const future = importsBinding(source, "annotations").find(({ entry }) => entry.module === "__future__");
	if (future && importsBinding(target, "annotations").length === 0 && /->|\w\s*:[ \t]*[\w"']/.test(code)) {
		move.edits(target).add({ form: "import", module: "__future__", entries: [future.binding] }, "first");
	}
	for (const entry of source.facts.imports.filter(({ start }) =>
		moved.some((statement) => statement.start <= start && start < statement.end),
	)) {
		const text = system.relocated(view, entry.module, source.source.path, target.source.path);
		if (text !== entry.module) move.edits(source).splice({ ...entry.specifier, text });
	}
	const own = OWN_FILE.exec(code)?.[0];
	if (own) move.notes.add(`The moved code uses \`${own}\`, which now means ${move.display(target)}.`);
}

/** Imports are written in the target's form, but exports go along as they are. */
function refuseOtherSystem(move: Move): void {
	const isNeeded = [...move.names].some((name) => usesOfName(move.staying, name).length > 0);
	if (move.exports.size === 0 && !isNeeded) return;
	throw new Obstacle("one file is CommonJS and the other an ES module. Choose a file of the same kind");
}

function clash(move: Move, name: string, why: string): Obstacle {
	const { source, facts } = move.target;
	const at =
		declaring(move.target, name)[0] ??
		importsBinding(move.target, name)[0]?.entry ??
		usesOfName(facts.statements, name)[0];
	const where = move.display(move.target) + (at ? `:${source.lines.lineAt(at.start)}` : "");
	return new Obstacle(`${where} already has a different \`${name}\`, ${why}. Rename one of them first`);
}

const isBound = (module: Module, name: string) =>
	scopeOf(module).declared.has(name) || scopeOf(module).imported.has(name);

/** Whether the target means something else by the name: its own, an import, or a global that it uses. */
function isTaken({ target, graph, source }: Move, name: string): boolean {
	const origin = graph.originOf(target, name);
	if (
		origin &&
		origin.module === graph.originOf(source, name)?.module &&
		origin.name === graph.originOf(source, name)?.name
	)
		return false;
	return isBound(target, name) || usesOfName(target.facts.statements, name).length > 0;
}

function refuseClash(move: Move, name: string): void {
	const { target, source, graph } = move;
	if (name !== "default" && isTaken(move, name)) throw clash(move, name, "which the moved one would clash with");
	for (const { binding } of importsBinding(target, name)) move.edits(target).remove(binding);
	for (const exported of move.system.exportsEverything ? [] : exportedNames(source, name)) {
		const origin = graph.exported(target, exported);
		if (ownExports(target).has(exported) && !(origin?.module === source && origin.name === name)) {
			throw new Obstacle(
				`${move.display(target)} already exports something else as \`${exported}\`. Rename one of them first`,
			);
		}
	}
}

async function importFromSource(move: Move, name: string, uses: Use[]): Promise<void> {
	const { source, target, system } = move;
	if (isTaken(move, name)) {
		// Each file has its own of these, and one is as good as the other.
		const codeIn = (module: Module) =>
			declaring(module, name)
				.map(({ start, end }) => module.source.text.slice(start, end))
				.join();
		const isStateless =
			move.isType(name) ||
			/\b(TypeVar|ParamSpec|getLogger)\(/.test(codeIn(source)) ||
			declaring(source, name).every((statement) => holdsGuardedImport(source, statement));
		if (isStateless && codeIn(source) === codeIn(target)) return;
		throw clash(move, name, "and the moved code needs the source's");
	}
	refuseAssigned(move, name, move.moved, move.staying);
	const isTypeOnly = uses.every(({ isType }) => isType);
	if (hasUsableImport(move, name, isTypeOnly)) return;
	const imported = exportedNames(source, name)[0] ?? exportFrom(move, "source", name);
	const isForChecker = system.exportsEverything
		? declarationsOf(source, name).every(({ isType }) => isType)
		: move.isType(name);
	const newImport = {
		form: move.importForm(target),
		module: await move.neededSpecifier(target, source),
		entries: [{ imported, local: name, isType: move.isType(name) }],
	};
	const { delay } = move.strategy;
	const isDeferred = delay?.manner === "below" && !uses.some(({ isEager }) => isEager);
	move
		.edits(target)
		.add(
			newImport,
			system.exportsEverything && (isForChecker || (delay && isTypeOnly)) ? "typing" : isDeferred ? "end" : "imports",
		);
}

/** Makes a declaration importable from the file that it ends up in. */
export function exportFrom(move: Move, side: "source" | "target", name: string): string {
	move.newlyExported[side].add(name);
	const module = move[side];
	if (move.importForm(module) === "require") {
		const form =
			module.facts.exports.some(({ form }) => form === "assignment") ||
			/^(module\.)?exports\.\w/m.test(module.source.text)
				? "assignment"
				: "commonjs";
		const isOpaque =
			/^module\.exports\s*=/m.test(module.source.text) && !module.facts.exports.some(({ form }) => form === "commonjs");
		move
			.edits(module)
			.add({ form: isOpaque ? "assignment" : form, module: "", entries: [{ imported: name, local: name }] }, "end");
	} else {
		for (const { exportAt = 0 } of declarationsOf(move.source, name))
			move.edits(move.source).splice({ start: exportAt, end: exportAt, text: "export " });
	}
	return name;
}

/** An import for the type checker alone is dropped if the moved code needs the value. */
function hasUsableImport(move: Move, name: string, isTypeOnly: boolean): boolean {
	const existing = importsBinding(move.target, name);
	if (
		existing.some(({ entry, binding }) => isTypeOnly || !(entry.isType || binding.isType || entry.level === "typing"))
	)
		return true;
	for (const { binding } of existing) move.edits(move.target).remove(binding);
	return false;
}

async function copyImports(move: Move, name: string, uses: Use[]): Promise<void> {
	const { source, target, system, graph } = move;
	const all = importsBinding(source, name);
	// `import a.b` and `import a.c` both bind `a`.
	const leadsTo = ({ entry }: { entry: Import }) =>
		uses.some(({ path }) => `${[name, ...path].join(".")}.`.startsWith(`${entry.module}.`));
	const needed = all.length > 1 && all.some(leadsTo) ? all.filter(leadsTo) : all;
	const origin = graph.originOf(source, name);
	if (origin?.module === target && origin.name === name) return;

	for (const { entry, binding } of needed) {
		const specifier = await relocatedSpecifier(move, entry);
		const meaning = (module: Module, each: Import, { imported }: Binding) =>
			`${module.resolved.get(each.module) ?? each.module} ${imported}`;
		const existing = importsBinding(target, name);
		const isSame = existing.some(
			(other) => meaning(target, other.entry, other.binding) === meaning(source, entry, binding),
		);
		const isRoot = (each: Import, { imported }: Binding) =>
			system.exportsEverything && imported === "*" && each.module.split(".")[0] === name;
		const sharesRoot =
			isRoot(entry, binding) && existing.length > 0 && existing.every((other) => isRoot(other.entry, other.binding));
		if (!isSame && !sharesRoot && isTaken(move, name) && !isSameInDependency(move, name))
			throw clash(move, name, "and the moved code needs the one that the source imports");
		const isType = Boolean(entry.isType || binding.isType);
		if ((isSame || !sharesRoot) && hasUsableImport(move, name, isType || uses.every((use) => use.isType))) continue;
		const isLibrary = !entry.module.startsWith(".") && !graph.at(source, entry.module) && !origin;
		const isDelayed = system.exportsEverything && move.strategy.delay && graph.at(source, entry.module);
		const where =
			entry.level === "typing" || (isDelayed && uses.every((use) => use.isType))
				? "typing"
				: source.resolved.get(entry.module) === target.source.path && system.exportsEverything
					? "end"
					: "imports";
		move.edits(target).add(
			{
				form: move.importForm(target),
				module: specifier,
				isLibrary,
				entries: [{ imported: binding.imported, local: name, isType }],
			},
			where,
		);
	}
}

/** Such as `Callable` from `typing` in one file and from `collections.abc` in the other. */
function isSameInDependency({ source, target }: Move, name: string): boolean {
	const modules = [source, target].map((module) =>
		importsBinding(module, name)
			.find(({ binding }) => binding.imported === name)
			?.entry.module.replace(/^node:/, ""),
	);
	return (
		modules.every((module) => /^(typing|typing_extensions|collections\.abc)$/.test(module ?? "")) ||
		(modules[0] !== undefined &&
			modules[0] === modules[1] &&
			/^\w[\w/]*$/.test(modules[0]) &&
			!source.resolved.has(modules[0]))
	);
}

async function relocatedSpecifier(move: Move, { module }: Import): Promise<string> {
	const { source, target, system, view } = move;
	const path = source.resolved.get(module);
	const existing =
		path === undefined ? undefined : target.facts.imports.find((entry) => target.resolved.get(entry.module) === path);
	const specifier = existing?.module ?? system.relocated(view, module, source.source.path, target.source.path);
	if (
		path === undefined ||
		!view.isOurs(path) ||
		(await system.resolve(view, target.source.path, [specifier]))[0] === path
	)
		return specifier;
	return (await system.specifierFor(view, target, path, undefined)) ?? specifier;
}

/** A name that the source does not bind is a global, or in Python may come from a star import. */
async function keepGlobal(move: Move, name: string): Promise<void> {
	const { source, target, graph, system } = move;
	const origin = graph.originOf(source, name);
	const isImplicit = name === "React" && usesOfName(move.moved, name).every(({ path }) => path[0] === "createElement");
	if (isBound(target, name) && !isImplicit && (!origin || isTaken(move, name)))
		throw clash(move, name, "which would hide the one that the moved code means");
	if (!system.exportsEverything || isBound(target, name)) return;
	for (const entry of source.facts.imports.filter(({ isStar }) => isStar)) {
		const other = graph.at(source, entry.module);
		const offers = other
			? origin && graph.exported(other, name)?.module === origin.module
			: !origin && !(await move.isBuiltIn(name));
		if (offers)
			move.edits(target).add({
				form: "import",
				module: await relocatedSpecifier(move, entry),
				entries: other ? [{ imported: name, local: name }] : [],
				isStar: !other,
			});
	}
}
