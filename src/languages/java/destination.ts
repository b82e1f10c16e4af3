// Where move_symbol puts a declaration, what may not go there, and the modifiers and the lines that it gets there.

import { stemOf } from "../../../system/paths.ts";
import { withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { createSource } from "../../code/source.ts";
import { firstPart, symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { type Slot, slotBeside, slotFor, slotInClass } from "../../refactor/layout/placement.ts";
import { anchorAfterCut } from "../../refactor/move-symbol/cut-and-paste.ts";
import type { SymbolMove } from "../../refactor/move-symbol/request.ts";
import { WriteRefusal } from "../../refusal.ts";
import { refuseTaken } from "./boundary.ts";
import {
	type Declaration,
	declarationAt,
	dotted,
	fileOf,
	type JavaFile,
	labelOf,
	packageAt,
	placeOf,
	topTypes,
} from "./files.ts";
import { headerEnd } from "./import-section.ts";
import { modifierSplices } from "./modifiers.ts";
import { invalidName } from "./names.ts";
import { supertypesOf } from "./scope.ts";

export interface Destination {
	/** With its package clause, if it is new; for a member, with its class too. */
	file: JavaFile;
	/** Absent at the top level. */
	type: Declaration | undefined;
}

async function newFile({ view, target }: SymbolMove, { file, kind }: Declaration): Promise<JavaFile> {
	const home = await packageAt(view, target.path, file);
	const name = stemOf(target.path);
	if (kind !== "type") {
		if (invalidName(name)) throw new WriteRefusal(`\`${name}\` cannot be the name of a class. Choose another file.`);
		await refuseTaken(view, file, home, dotted(home, name), target.path);
	}
	const parts = [...(home ? [`package ${home};\n`] : []), ...(kind === "type" ? [] : [`public class ${name} {\n}\n`])];
	const text =
		file.source.text.slice(0, headerEnd(file)) + withLineBreak(parts.join("\n"), file.source.lines.breakOf(1) || "\n");
	return fileOf(view, createSource(target.path, text, target.encoding, true));
}

export async function destinationOf(request: SymbolMove, declaration: Declaration): Promise<Destination> {
	const { view, target, anchor, into } = request;
	const file = view.isFile(target.path) ? await fileOf(view, target) : await newFile(request, declaration);
	const named = anchor ?? into;
	const found = named && (await declarationAt(view, { source: target, ...firstPart(named).name }));
	if (into && (found?.kind !== "type" || found.isLocal))
		throw new WriteRefusal(`\`${into.qualifiedName}\` is not a class that others can name.`);
	if (found) return { file, type: into ? found : found.owner };
	if (file === declaration.file) return { file, type: declaration.owner };
	const types = topTypes(file);
	const main = types.find(({ name }) => name.text === stemOf(target.path)) ?? types[0];
	// A member of a class stays one, where the file has a class for it.
	const type = declaration.owner && declaration.name.text !== stemOf(target.path) ? main : undefined;
	if (declaration.kind !== "type") return { file, type: main };
	return { file, type };
}

export async function refuseMisfit(
	view: View,
	declaration: Declaration,
	{ file, type }: Destination,
	path: string,
): Promise<void> {
	const { kind, name, owner, isStatic, keyword, parameters } = declaration;
	const refusal = (why: string) => new WriteRefusal(`\`${labelOf(declaration)}\` ${why}.`);
	if (declaration.fullName.includes("<")) throw refusal("is declared inside code");
	if (keyword === "constant") throw refusal("is a constant of its enum, and cannot leave it");
	if (owner && !isStatic)
		throw refusal("is an inner class, which holds an instance of its outer one. Make it static first");
	if (!type && kind !== "type") throw refusal("has to be in a class. Give a position `in:` one, or beside a member");
	if (type?.file === declaration.file && holds(declaration, type)) throw refusal("cannot move into itself");
	if (!type) {
		const fullName = dotted(file.package, name.text);
		return fullName === declaration.fullName ? undefined : refuseTaken(view, file, file.package, fullName, path);
	}
	if (kind === "field" && type.keyword?.endsWith("interface") && !owner?.keyword?.endsWith("interface"))
		if (!declaration.modifiers.some(({ text }) => text === "final"))
			throw refusal("would become final in an interface");
	const all = [type, ...(await supertypesOf(view, type)).types].flatMap(({ members }) => members);
	const variant = all.find(
		(other) =>
			other !== declaration &&
			other.kind === kind &&
			other.name.text === name.text &&
			(kind !== "method" || (`${other.parameters}` === `${parameters}` && other.owner !== owner)),
	);
	if (variant) throw refusal(`would clash with \`${labelOf(variant)}\`. Rename one of them first`);
}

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
	{ position, anchor, symbols, target }: SymbolMove,
	draft: Draft,
	moved: readonly Declaration[],
	into: Declaration | undefined,
): Promise<Slot> {
	const { view } = draft;
	const source = draft.read(target.path);
	const file = await fileOf(view, source);
	const type = into && file.declarations.find(({ kind, fullName }) => kind === "type" && fullName === into.fullName);
	const found = anchor && (await anchorAfterCut(draft.base, view, anchor, symbols));
	if (found) return slotBeside(found, position?.side === "before" ? "before" : "after");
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
