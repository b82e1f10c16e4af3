// Uses that TypeScript's servers pass over: quoted keys of a type, and those that resolve to build output.
import { type Hit, isCode } from "../../code/hits.ts";
import type { Language } from "../../code/language.ts";
import { symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { foreignGaps } from "../foreign-gaps.ts";
import { unresolvedVerdict } from "../unresolved.ts";
import { isMapped, mirrorsOf, originOf, renamedInOutput } from "./mirrors.ts";

const HOLDS_MODULES = /\b(?:require|import)\s*\(|\b(?:globalThis|window|global)\b|\*\s*as\b/;

async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { link, target, mirrors, isMember } = search;
	if (isMember && (await isKeyOfOwner(hit, search))) return "use";
	const isTemplateMark = target.name === "$" && hit.source.text[hit.end] === "{";
	if (isTemplateMark) return "other";
	if (mirrors.doubtful.size > 0 && isCode(hit)) {
		const isDoubtful = (await link.definitions(hit)).places.some(({ source }) => mirrors.doubtful.has(source.path));
		if (isDoubtful)
			return { gap: "resolves to build output that cannot be mapped to its source", imports: hit.role === "import" };
	}
	if (!search.unresolved.has(hit)) return undefined;
	const advice = /^[@\w]/.test(hit.module ?? "") ? "; if that is a package here, build it first" : "";
	return unresolvedVerdict(hit, search, HOLDS_MODULES, advice);
}

/** `Type["name"]`, `Pick<Type, "name">` or the same with `Omit`, where the type declares the target. */
async function isKeyOfOwner({ source, isQuoted, owner, call }: Hit, { view, link, target, home }: Search) {
	if (!isQuoted || !owner || (call && !["Pick", "Omit"].includes(call.callee))) return false;
	const container = target.symbol?.container.join(".");
	const type = (await symbolsAround(view, home)).findLast(({ qualifiedName }) => qualifiedName === container);
	const { places } = await link.definitions({ source, ...owner });
	return type !== undefined && (await Promise.all(places.map((place) => symbolNamedAt(view, place)))).includes(type);
}

export const uses: Language = {
	verdict,
	foreignGaps,
	mirrorsOf,
	originOf,
	buildOutput: { isMapped, renamedIn: renamedInOutput },
	mayBeMember: ({ role }) => role !== "plain" && role !== "import",
};
