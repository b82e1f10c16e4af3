// A function's code as one call needs it: arguments in place of parameters, and names that hide nothing.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { hasEffect, isReassigned } from "../flow/behaviour.ts";
import { ancestorsOf, contains, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { freeMentionsIn } from "../flow/substitution.ts";
import type { Binding } from "./arguments.ts";
import { grouped, replacing, Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import { namespaceOf } from "./namespaces.ts";
import { freeName, renaming } from "./outer-names.ts";
import { isImportedThere, scopeStatementEdits } from "./scope-statements.ts";
import type { Site } from "./site.ts";
import { typeArgumentEdits, typeParametersOf } from "./type-arguments.ts";
import { needsCast, takesTypeFromPlace } from "./types.ts";

export class Body {
	/** The variables that the caller gains. */
	readonly declared: string[] = [];
	/** The statements that work out the arguments which cannot wait. */
	readonly preparation: string[];
	readonly #definition: FunctionDefinition;
	readonly #site: Site;
	readonly #names = new Map<Variable, string>();
	readonly #edits: Splice[] = [];
	/** The names in the code around the body's own, which those must not hide. */
	readonly #reserved: Set<string>;

	/** `target` is the variable that the body's returns will assign. */
	constructor(definition: FunctionDefinition, site: Site, bindings: Binding[], hoisted: Binding[], target?: string) {
		this.#definition = definition;
		this.#site = site;
		const outer = this.#outerMentionsIn(definition.body);
		const outerEdits = site.outerNames.editsFor(outer, site.use);
		const given = bindings.flatMap(({ given, fallback }) => [...given, ...(fallback ? [fallback] : [])]);
		const mentions = [...outer, ...given.flatMap(freeMentionsIn)];
		this.#reserved = new Set([
			...mentions.map(({ name = "" }) => name),
			...outerEdits.map(({ text }) => text),
			target ?? "",
		]);
		this.#edits.push(...outerEdits, ...typeArgumentEdits(definition, site, bindings, definition.body));
		this.#edits.push(...scopeStatementEdits(definition, site));
		const waiting = bindings.filter((binding) => !hoisted.includes(binding));
		this.#nameVariables(new Set(waiting.map(({ variable }) => variable)));
		for (const binding of waiting) this.#substitute(binding);
		this.preparation = hoisted.flatMap((binding) => this.#statementFor(binding) ?? []);
	}

	cut = (span: Span, edits: readonly Splice[] = []): string =>
		this.#definition.code.cut(span, [...edits, ...this.#edits]);

	/** A name for one more variable of the caller. */
	declare(name: string): string {
		const isOwn = (candidate: string) => this.#definition.variables.some((each) => each.name === candidate);
		const fresh = freeName(name, (each) => this.#isFree(each) && !isOwn(each));
		this.declared.push(fresh);
		return fresh;
	}

	/** A type from the signature, if the caller's file has types and this one means something outside the function. */
	typeAt(span: Span | undefined): string | undefined {
		const { outerNames, use, writer } = this.#site;
		if (!span || !writer.types) return undefined;
		const mentions = outerNames.mentionsIn(span);
		const given = this.#site.typeArguments ? typeParametersOf(this.#definition) : [];
		const isOuter = ({ variable }: Step) =>
			!variable || variable.isTopLevel || namespaceOf(this.#definition.code.flow, variable) !== undefined;
		const isOwn = (mention: Step) =>
			mention.variable &&
			!isOuter(mention) &&
			!contains(span, mention.variable.scope) &&
			!given.includes(mention.variable);
		// A predicate such as `a is B` is no type, and names a parameter.
		const isPredicate = /^(asserts\s|\w+\s+is\s)/.test(this.#definition.code.textOf(span));
		if (mentions.some(isOwn) || isPredicate) return undefined;
		const outer = mentions.filter(isOuter);
		const typeArguments = typeArgumentEdits(this.#definition, this.#site, [], span);
		return this.#definition.code.cut(span, [...outerNames.editsFor(outer, use), ...typeArguments]);
	}

	#outerMentionsIn(part: Step): Step[] {
		const { variables } = this.#definition;
		return freeMentionsIn(part).filter(({ variable }) => !variable || !variables.includes(variable));
	}

	#isFree(name: string): boolean {
		return !this.#site.taken.has(name) && !this.#reserved.has(name) && !this.declared.includes(name);
	}

	#nameVariables(substituted: ReadonlySet<Variable | undefined>): void {
		const { variables, body, root, receiver, code } = this.#definition;
		const isInLoop = ancestorsOf(this.#site.use).some(
			({ kind, owner }) => kind === "loop" && owner === this.#site.use.owner,
		);
		for (const variable of variables) {
			const { name, kind, scope, mentions } = variable;
			const isOutermost = contains(scope, body) && contains(scope, root);
			const isImplicit = variable.isHoisted && variable !== receiver && kind !== "function";
			if (substituted.has(variable) || isImplicit || kind === "type parameter" || mentions.length === 0) continue;
			if (isImportedThere(variable, this.#definition, this.#site)) continue;
			const isShared =
				variable.leavesBlocks || (this.#site.rules.hasFunctionScope && mentions.some(({ owner }) => owner !== root));
			if (isOutermost && isInLoop && isShared)
				throw new Uninlinable(`all turns of the loop would share its variable \`${name}\``);
			const isKeyword = variable === receiver && variable.isHoisted;
			const keepsName = !isKeyword && (isOutermost ? this.#isFree(name) : !this.#reserved.has(name));
			if (keepsName && isOutermost) this.declared.push(name);
			const fresh = keepsName ? name : this.declare(isKeyword ? "receiver" : name);
			this.#names.set(variable, fresh);
			if (keepsName) continue;
			const isMember = stepsIn([body]).some(
				(step) => step.kind === "class" && !contains(step, body) && contains(scope, step) && contains(step, scope),
			);
			const mayBeKeyword =
				kind === "parameter" &&
				!isOutermost &&
				this.#site.rules.sharesDefaults &&
				mentions[0]?.owner.function?.form !== "arrow";
			if (kind === "import" || isMember || mayBeKeyword) throw new Uninlinable(`its \`${name}\` would hide another`);
			const spelt = mentions.filter((mention) => code.textOf(mention) === name);
			this.#edits.push(...spelt.map((mention) => renaming(mention, fresh)));
		}
	}

	#defaultOf(fallback: Step): string {
		const { outerNames, use } = this.#site;
		return this.#definition.code.cut(fallback, outerNames.editsFor(this.#outerMentionsIn(fallback), use));
	}

	#valueOf({ parameter, given, fallback, collected = [] }: Binding): string {
		const { code, writer } = this.#site;
		const values = given.map((step) => code.cut(code.bare(step)));
		if (parameter?.kind === "rest")
			return writer.rest(
				collected.map((argument, index) =>
					argument.kind === "spread" ? code.cut(argument) : (values[index] as string),
				),
			);
		if (parameter?.kind === "keywords" && writer.keywords)
			return writer.keywords(
				collected.map(({ keyword }, index) => [code.textOf(keyword as Span), grouped(values[index] as string)]),
			);
		const [value] = values;
		if (!fallback) return value ?? writer.nothing;
		if (value === undefined || !writer.defaults) return this.#defaultOf(fallback);
		return writer.defaults.expression(grouped(value), grouped(this.#defaultOf(fallback)));
	}

	#substitute(binding: Binding): void {
		const { writer } = this.#site;
		const { variable, parameter, given, fallback } = binding;
		const { body } = this.#definition;
		const reads = variable?.mentions.filter((each) => each.kind === "read" && !each.isImplicit && contains(body, each));
		if (!reads?.length) return;
		const text = this.#valueOf(binding);
		const absent = { ...body, kind: "literal", isNull: true } as const;
		const value = binding.collected ? undefined : (given[0] ?? fallback ?? absent);
		for (const read of reads) {
			const isNarrower = binding.needsOwnType || (value && needsCast(value, read) && !(given[0] && fallback));
			const type = isNarrower ? this.typeAt(parameter?.type) : undefined;
			const mayBeAbsent = value === absent || (binding.needsOwnType && parameter?.isOptional && !parameter.default);
			const whole = type && mayBeAbsent ? `${type} | ${writer.nothing}` : type;
			const typed = whole && writer.types ? writer.types.cast(grouped(text), whole) : text;
			this.#edits.push(read.isType ? { start: read.start, end: read.end, text } : replacing(read, typed, writer));
		}
	}

	#statementFor(binding: Binding): string | undefined {
		const { writer, code } = this.#site;
		const { parameter, variable, given, fallback, behaviour } = binding;
		const isPattern = parameter !== undefined && !variable;
		const isUsed = isPattern || variable?.mentions.some((mention) => !mention.declares);
		if (!isUsed)
			return hasEffect(behaviour) || behaviour.mayFail ? writer.statement(grouped(this.#valueOf(binding))) : undefined;
		const name = variable ? (this.#names.get(variable) as string) : this.#patternOf(binding);
		const own = this.#definition.variables.filter(({ declaration }) => parameter && contains(parameter, declaration));
		const changes = own.some(isReassigned);
		const [value] = given;
		if (value && fallback && writer.defaults && (hasEffect(behaviour) || behaviour.makes)) {
			const [target, source] = writer.defaults.declaration(name, code.cut(value), this.#defaultOf(fallback));
			return writer.declaration(target, source, changes);
		}
		const source = binding.collected ? undefined : (value ?? fallback);
		const needsType =
			binding.needsOwnType ||
			changes ||
			!source ||
			(takesTypeFromPlace(source) && (source.kind !== "literal" || source.isNull));
		const type = needsType ? this.typeAt(parameter?.type) : undefined;
		const whole = type && parameter?.isOptional && !parameter.default ? `${type} | ${writer.nothing}` : type;
		// An annotation would let the value narrow a union again.
		const isCast = binding.needsOwnType && !changes && source?.kind === "read";
		if (isCast && whole && writer.types)
			return writer.declaration(name, writer.types.cast(grouped(this.#valueOf(binding)), whole), false);
		const target = whole && writer.types ? writer.types.annotated(name, whole) : name;
		return writer.declaration(target, grouped(this.#valueOf(binding)), changes);
	}

	#patternOf({ parameter }: Binding): string {
		const { code, root } = this.#definition;
		const { start, end, type, default: fallback } = parameter as NonNullable<Binding["parameter"]>;
		// What follows a pattern is the sign before its type or its default.
		const text = code.textOf({ start, end: type?.start ?? fallback?.start ?? end }).replace(/\s*\??\s*[:=]\s*$/, "");
		const span = { start, end: start + text.length };
		const inner = this.#outerMentionsIn(root).filter((mention) => contains(span, mention));
		return this.cut(span, this.#site.outerNames.editsFor(inner, this.#site.use));
	}
}
