// What counts in Rust without being named.

import { holds } from "../../../text/spans.ts";
import { mentionsOf } from "../../code/hits.ts";
import { noneIfRejected } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place, Source } from "../../code/source.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { numbering } from "../unnamed-uses.ts";
import { castWordsIn, cratesAround, isLibrary, modulesOf, storedAs } from "./crates.ts";
import { sitesIn } from "./sites.ts";
import { isInertAttribute } from "./syntax/attributes.ts";
import type { Item } from "./syntax/facts.ts";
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

/** Whether a file that names the enum turns one of its values into a number. */
async function isCast(view: View, home: Source, item: Item): Promise<boolean> {
	const link = await serverFor(view, home);
	if (!link || !item.name) return false;
	const isInEnum = (place: Place) => place.source.path === home.path && holds(item, place);
	for (const source of (await mentionsOf(view, item.name.text)).sources.filter((each) => link.reads(each))) {
		for (const word of await castWordsIn(view, source)) {
			const questions = [link.definitions(word), link.typeDefinitions(word)];
			const answers = await Promise.all(questions.map((question) => question.catch(noneIfRejected)));
			if (answers.some(({ places }) => places.some(isInEnum))) return true;
		}
	}
	return false;
}

export const unnamedUses: UnnamedUses = {
	outside,
	async ofSymbol(view, symbol) {
		const place = { source: symbol.source, ...firstPart(symbol).name };
		if ((await storedAs(view, place)) === "attribute") return "is a part of the data that serde reads or writes";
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
			const numbered = isPlain ? await numbering(view, symbol) : undefined;
			const hasLayout = item.attributes.some((each) => each.startsWith("repr"));
			return numbered && (hasLayout || (await isCast(view, symbol.source, item))) ? numbered : undefined;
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
