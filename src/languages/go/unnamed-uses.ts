// What counts in Go without being named.

import { pathFrom } from "../../../system/paths.ts";
import { serverFor } from "../../code/server-start.ts";
import { firstPart } from "../../code/symbols.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { useAsKey } from "./data-keys.ts";
import { isExported, isTestFunction } from "./names.ts";
import { fileOf, groupOf, isTest } from "./packages.ts";
import { isInit, runsAtStart } from "./start-up.ts";
import { interfacesOf } from "./uses.ts";

const outside: OutsideUsers = {
	isTestFile: isTest,
	isPrivate: ({ name }) => !isExported(name),
	async isPublished(view, { source, name }) {
		const isInternal = /(^|\/)internal\//.test(pathFrom(view.workspace.root, source.path));
		if (!isExported(name) || isInternal || isTest(source.path)) return false;
		return (await fileOf(view, source)).name?.text !== "main";
	},
	isFoundByConvention(_view, symbol) {
		const { source, name, kind } = symbol;
		const { commentStart, start } = firstPart(symbol);
		const isLinked = /^\/\/(export|go:)/m.test(source.text.slice(commentStart, start));
		// An exported method may satisfy any library's interface.
		const isCalled = kind === "method" ? isExported(name) : isTest(source.path) && isTestFunction(name);
		return name === "_" || isLinked || isCalled;
	},
};

export const unnamedUses: UnnamedUses = {
	outside,
	async ofSymbol(view, symbol) {
		if (symbol.kind === "property")
			return useAsKey(view, await serverFor(view, symbol.source), { source: symbol.source, ...firstPart(symbol).name });
		const file = await fileOf(view, symbol.source);
		const at = file.declarations.findIndex(({ names }) =>
			names.some(({ start }) => start === firstPart(symbol).name.start),
		);
		const declaration = file.declarations[at];
		if (!declaration) return undefined;
		if (isInit(declaration)) return "runs when its package loads";
		if (symbol.qualifiedName === "main" && file.name?.text === "main") return "starts the program";
		if (await runsAtStart(view, file, declaration)) return "is set by a call that runs when its package loads";
		const group = groupOf(file, declaration);
		const isNumbered = (index: number) => group.slice(0, index + 1).findLast(({ repeats }) => !repeats)?.counts;
		const own = group.indexOf(declaration);
		const dependent = group.find(
			(each, index) =>
				index > own && (isNumbered(index) || (index === own + 1 && each.repeats && !declaration.repeats)),
		);
		if (dependent) return `gives \`${dependent.names[0]?.text}\`, which follows it, its number`;
		const link = await serverFor(view, symbol.source);
		const [satisfied] = link
			? (await interfacesOf(view, link, symbol)).filter(({ source }) => view.isOurs(source.path))
			: [];
		return satisfied && `helps its type to satisfy the interface \`${satisfied.name}\``;
	},
	async ofFile(view, source, removed) {
		const file = await fileOf(view, source);
		for (const declaration of removed === source.path ? file.declarations : [])
			if (await runsAtStart(view, file, declaration)) return "has code that runs when its package loads";
		return undefined;
	},
};
