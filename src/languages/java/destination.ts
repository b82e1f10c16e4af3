// Where move_symbol puts a declaration, and what may not go there.

import { stemOf } from "../../../system/paths.ts";
import { withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { createSource } from "../../code/source.ts";
import { firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { SymbolMove } from "../../refactor/move-symbol/move-symbol.ts";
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
	topTypes,
} from "./files.ts";
import { headerEnd } from "./import-section.ts";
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
