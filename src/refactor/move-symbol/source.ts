import { importsBinding, isModuleLevel } from "../imports/modules.ts";
import { isRegistered, refuseAssigned } from "./effects.ts";
import { isImported, type Move, usesOfName } from "./move.ts";

export async function mendSource(move: Move): Promise<void> {
	const { source, target, staying } = move;
	move.rules.moveExports?.(move);
	if (move.merge) return;
	const isCopied = move.rules.copiesImports(move);
	for (const name of move.names) {
		const uses = usesOfName(staying, name);
		const isForwarded = isCopied && move.forwards(name);
		if (uses.length === 0 && !isForwarded) continue;
		if (uses.length > 0 || usesOfName(move.moved, name).some(({ isWrite }) => isWrite))
			refuseAssigned(move, name, staying, move.moved);
		// A name that is forwarded must be bound in the module itself, and not only in its functions.
		const eager = uses.filter(({ isEager }) => isEager);
		move.importFor(source, await move.importAcross("target", name), isForwarded ? eager : uses);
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
	dropUnusedImports(move);
}

async function keepRegistering(move: Move): Promise<void> {
	const { source, target, staying } = move;
	move.notes.add(`${move.display(source)} imports ${move.display(target)}, so that the decorator still runs.`);
	const isLoaded = [...move.names].some((name) => usesOfName(staying, name).some(({ isType }) => !isType));
	if (isLoaded && !move.strategy.delay) return;
	const module = await move.neededSpecifier(source, target);
	move.importFor(source, { form: move.importForm(source), module, entries: [] }, []);
}

function dropUnusedImports(move: Move): void {
	const { source, system, staying } = move;
	const edits = move.edits(source);
	const listed = new Set([
		...source.facts.exports.flatMap(({ bindings }) => bindings.map(({ imported }) => imported)),
		...(source.facts.publicNames ?? []),
	]);
	const drop = (name: string) => {
		for (const { entry, binding } of listed.has(name) ? [] : importsBinding(source, name)) {
			const isOffered =
				entry.isReexported && (isImported(move, name) || system.isEntryPoint(move.view, source.source.path));
			if (!isOffered) edits.remove(binding);
		}
	};
	for (const name of new Set(move.moved.flatMap(({ uses }) => uses.map((use) => use.name))))
		if (usesOfName(staying, name).length === 0) drop(name);
	const guarded = source.facts.imports.filter((entry) => isModuleLevel(entry) && entry.guard);
	const isEmptied =
		guarded.length > 0 && guarded.every(({ bindings }) => bindings.every((binding) => edits.isRemoved(binding)));
	const isInGuard = ({ start }: { start: number }) =>
		guarded.some(({ guard }) => guard && guard.start <= start && start < guard.end);
	const flag = isEmptied && !edits.wantsTyping && system.typeGuard?.name;
	if (flag && usesOfName(staying, flag).every(isInGuard)) drop(flag);
}
