// What Spring, JPA and their templates make of a name.
//     @Entity class Owner { String lastName; }     List<Owner> findByLastName(String name);     ${owner.lastName}
import { type Gap, gapAt } from "../../code/gaps.ts";
import { mentionsOf, wordsIn } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { textOf } from "../../code/source.ts";
import { namesOf, symbolsAround } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { followsDot, IN_TEMPLATE, isInTemplateTag } from "../templates.ts";
import { declarationAt } from "./files.ts";

const MAPPED = ["Entity", "MappedSuperclass", "Embeddable", "Document", "ConfigurationProperties", "XmlRootElement"];
/** With no name among its arguments, such an annotation takes the parameter's. */
const BINDS_BY_NAME = /@(PathVariable|RequestParam|RequestHeader|CookieValue|RequestPart)\b(?!\s*\([^)]*")/;
const DERIVED_QUERY = /^(find|read|get|query|search|stream|count|exists|delete|remove)\w*By\p{Lu}/u;
const GETTER = /^(?:get|is)(\p{Lu})(\w*)$/u;
const TEMPLATE_FILE = /\.(x?html|jspx?|ftlh?|vm|mustache|jte)$/;

export async function publishedNameGaps(search: Search): Promise<Gap[]> {
	const why = search.isLocal ? await whyBoundByName(search) : await whyMapped(search);
	return why ? [gapAt(search.home, why)] : [];
}

async function whyBoundByName({ view, home }: Search): Promise<string | undefined> {
	const taker = (await symbolsAround(view, home)).findLast(({ kind }) => kind === "method");
	const [site] = taker ? await sitesAt(view, namesOf(taker)) : [];
	const parameter = site?.signature?.parameters.items.find(({ name }) => name?.start === home.start);
	const annotation = parameter && BINDS_BY_NAME.exec(textOf({ ...parameter, source: home.source }))?.[1];
	return annotation && `@${annotation} takes its value from the request by this name`;
}

async function whyMapped({ view, home }: Search): Promise<string | undefined> {
	const declaration = await declarationAt(view, home);
	if (!declaration) return undefined;
	const { kind, name, owner, annotations, isStatic } = declaration;
	const mapped = kind === "field" && !isStatic ? owner : kind === "type" ? declaration : undefined;
	const mapper = mapped?.annotations.find((each) => MAPPED.includes(each));
	if (mapper) return `@${mapper} uses the name outside the code, as for a table, a query or a key`;
	const isRepository = owner?.keyword === "interface" && home.source.text.includes("org.springframework.data");
	const isDerived =
		isRepository && kind === "method" && DERIVED_QUERY.test(name.text) && !annotations.includes("Query");
	return isDerived ? "Spring Data makes a query of this name" : undefined;
}

/** A template calls a method by its name, and a getter by that of its property. */
export async function templateGaps({ view, target: { name, symbol } }: Search): Promise<Gap[]> {
	if (symbol?.kind !== "method") return [];
	const [, initial, rest] = GETTER.exec(name) ?? [];
	const gaps: Gap[] = [];
	for (const spelling of initial ? [name, initial.toLowerCase() + rest] : [name]) {
		const templates = (await mentionsOf(view, spelling)).sources.filter(({ path }) => TEMPLATE_FILE.test(path));
		// Thymeleaf's `*{name}` reads a property of the selected object.
		const words = templates
			.flatMap((source) => wordsIn(view, source, spelling))
			.filter((word) => (followsDot(word) && isInTemplateTag(word)) || word.source.text.endsWith("*{", word.start));
		gaps.push(...words.map((word) => gapAt(word, IN_TEMPLATE.gap)));
	}
	return gaps;
}
