// change_signature: every declaration of a function gets the new parameters, and every call is printed for them.

import type { Signature } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode } from "../../code/hits.ts";
import { locateSymbol } from "../../code/locate.ts";
import { whyNoServer } from "../../code/server-choice.ts";
import { referenceServerFor, startServerFor } from "../../code/server-link.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place, type Source } from "../../code/source.ts";
import { type CodeSymbol, classAround, extentOf, firstPart, namesOf, symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { resolvedDecoratorsOf } from "../effects/decorators.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { gapEntries, listGaps, refuseForeignFile, refuseImportingGaps } from "../refusals.ts";
import { bodyEdits } from "./bodies.ts";
import { buildersOf, callersOf, constructorOf } from "./callers.ts";
import { keepsCalls, Unwritable } from "./calls.ts";
import { type Declared, declared, parametersFor } from "./declarations.ts";
import { printList, Rewriter } from "./lists.ts";
import { changeOf, type ParameterRequest, textIn } from "./model.ts";
import type { SignatureRules } from "./rules.ts";
import { type Context, type FunctionUse, rewriteUse, useAt } from "./sites.ts";

export interface SignatureRequest {
	file: string;
	symbol: string;
	parameters: ParameterRequest[];
	returns?: string;
	line?: number;
	force?: boolean;
}

export async function planChangeSignature(view: View, request: SignatureRequest) {
	const { force = false } = request;
	const { link, rules, symbol, home } = await locateFunction(view, request);
	const change = await changeOf(view, symbol.source, home.signature, rules, request.parameters);
	const type = await classAround(view, home);
	const isConstructor = Boolean(type && rules.constructors?.isOne(symbol.name, type.name));
	const callers =
		type && isConstructor
			? await buildersOf(view, link, symbol, type, rules)
			: await callersOf(view, link, symbol, rules, force);
	if (!force) refuseImportingGaps(view, symbol.name, callers.gaps);
	const others = callers.sites.flatMap(({ signature, ...place }) =>
		signature && keyOf(place) !== keyOf(home) ? { ...place, signature } : [],
	);
	const declarations = [home, ...others].map((place) => declared(change, place));
	const context = { view, link, change, declarations, isMember: symbol.container.length > 0, isConstructor };
	const found = await Promise.all(
		callers.sites.filter(({ signature }) => !signature).map((site) => useAt(context, site)),
	);
	const uses = found.flatMap((use) => use ?? []);

	const draft = new Draft(view);
	const gaps = [...callers.gaps];
	const unwritable: Gap[] = [];
	const usesIn = Map.groupBy(uses, ({ site }) => site.source);
	const declarationsIn = Map.groupBy(declarations, ({ source }) => source);
	for (const source of new Set([...declarationsIn.keys(), ...usesIn.keys()])) {
		const file = await rewriteFile(
			context,
			request,
			source,
			declarationsIn.get(source) ?? [],
			usesIn.get(source) ?? [],
		);
		draft.edit(source.path, file.splices);
		gaps.push(...file.gaps);
		unwritable.push(...file.unwritable);
	}
	if (!force && unwritable.length > 0) {
		const places = gapEntries(view, distinctGaps(unwritable));
		throw new WriteRefusal(
			`these uses of \`${symbol.name}\` cannot be rewritten with the same meaning:\n${listGaps(places)}\nChange them first, or pass \`force\` to leave them as they are.`,
			{ complete: false, gaps: places },
		);
	}
	if (!keepsCalls(change)) {
		gaps.push(
			...callers.named.map((place) =>
				gapAt(place, "it is named in a string: a stand-in or a caller has the old parameters"),
			),
			...((await callers.unseen?.()) ?? []),
		);
		for (const each of declarations) gaps.push(...(await hiddenBindings(view, rules, each)));
	}
	await rules.finish?.(draft, declarations, force, change);
	await dropOrphanedImports(draft);
	const required = change.fresh.filter(({ kind, isOptional }) => kind === "plain" && !isOptional).length;
	for (const other of callers.overloads ?? [])
		if ((firstPart(other).parameterCount ?? 0) >= required)
			gaps.push(gapAt(extentOf(other), "this overload may now take some of its calls, or lose some to it"));
	const open = distinctGaps([...gaps, ...unwritable]);
	const plan: Plan = {
		label: `changing the signature of ${symbol.qualifiedName}`,
		draft,
		backEnd: "server",
		reach: { complete: open.length === 0, gaps: open },
		newErrors: "refuse",
	};
	return { ...plan, symbol, declarations: declarations.length, calls: uses.filter(({ call }) => call).length };
}

async function locateFunction(view: View, request: SignatureRequest) {
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	const rules = view.languageOf(source).signatures;
	const language = view.languageId(source) ?? view.display(source.path);
	if (!rules)
		throw new Refusal(`Signatures cannot be changed in ${language}. Use replace_function and find_references.`);
	startServerFor(view, source);
	const named = await locateSymbol(view, source, request.symbol, request.line);
	const symbol: CodeSymbol = (named.kind === "class" && (await constructorOf(view, named, rules))) || named;
	const fixed = rules.whyFixed?.(symbol);
	if (fixed) throw new WriteRefusal(`\`${symbol.name}\` ${fixed}, so its calls cannot be rewritten.`);
	const all = (await sitesAt(view, namesOf(symbol))).filter((site): site is typeof site & { signature: Signature } =>
		Boolean(site.signature),
	);
	const home = all.find(({ signature }) => signature.body) ?? all[0];
	if (!home)
		throw new Refusal(
			`\`${symbol.qualifiedName}\` is a ${symbol.kind} with no parameter list of its own. Name a function, a method or a constructor.`,
		);
	const link = await referenceServerFor(view, source);
	if (link) return { link, rules, symbol, home };
	const why = whyNoServer(view, language) ?? "its language server finds no references";
	throw new WriteRefusal(`${why}, so the calls of \`${symbol.name}\` cannot be found.`);
}

async function rewriteFile(
	context: Context,
	request: SignatureRequest,
	source: Source,
	declarations: Declared[],
	uses: FunctionUse[],
) {
	const { view, change } = context;
	const pass = (inBodies: Splice[]) => {
		const file = new Rewriter(source);
		const gaps: Gap[] = [];
		const unwritable: Gap[] = [];
		const dropped: Span[] = [];
		const rewrite = (use: FunctionUse) => {
			const result = rewriteUse(context, use, file);
			if (result.caution) gaps.push(gapAt(use.site, result.caution));
			dropped.push(...(result.dropped ?? []));
		};
		const redeclare = (declaration: Declared) => {
			const { parameters } = declaration.signature;
			const entries = parametersFor(change, declaration, context.declarations);
			const none = change.rules.noParameters?.(view.languageId(source));
			if (entries.length + parameters.items.length === 0) return;
			file.replace(
				parameters,
				printList(source, parameters, entries.length === 0 && none ? [{ text: none }] : entries),
			);
		};
		const swaps = [...inBodies, ...declarations.flatMap((each) => newResult(context, each, request.returns))];
		const steps: [number, Place, () => void][] = [
			...swaps.map((each): [number, Place, () => void] => [
				each.start,
				{ source, ...each },
				() => file.replace(each, each.text),
			]),
			...uses.map((use): [number, Place, () => void] => [
				(use.call?.list ?? use.site.whole).start,
				use.site,
				() => rewrite(use),
			]),
			...declarations.map((each): [number, Place, () => void] => [
				each.signature.parameters.start,
				each,
				() => redeclare(each),
			]),
		];
		for (const [, place, step] of steps.sort(([a], [b]) => b - a)) {
			try {
				step();
			} catch (error) {
				if (!(error instanceof Unwritable)) throw error;
				unwritable.push(gapAt(place, error.message));
			}
		}
		return { splices: file.splices, gaps, unwritable, dropped };
	};
	// A parameter that is only handed on, to a call that loses it too, is not in use.
	const first = pass([]);
	const inBodies: Splice[] = [];
	for (const each of declarations)
		inBodies.push(...(await bodyEdits(view, change, each, first.dropped, request.force ?? false)));
	return inBodies.length > 0 ? pass(inBodies) : first;
}

/** A declaration whose result differs from the target's keeps its own. */
function newResult(
	{ change, declarations }: Context,
	{ source, signature }: Declared,
	type: string | undefined,
): Splice[] {
	const home = declarations[0] as Declared;
	const { returns, parameters } = signature;
	const own = textIn(source, returns);
	const target = textIn(home.source, home.signature.returns);
	if (!type || own.replace(/\s/g, "") !== target.replace(/\s/g, "")) return [];
	// In `char *name`, no blank parts the type from the name.
	if (returns)
		return [{ ...returns, text: /^\w\w$/.test(type.slice(-1) + source.text.charAt(returns.end)) ? `${type} ` : type }];
	return parameters.isBare
		? []
		: [{ start: parameters.end, end: parameters.end, text: change.rules.returnsMark + type }];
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
