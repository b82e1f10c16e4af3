// The source's side of a move: its exports go along, it imports what it still needs, and drops what it no longer does.
import type { Import, Statement } from "../../../fallback/modules/facts.ts";
import { exportedNames, importsBinding, isModuleLevel } from "../imports/modules.ts";
import { isRegistered, refuseAssigned } from "./effects.ts";
import { type Move, Obstacle, usesOfName } from "./move.ts";
import { exportFrom } from "./target.ts";

export async function mendSource(move: Move, isImported: (name: string) => boolean): Promise<void> {
	const { source, target, staying } = move;
	if (move.importForm(source) === "require") refuseSharedExports(move);
	moveExportEntries(move);
	const isCopied = move.copiesImports;
	for (const name of move.names) {
		const uses = usesOfName(staying, name);
		const isForwarded = isCopied && move.forwards(name);
		if (uses.length === 0 && !isForwarded) continue;
		if (uses.length > 0 || usesOfName(move.moved, name).some(({ isWrite }) => isWrite))
			refuseAssigned(move, name, staying, move.moved);
		const imported = exportedNames(source, name)[0] ?? exportFrom(move, "target", name);
		const entries = [{ imported, local: name, isType: move.isType(name) }];
		const newImport = { form: move.importForm(source), module: await move.neededSpecifier(source, target), entries };
		// A name that is forwarded must be bound in the module itself, and not only in its functions.
		const eager = uses.filter(({ isEager }) => isEager);
		move.importFor(source, newImport, isForwarded ? eager : uses);
	}
	if (move.forwarding !== undefined && !isCopied && move.exports.size > 0) {
		const entries = [...move.exports].map(([exported, name]) => ({
			imported: exported,
			local: exported,
			isType: move.isType(name),
		}));
		move.edits(source).add({ form: "export", module: await move.neededSpecifier(source, target), entries });
	}
	if (move.moved.some((statement) => isRegistered(move, statement))) await keepRegistering(move);
	dropUnusedImports(move, isImported);
}

async function keepRegistering(move: Move): Promise<void> {
	const { source, target, staying } = move;
	move.notes.add(`${move.display(source)} imports ${move.display(target)}, so that the decorator still runs.`);
	const isLoaded = [...move.names].some((name) => usesOfName(staying, name).some(({ isType }) => !isType));
	if (isLoaded && !move.strategy.delay) return;
	const module = await move.neededSpecifier(source, target);
	move.importFor(source, { form: move.importForm(source), module, entries: [] }, []);
}

function moveExportEntries(move: Move): void {
	const { source, target } = move;
	for (const entry of source.facts.exports) {
		for (const binding of entry.bindings.filter(({ imported }) => move.names.has(imported))) {
			const isCommonJs = entry.form === "commonjs" || entry.form === "assignment";
			if (!(isCommonJs && move.forwarding !== undefined)) move.edits(source).remove(binding);
			const isListed = target.facts.exports.some(({ bindings }) =>
				bindings.some(({ local }) => local === binding.local),
			);
			const form = isCommonJs ? commonJsForm(move, entry) : entry.form;
			if (!isListed)
				move
					.edits(target)
					.add({ form, module: "", entries: [{ ...binding, isType: entry.isType || binding.isType }] }, "end");
		}
	}
	// The target may have passed on what it now declares.
	const exportsItself = (name: string) =>
		move.moved.some(({ declares }) => declares.some(({ exportedAs }) => exportedAs === name));
	for (const binding of target.facts.exports.flatMap(({ bindings }) => bindings)) {
		if (move.names.has(binding.imported) && exportsItself(binding.local)) move.edits(target).remove(binding);
	}
}

function refuseSharedExports({ source, target, moved, staying, names }: Move): void {
	const readsExports = (statements: readonly Statement[], isMeant: (member: string) => boolean) =>
		statements.some(({ uses, start }) =>
			uses.some((use) => {
				const [root, member] = [use.name, ...use.path].slice(use.name === "module" ? 1 : 0);
				return root === "exports" && use.start > start && member !== undefined && isMeant(member);
			}),
		);
	const assigns = moved.some(({ start }) => /^(module\.)?exports\./.test(source.source.text.slice(start, start + 16)));
	const isOverwritten = assigns && /^module\.exports\s*=/m.test(target.source.text);
	const isSplit = readsExports(staying, (name) => names.has(name)) || readsExports(moved, (name) => !names.has(name));
	if (isOverwritten || isSplit) {
		throw new Obstacle(
			"it is, or uses, a property of `exports`, which is another object in each file. Declare that as a function first",
		);
	}
}

function commonJsForm({ target }: Move, { form }: Import): Import["form"] {
	if (target.facts.exports.some((entry) => entry.form === "commonjs")) return "commonjs";
	return /^(module\.)?exports\b/m.test(target.source.text) ? "assignment" : form;
}

function dropUnusedImports(move: Move, isImported: (name: string) => boolean): void {
	const { source, system, staying } = move;
	const edits = move.edits(source);
	const listed = new Set([
		...source.facts.exports.flatMap(({ bindings }) => bindings.map(({ imported }) => imported)),
		...(source.facts.publicNames ?? []),
	]);
	const isOffered = (name: string) =>
		listed.has(name) ||
		(system.exportsEverything && (isImported(name) || system.isEntryPoint(move.view, source.source.path)));
	for (const name of new Set(move.moved.flatMap(({ uses }) => uses.map((use) => use.name)))) {
		if (usesOfName(staying, name).length > 0 || isOffered(name)) continue;
		for (const { binding } of importsBinding(source, name)) edits.remove(binding);
	}
	const guarded = source.facts.imports.filter((entry) => isModuleLevel(entry) && entry.guard);
	const isEmptied =
		guarded.length > 0 && guarded.every(({ bindings }) => bindings.every((binding) => edits.isRemoved(binding)));
	const isInGuard = ({ start }: { start: number }) =>
		guarded.some(({ guard }) => guard && guard.start <= start && start < guard.end);
	if (
		isEmptied &&
		!edits.wantsTyping &&
		usesOfName(staying, "TYPE_CHECKING").every(isInGuard) &&
		!isOffered("TYPE_CHECKING")
	) {
		for (const { binding } of importsBinding(source, "TYPE_CHECKING")) edits.remove(binding);
	}
}
