// What a moved declaration needs in its new place: the right modifiers, and lines of its own.
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { outlineOf, symbolNamedAt } from "../../code/symbols.ts";
import { type Slot, slotBeside, slotFor, slotInClass } from "../../refactor/layout/placement.ts";
import type { SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
import { WriteRefusal } from "../../refusal.ts";
import type { Destination } from "./destination.ts";
import { type Declaration, fileOf, placeOf } from "./files.ts";
import { modifierSplices } from "./modifiers.ts";

/** What the declaration's new place asks of its modifiers. */
export function ownModifiers(
	declaration: Declaration,
	{ type }: Destination,
	wanted: Declaration["access"],
	path: string,
): Splice[] {
	const { kind, keyword, owner, name } = declaration;
	if (!type) {
		const isPublic = wanted === "public" || wanted === "protected";
		if (isPublic && stemOf(path) !== name.text)
			throw new WriteRefusal(
				`a public class has to be in a file of its name, ${name.text}.java. Give that, or a position \`in:\` a class.`,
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

export async function slotIn(
	{ position, anchor }: SymbolMove,
	draft: Draft,
	path: string,
	moved: readonly Declaration[],
	into: Declaration | undefined,
): Promise<Slot> {
	const { view } = draft;
	const source = draft.read(path);
	const file = await fileOf(view, source);
	const type = into && file.declarations.find(({ kind, fullName }) => kind === "type" && fullName === into.fullName);
	if (anchor && position) {
		const variants = (all: (typeof anchor)[]) =>
			all.filter(({ qualifiedName }) => qualifiedName === anchor.qualifiedName);
		const order = variants((await outlineOf(draft.base, anchor.source)).symbols).indexOf(anchor);
		const found = variants((await outlineOf(view, source)).symbols)[order];
		if (found) return slotBeside(found, position.side === "before" ? "before" : "after");
	}
	if (!type) return { ...(await slotFor(view, source, position)), gap: 1 };
	const members = type.members.filter(({ name, keyword }) => name.text && keyword !== "component");
	const isLeading = ({ keyword, kind, isStatic }: Declaration) =>
		keyword === "constant" || (position?.side !== "top" && kind === "field" && isStatic);
	const isEarly = position ? position.side === "top" : moved.every(({ kind }) => kind === "field");
	const previous = isEarly ? members.findLast(isLeading) : members.at(-1);
	const neighbour = previous ?? members[0];
	const symbol = neighbour && (await symbolNamedAt(view, placeOf(neighbour)));
	const slot = symbol ? slotBeside(symbol, previous ? "after" : "before") : slotInClass(view, source, type, "    ");
	if (slot) return symbol && !isEarly ? { ...slot, gap: 1 } : slot;
	throw new WriteRefusal(`\`${type.name.text}\` has no line for a member. Put its closing brace on its own line.`);
}

/** A class that is written on one line is opened, so that a member can have lines of its own. */
export function openingSplices({ file: { source }, body, start }: Declaration): Splice[] {
	const { lines, text } = source;
	const inside = body ? text.slice(body.start + 1, body.end - 1) : "";
	if (!body || inside.trim() === "" || lines.lineAt(body.start) !== lines.lineAt(body.end - 1)) return [];
	const lineBreak = lines.breakOf(1) || "\n";
	const indent = lines.indentOf(lines.lineAt(start));
	return [
		{ start: body.start + 1, end: body.end - 1 - inside.trimStart().length, text: `${lineBreak}${indent}    ` },
		{ start: body.start + 1 + inside.trimEnd().length, end: body.end - 1, text: lineBreak + indent },
	];
}
