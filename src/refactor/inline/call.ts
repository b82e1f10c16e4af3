// Writes a function's code in place of one call: as an expression where that can be, and else as statements before it.
//     function gross(net) { log(net); return net * 2; }  show(gross(next()));   →   const net = next(); log(net); show(net * 2);
import type { Argument } from "../../../fallback/calls.ts";
import type { Splice } from "../../../text/splices.ts";
import { behaviourOf, hasEffect, isCallee, isReassigned } from "../flow/behaviour.ts";
import { ancestorsOf, contains, type Step, stepsIn, ungrouped } from "../flow/flow.ts";
import { removalOf, startsLine } from "../layout/blocks.ts";
import { type Binding, bindArguments, bindingsToHoist } from "./arguments.ts";
import { Body } from "./body.ts";
import { classOf, grouped, NoRoom, replacing, Uninlinable } from "./code.ts";
import { isDiscarded } from "./collections.ts";
import type { FunctionDefinition } from "./definition.ts";
import { type Choice, canComplete, choiceOf, valueOfReturn, withoutReturns } from "./returns.ts";
import { anchorOf, canHoist, editsAround, whyNoRoom } from "./room.ts";
import { withRedirections } from "./scope-statements.ts";
import type { Expansion, Site } from "./site.ts";
import { needsCast, takesTypeFromPlace } from "./types.ts";

/** `given` is undefined where the name is not called. */
export function expandCall(
	definition: FunctionDefinition,
	site: Site,
	given: readonly Argument[] | undefined,
): Expansion {
	const { use } = site;
	const isGetter = definition.facts.form === "accessor";
	const call = isGetter ? use : use.parent;
	if (!call || (!isGetter && (!given || !isCallee(use))) || call.isNew)
		throw new Uninlinable("it is used as a value, and not called");
	if (definition.whyOnlyWhole) throw new Uninlinable(definition.whyOnlyWhole);
	if (call.isOptional) throw new Uninlinable("`?.` may skip the call");
	refuseOtherReceiver(definition, site);
	const bindings = bindArguments(definition, site, isGetter ? [] : (given ?? []));
	const expansion = new CallExpansion(definition, site, wholeOf(definition, call, site), bindings).expand();
	return withRedirections(definition, site) ?? expansion;
}

/** The code that gives the function's result: for an async function, the call with its `await`. */
function wholeOf({ facts }: FunctionDefinition, call: Step, { rules }: Site): Step {
	if (!facts.isAsync) return call;
	if (call.parent?.kind === "await") return call.parent;
	const isGuarded = ancestorsOf(call).some(
		({ kind, owner }) => owner === call.owner && ["catch", "finally"].includes(kind),
	);
	const isReturned = call.parent?.jump === "return" || anchorOf(call) === call;
	if (rules.awaitsResult && call.owner.function?.isAsync && isReturned && !isGuarded) return call;
	throw new Uninlinable("it is async, and the call is not awaited at once");
}

function refuseOtherReceiver({ root, body, receiver, facts, listsReceiver }: FunctionDefinition, site: Site): void {
	const owner = site.use.kind === "load" ? site.use.parts[0] : undefined;
	const home = classOf(root);
	const isInside = site.outerNames.isHome && classOf(site.use)?.name === home?.name;
	const steps = stepsIn([body]);
	const isPrivate = (step: Step) =>
		step.needsClass ||
		(step.kind !== "read" && home?.privateMembers?.includes(step.name ?? "") && step.parts[0]?.variable === receiver);
	const hidden = steps.find((step) => isPrivate(step) && classOf(step) === home);
	if (hidden && !isInside)
		throw new Uninlinable(
			`it uses \`${hidden.isImplicit ? "super" : hidden.name}\`, which means that only inside its class`,
		);
	if (!receiver?.mentions.some(({ kind }) => kind === "read")) return;
	if (!owner) throw new Uninlinable("it is called without its receiver");
	if (stepsIn([owner]).some(({ kind, isImplicit }) => kind === "read" && isImplicit))
		throw new Uninlinable("it is called through `super`");
	const isOwn = owner.variable?.kind === "receiver";
	if (hidden?.isImplicit && !isOwn) throw new Uninlinable("it uses `super`, and is called on another object");
	const isClass = owner.name === home?.name || (isOwn && owner.variable?.mentions[0]?.owner.function?.isStatic);
	if (facts.isStatic && listsReceiver && !isClass)
		throw new Uninlinable("it is given its class, and is called on an object");
}

