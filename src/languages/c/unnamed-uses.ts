// What counts in C and C++ without being named.
import { hitsIn, isCode } from "../../code/hits.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import { numbering } from "../unnamed-uses.ts";

/** A constructor, a destructor or an operator. */
export const isSpecialMember = ({ name, container }: CodeSymbol): boolean =>
	name === container.at(-1) || name.startsWith("~") || /^operator\b/.test(name);

async function headHas(view: View, { source, parts }: CodeSymbol, words: string[]): Promise<boolean> {
	const hits = (await Promise.all(words.map((word) => hitsIn(view, [source], word)))).flat().filter(isCode);
	return parts.some(({ start, end, body }) =>
		hits.some((hit) => start <= hit.start && hit.end <= (body?.start ?? end)),
	);
}

export const unnamedUses: UnnamedUses = {
	async ofSymbol(view, symbol) {
		if (firstPart(symbol).parameterCount === undefined) return numbering(view, symbol);
		if (symbol.qualifiedName === "main") return "starts the program";
		if (isSpecialMember(symbol)) return "is called where no name shows it";
		if (await headHas(view, symbol, ["override", "final"])) return "is called in place of the method that it overrides";
		const isHook = await headHas(view, symbol, ["constructor", "destructor", "__constructor__", "__destructor__"]);
		return isHook ? "runs when the program starts or ends" : undefined;
	},
};
