// Code that depends on a function's parameters, and neither names them nor calls the function.
import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode } from "../../code/hits.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { textOf } from "../../code/source.ts";
import { classAround, symbolIn } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";
import type { NamedSignature } from "../../refactor/signature/rules.ts";

/** What the standard library's bases do with the arguments of `__init__`. */
async function baseGaps(view: View, link: ServerLink, declaration: NamedSignature): Promise<Gap[]> {
	const { source, signature } = declaration;
	const owner = textOf(declaration) === "__init__" ? await classAround(view, declaration) : undefined;
	if (!owner?.bases?.length) return [];
	const supertypes = [...(await supertypesOf(view, link, owner))];
	const inherits = (name: string) => supertypes.some((base) => base.name === name && !view.isOurs(base.source.path));
	if (inherits("Enum")) return [gapAt(declaration, "the values of the enum's members are its arguments")];
	const callsBase = (await hitsIn(view, [source], "__init__")).some((hit) => holds(signature.body, hit));
	const hasOwnMessage = Boolean(await symbolIn(view, source, `${owner.qualifiedName}.__str__`));
	return inherits("BaseException") && !callsBase && !hasOwnMessage
		? [gapAt(declaration, "the exception's `args` and its message are the arguments that it is given by position")]
		: [];
}

/** A doctest runs with the names of its module, and so needs no import. */
async function doctestGaps(view: View, declaration: NamedSignature): Promise<Gap[]> {
	const { source } = declaration;
	if (!source.text.includes(">>>")) return [];
	const isConstructor = textOf(declaration) === "__init__";
	const name = isConstructor ? (await classAround(view, declaration))?.name : textOf(declaration);
	const hits = name ? await hitsIn(view, [source], name) : [];
	return hits
		.filter((hit) => !isCode(hit) && source.text[hit.end] === "(")
		.filter(({ start }) => source.lines.textOf(source.lines.lineAt(start)).trimStart().startsWith(">>>"))
		.map((hit) => gapAt(hit, "calls in a doc test are not rewritten"));
}

export async function unseenCalls(
	view: View,
	link: ServerLink,
	declaration: NamedSignature,
	keepsPositions: boolean,
): Promise<Gap[]> {
	const inBases = keepsPositions ? [] : await baseGaps(view, link, declaration);
	return [...inBases, ...(await doctestGaps(view, declaration))];
}
