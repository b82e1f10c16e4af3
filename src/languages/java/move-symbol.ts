// A class moves to another file or into another class, and a static member to another class.
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { distinctGaps } from "../../code/gaps.ts";
import { firstPart, outlineOf, symbolNamedAt } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { fitted } from "../../refactor/layout/indentation.ts";
import { insertionAt, type Slot, slotBeside, slotFor, slotInClass } from "../../refactor/layout/placement.ts";
import { planMoveFile } from "../../refactor/move-file/move-file.ts";
import { cut } from "../../refactor/move-symbol/block.ts";
import type { Moved, SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
import { noAlias } from "../../refactor/rename/alias.ts";
import { Refusal } from "../../refusal.ts";
import { accessSplices, type HomeAfter, homeOf, modifierSplices, noteWidenings, widenings } from "./access.ts";
import { buildGaps, serviceGaps, unknownTypeGaps } from "./boundary.ts";
import { type Destination, destinationOf, refuseMisfit } from "./destination.ts";
import {
	type Declaration,
	declarationAt,
	dotted,
	fileOf,
	filesNaming,
	filesOfPackage,
	holds,
	type JavaFile,
	placeOf,
	topTypes,
} from "./files.ts";
import { textMentions } from "./full-names.ts";
import { importSplices } from "./import-edits.ts";
import { memberUses, startUpGaps } from "./members.ts";
import { type Binding, bindingsOf, followImports, orphansIn, rebind } from "./rebind.ts";
import { lineageOf } from "./scope.ts";

export async function moveSymbol(request: SymbolMove): Promise<Moved | undefined> {
	const { view, symbol, symbols, target, mentions, force } = request;
	const { source } = symbol;
	const declaration = await declarationAt(view, { source, ...firstPart(symbol).name });
	if (!declaration || symbols.length > 1) return undefined;
	const { file, owner, kind } = declaration;
	const isWholeFile = !owner && topTypes(file).length === 1;
	const keepsName = stemOf(target.path) === symbol.name;
	if (isWholeFile && keepsName && !view.isFile(target.path) && !request.keepAlias)
		return { ...(await planMoveFile(view, { from: source.path, to: target.path, mentions, force })), along: [] };
	const destination = await destinationOf(request, declaration);
	if (source === target && destination.type === owner) return undefined;
	const asText = (why: string) => {
		if (request.into)
			throw new Refusal(`Nothing was written: ${why}. With a position beside a member, only its text moves.`);
		return undefined;
	};
	if (owner && !declaration.isStatic && kind !== "type") return asText(`\`${symbol.qualifiedName}\` is not static`);
	if (request.keepAlias) throw noAlias("Java has no aliases");
	if (firstPart(symbol).declarator)
		throw new Refusal(`\`${symbol.name}\` is declared in one statement with other names. Split that statement first.`);
	await refuseMisfit(view, declaration, destination, target.path);
	const uses = kind === "type" ? undefined : await memberUses(view, symbol, declaration, destination, force);
	if (kind !== "type" && !uses) return asText("no language server can find its uses");
	return planMove(request, declaration, destination, uses);
}

/** What the declaration's new place asks of its modifiers. */
function ownModifiers(
	declaration: Declaration,
	{ type }: Destination,
	wanted: Declaration["access"],
	path: string,
): Splice[] {
	const { kind, keyword, owner, name } = declaration;
	if (!type) {
		const isPublic = wanted === "public" || wanted === "protected";
		if (isPublic && stemOf(path) !== name.text)
			throw new Refusal(
				`Nothing was written: a public class has to be in a file of its name, ${name.text}.java. Give that, or a position \`in:\` a class.`,
			);
		return modifierSplices(declaration, isPublic ? "public" : "package", { static: false });
	}
	if (type.keyword?.endsWith("interface"))
		return modifierSplices(declaration, "package", { static: kind === "method" });
	const wasImplied = kind === "field" && owner?.keyword?.endsWith("interface");
	return modifierSplices(declaration, wanted, {
		...((kind !== "type" || keyword === "class") && { static: true }),
		...(wasImplied && { final: true }),
	});
}

async function slotIn(
	{ position, anchor }: SymbolMove,
	draft: Draft,
	path: string,
	moved: Declaration,
	into: Declaration | undefined,
): Promise<Slot> {
	const [{ view }, source] = [draft, draft.read(path)];
	const file = await fileOf(view, source);
	const type = into && file.declarations.find(({ kind, fullName }) => kind === "type" && fullName === into.fullName);
	if (anchor && position) {
		const twins = (all: (typeof anchor)[]) => all.filter(({ qualifiedName }) => qualifiedName === anchor.qualifiedName);
		const order = twins((await outlineOf(draft.base, anchor.source)).symbols).indexOf(anchor);
		const found = twins((await outlineOf(view, source)).symbols)[order];
		if (found) return slotBeside(found, position.side === "before" ? "before" : "after");
	}
	if (!type) return { ...(await slotFor(view, source, position)), gap: 1 };
	const members = type.members.filter(({ name, keyword }) => name.text && keyword !== "component");
	const isLeading = ({ keyword, kind, isStatic }: Declaration) =>
		keyword === "constant" || (position?.side !== "top" && kind === "field" && isStatic);
	const isEarly = position ? position.side === "top" : moved.kind === "field";
	const previous = isEarly ? members.findLast(isLeading) : members.at(-1);
	const neighbour = previous ?? members[0];
	const symbol = neighbour && (await symbolNamedAt(view, placeOf(neighbour)));
	const slot = symbol ? slotBeside(symbol, previous ? "after" : "before") : slotInClass(view, source, type, "    ");
	if (slot) return slot;
	throw new Refusal(
		`Nothing was written: \`${type.name.text}\` has no line for a member. Put its closing brace on its own line.`,
	);
}

/** A class that is written on one line is opened, so that a member can have lines of its own. */
function openingSplices({ file: { source }, body, start }: Declaration): Splice[] {
	const { lines, text } = source;
	const inside = body ? text.slice(body.start + 1, body.end - 1) : "";
	if (!body || inside.trim() === "" || lines.lineAt(body.start) !== lines.lineAt(body.end - 1)) return [];
	const [lineBreak, indent] = [lines.breakOf(1) || "\n", lines.indentOf(lines.lineAt(start))];
	return [
		{ start: body.start + 1, end: body.end - 1 - inside.trimStart().length, text: `${lineBreak}${indent}    ` },
		{ start: body.start + 1 + inside.trimEnd().length, end: body.end - 1, text: lineBreak + indent },
	];
}

async function planMove(
	request: SymbolMove,
	declaration: Declaration,
	destination: Destination,
	uses: Awaited<ReturnType<typeof memberUses>>,
): Promise<Moved> {
	const { view, symbol, target } = request;
	const [{ file: home, name, owner }, { type: into, file: landing }] = [declaration, destination];
	const [from, to, [block = declaration]] = [home.source.path, target.path, blocksOf(symbol)];
	const fullName = dotted(into?.fullName ?? landing.package, name.text);
	const types = new Map(
		declaration.kind === "type" && fullName !== declaration.fullName ? [[declaration.fullName, fullName]] : [],
	);
	const renaming = { types, memberIn: uses?.memberIn };
	const isMoved = (file: JavaFile, at: { start: number }) => file === home && holds(block, at);
	const arrival = {
		...(into ? homeOf(landing, into) : { package: landing.package, type: fullName }),
		path: to,
		isDetached: true,
	};
	const after: HomeAfter = (file, at) => (isMoved(file, at) ? arrival : homeOf(file, at));
	const bases = owner ? (await lineageOf(view, owner)).types.map(({ file }) => file) : [];
	const siblings = landing.package === home.package ? [] : await filesOfPackage(view, home.package, home);
	const users = await filesNaming(view, [name.text]);
	const near = [...new Set([home, ...users, ...bases, ...siblings, ...(view.isFile(to) ? [landing] : [])])];
	const { levels, gaps } = await widenings(view, near, after);
	const files = [...new Set([...near, ...[...levels.keys()].map(({ file }) => file)])];

	const draft = new Draft(view);
	const bindings = new Map<string, Binding[]>();
	const own = ownModifiers(declaration, destination, levels.get(declaration) ?? declaration.access, to);
	const others = new Map([...levels].filter(([each]) => each !== declaration));
	let moving = block;
	for (const file of files) {
		bindings.set(file.source.path, await bindingsOf(view, file, renaming));
		const opening = into?.file === file && into !== owner ? openingSplices(into) : [];
		const map = draft.edit(file.source.path, [
			...accessSplices(file, others),
			...(file === home ? own : []),
			...opening,
		]);
		if (file === home) moving = { start: map(block.start - 1) + 1, end: map(block.end) };
	}
	if (!view.isFile(to)) draft.edit(to, [{ start: 0, end: 0, text: landing.source.text }]);
	const carried = bindings.get(from)?.filter((binding) => isMoved(home, binding.name)) ?? [];
	bindings.set(from, bindings.get(from)?.filter((binding) => !carried.includes(binding)) ?? []);
	const code = cut(draft, from, [moving]);
	const slot = await slotIn(request, draft, to, declaration, into);
	const at = draft.read(to).lines.startOf(slot.below + 1);
	const text = await fitted(draft.view, draft.read(to), { start: at, end: at }, code, slot.indent, true);
	const earlier = (await fileOf(draft.view, draft.read(to))).names.filter(
		({ start }) => start < (slot.emptyBody?.start ?? at),
	);
	draft.edit(to, await insertionAt(draft.view, draft.read(to), slot, text));
	bindings.set(to, (bindings.get(to) ?? []).toSpliced(earlier.length, 0, ...carried));
	if (from !== to && !owner && topTypes(home).length === 1) {
		draft.remove(from);
		bindings.delete(from);
		view.call.notes.add(`${view.display(from)} had nothing else, and was removed.`);
	}

	const editEach = async (splicesFor: (now: JavaFile, old: JavaFile) => Splice[] | Promise<Splice[]>) => {
		const edits = files
			.filter(({ source }) => bindings.has(source.path))
			.map(async (old) => {
				const source = draft.read(old.source.path);
				return { source, splices: await splicesFor(await fileOf(draft.view, source), old) };
			});
		draft.editAll(await Promise.all(edits));
	};
	await editEach((file, old) =>
		uses ? importSplices(file, [], uses.staleImports(file)) : followImports(file, renaming, old),
	);
	await rebind(draft, bindings);
	await editEach(async (file, old) =>
		draft.changeOf(old.source.path)
			? importSplices(file, [], await orphansIn(view, old, draft.view, file, renaming))
			: [],
	);
	const named = await textMentions(view, declaration, fullName, Boolean(into));
	draft.editBase(named.edits);

	noteWidenings(view, levels);
	gaps.push(
		...(uses?.gaps ?? []),
		...named.gaps,
		...startUpGaps(declaration, carried),
		...buildGaps(view, placeOf(declaration), to),
		...(await serviceGaps(view, types)),
		...(landing.package === home.package ? [] : await unknownTypeGaps(view, carried)),
	);
	const line = slot.below + 2;
	const isCarried = (gap: { path: string; line: number }) =>
		gap.path === from &&
		home.source.lines.lineAt(block.start) <= gap.line &&
		gap.line <= home.source.lines.lastLineOf(block);
	const followed = gaps.map((gap) => (isCarried(gap) ? { ...gap, path: to, line } : draft.followLine(gap)));
	return {
		along: [],
		draft,
		backEnd: uses ? "server" : "syntax",
		reach: { complete: gaps.length === 0, gaps: distinctGaps(followed), isAfter: true },
		newErrors: "refuse",
		affected: async () => files.map(({ source }) => source),
	};
}
