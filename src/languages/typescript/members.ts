// How a method of TypeScript or JavaScript becomes a function, and a function a static method.

import { camelCase } from "change-case";
import { holds } from "../../../text/spans.ts";
import type { Hit } from "../../code/hits.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, firstPart, outlineOf } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import type { Callable, MemberRules } from "../../refactor/move-member/rules.ts";
import { changeOfActions } from "./move-symbol/server-actions.ts";
import { names } from "./names.ts";

export const isTyped = (path: string): boolean => !/\.[cm]?jsx?$/.test(path);

/** All that stands before the name. */
export const headOf = ({ source }: CodeSymbol, part: CodeSymbol["parts"][number]): string =>
	source.text.slice(part.start, part.name.start);

const hasModifier = (symbol: CodeSymbol, modifier: RegExp) =>
	symbol.parts.some((part) => modifier.test(headOf(symbol, part)));
const keywords = (words: readonly Hit[], ...wanted: string[]) =>
	words.filter(
		(word) => wanted.includes(textOf(word)) && word.source.text[word.start - 1] !== "." && word.role !== "key",
	);
export const isStatic = (member: CodeSymbol) => hasModifier(member, /\bstatic\b/);

export const isGeneric = (symbol: CodeSymbol): boolean => symbol.source.text[firstPart(symbol).name.end] === "<";

/** It is a variable or a field whose value is a function. */
function isAssigned({ symbol, signatures: [signature] }: Callable): boolean {
	const between = symbol.source.text.slice(firstPart(symbol).name.end, signature?.parameters.start);
	return between.includes("=") && !between.startsWith("<");
}

async function presenceTest(hit: Hit, { view, link }: Search): Promise<CodeSymbol[] | undefined> {
	const { source, role } = hit;
	const isOptionalCall = source.text.startsWith("?.", hit.end);
	const isRead = (role === "member" || hit.isDestructured) && !hit.isAssigned && (!hit.isCall || isOptionalCall);
	// A call that is given an object and then a name may look that name up, as `Reflect.has` does.
	const isLookedUp = hit.isTestedFor || (hit.isQuoted && hit.call?.index === 1 && hit.owner !== undefined);
	if (!isRead && !isLookedUp) return undefined;
	// A member that its type requires is there whatever the class of the object.
	const { places } = isRead ? await link.definitions(hit) : { places: [] };
	const isRequired = (place: Place) => place.source.text.charAt(place.end) !== "?" && keyOf(place) !== keyOf(hit);
	if (places.length > 0 && places.every(isRequired)) return undefined;
	const object = isLookedUp ? hit.owner : hit.receiver;
	const isOwn = hit.hasOwnReceiver || (object && textOf({ source, ...object }) === "this");
	const own = isOwn ? await classAround(view, hit) : undefined;
	return own ? [own] : [];
}

