// How a method of Python becomes a function, and a function a static method.
import type { Expression } from "../../../fallback/calls.ts";
import { isFunctionKind } from "../../../fallback/declarations.ts";
import type { Span } from "../../../text/lines.ts";
import { wordsOf as wordsInText } from "../../../text/words.ts";
import type { Hit } from "../../code/hits.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, symbolsAround } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import type { Callable, MemberRules } from "../../refactor/move-member/rules.ts";
import { lookupAt } from "./lookups.ts";
import { receiverAt } from "./receivers.ts";

const BINDERS = /@(?:staticmethod|classmethod)\b[ \t]*(?:\r\n?|\n)[ \t]*/g;

/** Beside one of these, a string may be the name of an attribute to look for. */
const REFLECTION = ["hasattr", "getattr", "dir", "vars", "__dict__"];

const isMangled = (name: string) => name.startsWith("__") && !name.endsWith("__");

export const modifiersOf = ({ source, parts }: CodeSymbol): string[] =>
	parts.map(({ start, headStart }) => source.text.slice(start, headStart));

function usesReceiver({ symbol: { source }, signatures, words }: Callable): boolean {
	return signatures.some(
		({
			parameters: {
				items: [first],
			},
			body,
		}) => {
			const name = first?.kind === "receiver" && first.name && textOf({ source, ...first.name });
			return words.some((word) => body && word.start >= body.start && word.role !== "member" && textOf(word) === name);
		},
	);
}

async function presenceTest(hit: Hit, { view, link }: Search): Promise<CodeSymbol[] | undefined> {
	const { source, role, receiver } = hit;
	const classesOf = async (name: Span | undefined) => {
		const { modules, classes } = await receiverAt(view, link, source, name);
		return modules.length > 0 ? undefined : classes;
	};
	const lookup = lookupAt(hit);
	if (lookup) return lookup.isGlobal || lookup.replaces ? undefined : classesOf(lookup.receiver);
	const around = role === "comment" ? [] : await symbolsAround(view, hit);
	if (role === "declaration") {
		// `isinstance` asks an object for each member of such a protocol.
		const owner = around.findLast(({ kind }) => kind === "class");
		const decorators = owner && hit.binding === undefined ? await resolvedDecoratorsOf(view, owner) : [];
		const isChecked = decorators.some((decorator) => decorator.has("testsMembers"));
		return isChecked ? [] : undefined;
	}
	const scope = around.findLast(({ kind }) => isFunctionKind(kind));
	const words = new Set(wordsInText(scope ? textOf(extentOf(scope)) : source.text));
	if (hit.isQuoted && !hit.isDocstring) return REFLECTION.some((word) => words.has(word)) ? [] : undefined;
	// An access is a test where its failure is caught.
	if (role !== "member" || hit.isAssigned || !words.has("AttributeError")) return undefined;
	return classesOf(receiver);
}

export const members: MemberRules = {
	isStatic: (member) => member.kind !== "method" || modifiersOf(member).some((text) => text.search(BINDERS) >= 0),
	async obstacle({ view, symbol, words }, owner) {
		const decorator = (await resolvedDecoratorsOf(view, symbol)).find((each) => !each.has("portable"))?.callee;
		if (decorator) return `has the decorator \`${decorator}\`, which may depend on where it stands`;
		const names = words.map(textOf);
		const mangled = names.find(isMangled);
		if (mangled) return `uses the private name \`${mangled}\`, which means something else in each class`;
		const inherited =
			owner && words.find((word) => word.role === "plain" && ["super", "__class__", "Self"].includes(textOf(word)));
		return inherited && `uses \`${textOf(inherited)}\`, which works only in its class`;
	},
	nestingObstacle({ signatures, words }) {
		const [decorator] = signatures.flatMap(({ decorators }) => decorators);
		if (decorator) return `has the decorator \`${decorator}\`, which would run only once`;
		const defaults = signatures.flatMap(({ parameters }) => parameters.items.flatMap((each) => each.default ?? []));
		// A list or a dict is a literal too, but one that all calls would share.
		const isFresh = ({ isLiteral, start }: Expression) => !isLiteral || /[[{]/.test(words[0]?.source.text[start] ?? "");
		if (defaults.some(isFresh)) return "has a default value that would be computed only once";
		const tie = words.find((word) => members.tiesToClass(word) || textOf(word) === "nonlocal");
		return tie && `uses \`${textOf(tie)}\`, which depends on the code around it`;
	},
	usesReceiver,
	passesReceiver: true,
	asFunction({ symbol, signatures }, owner) {
		const binders = modifiersOf(symbol).flatMap((text, part) =>
			[...text.matchAll(BINDERS)].map(({ index, 0: found }) => {
				const start = (symbol.parts[part]?.start ?? 0) + index;
				return { start, end: start + found.length, text: "" };
			}),
		);
		const receivers = signatures.flatMap(({ parameters }) => {
			const [first, next] = parameters.items;
			if (owner || first?.kind !== "receiver") return [];
			const following = next?.kind === "position marker" ? parameters.items[2] : next;
			return {
				start: following ? first.start : parameters.start + 1,
				end: following?.commentStart ?? parameters.end - 1,
				text: "",
			};
		});
		return [...binders, ...receivers];
	},
	asStatic: ({ parts, source }) =>
		parts.map(({ start, headStart }) => {
			const at = source.text.slice(start, headStart).includes("overload") ? headStart : start;
			return { start: at, end: at, text: `@staticmethod${source.lines.breakOf(1)}` };
		}),
	tiesToClass: (word) =>
		textOf(word) === "super" || isMangled(textOf(word)) || (textOf(word) === "__class__" && word.role === "plain"),
	presenceTest,
	emptyClass: (name) => `class ${name}:\n    pass\n\n\n`,
	isBase: (receiver) => /^super\s*\(/.test(receiver),
};