class CallExpansion {
	readonly #definition: FunctionDefinition;
	readonly #site: Site;
	readonly #call: Step;
	readonly #bindings: Binding[];
	readonly #anchor: Step | undefined;
	/** The call is a statement of its own. */
	readonly #isDiscarded: boolean;
	readonly #isReturned: boolean;
	/** The write of a statement that does nothing but give the call's value to a variable. */
	readonly #write: Step | undefined;

	constructor(definition: FunctionDefinition, site: Site, call: Step, bindings: Binding[]) {
		this.#definition = definition;
		this.#site = site;
		this.#call = call;
		this.#bindings = bindings;
		const anchor = anchorOf(call);
		this.#anchor = anchor;
		const isStatement = anchor?.role === "statement";
		this.#isDiscarded = isDiscarded(call);
		this.#isReturned = anchor === call || (call.parent === anchor && anchor?.jump === "return");
		const write = call.parent?.parts[call.index + 1];
		const isWhole = isStatement && !anchor.staysInPlace && call.parent?.parent === anchor && anchor.parts.length === 1;
		this.#write = isWhole && write?.kind === "write" && write.value?.start === call.start ? write : undefined;
	}

	expand(): Expansion {
		const { facts, body, statements, returns } = this.#definition;
		const last = statements.at(-1);
		const choice = facts.isExpression ? body : choiceOf(statements);
		const returnsEarly = returns.some((each) => each !== last);
		const hoisted = bindingsToHoist(this.#definition, this.#site, this.#bindings, false);
		const obstacle = this.#whyNotHoistable(hoisted, choice && !returnsEarly ? [] : statements);
		if (obstacle && hoisted.length === 0 && statements.length === 0) return this.#withLastValue(hoisted);
		if (obstacle) {
			const needed = bindingsToHoist(this.#definition, this.#site, this.#bindings, true);
			const remaining = choice ? this.#whyNotHoistable(needed, []) : obstacle;
			if (!choice || (remaining && needed.length > 0)) throw new NoRoom(remaining ?? obstacle);
			return returnsEarly ? this.#withChoice(choice, needed) : this.#withLastValue(needed);
		}
		if (!returnsEarly) return this.#withLastValue(hoisted);
		if (this.#isReturned) return this.#asTail(hoisted);
		const isShort =
			choice &&
			"consequence" in choice &&
			!("consequence" in choice.consequence) &&
			!("consequence" in choice.alternative);
		if (isShort && !this.#isDiscarded && !this.#definition.code.hasComment(this.#definition.extent))
			return this.#withChoice(choice, hoisted);
		return this.#withBranches(hoisted);
	}

	#whyNotHoistable(hoisted: readonly Binding[], statements: readonly Step[]): string | undefined {
		const { returns, judge } = this.#definition;
		const early = returns.length === 1 && returns[0] === statements.at(-1) ? statements.slice(0, -1) : statements;
		const behaviours = [...hoisted.map(({ behaviour }) => behaviour), behaviourOf(early, judge)];
		// An argument that waits is worked out in those statements, if they read it.
		const isReadEarly = ({ variable }: Binding) =>
			variable?.mentions.some((read) => early.some((each) => contains(each, read)));
		behaviours.push(...this.#bindings.filter(isReadEarly).map(({ behaviour }) => behaviour));
		return (
			whyNoRoom(this.#call, this.#site) ??
			(canHoist(this.#call, behaviours, this.#site)
				? undefined
				: "its statements would run before code that now comes first")
		);
	}

	#bodyWith(hoisted: Binding[], target?: string): Body {
		return new Body(this.#definition, this.#site, this.#bindings, hoisted, target);
	}

	/** A returned value as the caller gets it. */
	#result(body: Body, value: Step): string {
		const text = body.cut(this.#definition.code.bare(value));
		const mayBePromise = this.#definition.judge.mayBePromise(value);
		const waits = this.#call.kind === "await" && this.#definition.facts.isAsync && this.#site.rules.awaitsResult;
		return waits && mayBePromise ? `await ${grouped(text)}` : text;
	}

	/** The statement for a value that nothing takes, if working it out matters. */
	#discarding(body: Body, value: Step | undefined): string | undefined {
		if (!value) return undefined;
		const { judge, facts } = this.#definition;
		const readsIn = ({ variable }: Binding) => variable?.mentions.some((read) => contains(value, read));
		const behaviours = [
			behaviourOf([value], judge),
			...this.#bindings.filter(readsIn).map(({ behaviour }) => behaviour),
		];
		const matters =
			behaviours.some((each) => hasEffect(each) || each.mayFail) ||
			(facts.isAsync && this.#site.rules.awaitsResult && judge.mayBePromise(value));
		if (!matters) return undefined;
		const statement = { ...value, role: "statement", parent: this.#definition.body, isShorthand: false } as const;
		return this.#site.writer.statement(replacing(statement, this.#result(body, value), this.#site.writer).text);
	}

	#resultType(body: Body): string | undefined {
		return this.#definition.facts.isAsync ? undefined : body.typeAt(this.#definition.facts.returns);
	}

	/** The edits that put a value in place of the call, with the function's result type where the value needs it. */
	#valueEdits(body: Body, text: string, value: Step | undefined): Splice[] {
		const { writer, rules } = this.#site;
		const call = this.#call;
		const write = this.#write;
		if (value && rules.bindsAtCall && isCallee(call) && ungrouped(value).kind === "load")
			throw new Uninlinable("the call of its result would get a receiver that it has not now");
		if (!value || !writer.types || !takesTypeFromPlace(value)) return [replacing(call, text, writer)];
		if (write?.declares) {
			const isInferred = !write.variable?.annotation && (value.kind !== "literal" || value.isNull);
			const type = isInferred ? this.#resultType(body) : undefined;
			const annotation = type
				? [{ start: write.start, end: write.end, text: writer.types.annotated(write.name ?? "", type) }]
				: [];
			return [...annotation, replacing(call, text, writer)];
		}
		const type = needsCast(value, call) ? this.#resultType(body) : undefined;
		return [replacing(call, type ? writer.types.cast(grouped(text), type) : text, writer)];
	}

	#withChoice(choice: Choice, hoisted: Binding[]): Expansion {
		const body = this.#bodyWith(hoisted);
		const write = (each: Choice): string => {
			if (!("consequence" in each)) return this.#result(body, each);
			const test = grouped(body.cut(this.#definition.code.bare(each.test)));
			return this.#site.writer.conditional(test, grouped(write(each.consequence)), grouped(write(each.alternative)));
		};
		return this.#finish(body, body.preparation, this.#valueEdits(body, write(choice), undefined));
	}

	/** The body has no return but its last statement. */
	#withLastValue(hoisted: Binding[]): Expansion {
		const { facts, statements, returns, extent, code } = this.#definition;
		const body = this.#bodyWith(hoisted);
		const [jump] = returns;
		const value = facts.isExpression ? this.#definition.body : valueOfReturn(jump);
		const head = body.cut({ start: extent.start, end: jump?.start ?? extent.end }).trimEnd();
		const remark = jump ? code.cut({ start: jump.end, end: Math.max(jump.end, extent.end) }).trim() : "";
		const isIdle = statements.length === 1 && head === this.#site.layout.emptyBody;
		const lines = [...body.preparation, isIdle ? "" : head, remark].filter(Boolean);
		if (this.#isDiscarded) return this.#finish(body, [...lines, this.#discarding(body, value) ?? ""].filter(Boolean));
		if (this.#isReturned && !value && !canComplete(statements)) return this.#finish(body, lines);
		const text = value ? this.#result(body, value) : this.#site.writer.nothing;
		const edits = this.#valueEdits(body, text, value && code.bare(value));
		const hasOnlyComments = hoisted.length === 0 && statements.length <= 1 && (jump || isIdle);
		if (!hasOnlyComments || lines.length === 0) return this.#finish(body, lines, edits);
		// Comments can go above the nearest statement that has a line of its own, whenever the call runs.
		const above = ancestorsOf(this.#call).find(
			({ role, start }) => role === "statement" && startsLine(this.#site.code.source, start),
		);
		const comments = above ? [{ start: above.start, end: above.start, text: `${lines.join("\n")}\n` }] : [];
		return this.#finish(body, [], [...comments, ...edits]);
	}

	/** The caller returns the call's value, so the body's returns can stay. */
	#asTail(hoisted: Binding[]): Expansion {
		const { statements, extent, returns } = this.#definition;
		const { writer } = this.#site;
		const body = this.#bodyWith(hoisted);
		const values = this.#call.kind === "await" ? returns.flatMap((each) => valueOfReturn(each) ?? []) : [];
		const awaited = values.map((value) => ({
			start: value.start,
			end: value.end,
			text: grouped(this.#result(body, value)),
		}));
		const anchor = this.#anchor as Step;
		const endsCaller = anchor.role !== "statement" || anchor.parent?.parent?.parent?.kind === "function";
		const closing = canComplete(statements) && !endsCaller ? [writer.statement("return")] : [];
		return this.#finish(body, [...body.preparation, body.cut(extent, awaited), ...closing]);
	}

	#withBranches(hoisted: Binding[]): Expansion {
		const { statements, extent } = this.#definition;
		const { writer, layout } = this.#site;
		const mayGiveNothing = canComplete(statements);
		const write = this.#write;
		const variable = write?.variable;
		// A handler or a closure could see a variable that is assigned before the body has ended.
		const isGuarded = stepsIn(statements, false).some(({ kind }) => kind === "finally");
		const isFresh = variable && !isReassigned(variable) && !variable.leavesBlocks;
		const own =
			write && variable && !isGuarded && !variable.annotation && (isFresh || (!mayGiveNothing && !write.declares))
				? variable.name
				: undefined;
		const body = this.#bodyWith(hoisted, own);
		const lowering = { definition: this.#definition, writer, emptyBody: layout.emptyBody, cut: body.cut };
		if (this.#isDiscarded) {
			const deliver = (value: Step | undefined) => this.#discarding(body, value);
			return this.#finish(body, [...body.preparation, withoutReturns({ ...lowering, deliver }, statements, extent)]);
		}
		const target = own ?? body.declare("result");
		const deliver = (value: Step | undefined) =>
			writer.statement(`${target} = ${value ? grouped(this.#result(body, value)) : writer.nothing}`);
		const type = this.#resultType(body);
		const typed = type && writer.types ? writer.types.annotated(target, type) : target;
		const isDeclared = own !== undefined && !write?.declares && !isFresh;
		const declaration = isDeclared
			? undefined
			: writer.declaration(typed, mayGiveNothing ? writer.nothing : undefined, true);
		const lines = [
			...body.preparation,
			declaration ?? "",
			withoutReturns({ ...lowering, deliver }, statements, extent),
		];
		return this.#finish(body, lines.filter(Boolean), own ? undefined : [replacing(this.#call, target, writer)]);
	}

	/** Without edits inside it, the call's statement gives way to the lines. */
	#finish({ declared }: Body, lines: string[], inner?: Splice[]): Expansion {
		const { code, layout } = this.#site;
		const call = this.#call;
		const paste = (edits: Splice[]) => edits.map((edit) => code.paste(edit));
		if (inner && lines.length === 0) return { edits: paste(inner), claim: call, declared };
		const anchor = this.#anchor as Step;
		const isInBlock = anchor.role === "statement" && anchor.parent?.isBlock;
		if (lines.length === 0 && isInBlock) {
			const edits = removalOf(code.source, anchor, layout);
			// Two neighbours that both go could leave their block empty.
			return { edits, claim: anchor.parent as Step, declared };
		}
		const claim = inner && isInBlock ? { start: anchor.start, end: call.end } : anchor;
		return { edits: paste(editsAround(anchor, lines, inner, this.#site)), claim, declared };
	}
}
