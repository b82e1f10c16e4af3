// The uses that a compiler binds to nothing until it expands, instantiates or is given other flags.
import { covering } from "../../../fallback/syntax/node.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, isCode, wordsIn } from "../../code/hits.ts";
import { textOf } from "../../code/source.ts";
import { symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { factsOf, isUnit } from "./facts.ts";

const macroAround = async ({ view }: Search, hit: Hit) => covering((await factsOf(view, hit.source)).macros, hit);
const isScoped = ({ source, start }: Hit) => source.text.endsWith("::", start);

export async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	if (!search.unresolved.has(hit)) return undefined;
	const macro = await macroAround(search, hit);
	if (macro?.parameters.includes(search.target.name)) return "other";
	if (!search.isMember && hit.role === "member" && !isScoped(hit)) return "other";
	if (macro && covering(macro.pastes, hit)) return "other";
	if (!search.isLocal && (await isVariable(hit, search))) return "other";
	if (await canOnlyBeTarget(hit, search)) return "use";
	return {
		gap: macro
			? `what it means in the macro \`${macro.name}\` depends on where that is used`
			: "it depends on a template's arguments, or is not compiled with these flags",
	};
}

/** The function around it has declared a parameter or a variable of that name. */
async function isVariable(hit: Hit, { view, target }: Search): Promise<boolean> {
	if (hit.role !== "plain" && hit.role !== "declaration") return false;
	const parts = (await symbolsAround(view, hit)).flatMap(({ parts }) => parts);
	const around = parts.findLast(
		({ start, end, parameterCount }) => parameterCount !== undefined && start <= hit.start && hit.start < end,
	);
	if (!around) return false;
	const declared = (await hitsIn(view, [hit.source], target.name)).filter(
		({ role, start }) => role === "declaration" && around.name.end < start && start <= hit.start,
	);
	const symbols = await Promise.all(declared.map((each) => symbolNamedAt(view, each)));
	return declared.some(({ source, end }, index) => !symbols[index] && source.text[end] !== "(");
}

/** A name outside any class that the project declares only once, be it in several branches of a conditional. */
async function canOnlyBeTarget(hit: Hit, search: Search): Promise<boolean> {
	const { view, link, claims, mentions, unresolved, isMember } = search;
	const { symbol, name } = search.target;
	if (!symbol || symbol.isLocal || isMember) return false;
	const isShared = claims.all().some(({ source }) => !isUnit(source.path));
	if (!isShared && !claims.touches(hit.source.path)) return false;
	const scope = hit.receiver && textOf({ source: hit.source, ...hit.receiver });
	if (hit.role !== "declaration" && scope !== symbol.container.at(-1)) return false;
	const sources = mentions.sources.filter((source) => link.reads(source));
	for (const other of claims.without(await hitsIn(view, sources, name)).filter(isCode)) {
		if (other.role === "key" || (other.role === "member" && !isScoped(other))) continue;
		if (!unresolved.has(other)) return false;
		const variant = other.role === "declaration" ? await symbolNamedAt(view, other) : symbol;
		if (variant?.qualifiedName !== symbol.qualifiedName || variant.isLocal) return false;
	}
	return hit.role !== "key";
}

/** Where `##` may put the name together from a macro's own words and an argument. */
export async function otherSpellings({ view, link, isLocal, target: { name } }: Search): Promise<Gap[]> {
	if (isLocal) return [];
	const read = (paths: string[]) => paths.flatMap((path) => (link.reads({ path }) && view.tryRead(path)) || []);
	const gaps: Gap[] = [];
	for (const source of read((await view.containing(["##"])).paths)) {
		for (const { name: macro, pastes } of (await factsOf(view, source)).macros) {
			for (const { pieces, ...span } of pastes.filter(({ pieces }) => pieces.some(Boolean))) {
				const [whole, ...given] = new RegExp(`^${pieces.map((piece) => piece ?? "(.+)").join("")}$`).exec(name) ?? [];
				if (!whole) continue;
				const [argument = macro] = given.length === 1 ? given : [];
				const { paths } = await view.containing([argument]);
				if (read(paths).some((user) => wordsIn(view, user, argument).length > 0))
					gaps.push(gapAt({ source, ...span }, `the macro \`${macro}\` may paste the name together`));
			}
		}
	}
	return gaps;
}
