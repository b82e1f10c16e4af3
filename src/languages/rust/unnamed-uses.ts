// What counts in Rust without being named.

import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { numbering } from "../unnamed-uses.ts";
import { cratesAround, isLibrary, modulesOf } from "./crates.ts";
import { sitesIn } from "./sites.ts";
import { isInertAttribute } from "./syntax/attributes.ts";
import { exportedAs, itemAt } from "./uses.ts";

function isPrivate(symbol: CodeSymbol): boolean {
	const { start, name } = firstPart(symbol);
	return !/\bpub\b(?!\s*\()|\bmacro_export\b/.test(symbol.source.text.slice(start, name.start));
}

const outside: OutsideUsers = {
	isTestFile: (path) => /(^|\/)(tests|benches)(\/|\.rs$)/.test(path),
	isPrivate,
	isPublished: async (view, symbol) =>
		!isPrivate(symbol) && (await cratesAround(view, symbol.source.path)).some(isLibrary),
	isFoundByConvention: (_view, { qualifiedName }) => qualifiedName === "main" || qualifiedName === "_",
};

export const unnamedUses: UnnamedUses = {
	outside,
	async ofSymbol(view, symbol) {
		const place = { source: symbol.source, ...firstPart(symbol).name };
		const found = await itemAt(view, place);
		if (!found) return undefined;
		const { module, item } = found;
		if (item.name?.start !== place.start) {
			const trait = sitesIn(module)
				.find(({ end }) => end === item.traitEnd)
				?.path.segments.at(-1);
			if (trait) return `is called through the trait \`${trait.text}\``;
			// Only the variants of an enum without fields can be cast to their numbers.
			const isPlain = item.members.every(
				({ name, end }) => end === name.end || symbol.source.text.slice(name.end, end).trim().startsWith("="),
			);
			return isPlain && item.attributes.some((each) => each.startsWith("repr")) ? numbering(view, symbol) : undefined;
		}
		const marked =
			item.kind === "fn" || item.kind === "static"
				? item.attributes.find((each) => !isInertAttribute(each))
				: undefined;
		const linked = item.isNested ? undefined : exportedAs(module, item);
		return linked ?? (marked && `may be run or linked for its \`#[${marked}]\``);
	},
	async ofFile(view, source, removed) {
		const modules = removed === source.path ? modulesOf(await cratesAround(view, removed)) : [];
		return modules.some(({ id }) => id === removed)
			? "is the root of a crate, which Cargo finds by its path"
			: undefined;
	},
};
