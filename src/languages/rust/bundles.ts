// Parameters that become the fields of a struct, which is passed by value.
import type { Place } from "../../code/source.ts";
import type { BundleRules } from "../../refactor/signature/bundles/rules.ts";
import { textIn } from "../../refactor/signature/slots.ts";

const nameOf = (type: string) => /^([\p{ID_Continue}:]+)(<.*>)?$/su.exec(type)?.[1];

function innermostBracket(code: string): string | undefined {
	const open: string[] = [];
	for (const [bracket] of code.matchAll(/[()[\]{}]/g))
		if ("([{".includes(bracket)) open.push(bracket);
		else open.pop();
	return open.at(-1);
}

/** No tree shows what a macro holds, such as `"{host}"`, `"{:width$}"` or the shorthand in `Link { host, port }`. */
function needsPlainName({ source: { text }, start, end }: Place): boolean {
	const before = text.slice(0, start).trimEnd();
	const next = text.slice(end).trimStart().charAt(0);
	const standsAlone = /[{,]$/.test(before) && /[,:}]/.test(next);
	return next === "$" || (standsAlone && innermostBracket(before) === "{");
}

export const bundles: BundleRules = {
	nameOf,
	make(type, entries) {
		const written = entries.map(({ key, text }) => (key === text ? key : `${key}: ${text}`));
		return nameOf(type) && `${nameOf(type)} { ${written.join(", ")} }`;
	},
	locals: (owner, locals) =>
		locals.map(({ name, key, isAssigned }) => `let ${isAssigned ? "mut " : ""}${name} = ${owner}.${key};`),
	needsPlainName,
	isMutable: (parameter) => textIn(parameter, parameter).startsWith("mut "),
};
