// change_signature: every declaration of a function gets the new parameters, and every call is printed for them.
//
//     function pad(text, width) {}      function pad(width, text) {}
//     pad("a", 2);                  →   pad(2, "a");

import type { Signature } from "../../../fallback/calls.ts";
import { holds } from "../../../text/spans.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { hitAt, hitsIn, isCode } from "../../code/hits.ts";
import { locateSymbol } from "../../code/locate.ts";
import { whyNoServer } from "../../code/server-choice.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { referenceServerFor, startServerFor } from "../../code/server-start.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place, type Source } from "../../code/source.ts";
import { type CodeSymbol, classAround, extentOf, firstPart, namesOf, symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { resolvedDecoratorsOf } from "../effects/decorators.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { gapEntries, listGaps, refuseForeignFile, refuseImportingGaps } from "../refusals.ts";
import { buildersOf, type Callers, callersOf, constructorOf } from "./callers.ts";
import { keepsCalls } from "./calls.ts";
import { type Declared, declared, parametersFor } from "./declarations.ts";
import { rewriteFile } from "./file-edits.ts";
import { withFreeNames } from "./free-names.ts";
import { belongsToLibrary, refuseMovedParameters, whyUnfit } from "./function-types/libraries.ts";
import type { FunctionType } from "./function-types/rules.ts";
import { targetsOfType } from "./function-types/targets.ts";
import { type Change, changeOf, type ParameterRequest } from "./model.ts";
import { gapsThatMatter } from "./open-calls.ts";
import type { SignatureRules } from "./rules.ts";
import { type Context, type FunctionUse, isHandedOn, useAt } from "./sites.ts";
import { unnamedReadGaps } from "./unnamed-reads.ts";

export interface SignatureRequest {
	file: string;
	symbol: string;
	/** Without them, the old ones stay. */
	parameters?: ParameterRequest[];
	returns?: string;
	line?: number;
	untyped?: boolean;
	force?: boolean;
	/** The files, as replies name them, in which the compiler has rejected the plain change. */
	rejectedIn?: readonly string[];
}

const languageOrPath = (view: View, source: Source) => view.languageId(source) ?? view.display(source.path);

type NamedSymbol = Awaited<ReturnType<typeof locateNamed>>;
type LocatedFunction = Awaited<ReturnType<typeof locateFunction>>;

export async function planChangeSignature(view: View, request: SignatureRequest) {
	const { force = false } = request;
	const named = await locateNamed(view, request);
	const { symbol, rules } = named;
	const type = await rules.functionTypes?.typeOf(view, symbol);
	const { context, callers, uses } = type?.declaration
		? await targetsOfType(view, { ...named, link: await serverForCalls(view, symbol) }, type, type.declaration, request)
		: await findTargets(view, await withSignature(view, named, type), request);
	const { declarations, change } = context;
	const libraryType = type?.declaration ? undefined : type;
	if (libraryType && !force) refuseMovedParameters(symbol, libraryType, change);

	keepDefaultsInBody(change, uses);
	const handedOn = uses.filter(isHandedOn);
	const fileOf = ({ site }: FunctionUse) => view.display(site.source.path);
	for (const use of handedOn) use.mayWrap = request.rejectedIn?.includes(fileOf(use)) ?? false;
	const { draft, cautions, unwritable } = await rewriteFiles(context, uses, request);
	if (!force) refuseUnwritable(view, symbol.name, unwritable);
	const unseen = await unseenCallGaps(context, callers);
	for (const each of declarations) unseen.push(...(await unnamedReadGaps(view, change, each)));
	for (const each of declarations)
		await rules.updateTypeList?.(draft, each, parametersFor(change, each, declarations), change);
	await rules.finish?.(draft, declarations, force, change);
	await dropOrphanedImports(draft);

	const open = distinctGaps([
		...callers.gaps,
		...cautions,
		...unseen,
		...overloadGaps(context, callers),
		...unwritable,
	]);
	const plan: Plan = {
		label: `changing the signature of ${symbol.qualifiedName}`,
		draft,
		backEnd: "server",
		reach: { complete: open.length === 0, gaps: open },
		newErrors: "refuse",
		causeOf: libraryType && ((errors) => whyUnfit(symbol, libraryType, change, errors)),
	};
	const imports = change.fresh.flatMap(({ bundle }) => bundle?.imported ?? []);
	const calls = uses.filter(({ call }) => call).length;
	return { ...plan, symbol, declarations: declarations.length, calls, imports, handedOnIn: handedOn.map(fileOf) };
}

/** An argument that is no literal may turn out to be the value that asks for the default, which only the body can tell. */
function keepDefaultsInBody({ old, fresh }: Change, uses: readonly FunctionUse[]): void {
	for (const { bundle, name } of fresh) {
		if (!name || !bundle?.rules.hasLocalDefaults) continue;
		for (const field of bundle.fields.filter(({ slot }) => slot.default)) {
			const passed = uses.flatMap(({ call }) => call?.list.items[call.skipped + old.indexOf(field.slot)] ?? []);
			field.defaultsInBody ||= passed.some(({ value }) => !value.isLiteral);
		}
	}
}

export async function locateFunction(view: View, request: SignatureRequest) {
	return withSignature(view, await locateNamed(view, request));
}

async function locateNamed(view: View, request: SignatureRequest) {
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	const rules = view.languageOf(source).signatures;
	const language = languageOrPath(view, source);
	if (!rules)
		throw new Refusal(`Signatures cannot be changed in ${language}. Use replace_function and find_references.`);
	startServerFor(view, source);
	const named = await locateSymbol(view, source, request.symbol, request.line);
	const symbol: CodeSymbol = (named.kind === "class" && (await constructorOf(view, named, rules))) || named;
	const fixed = rules.whyFixed?.(symbol);
	if (fixed) throw new WriteRefusal(`\`${symbol.name}\` ${fixed}, so its calls cannot be rewritten.`);
	return { rules, symbol };
}

/** `type` is the library's function type that the symbol has, if any. */
async function withSignature(view: View, { rules, symbol }: NamedSymbol, type?: FunctionType) {
	const all = (await sitesAt(view, namesOf(symbol))).filter((site): site is typeof site & { signature: Signature } =>
		Boolean(site.signature),
	);
	const home = all.find(({ signature }) => signature.body) ?? all[0];
	if (!home && type) throw new WriteRefusal(`${belongsToLibrary(symbol, type)}, so it cannot be changed.`);
	if (!home)
		throw new Refusal(
			`\`${symbol.qualifiedName}\` is a ${symbol.kind} with no parameter list of its own. Name a function, a method or a constructor.`,
		);
	return { link: await serverForCalls(view, symbol), rules, symbol, home };
}

async function serverForCalls(view: View, { source, name }: CodeSymbol): Promise<ServerLink> {
	const link = await referenceServerFor(view, source);
	if (link) return link;
	const why = whyNoServer(view, languageOrPath(view, source)) ?? "its language server finds no references";
	throw new WriteRefusal(`${why}, so the calls of \`${name}\` cannot be found.`);
}

/** Finds every declaration that shares the signature, and every place that uses one. */
async function findTargets(view: View, located: LocatedFunction, request: SignatureRequest) {
	const { link, rules, symbol, home } = located;
	const { force = false } = request;
	const change = await changeOf(view, symbol.source, home.signature, rules, request.parameters);
	const type = await classAround(view, home);
	const isConstructor = Boolean(type && rules.constructors?.isOne(symbol.name, type.name));
	const callers: Callers =
		type && isConstructor
			? await buildersOf(view, link, symbol, type, rules)
			: await callersOf(view, link, symbol, rules, request);

	const others = callers.sites.flatMap(({ signature, ...place }) =>
		signature && keyOf(place) !== keyOf(home) ? { ...place, signature } : [],
	);
	const declarationAt = async (place: Place & { signature: Signature }) => {
		// An entry of an object is called through the type that the object is given.
		const { memberFlows } = view.languageOf(place.source).references;
		const mayStayShort = place !== home && (await memberFlows?.isObjectEntry(view, await hitAt(view, place)));
		return withFreeNames(view, change, { ...declared(change, place), mayStayShort });
	};
	const declarations = await Promise.all([home, ...others].map(declarationAt));
	const context: Context = { view, link, change, declarations, isMember: symbol.container.length > 0, isConstructor };
	if (request.returns === undefined) callers.gaps = await gapsThatMatter(context, symbol.name, callers.gaps);
	if (!force) refuseImportingGaps(view, symbol.name, callers.gaps);
	const useSites = callers.sites.filter(({ signature }) => !signature);
	const uses = await Promise.all(useSites.map((site) => useAt(context, site)));
	return { context, callers, uses: uses.flatMap((use) => use ?? []) };
}

async function rewriteFiles(context: Context, uses: FunctionUse[], request: SignatureRequest) {
	const draft = new Draft(context.view);
	const cautions: Gap[] = [];
	const unwritable: Gap[] = [];
	const usesIn = Map.groupBy(uses, ({ site }) => site.source);
	const declarationsIn = Map.groupBy(context.declarations, ({ source }) => source);
	for (const source of new Set([...declarationsIn.keys(), ...usesIn.keys()])) {
		const targets = { source, declarations: declarationsIn.get(source) ?? [], uses: usesIn.get(source) ?? [] };
		const file = await rewriteFile(context, targets, request);
		draft.edit(source.path, file.splices);
		cautions.push(...file.cautions);
		unwritable.push(...file.unwritable);
	}
	return { draft, cautions, unwritable };
}

function refuseUnwritable(view: View, name: string, unwritable: Gap[]): void {
	if (unwritable.length === 0) return;
	const places = gapEntries(view, distinctGaps(unwritable));
	throw new WriteRefusal(
		`these uses of \`${name}\` cannot be rewritten with the same meaning:\n${listGaps(places)}\nChange them first, or pass \`force\` to leave them as they are.`,
		{ complete: false, gaps: places },
	);
}

/** Calls that cannot be seen matter only if the change gives them another meaning. */
async function unseenCallGaps({ view, link, change, declarations }: Context, callers: Callers): Promise<Gap[]> {
	if (keepsCalls(change)) return [];
	const gaps = callers.named.map((place) =>
		gapAt(place, "it is named in a string: a stand-in or a caller has the old parameters"),
	);
	gaps.push(...((await callers.unseen?.()) ?? []));
	const keepsPositions = keepsCalls(change, change.old.filter(({ byPosition }) => byPosition).length);
	for (const each of declarations) {
		gaps.push(...(await hiddenBindings(view, change.rules, each)));
		gaps.push(...((await change.rules.unseenCalls?.(view, link, each, keepsPositions)) ?? []));
	}
	return gaps;
}

function overloadGaps({ change }: Context, { overloads = [] }: Callers): Gap[] {
	const required = change.fresh.filter(({ kind, isOptional }) => kind === "plain" && !isOptional).length;
	return overloads
		.filter((other) => (firstPart(other).parameterCount ?? 0) >= required)
		.map((other) => gapAt(extentOf(other), "this overload may now take some of its calls, or lose some to it"));
}

/** Where arguments reach a declaration in a way that no parameter shows. */
async function hiddenBindings(view: View, rules: SignatureRules, declaration: Declared): Promise<Gap[]> {
	const { source, signature } = declaration;
	const { body = { start: 0, end: 0 }, decorators } = signature;
	const hits = rules.allArguments ? await hitsIn(view, [source], rules.allArguments) : [];
	const reading = hits.filter((hit) => isCode(hit) && hit.role === "plain" && holds(body, hit));
	const symbol = decorators.length > 0 ? await symbolNamedAt(view, declaration) : undefined;
	const resolved = symbol && (await resolvedDecoratorsOf(view, symbol));
	const unknown = resolved ? resolved.find((each) => each.dependsOnParameters())?.callee : decorators[0];
	return [
		...reading.map((hit) => gapAt(hit, `\`${rules.allArguments}\` holds the arguments in their new order`)),
		...(unknown ? [gapAt(declaration, `its decorator \`${unknown}\` may call it with the old parameters`)] : []),
	];
}
