// Parameters that become the components of a record.
import { sitesAt } from "../../code/sites.ts";
import { namesOf } from "../../code/symbols.ts";
import type { BundleRules } from "../../refactor/signature/bundles/rules.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { Refusal } from "../../refusal.ts";

const nameOf = (type: string) => /^([\p{ID_Continue}$.]+)(<.*>)?$/su.exec(type)?.[1];

export const bundles: BundleRules = {
	nameOf,
	async orderOf(view, { symbol, type, names }) {
		const [record] = symbol ? await sitesAt(view, namesOf(symbol)) : [];
		const components = record?.signature?.parameters.items.map(({ name }) => textIn(record.source, name)) ?? [];
		if (names.every((name) => components.includes(name))) return components;
		throw new Refusal(
			`In Java, \`fields\` needs a record of the project with those components, and \`${type}\` is none.`,
		);
	},
	make(type, entries) {
		const diamond = type.includes("<") ? "<>" : "";
		return nameOf(type) && `new ${nameOf(type)}${diamond}(${entries.map(({ text }) => text).join(", ")})`;
	},
	read: (owner, key) => `${owner}.${key}()`,
	locals: (owner, locals) => locals.map(({ name, key }) => `var ${name} = ${owner}.${key}();`),
};
