// move_symbol out of a class or into one. The code becomes a top-level function under a name that nothing uses, moves
// by the ordinary move, and then takes its final shape. Its uses wait as marks meanwhile.

import { isFunctionKind } from "../../../fallback/declarations.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { locateSymbol, targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf } from "../../code/source.ts";
import { type CodeSymbol, namesOf, symbolIn } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { scopeOf } from "../imports/graph.ts";
import { exportedNames, moduleOf, usesOfName } from "../imports/modules.ts";
import { classInPosition, parsePosition } from "../layout/placement.ts";
import type { MovePlan, MoveRequest } from "../move-symbol/request.ts";
import { listProse, NO_MENTIONS } from "../prose.ts";
import { bindMarks } from "../redirect/bind.ts";
import { markUses } from "../redirect/marks.ts";
import { refuseOverridden, refuseStuck } from "../redirect/use-instead.ts";
import { noAlias, refuseForeignFile, refuseHiddenUses, refuseImportingGaps } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { markCalls } from "./calls.ts";
import { planHierarchyMove } from "./hierarchy.ts";
import { isNestedFunction, planLift } from "./lift.ts";
import { type Callable, type MemberRules, wordsOf } from "./rules.ts";
import { IN_TRANSIT, moveInTransit, moveIntoClass, moveOutOfClass } from "./transit.ts";

/** Undefined if the move neither leaves a class or a function for the top level nor has the position `in:`. */
export async function planMemberMove(view: View, request: MoveRequest): Promise<MovePlan | undefined> {
	const className = classInPosition(request.position);
	const source = view.read(view.resolve(request.from));
	const to = view.resolve(request.to);
	const { members: rules, nestsInClasses } = view.languageOf(source).symbolMoves;
	if (nestsInClasses && request.symbol.trim() !== "*") return undefined;
	const isOne = !/[,*]/.test(request.symbol);
	if (className && request.symbol.trim() === "*")
		throw new Refusal("A whole file cannot move into a class. Name its functions, separated by commas.");
	if (className && !rules)
		throw new Refusal("`in:` is not supported in this language. Give a position beside a member.");
	if (!rules || !isOne) return undefined;
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const owner = symbol.isLocal ? undefined : await symbolIn(view, source, symbol.container.join("."));
	if (className) {
		const into = await locateSymbol(view, view.read(to), className);
		const related = await planHierarchyMove(view, request, rules, symbol, owner, into);
		return related ?? planMove(view, request, rules, symbol, owner, into);
	}
	const system = view.languageOf(source).modules;
	const isNested = system && isNestedFunction(symbol);
	if (!isNested && (symbol.kind !== "method" || owner?.kind !== "class")) return undefined;
	const position = parsePosition(request.position);
	const anchor = position && "anchor" in position && (await locateSymbol(view, view.read(to), position.anchor));
	if (isNested) {
		const staysNested = anchor && (anchor.isLocal || anchor.container.length > 0);
		return staysNested ? undefined : planLift(view, request, system, rules, symbol);
	}
	const staysMember = anchor ? anchor.container.length > 0 : to === source.path;
	return staysMember ? undefined : planMove(view, request, rules, symbol, owner, undefined);
}

