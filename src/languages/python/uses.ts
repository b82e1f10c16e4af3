// Uses that Python's server passes over.
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, isCode, mentionsOf } from "../../code/hits.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, extentOf, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { References } from "../../language.ts";
import { builtNameGaps } from "../built-names.ts";
import { foreignGaps } from "../foreign-gaps.ts";
import { isDeclaredAs, namespaceKeyVerdict, unresolvedVerdict } from "../unresolved.ts";
import { branchLocalVerdict, branchMemberVerdict, branchVerdict } from "./branches.ts";
import { hiddenCaller, mayHaveTarget } from "./built-names.ts";
import { declaredAs } from "./dotted-names.ts";
import { fieldVerdict, unpackingGaps } from "./fields.ts";
import { fixtureVerdict, parametrizedVerdict, requestGaps } from "./fixtures.ts";
import { migrationVerdict, passedByNameGaps, queryGaps, registeredNameVerdict, templateVerdict } from "./frameworks.ts";
import { keywordsFor, keywordVerdict } from "./keywords.ts";
import { lookalikeVerdict } from "./lookalikes.ts";
import {
	HOLDS_MODULES,
	keyVerdict,
	listedNameVerdict,
	lookupVerdict,
	looseNameVerdict,
	quotedNameVerdict,
} from "./lookups.ts";
import { calleeOf, isKeyword } from "./receivers.ts";

const MEMBER_LISTS = ["__slots__", "__match_args__"];
/** These take an object's fields as keyword arguments, with no type to say so. */
const COPIERS = ["replace", "_replace", "evolve", "cls", "__class__"];
const DATA_TYPES = "str bytes int float complex bool None Optional Union list dict set frozenset tuple".split(" ");
const JUDGES = [
	migrationVerdict,
	slotVerdict,
	fixtureVerdict,
	parametrizedVerdict,
	lookupVerdict,
	quotedNameVerdict,
	keyVerdict,
	fieldVerdict,
	keywordVerdict,
	lookalikeVerdict,
	looseNameVerdict,
	branchLocalVerdict,
	branchMemberVerdict,
	branchVerdict,
	namespaceKeyVerdict,
	listedNameVerdict,
	registeredNameVerdict,
];

const hasKeys = (owner: CodeSymbol) => /(?:Enum|Flag|__getitem__)\b/.test(textOf(extentOf(owner)));

async function slotVerdict(hit: Hit, { view, family }: Search): Promise<Verdict | undefined> {
	const { source, assignedTo, isQuoted } = hit;
	if (!isQuoted || !assignedTo || !MEMBER_LISTS.includes(textOf({ source, ...assignedTo }))) return undefined;
	const owner = await classAround(view, hit);
	return owner && family?.classes.includes(owner) ? "use" : undefined;
}

async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	if (hit.role === "comment") return undefined;
	for (const judge of JUDGES) {
		const found = await judge(hit, search);
		if (found) return found;
	}
	if (!search.unresolved.has(hit)) return undefined;
	const {
		home,
		isMember,
		target: { symbol },
	} = search;
	// A module cannot be indexed.
	if (hit.isQuoted && !isMember) return "other";
	const callee = isKeyword(hit) ? calleeOf(hit) : "";
	const isField = isMember && symbol && symbol.kind !== "method" && !home.hasOwnReceiver;
	if (isField && [symbol.container.at(-1), ...COPIERS].includes(callee))
		return { gap: `a keyword argument of ${callee}() that may set this field` };
	return unresolvedVerdict(hit, search, HOLDS_MODULES);
}

/** Outside its class, the private `__name` of `Box` is spelt `_Box__name`. */
async function mangledGaps({ view, link, family, target: { name } }: Search): Promise<Gap[]> {
	if (!name.startsWith("__") || name.endsWith("__")) return [];
	const found = (family?.classes ?? []).map(async (owner) => {
		const mangled = `_${owner.name.replace(/^_+/, "")}${name}`;
		const sources = (await mentionsOf(view, mangled)).sources.filter((source) => link.reads(source));
		const hits = (await hitsIn(view, sources, mangled)).filter((hit) => isCode(hit) || hit.isQuoted);
		return hits.map((hit) => gapAt(hit, `it is spelt ${mangled} here`));
	});
	return (await Promise.all(found)).flat();
}

/** `locals()` hands on every variable of its function by name. */
async function localsGaps({ view, home }: Search): Promise<Gap[]> {
	const scopeOf = async (hit: Hit) => (await symbolsAround(view, hit)).at(-1);
	const calls = (await hitsIn(view, [home.source], "locals")).filter(({ role, isCall }) => role === "plain" && isCall);
	const [own, ...scopes] = await Promise.all([home, ...calls].map(scopeOf));
	return calls.flatMap((hit, at) => (scopes[at] === own ? gapAt(hit, "locals() hands it on by its name") : []));
}

const computedGaps = (search: Search) => builtNameGaps(search, mayHaveTarget, HOLDS_MODULES);

export const references: References = {
	isForeignFile: (path) => /\.(pyx|pxd|ipynb)$/.test(path),
	declaredAs,
	verdict,
	holdsData: (field) => isDeclaredAs(field, DATA_TYPES),
	keywordsFor,
	hiddenCaller,
	foreignGaps,
	templateVerdict,
	async otherSpellings(search) {
		const finders = search.isLocal
			? [requestGaps, localsGaps, passedByNameGaps]
			: [mangledGaps, computedGaps, queryGaps];
		return (await Promise.all([...finders, unpackingGaps].map((find) => find(search)))).flat();
	},
	mayBeMember: ({ role, isQuoted }, { family }) =>
		role !== "plain" && role !== "import" && (!isQuoted || Boolean(family?.classes.some(hasKeys))),
};
