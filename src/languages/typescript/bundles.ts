// Parameters that become the properties of an object.
import type { BundleRules } from "../../refactor/signature/bundles/rules.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { objectsIn } from "./object-values.ts";

export const bundles: BundleRules = {
	canReadScope: true,
	nameOf: (type) => /^([\p{ID_Continue}$.]+)(<.*>)?$/su.exec(type)?.[1],
	async membersOf(view, { source, parameter, symbol, names }) {
		const own = await objectsIn(view, source, textIn(parameter, parameter), "{}");
		// The function's file may not import the type yet.
		const declared = symbol && (await objectsIn(view, symbol.source, `probe: ${symbol.name}`, "{}"));
		const isRequired = (key: string) => Boolean(own?.required.has(key) || declared?.required.has(key));
		return names.map((key) => ({ key, isRequired: isRequired(key), default: own?.defaults.get(key) }));
	},
	make(_type, entries) {
		const written = entries.map(({ key, text }) => (key === text ? key : `${key}: ${text}`));
		return written.length > 0 ? `{ ${written.join(", ")} }` : "{}";
	},
	locals(owner, locals) {
		const keyword = locals.some(({ isAssigned }) => isAssigned) ? "let" : "const";
		const bindings = locals.map(({ name, key, default: fallback }) => {
			const binding = name === key ? name : `${key}: ${name}`;
			return fallback ? `${binding} = ${fallback}` : binding;
		});
		return [`${keyword} { ${bindings.join(", ")} } = ${owner};`];
	},
	// Called as a member, a function would get the object as its `this`, which `fetch` and the like reject.
	needsPlainName: ({ isCall }) => Boolean(isCall),
	hasLocalDefaults: true,
	isNarrowed: (parameter) => Boolean(parameter.isOptional) || /\||^unknown$/.test(textIn(parameter, parameter.type)),
	returning: ["return ", ";"],
};
