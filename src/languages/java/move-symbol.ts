// A class moves to another file or into another class, and a static member to another class.
import { stemOf } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { distinctGaps } from "../../code/gaps.ts";
import { firstPart } from "../../code/symbols.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { fitted } from "../../refactor/layout/indentation.ts";
import { insertionAt } from "../../refactor/layout/placement.ts";
import { planMoveFile } from "../../refactor/move-file/move-file.ts";
import { cut } from "../../refactor/move-symbol/block.ts";
import type { Moved, SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
import { noAlias } from "../../refactor/rename/alias.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { type HomeAfter, homeOf, widenings } from "./access.ts";
import { openingSplices, ownModifiers, slotIn } from "./arrival.ts";
import { buildGaps, serviceGaps, unknownTypeGaps } from "./boundary.ts";
import { type Destination, destinationOf, refuseMisfit } from "./destination.ts";
import {
	type Declaration,
	declarationAt,
	dotted,
	fileOf,
	filesNaming,
	filesOfPackage,
	type JavaFile,
	labelOf,
	placeOf,
	topTypes,
} from "./files.ts";
import { textMentions } from "./full-names.ts";
import { importSplices, spelt } from "./import-section.ts";
import { inheritanceGaps, memberUses, runsCodeBefore, startUpGaps } from "./members.ts";
import { accessSplices, noteWidenings } from "./modifiers.ts";
import { checkOverloads } from "./overloads.ts";
import { type BoundName, bindingsOf, followImports, orphansIn, type Renaming, rebind } from "./rebind.ts";
import { supertypesOf } from "./scope.ts";

type MemberUses = NonNullable<Awaited<ReturnType<typeof memberUses>>>;

export async function moveSymbol(request: SymbolMove): Promise<Moved | undefined> {
	const { view, symbol, symbols, target, mentions, force } = request;
	const { source } = symbol;
	const found = await Promise.all(symbols.map((each) => declarationAt(view, { source, ...firstPart(each).name })));
	const moved = found.flatMap((each) => each ?? []);
	const [first] = moved;
	if (!first || moved.length < symbols.length) return undefined;
	const { file, owner } = first;
	// Only members of one class go as one: each class may have another place in the target.
	const isAlike = (each: Declaration) => owner && each.owner === owner && each.name.text !== stemOf(target.path);
	if (moved.length > 1 && !moved.every(isAlike)) return undefined;
	const isWholeFile = !owner && topTypes(file).length === 1;
	const keepsName = stemOf(target.path) === symbol.name;
	if (isWholeFile && keepsName && !view.isFile(target.path) && !request.keepAlias)
		return { ...(await planMoveFile(view, { from: source.path, to: target.path, mentions, force })), along: [] };
	const destination = await destinationOf(request, moved.find(({ kind }) => kind !== "type") ?? first);
	if ((source === target && destination.type === owner) || (moved.length > 1 && !destination.type)) return undefined;
	const asText = (why: string) => {
		if (request.into) throw new WriteRefusal(`${why}. With a position beside a member, only its text moves.`);
		return undefined;
	};
	const bound = moved.find(({ isStatic, kind }) => owner && !isStatic && kind !== "type");
	if (bound) return asText(`\`${labelOf(bound)}\` is not static`);
	if (request.keepAlias) throw noAlias("Java has no aliases");
	const uses: MemberUses[] = [];
	for (const [index, each] of symbols.entries()) {
		const declaration = moved[index] as Declaration;
		if (firstPart(each).declarator)
			throw new Refusal(`\`${each.name}\` is declared in one statement with other names. Split that statement first.`);
		await refuseMisfit(view, declaration, destination, target.path);
		if (declaration.kind === "type") continue;
		const own = await memberUses(view, each, declaration, destination, moved, force);
		if (!own) return asText("no language server can find its uses");
		uses.push(own);
	}
	return planMove(request, moved, destination, uses);
}

async function planMove(
	request: SymbolMove,
	moved: Declaration[],
	destination: Destination,
	uses: MemberUses[],
): Promise<Moved> {
	const { view, symbols, target } = request;
	const first = moved[0] as Declaration;
	const { file: home, owner } = first;
	const { type: into, file: landing } = destination;
	const from = home.source.path;
	const to = target.path;
	const blocks = symbols.map((each) => blocksOf(each)[0] ?? firstPart(each));
	const newName = ({ name }: Declaration) => dotted(into?.fullName ?? landing.package, name.text);
	const types = new Map(
		moved.flatMap((each) =>
			each.kind === "type" && newName(each) !== each.fullName ? [[each.fullName, newName(each)]] : [],
		),
	);
	const renaming: Renaming = { types, memberIn: (...at) => uses.map(({ memberIn }) => memberIn(...at)).find(Boolean) };
	const isMoved = (file: JavaFile, at: { start: number }) => file === home && blocks.some((block) => holds(block, at));
	const arrival = {
		...(into ? homeOf(landing, into) : { package: landing.package, type: newName(first) }),
		path: to,
		isDetached: true,
		holder: into,
	};
	const after: HomeAfter = (file, at) => (isMoved(file, at) ? arrival : homeOf(file, at));
	const bases = owner ? (await supertypesOf(view, owner)).types.map(({ file }) => file) : [];
	const siblings = landing.package === home.package ? [] : await filesOfPackage(view, home.package, home);
	const users = await filesNaming(
		view,
		moved.map(({ name }) => name.text),
	);
	const near = [...new Set([home, ...users, ...bases, ...siblings, ...(view.isFile(to) ? [landing] : [])])];
	const { levels, gaps, touched } = await widenings(view, near, after);
	const files = [...new Set([...near, ...touched])];

	const draft = new Draft(view);
	const bindings = new Map<string, BoundName[]>();
	const own = moved.flatMap((each) => ownModifiers(each, destination, levels.get(each) ?? each.access, to));
	const others = new Map([...levels].filter(([each]) => !moved.includes(each)));
	let moving = blocks;
	for (const file of files) {
		bindings.set(file.source.path, await bindingsOf(view, file, renaming));
		const opening = into?.file === file && into !== owner ? openingSplices(into) : [];
		const map = draft.edit(file.source.path, [
			...accessSplices(file, others),
			...(file === home ? own : []),
			...opening,
		]);
		if (file === home) moving = blocks.map(({ start, end }) => ({ start: map(start - 1) + 1, end: map(end) }));
	}
	if (!view.isFile(to)) draft.edit(to, [{ start: 0, end: 0, text: landing.source.text }]);
	const carried = bindings.get(from)?.filter((binding) => isMoved(home, binding.name)) ?? [];
	bindings.set(from, bindings.get(from)?.filter((binding) => !carried.includes(binding)) ?? []);
	const code = cut(draft, from, moving);
	const slot = await slotIn(request, draft, to, moved, into);
	const at = draft.read(to).lines.startOf(slot.below + 1);
	const text = await fitted(draft.view, draft.read(to), { start: at, end: at }, code, slot.indent, true);
	const opened = await fileOf(draft.view, draft.read(to));
	const earlier = opened.names.filter(({ start }) => start < (slot.emptyBody?.start ?? at));
	const host = opened.declarations.find(({ kind, fullName }) => kind === "type" && fullName === into?.fullName);
	const isPreceded = host !== undefined && (await runsCodeBefore(draft.view, host, at));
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
	await editEach((file, old) => {
		const stale = uses.flatMap(({ staleImports }) => staleImports(old)).map(spelt);
		return importSplices(
			file,
			[],
			file.imports.filter((entry) => stale.includes(spelt(entry))),
		);
	});
	await editEach((file, old) => followImports(file, renaming, old));
	await rebind(draft, bindings);
	await editEach(async (file, old) =>
		draft.changeOf(old.source.path)
			? importSplices(file, [], await orphansIn(view, old, draft.view, file, renaming))
			: [],
	);
	for (const each of moved) {
		const named = await textMentions(view, each, newName(each), Boolean(into));
		draft.editBase(named.edits);
		gaps.push(
			...named.gaps,
			...(await startUpGaps(view, each, moved, carried, isPreceded)),
			...(await inheritanceGaps(view, each, carried)),
		);
	}

	noteWidenings(view, levels, (each) => {
		const carrier = moved.find((one) => one.file === each.file && holds(one, each.name));
		return carrier
			? dotted(into ? labelOf(into) : "", carrier.name.text) + each.fullName.slice(carrier.fullName.length)
			: labelOf(each);
	});
	gaps.push(
		...uses.flatMap((each) => each.gaps),
		...buildGaps(view, placeOf(first), to),
		...(await serviceGaps(view, types)),
		...(landing.package === home.package ? [] : await unknownTypeGaps(view, carried)),
	);
	const landed = await fileOf(draft.view, draft.read(to));
	const followed = gaps.map((gap) => {
		const line = (at: number) => home.source.lines.lineAt(at);
		const carrier = moved.find(
			({ start, end }) => gap.path === from && line(start) <= gap.line && gap.line <= line(end),
		);
		const variant =
			carrier &&
			landed.declarations.find(
				(each) => each.fullName === newName(carrier) && `${each.parameters}` === `${carrier.parameters}`,
			);
		if (!carrier || !variant) return draft.followLine(gap);
		return { ...gap, path: to, line: landed.source.lines.lineAt(variant.start) + gap.line - line(carrier.start) };
	});
	const hosts = landing.package === home.package ? [] : await filesOfPackage(view, landing.package, landing);
	const exposure = { changed: [...moved, ...levels.keys()], near: [...new Set([home, landing, ...hosts])], types };
	if (!request.force) followed.push(...(await checkOverloads(draft, exposure)));
	return {
		along: [],
		draft,
		backEnd: uses.length > 0 ? "server" : "syntax",
		reach: { complete: followed.length === 0, gaps: distinctGaps(followed), isAfter: true },
		newErrors: "refuse",
	};
}
