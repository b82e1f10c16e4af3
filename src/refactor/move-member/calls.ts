// The uses of a method that becomes a function.
//     cart.tax(2)  →  MARK(cart, 2)
import { classify, type Hit, isCode } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { type Place, textOf } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import { WriteRefusal } from "../../refusal.ts";
import { isQualifiedName, MARK, type Marks, markUses } from "../redirect/marks.ts";
import { listPlaces } from "../refusals.ts";
import type { Callable, MemberRules } from "./rules.ts";

async function isOnClass({ view, link }: Uses, { source, receiver, hasOwnReceiver }: Hit): Promise<boolean> {
	const [place] = receiver && !hasOwnReceiver ? (await link.definitions({ source, ...receiver })).places : [];
	const symbol = place && (await symbolNamedAt(view, place));
	return symbol?.kind === "class" && textOf(place as Place) === symbol.name;
}

/** A receiver that the method does not use is still passed where evaluating it may do something. */
export async function markCalls(
	uses: Uses,
	places: Place[],
	method: Callable,
	rules: MemberRules,
): Promise<Marks & { takesReceiver: boolean }> {
	const { view } = uses;
	const isStatic = rules.isStatic(method.symbol);
	const foreign = new Set(uses.foreign);
	const hits = (
		await classify(
			view,
			places.filter((place) => !foreign.has(place)),
		)
	).filter((hit) => isCode(hit) && view.languageOf(hit.source).symbolMoves.members === rules);
	const calls = await Promise.all(
		(await sitesAt(view, hits)).map(async (site, index) => {
			const hit = hits[index] as Hit;
			const receiver = /^([\s\S]*?)\s*\.\s*$/.exec(hit.source.text.slice(site.whole.start, hit.start))?.[1];
			return { ...site, hit, receiver, isOnClass: Boolean(rules.passesReceiver) && (await isOnClass(uses, hit)) };
		}),
	);
	const refuse = (why: string, some: readonly Place[]) => {
		if (some.length > 0)
			throw new WriteRefusal(
				`\`${method.symbol.qualifiedName}\` ${why}:\n${listPlaces(view, some)}\nChange those first.`,
			);
	};
	refuse(
		"is called through the base class",
		calls.filter(({ receiver }) => rules.isBase(receiver ?? "")),
	);
	const isNeeded = (call: (typeof calls)[number]) => call.isOnClass || !isQualifiedName(call.receiver ?? "");
	const takesReceiver = rules.usesReceiver(method) || (!isStatic && calls.some(isNeeded));
	if (!takesReceiver) return { ...(await markUses(uses, places)), takesReceiver };

	const explicit = calls.filter((call) => call.isOnClass && !isStatic);
	const bound = calls.filter((call) => !explicit.includes(call));
	refuse(
		"is handed on without being called, and a function would lose its receiver",
		bound.filter(({ call }) => !call),
	);
	refuse(
		"is called on a receiver that cannot become an argument",
		bound.filter(({ receiver, whole, end }) => !receiver || receiver.endsWith("?") || whole.end !== end),
	);
	const isOnObject = ({ isOnClass, receiver }: (typeof calls)[number]) =>
		!isOnClass &&
		receiver !==
			textOf({ source: method.symbol.source, start: 0, end: 0, ...method.signatures[0]?.parameters.items[0]?.name });
	if (isStatic && rules.passesReceiver) refuse("needs its class, and is called on an object", bound.filter(isOnObject));
	const isBound = ({ source, start }: Place) => bound.some((call) => call.source === source && call.start === start);
	const marks = await markUses(
		uses,
		places.filter((place) => !isBound(place)),
	);
	// Of the calls in a chain, the last is the outermost.
	for (const { source, whole, receiver = "", call } of bound.toSorted((a, b) => b.start - a.start)) {
		const { start, items } = call as NonNullable<typeof call>;
		const [first] = items;
		const opensLine = /^[ \t]*[\r\n]/.test(source.text.slice(start + 1, start + 80));
		const comma = first ? `,${opensLine ? "" : " "}${first.isBare ? "(" : ""}` : "";
		marks.replacements.push(
			{ source, start: whole.start, end: whole.start, text: `${MARK}${source.text.slice(whole.end, start)}(` },
			{ source, start: whole.start + receiver.length, end: start + 1, text: comma },
			...(first?.isBare && call ? [{ source, start: call.end - 1, end: call.end, text: "))" }] : []),
		);
		if (!marks.users.has(source.path)) marks.users.set(source.path, []);
	}
	return { ...marks, takesReceiver };
}
