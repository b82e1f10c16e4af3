// The types of the new function's parameters and results, from their declarations and from the server.
import type { Span } from "../../../text/lines.ts";
import { wordsOf } from "../../../text/words.ts";
import { shownCodeAt } from "../../code/inspection.ts";
import type { ServerLink } from "../../code/server-link.ts";
import type { View } from "../../code/view.ts";
import { contains, type Flow, type Step, type Variable, variablesNamed } from "../flow/flow.ts";
import { actingAfter } from "../flow/paths.ts";
import { isReadOf, isWriteOf, type Region } from "../flow/region.ts";
import type { TypeRules } from "./rules.ts";

export class Types {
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
	onEntry(variable: Variable): Promise<string | undefined> {
		const inside = variable.mentions.filter((mention) => this.#region.has(mention));
		const first = inside.toSorted((a, b) => a.start - b.start)[0];
		return this.#typeAt(variable, first, inside.some(isWriteOf(variable)));
	}

	/** As the code after it first reads it. */
	onExit(variable: Variable): Promise<string | undefined> {
		const region = this.#region;
		const isMention = ({ variable: other }: Step) => other === variable;
		const next = [...actingAfter([region.exit], isMention)].filter(isReadOf(variable));
		const isRewritten = variable.mentions.some((each) => each.kind === "write" && each.start >= region.end);
		return this.#typeAt(
			variable,
			next[0],
			next.length !== 1 || (isRewritten && contains(region, variable.declaration)),
		);
	}

	/** Of what the function around the code returns, if it says so. */
	get returned(): string | undefined {
		const facts = this.#region.owner.function;
		return facts?.returns && this.#rules?.returnedBy(this.#textOf(facts.returns), facts);
	}

	/** What the server shows for the name at a place, or nothing. */
	async shownAt(span: Span): Promise<string> {
		return this.#link ? shownCodeAt(this.#view, this.#link, { source: this.#flow.source, ...span }) : "";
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
		const typeAt = async (span: Span) => rules.typeIn(await this.shownAt(span), variable.name);
		const [declared, narrowed] = await Promise.all([typeAt(variable.declaration), place && typeAt(place)]);
		const annotation = variable.annotation && this.#textOf(variable.annotation);
		// A variable that is declared with neither type nor value takes its type from what is assigned to it.
		const isEvolving = !annotation && /\bany\b/.test(declared ?? "");
		return rules.choose({
			variable,
			annotation,
			declared,
			narrowed: isReassigned && !isEvolving ? declared : narrowed,
		});
	}

	#textOf({ start, end }: Span): string {
		return this.#flow.source.text.slice(start, end);
	}
}

const TYPES: readonly Variable["kind"][] = ["type", "type parameter", "class"];
