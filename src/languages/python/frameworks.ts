// The names that Python's frameworks take for their own use: from templates, routes, options and queries.
//     @app.get("/items/{item_id}")     url_for("home")     Item.objects.filter(title__icontains=word)
import { escapeRegex } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit, hitsIn, isForReaders, wordsIn } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { lineOf, type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, namesOf } from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { decoratorMakersOf, hasBase, makerOfField } from "../../refactor/effects/makers.ts";
import { followsDot, IN_TEMPLATE, isInTemplateTag } from "../templates.ts";
import { isMigration } from "./conventions.ts";
import { isKeyword } from "./receivers.ts";

const TEMPLATE_FILE = /\.(html?|jinja2?|j2|mako|tmpl|xml)$/;
/** The types of the values that a request or a command line gives by name. */
const PLAIN_TYPE = /\b(str|bytes|int|float|bool|UUID|date|datetime|Decimal|Path|Literal|UploadFile|Query)\b/;
const REGISTERED = { gap: "a library may look it up here by its name" };

const matchesIn = (source: Source, pattern: RegExp): Place[] =>
	[...source.text.matchAll(pattern)].map(({ index, 0: text }) => ({ source, start: index, end: index + text.length }));

function isRegistered({ view, home, target: { symbol } }: Search): Promise<boolean> {
	return view.memo(`registered ${home.start} ${home.source.path}`, async () => {
		if (symbol?.kind === "class") return hasBase(view, symbol, "registersName");
		const decorators = symbol?.kind === "function" ? await decoratorMakersOf(view, symbol) : [];
		return decorators.some((each) => each.has("registersName"));
	});
}

export async function templateVerdict(word: Place, search: Search): Promise<Verdict | undefined> {
	if (!TEMPLATE_FILE.test(word.source.path) || !isInTemplateTag(word)) return undefined;
	if (search.isMember) return followsDot(word) ? IN_TEMPLATE : undefined;
	return (await isRegistered(search)) ? REGISTERED : undefined;
}

/** As in `url_for("shop.home")` and `relationship("Pet")`. A quoted type is a use. */
export async function registeredNameVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const endsString = /["']/.test(hit.source.text.charAt(hit.end));
	const isName = hit.role === "string" && !hit.isQuotedType && (hit.isQuoted || (followsDot(hit) && endsString));
	return isName && (await isRegistered(search)) ? REGISTERED : undefined;
}

/** A framework may pass a parameter by its name. The gap is at the parameter, so that a concept leaves it as it is. */
export async function passedByNameGaps(search: Search): Promise<Gap[]> {
	const { view, home } = search;
	const taker = await functionTaking(view, home);
	if (!taker) return [];
	const named = (await namedByDecorator(taker, search)) ?? (await namedByRoute(taker, search));
	if (named) {
		const where = `${view.display(named.source.path)}:${lineOf(named)}`;
		return [gapAt(home, `${where} names it, and may have it passed by that name`)];
	}
	const reader = (await decoratorMakersOf(view, taker)).find((each) => each.has("publishesParameters"));
	const isPublished = reader && (await takesPlainValue(taker, search));
	return isPublished ? [gapAt(home, `@${reader.callee} makes its name part of the program's interface`)] : [];
}

/** As `"--dry-run"` names `dry_run`. */
async function namedByDecorator(taker: CodeSymbol, { view, target, claims }: Search): Promise<Place | undefined> {
	const spelling = new RegExp(`(?<!\\w)${escapeRegex(target.name).replaceAll("_", "[_-]")}(?![\\w-])`, "gi");
	for (const decorator of await decoratorMakersOf(view, taker)) {
		if (decorator.has("inert")) continue;
		const { end } = decorator.name;
		const limit = end + decorator.text.length - decorator.callee.length - 1;
		const words = matchesIn(taker.source, spelling).filter(({ start }) => end <= start && start < limit);
		// A name that `parametrize` gives is renamed with the parameter.
		if (words.some((word) => claims.has(word))) continue;
		const named = (await classify(view, words)).find((hit) => hit.role === "string" || isKeyword(hit));
		if (named) return named;
	}
	return undefined;
}

