// What describes a module that merges into another: its docstring, `__all__` and its part for being run as a program.
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { wordOffsets } from "../../../text/words.ts";
import { gapAt } from "../../code/gaps.ts";
import { editList } from "../../refactor/imports/lists.ts";
import { type ModuleMove, Obstacle } from "../../refactor/move-symbol/modules/move.ts";

export const isPublicList = ({ declares, uses, start }: Statement): boolean =>
	declares.some(({ name }) => name === "__all__") || uses.some((use) => use.name === "__all__" && use.start === start);

export const isDocstring = ({ declares, uses, hasEffect }: Statement): boolean =>
	declares.length + uses.length === 0 && !hasEffect;

export function mergeHeads(move: ModuleMove): void {
	const { source, target } = move;
	if ([source, target].every(({ facts }) => facts.statements.some(({ isMainOnly }) => isMainOnly)))
		throw new Obstacle(
			'both have a part under `if __name__ == "__main__"`, and both parts would run. Remove one first',
		);
	const [first] = source.facts.statements;
	if (first && isDocstring(first) && source.facts.imports[0]?.start !== first.start)
		move.notes.add(`The docstring of ${move.display(source)} is not kept.`);

	// With no list of its own, the target offers every name that has no underscore.
	const listed = target.facts.publicNames;
	const offered = source.facts.publicNames ?? [...move.names].filter((name) => !name.startsWith("_"));
	const added = offered.filter((name) => listed && !listed.includes(name));
	const list = target.facts.statements.findLast(isPublicList);
	if (!list || added.length === 0) return;
	const code = target.source.text.slice(list.start, list.end);
	const entries = [...new Set(listed)]
		.flatMap((name) => wordOffsets(code, name).map((at) => ({ start: at - 1, end: at + name.length + 1 })))
		.filter(({ start, end }) => `"'`.includes(code.charAt(start)) && code[start] === code[end - 1])
		.map(({ start, end }) => ({ start: list.start + start, end: list.start + end }))
		.sort((a, b) => a.start - b.start);
	const quote = target.source.text[entries[0]?.start ?? -1];
	if (quote && list.declares.length > 0) {
		const names = added.map((name) => quote + name + quote);
		move.edits(target).splice(...editList(target.source, entries, () => false, names, true));
	} else move.gaps.push(gapAt({ source: target.source, ...list }, `\`__all__\` does not list ${added.join(", ")}`));
}
