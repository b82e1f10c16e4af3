// The types of the new function's parameters and results, from their declarations and from the server.
import type { Span } from "../../../text/lines.ts";
import { applySplices } from "../../../text/splices.ts";
import { wordOffsets, wordsOf } from "../../../text/words.ts";
import { shownCodeAt } from "../../code/inspection.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { isCallee } from "../flow/behaviour.ts";
import { contains, type Flow, type Step, stepsIn, type Variable, variablesNamed } from "../flow/flow.ts";
import { actingAfter } from "../flow/paths.ts";
import { isReadOf, isUpdate, type Region } from "../flow/region.ts";
import { freeName } from "../inline/outer-names.ts";
import type { CallOutcome, TypeRules } from "./rules.ts";

/** For a callee, a server shows the signature that the one call takes. For a shorthand, it may show what the key allows. */
export const hidesType = (read: Step): boolean => isCallee(read) || Boolean(read.isShorthand);

export class Types {
	/** By each name that the types have been given in place of their own, where that type is declared. */
	readonly aliases = new Map<string, Place>();
	readonly #view: View;
	readonly #link: ServerLink | undefined;
	readonly #flow: Flow;
	readonly #region: Region;
	readonly #rules: TypeRules | undefined;

	constructor(view: View, link: ServerLink | undefined, flow: Flow, region: Region, rules: TypeRules | undefined) {
		this.#view = view;
		this.#link = link;
		this.#flow = flow;
		this.#region = region;
		this.#rules = rules;
	}

