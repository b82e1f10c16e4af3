// Second names and full names in Python.
import { textOf } from "../../code/source.ts";
import { symbolIn } from "../../code/symbols.ts";
import { moduleAt } from "../../refactor/imports/modules.ts";
import { removalOf, startsLine } from "../../refactor/layout/blocks.ts";
import { insertionAt, slotBeside, slotFor } from "../../refactor/layout/placement.ts";
import type { RedirectRules } from "../../refactor/redirect/rules.ts";
import { binds, dottedNameAround, isPatchTarget } from "./dotted-names.ts";
import { modifiersOf } from "./members.ts";
import { absoluteName, modules } from "./modules.ts";

export const redirects: RedirectRules = {
	delaysImports: true,
	async addExport(draft, path, { imported, local }) {
		if (imported === local) return;
		const { view } = draft;
		const source = draft.read(path);
		const symbol = await symbolIn(view, source, imported);
		const beside = symbol && slotBeside(symbol, "after");
		const isDefinition = symbol?.kind === "function" || symbol?.kind === "class";
		const slot =
			beside?.indent === "" ? { ...beside, gap: isDefinition ? 2 : 0 } : await slotFor(view, source, undefined);
		draft.edit(path, await insertionAt(view, source, slot, `${local} = ${imported}`));
	},
	async fullName(view, hit) {
		const dotted = await dottedNameAround(view, hit);
		if (!dotted) return undefined;
		const { prefix, module } = dotted;
		const model = { specifier: textOf(prefix), path: module.source.path };
		return {
			start: prefix.start,
			end: hit.end,
			async spell(after, { path, name, members }) {
				// A patch belongs where the name is looked up.
				const patched = isPatchTarget(hit) && (await moduleAt(after, modules, model.path));
				const qualifier =
					patched && (await binds(after, patched, name)) ? model.specifier : absoluteName(after, path, model);
				return qualifier + hit.source.text[prefix.end] + [name, ...members].join(".");
			},
		};
	},
	publicList: {
		has: ({ source, isQuoted, assignedTo, listedIn }) =>
			Boolean(isQuoted) &&
			(listedIn === "__all__" || (assignedTo !== undefined && textOf({ source, ...assignedTo }) === "__all__")),
		without(source, word) {
			const start = word.start - 1;
			const end = word.end + 1;
			// A tuple of one needs its comma.
			const comma = source.text[end] === ")" && /, ?$/.exec(source.text.slice(start - 2, start))?.[0];
			return comma ? [{ start: start - comma.length + 1, end, text: "" }] : removalOf(source, { start, end }, {});
		},
		with(source, { start }, name) {
			const { text, lines } = source;
			const at = start - 1;
			const line = lines.lineAt(at);
			const space = startsLine(source, at) ? lines.breakOf(line) + lines.indentOf(line) : " ";
			return { start: at, end: at, text: `${text[at]}${name}${text[at]},${space}` };
		},
	},
	memberAlias: (method, _owner, name) =>
		modifiersOf(method).some((text) => /\b(cached_property|abstractmethod)\b/.test(text))
			? undefined
			: `${name} = ${method.name}`,
};