/** As `path("<int:pk>/", views.detail)` names the `pk` of that view. */
async function namedByRoute(taker: CodeSymbol, { view, link, target, mentions }: Search): Promise<Place | undefined> {
	const handler = taker.container.at(-1) ?? taker.name;
	const { name } = target;
	const captures = (source: Source) => source.text.includes(`${name}>`) || source.text.includes(`{${name}}`);
	const sources = mentions.sources.filter((source) => link.reads(source) && captures(source));
	for (const source of sources.filter((each) => wordsIn(view, each, handler).length > 0)) {
		for (const hit of await hitsIn(view, [source], name)) {
			const isCapture = /[<:{]/.test(source.text.charAt(hit.start - 1)) && /[>}]/.test(source.text.charAt(hit.end));
			const isBesideHandler = wordsIn(view, source, handler).some(
				(word) => word.start > hit.start && lineOf(word) <= lineOf(hit) + 1,
			);
			if (hit.role === "string" && isCapture && isBesideHandler) return hit;
		}
	}
	return undefined;
}

/** A dependency, a request or a body is given by its type, under any name. */
async function takesPlainValue(taker: CodeSymbol, { view, home }: Search): Promise<boolean> {
	const [site] = await sitesAt(view, namesOf(taker));
	const parameter = site?.signature?.parameters.items.find(({ name }) => name?.start === home.start);
	if (!parameter || parameter.kind === "receiver") return false;
	const text = textOf({ source: home.source, start: home.end, end: parameter.end });
	return !text.includes("Depends") && (!text.trimStart().startsWith(":") || PLAIN_TYPE.test(text));
}

function isQueried({ view, home, isMember, target: { symbol } }: Search): Promise<boolean> {
	return view.memo(`queried ${home.start} ${home.source.path}`, async () => {
		const owner = isMember && !home.hasOwnReceiver ? await classAround(view, home) : undefined;
		if (!symbol || !owner?.bases?.length) return false;
		return (await hasBase(view, owner, "isQueried")) || Boolean((await makerOfField(view, symbol))?.has("isQueried"));
	});
}

/** A migration works on the model as it was then. */
export const migrationVerdict = async (hit: Hit, search: Search): Promise<Verdict | undefined> =>
	isMigration(hit.source.path) && ((await isQueried(search)) || (await isRegistered(search))) ? "other" : undefined;

/** Queries, forms and admin pages name a model's member by keywords and strings, with `__` between the steps of a path. */
export async function queryGaps(search: Search): Promise<Gap[]> {
	const { view, link, target, mentions, claims } = search;
	const { name, symbol } = target;
	const model = symbol?.container.at(-1);
	if (!model || !(await isQueried(search))) return [];
	const paths = new RegExp(`(?<!\\w)(\\w+__)?${escapeRegex(name)}(_id)?(__\\w+)?(?!\\w)`, "g");
	const gaps: Gap[] = [];
	for (const source of mentions.sources.filter((each) => link.reads(each) && !isMigration(each.path))) {
		const namesModel = wordsIn(view, source, model).length > 0;
		const places = matchesIn(source, paths).filter((place) => namesModel || textOf(place).includes("__"));
		for (const hit of await classify(view, claims.without(places))) {
			const isWholeString = /["'-]/.test(source.text.charAt(hit.start - 1)) && /["']/.test(source.text.charAt(hit.end));
			const mayName =
				hit.role === "string" ? isWholeString && !isForReaders(view, hit) : isKeyword(hit) && symbol?.kind !== "method";
			if (mayName) gaps.push(gapAt(hit, "a query or a form may name it here"));
		}
	}
	return gaps;
}
