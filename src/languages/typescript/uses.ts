// Uses that TypeScript's servers pass over: keys, names in strings, and those that resolve to build output.

import { holds } from "../../../text/spans.ts";
import { type Hit, hitsIn, isCode } from "../../code/hits.ts";
import { keyOf } from "../../code/source.ts";
import { symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { References } from "../../language.ts";
import { importsBinding, moduleOf } from "../../refactor/imports/modules.ts";
import { builtNameGaps } from "../built-names.ts";
import { foreignGaps } from "../foreign-gaps.ts";
import { isDeclaredAs, namespaceKeyVerdict, unresolvedVerdict } from "../unresolved.ts";
import { isProvidedElsewhere } from "./ambient.ts";
import { mayHaveTarget } from "./built-names.ts";
import { declarationFilesOf, originOf } from "./declaration-files.ts";
import { keyArgumentVerdict } from "./key-arguments.ts";
import { keyVerdict } from "./keys.ts";
import { memberFlows } from "./member-flows.ts";
import { isStatic } from "./members.ts";
import { mockVerdict } from "./mocks.ts";
import { modules } from "./modules.ts";
import { isForeignFile } from "./names.ts";
import { namesOutputOf } from "./outputs.ts";
import { lookupsByName } from "./spies.ts";
import { inlineTemplateVerdict, templateVerdict } from "./templates.ts";
import { variantGaps } from "./variants.ts";
import { unrelatedFiles } from "./visibility.ts";

export const HOLDS_MODULES = /\b(?:require|import)\s*\(|\b(?:globalThis|window|global)\b|\*\s*as\b/;
const DATA_TYPES = "string number bigint boolean null undefined readonly".split(" ");
const COMPUTED_CALL = /[\w$)]\[[A-Za-z_$][\w$.]*\](?:!|\?\.)?\(/;

async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { link, declarationFiles, isMember } = search;
	const lookup = (await lookupsByName(search)).get(keyOf(hit));
	if (lookup)
		return lookup === "unknown" ? unresolvedVerdict({ ...hit, role: "member" }, search, HOLDS_MODULES) : lookup;
	const inTemplate = await inlineTemplateVerdict(hit, search);
	if (inTemplate) return inTemplate;
	const byShape =
		!search.isLocal && ((await mockVerdict(hit, search)) ?? (isMember && (await keyVerdict(hit, search))));
	if (byShape) return byShape;
	if (isMember && (await isKeyOfOwner(hit, search))) return "use";
	const byName = isMember
		? ((await keyArgumentVerdict(hit, search)) ?? methodKeyVerdict(hit, search))
		: await namespaceKeyVerdict(hit, search);
	if (byName) return byName;
	if (declarationFiles.doubtful.size > 0 && isCode(hit)) {
		const isDoubtful = (await link.definitions(hit)).places.some(({ source }) =>
			declarationFiles.doubtful.has(source.path),
		);
		if (isDoubtful)
			return { gap: "resolves to build output that cannot be mapped to its source", imports: hit.role === "import" };
	}
	if (await isTakenFromUnbuiltOutput(hit, search)) return "use";
	if (!search.unresolved.has(hit)) return undefined;
	if (await isCopyOfImport(hit, search)) return "other";
	const advice = /^[@\w]/.test(hit.module ?? "") ? "; if that is a package here, build it first" : "";
	return unresolvedVerdict(hit, search, HOLDS_MODULES, advice);
}

/** As in a launcher that imports `../lib/cli.js` before any build has made that of `src/cli.ts`. No server follows it. */
async function isTakenFromUnbuiltOutput(hit: Hit, { view, link, home, target, isMember, isLocal, unresolved }: Search) {
	const { source, role } = hit;
	if (isMember || isLocal || !modules.isModulePath(source.path)) return false;
	if (!unresolved.values().some((each) => each.source === source)) return false;
	const user = await moduleOf(view, modules, source);
	const [{ entry, binding } = {}] = importsBinding(user, target.name);
	if (!entry || binding?.imported !== target.name || !namesOutputOf(view, user, entry.module, home.source.path))
		return false;
	if (role === "import") return holds(binding, hit);
	return (
		role === "plain" &&
		(await link.definitions(hit)).places.some((place) => place.source === source && holds(binding, place))
	);
}

/** A string that is a method's name, in a file that names its class and calls members by computed keys. */
function methodKeyVerdict({ isQuoted, call, role, source }: Hit, { target: { symbol } }: Search): Verdict | undefined {
	const owner = symbol?.kind === "method" && symbol.container.at(-1);
	const mayBeKey = isQuoted && role === "string" && !call && owner && source.text.includes(owner);
	return mayBeKey && COMPUTED_CALL.test(source.text) ? { gap: "this file calls members by computed names" } : undefined;
}

/** The variable in `const name = require("./a").name`, where the server has followed the member. */
async function isCopyOfImport({ source, role, module, start }: Hit, { view, target, claims }: Search) {
	const next =
		role === "import" &&
		(await hitsIn(view, [source], target.name)).find((other) => other.start > start && isCode(other));
	return next && next.role === "import" && next.module === module && claims.has(next);
}

/** `Type["name"]`, `Pick<Type, "name">` or the same with `Omit`, where the type declares the target. */
async function isKeyOfOwner({ source, isQuoted, isTestedFor, owner, call }: Hit, { view, link, target, home }: Search) {
	if (!isQuoted || isTestedFor || !owner || (call && !["Pick", "Omit"].includes(call.callee))) return false;
	const container = target.symbol?.container.join(".");
	const type = (await symbolsAround(view, home)).findLast(({ qualifiedName }) => qualifiedName === container);
	const { places } = await link.definitions({ source, ...owner });
	return type !== undefined && (await Promise.all(places.map((place) => symbolNamedAt(view, place)))).includes(type);
}

export const references: References = {
	isForeignFile,
	verdict,
	holdsData: (field) => isDeclaredAs(field, DATA_TYPES),
	foreignGaps,
	templateVerdict,
	isProvidedElsewhere,
	memberFlows,
	// A class inherits its base's static members, and `this.name` in a static method finds the subclass's own.
	hasUnlinkedOverrides: (member) => isStatic(member) && !member.name.startsWith("#"),
	unrelatedFiles,
	otherSpellings: async (search) => [
		...(await variantGaps(search)),
		...(await builtNameGaps(search, mayHaveTarget, HOLDS_MODULES)),
	],
	declarationFilesOf,
	originOf,
	mayBeMember: ({ role }) => role !== "plain" && role !== "import",
};