async function planMove(
	view: View,
	request: MoveRequest,
	rules: MemberRules,
	symbol: CodeSymbol,
	owner: CodeSymbol | undefined,
	into: CodeSymbol | undefined,
): Promise<MovePlan> {
	const { force = false } = request;
	const { source, name } = symbol;
	const to = view.resolve(request.to);
	for (const path of [source.path, to]) refuseForeignFile(view, { path });
	const ends = { view, symbol, owner, into, to };
	const refusal = (why: string) => new WriteRefusal(`\`${symbol.qualifiedName}\` ${why}.`);
	if (request.keepAlias) throw noAlias("a move out of a class or into one changes how it is called");
	const signatures = (await sitesAt(view, namesOf(symbol))).flatMap(({ signature }) => signature ?? []);
	const misfit = misfitOf(ends, signatures.length);
	if (misfit) throw refusal(misfit);
	const link = await referenceServerFor(view, source);
	if (!link) throw refusal("cannot move without a language server, which finds its calls");
	const callable = { view, symbol, signatures, words: await wordsOf(view, symbol) };
	const obstacle = await rules.obstacle(callable, owner);
	if (obstacle) throw refusal(obstacle);
	if (into && owner && (!rules.isStatic(symbol) || rules.usesReceiver(callable)))
		throw refusal("needs its receiver, which only a base or a subclass can give it. Move it to a file first");
	const clash = await clashOf(ends, link, callable.words);
	if (clash) throw refusal(clash);

	const uses = await usesOf(view, link, targetOf(symbol));
	refuseHiddenUses(uses, "a move", force);
	if (!force) refuseImportingGaps(view, name, uses.gaps);
	const own = new Set(namesOf(symbol).map(keyOf));
	const places = uses.places.filter((place) => !own.has(keyOf(place)));
	if (owner) await refuseOverridden(uses, places);
	const marks = owner
		? await markCalls(uses, places, callable, rules)
		: { ...(await markUses(uses, places)), takesReceiver: false };
	const stuck = refuseStuck(uses, marks.stuck, force);

	const marked = new Draft(view);
	const shape = [
		...rules.asFunction(callable, marks.takesReceiver ? owner : undefined),
		...symbol.parts.map((part) => ({ ...part.name, text: IN_TRANSIT })),
	];
	// A receiver that goes with its call is not renamed.
	const isKept = ({ start, end }: Splice) =>
		!marks.replacements.some((mark) => mark.source === source && mark.start < end && start < mark.end);
	marked.editAll(editsOf([...marks.replacements, ...shape.filter(isKept).map((splice) => ({ source, ...splice }))]));
	if (owner) await moveOutOfClass(marked, symbol, owner);
	const needsOrdinaryMove = to !== source.path || !into;
	const moved = needsOrdinaryMove
		? await moveInTransit(marked, name, { ...request, position: into ? undefined : request.position })
		: undefined;

	const inTarget = (await symbolIn(marked.view, marked.read(to), IN_TRANSIT)) as CodeSymbol;
	const named = inTarget.parts.map((part) => ({ ...part.name, text: name }));
	if (into) await moveIntoClass(marked, inTarget, [...rules.asStatic(inTarget), ...named], into, source.path);
	else marked.edit(to, named);
	const [top = "", ...members] = into ? [...into.container, into.name, name] : [name];
	const draft = await bindMarks(marked, marks, { path: to, name: top, members }, [source.path, to], force);
	await keepExported(ends, draft);
	const misexported = !force && (await rules.exportObstacle?.(draft, [source.path, to]));
	if (misexported) throw refusal(`cannot move there: ${misexported}`);
	if (request.mentions) view.call.notes.add(NO_MENTIONS);
	listProse(
		draft,
		"Comments and docs keep the old place",
		marks.described.filter((place) => !draft.isEdited(place)),
	);
	const gaps = [...uses.gaps, ...stuck, ...(moved?.reach?.gaps ?? [])];
	return {
		label: `moving ${symbol.qualifiedName} to ${view.display(to)}`,
		symbols: [symbol],
		to,
		draft,
		along: moved?.along ?? [],
		backEnd: "server",
		reach: { complete: gaps.length === 0, gaps },
		newErrors: "refuse",
	};
}

/** What moves, out of which class, and into which class or file. */
interface MemberEnds {
	view: View;
	symbol: CodeSymbol;
	owner: CodeSymbol | undefined;
	into: CodeSymbol | undefined;
	to: string;
}

/** Why the symbol or the class is not of a kind for such a move. Completes a sentence that begins with the symbol's name. */
function misfitOf({ symbol, owner, into }: MemberEnds, signatureCount: number): string | undefined {
	const isPlaced =
		!symbol.isLocal && (symbol.container.length === 0 || (owner?.kind === "class" && owner.container.length === 0));
	if (signatureCount !== symbol.parts.length || !isPlaced || !isFunctionKind(symbol.kind))
		return "is neither a top-level function nor a method of a top-level class";
	if (into && (into.kind !== "class" || into.isLocal))
		return `cannot move into \`${into.qualifiedName}\`, which is no class of its module`;
	if (into && into === owner) return "is already in that class";
	return undefined;
}

/** Why the name cannot stand at the new place, in the same form. `words` are those in the symbol's code. */
async function clashOf({ view, symbol, owner, into, to }: MemberEnds, link: ServerLink, words: Callable["words"]) {
	const { source, name } = symbol;
	const invalid = view.languageOf(source).names.invalidName?.(name, into !== undefined);
	if (invalid) return `cannot keep its name there: ${invalid}. Rename it first`;
	for (const type of into ? await supertypesOf(view, link, into) : []) {
		const variant = await symbolIn(view, type.source, `${type.qualifiedName}.${name}`);
		if (variant && variant !== symbol) return `would clash with \`${variant.qualifiedName}\`. Rename one of them first`;
	}
	const system = view.languageOf(source).modules;
	const target = system && view.isFile(to) && !into ? await moduleOf(view, system, view.read(to)) : undefined;
	const isShadowed =
		owner && words.some((word) => word.role === "plain" && source.text.slice(word.start, word.end) === name);
	const isTaken =
		target &&
		(scopeOf(target).declared.has(name) ||
			scopeOf(target).imported.has(name) ||
			usesOfName(target.facts.statements, name).length > 0);
	if (!into && (isTaken || isShadowed))
		return `would clash with another \`${name}\` in ${view.display(to)}. Rename one of them first`;
	return undefined;
}

/** What users of the class could call stays within their reach. */
async function keepExported(
	{ view, symbol: { source, name }, owner, into, to }: MemberEnds,
	draft: Draft,
): Promise<void> {
	const { modules: system, imports } = view.languageOf(source);
	if (!owner || into || !system || to === source.path) return;
	const wasExported = exportedNames(await moduleOf(view, system, source), owner.name).length > 0;
	if (!wasExported || exportedNames(await moduleOf(draft.view, system, draft.read(to)), name).length > 0) return;
	await imports?.redirects?.addExport(draft, to, { imported: name, local: name });
}
