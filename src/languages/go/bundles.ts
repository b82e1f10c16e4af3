// Parameters that become the fields of a struct.

import { outlineOf } from "../../code/symbols.ts";
import type { BundleRules } from "../../refactor/signature/bundles/rules.ts";

const nameOf = (type: string) => /^\*?([\p{ID_Continue}.]+)$/u.exec(type)?.[1];

export const bundles: BundleRules = {
	nameOf,
	/** An exported field has the parameter's name in capitals of its own. */
	async membersOf(view, { symbol, names }) {
		const symbols = symbol ? (await outlineOf(view, symbol.source)).symbols : [];
		const keys = symbols
			.filter(({ container, kind }) => container[0] === symbol?.name && kind !== "method")
			.map(({ name }) => name);
		const keyFor = (name: string) =>
			keys.includes(name) ? name : keys.find((key) => key.toLowerCase() === name.toLowerCase());
		return names.map((name) => ({ key: keyFor(name) ?? name, isRequired: true }));
	},
	make(type, entries) {
		const written = entries.map(({ key, text }) => `${key}: ${text}`);
		return nameOf(type) && `${type.replace("*", "&")}{${written.join(", ")}}`;
	},
	locals: (owner, locals) => locals.map(({ name, key }) => `${name} := ${owner}.${key}`),
	qualified: (type, qualifier) => (type.includes(".") ? type : type.replace(/^\*?/, (star) => star + qualifier)),
};