export const members: MemberRules = {
	isStatic,
	async obstacle(callable, owner) {
		const { view, symbol, words, signatures } = callable;
		const own = keywords(words, "this");
		if (hasModifier(symbol, /@/)) return "has a decorator, which works only in its class";
		if (symbol.parts.some(({ declarator }) => declarator))
			return "is declared in one statement with other names. Split that first";
		if (!owner)
			return own.length > 0 && !keywords(words, "class").length
				? "uses `this`, which would come to mean the class"
				: undefined;
		if (hasModifier(symbol, /\b(get|set)\s+$/) || !signatures.some(({ body }) => body))
			return "is an accessor or has no body";
		if (signatures.some(({ parameters }) => parameters.items[0]?.kind === "receiver"))
			return "declares the type of its `this`";
		if (keywords(words, "super").length > 0) return "uses `super`, which works only in its class";
		const { symbols } = await outlineOf(view, symbol.source);
		const hidden = symbols.filter(
			(each) =>
				each !== symbol &&
				each.container.join(".") === owner.qualifiedName &&
				hasModifier(each, /\b(private|protected)\b/),
		);
		const secret = words.find(
			(word) =>
				word.source.text[word.start - 1] === "#" ||
				(word.hasOwnReceiver && hidden.some(({ name }) => name === textOf(word))),
		);
		if (secret) return `uses the private member \`${textOf(secret)}\``;
		const { body } = symbol.parts.at(-1) ?? {};
		const inner = symbols.filter(
			({ kind, parts }) =>
				kind === "method" && body && parts.some(({ start, end }) => body.start < start && end <= body.end),
		);
		const starts = [...keywords(words, "function", "class"), ...inner.map(firstPart)].map(({ start }) => start);
		if (own.some(({ start }) => starts.some((at) => at < start)))
			return "uses `this` in or below a nested function, which may have its own";
		if (own.length > 0 && keywords(words, "arguments").length > 0)
			return "uses `arguments`, which would gain the receiver";
		return own.length > 0 && !isStatic(symbol) && isGeneric(owner)
			? "needs the type parameters of its class"
			: undefined;
	},
	nestingObstacle(callable) {
		const { symbol, words } = callable;
		// An arrow function takes these from the function around it.
		const isNewTarget = (word: Hit) => textOf(word) === "new" && symbol.source.text[word.end] === ".";
		const inherited = isAssigned(callable)
			? [...keywords(words, "this", "arguments"), ...words.filter(isNewTarget)]
			: [];
		const tie = inherited[0] ?? words.find(members.tiesToClass);
		return tie && `uses \`${textOf(tie)}\`, which depends on the code around it`;
	},
	usesReceiver: ({ words }) => keywords(words, "this").length > 0,
	asFunction(callable, owner) {
		const { symbol, signatures, words } = callable;
		const isArrow = isAssigned(callable);
		const heads = symbol.parts.map((part) => {
			const head = headOf(symbol, part);
			const keyword = `${/\basync\b/.test(head) ? "async " : ""}function${head.includes("*") ? "*" : ""} `;
			return { start: part.start, end: part.name.start, text: isArrow ? "const " : keyword };
		});
		if (!owner) return heads;
		const isFree = (name: string) =>
			!names.invalidName?.(name, false) && !words.some((word) => textOf(word) === name && word.role !== "member");
		let name = camelCase(owner.name);
		for (let count = 1; !isFree(name) || name === owner.name; count++) name = `self${count > 1 ? count : ""}`;
		const type = `${isStatic(symbol) ? "typeof " : ""}${owner.name}`;
		const parameter = isTyped(symbol.source.path) ? `${name}: ${type}` : name;
		const parameters = signatures.flatMap(
			({
				parameters: {
					start,
					end,
					items: [first],
					isBare,
				},
			}) => {
				const at = first?.commentStart ?? start + 1;
				const space = /\s*$/.exec(symbol.source.text.slice(start, at))?.[0] || " ";
				if (isBare) return { start, end, text: `(${parameter}, ${symbol.source.text.slice(start, end)})` };
				return { start: at, end: at, text: first ? `${parameter},${space}` : parameter };
			},
		);
		const isResult = ({ start }: Hit) => signatures.some(({ returns }) => holds(returns, { start }));
		const uses = keywords(words, "this").map((word) => ({
			start: word.start,
			end: word.end,
			text: isResult(word) ? type : name,
		}));
		return [...heads, ...parameters, ...uses];
	},
	asStatic: (symbol) =>
		symbol.parts.map((part) => {
			const head = headOf(symbol, part);
			return {
				start: part.start,
				end: part.name.start,
				text: `static ${/\basync\b/.test(head) ? "async " : ""}${head.includes("*") ? "*" : ""}`,
			};
		}),
	tiesToClass: (word) => keywords([word], "super").length > 0 || word.source.text[word.start - 1] === "#",
	presenceTest,
	exportObstacle: changeOfActions,
	emptyClass: (name) => `class ${name} {\n}\n\n`,
	isBase: (receiver) => receiver === "super",
};