	/** As it is where the code starts. One that the code assigns has to hold all that its declaration allows. */
	async onEntry(variable: Variable): Promise<string | undefined> {
		const inside = variable.mentions.filter((mention) => this.#region.has(mention));
		const first = inside.toSorted((a, b) => a.start - b.start)[0];
		const isPlain =
			first && hidesType(first) && !(await this.#shownTypeAt(variable, variable.declaration))?.includes("|");
		const isReassigned = inside.some((mention) => mention.kind === "write" && !isUpdate(mention));
		return this.#typeAt(variable, first, isPlain || isReassigned);
	}

	async isNarrowedOnEntry(variable: Variable): Promise<boolean> {
		const first = variable.mentions.find((mention) => this.#region.has(mention));
		return first !== undefined && (await this.shownAt(first)) !== (await this.shownAt(variable.declaration));
	}

	/** As the code after it first reads it, if that is the same on every path. */
	async onExit(variable: Variable): Promise<string | undefined> {
		const region = this.#region;
		const next = this.#nextReadsOf(variable);
		const shown = new Set(await Promise.all(next.map((read) => this.#shownTypeAt(variable, read))));
		const isRewritten = variable.mentions.some((each) => each.kind === "write" && each.start >= region.end);
		return this.#typeAt(variable, next[0], shown.size !== 1 || (isRewritten && contains(region, variable.declaration)));
	}

	/** The type that the code after it sees, if that is not the one that it had where the code starts. */
	async narrowedOnExit(variable: Variable): Promise<string | undefined> {
		const [next] = this.#nextReadsOf(variable);
		const first = variable.mentions.find((mention) => this.#region.has(mention));
		if (!next || !first) return undefined;
		const [before, after] = await Promise.all([first, next].map((span) => this.#shownTypeAt(variable, span)));
		return before === after ? undefined : after;
	}

	/** What the checker learns from a statement that is one call. */
	async outcomeOf(statement: Step): Promise<CallOutcome | undefined> {
		const isWhole = ({ kind, start, end }: Step) =>
			kind === "call" && start === statement.start && end >= statement.end - ";".length;
		const callee = stepsIn([statement], false).find(isWhole)?.parts[0];
		return callee && this.#rules?.outcomeIn(await this.shownAt({ start: callee.end - 1, end: callee.end }));
	}

	/** Where the server says that the variables' types are declared. */
	async declarationsOf(variables: readonly Variable[]): Promise<Place[]> {
		const { source } = this.#flow;
		const answers = variables.map(({ declaration }) => this.#link?.typeDefinitions({ source, ...declaration }));
		return (await Promise.all(answers)).flatMap((answer) => answer?.places ?? []);
	}

	/** Of what the function around the code returns, if it says so. */
	get returned(): string | undefined {
		const facts = this.#region.owner.function;
		return facts?.returns && this.#rules?.returnedBy(this.#textOf(facts.returns), facts);
	}

	/** Of the variable or the member that a read, a load or a store names. */
	async ofValue(step: Step): Promise<string | undefined> {
		if (step.variable) return this.#shownTypeAt(step.variable, step);
		const { end } = step.assigned ?? step;
		return this.#rules?.memberTypeIn?.(await this.shownAt({ start: end - 1, end }));
	}

	/** What the server shows for the name at a place, or nothing. */
	async shownAt({ start, end }: Span): Promise<string> {
		return this.#link ? shownCodeAt(this.#view, this.#link, { source: this.#flow.source, start, end }) : "";
	}

	/** The types and type parameters of functions and classes around the code that these texts name, outermost first. */
	namedIn(texts: readonly (string | undefined)[]): Variable[] {
		const found = new Set<Variable>();
		const visit = (text: string) => {
			for (const word of wordsOf(text)) {
				const variable = variablesNamed(this.#flow, word, this.#region.start).find(({ kind }) => TYPES.includes(kind));
				if (!variable || variable.isTopLevel || found.has(variable)) continue;
				found.add(variable);
				if (variable.kind === "type parameter") visit(this.#textOf(variable.declaration));
			}
		};
		for (const text of texts) visit(text ?? "");
		return [...found].sort((a, b) => a.declaration.start - b.declaration.start);
	}

	async #typeAt(variable: Variable, place: Span | undefined, isReassigned: boolean): Promise<string | undefined> {
		const rules = this.#rules;
		if (!rules || !(variable.annotation || rules.writesInferred)) return undefined;
		const typeAt = (span: Span) => this.#shownTypeAt(variable, span);
		const [declared, narrowed] = await Promise.all([typeAt(variable.declaration), place && typeAt(place)]);
		const annotation = variable.annotation && this.#textOf(variable.annotation);
		// A variable that is declared with neither type nor value takes its type from what is assigned to it.
		const isEvolving = !annotation && /\bany\b/.test(declared ?? "");
		const clues = { variable, annotation, declared, narrowed: isReassigned && !isEvolving ? declared : narrowed };
		const type = rules.choose(clues);
		return type === undefined || annotation ? type : this.#withAliases(variable, type);
	}

	/** An inferred type may name a type of another file, while that name means something else here. */
	async #withAliases(variable: Variable, type: string): Promise<string> {
		const { source } = this.#flow;
		const namesakeOf = (name: string) => variablesNamed(this.#flow, name, this.#region.start)[0];
		if (!this.#link || !wordsOf(type).some(namesakeOf)) return type;
		let aliased = type;
		for (const home of await this.declarationsOf([variable])) {
			const name = textOf(home);
			const namesake = namesakeOf(name);
			if (!namesake || home.source.path === source.path) continue;
			const { places } = await this.#link.definitions({ source, ...namesake.declaration });
			if (places.some((place) => place.source.path === home.source.path)) continue;
			const alias = this.#aliasFor(home);
			aliased = applySplices(
				aliased,
				wordOffsets(aliased, name).map((start) => ({ start, end: start + name.length, text: alias })),
			);
		}
		return aliased;
	}

	#aliasFor(home: Place): string {
		const isFree = (alias: string) =>
			wordOffsets(this.#flow.source.text, alias).length === 0 &&
			(this.aliases.get(alias) ?? home).source.path === home.source.path;
		const alias = freeName(textOf(home), isFree);
		this.aliases.set(alias, home);
		return alias;
	}

	async #shownTypeAt({ name }: Variable, span: Span): Promise<string | undefined> {
		return this.#rules?.typeIn(await this.shownAt(span), name);
	}

	#nextReadsOf(variable: Variable): Step[] {
		return [...actingAfter([this.#region.exit], (step) => step.variable === variable)].filter(isReadOf(variable));
	}

	#textOf({ start, end }: Span): string {
		return this.#flow.source.text.slice(start, end);
	}
}

const TYPES: readonly Variable["kind"][] = ["type", "type parameter", "class"];
