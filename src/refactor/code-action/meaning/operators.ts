// Gives one term to the spellings of an operation that mean the same: `a != b` and `!(b == a)`, or a template and a sum of strings.
import type { Step } from "../../flow/flow.ts";
import type { Term, Terms } from "./terms.ts";

type Piece = string | Term;

const MIRRORED: Record<string, string> = { ">": "<", ">=": "<=" };
const OPPOSITES: Record<string, string> = { "!=": "==", "!==": "===" };

export class Operators {
	readonly terms: Terms;
	readonly #literals = new Set<Term>();
	readonly #texts = new Map<Term, Piece[]>();
	readonly #records = new Map<Term, ReadonlyMap<string, Term>>();

	constructor(terms: Terms) {
		this.terms = terms;
	}

	compute(name: string, operands: readonly Term[], facts: Pick<Step, "pieces"> & { isOrdered?: boolean }): Term {
		const { terms } = this;
		const { pieces, isOrdered } = facts;
		if (pieces) return this.#text(pieces.flatMap((piece, index) => [piece, ...operands.slice(index, index + 1)]));
		const [left, right] = operands;
		if (name === "!" && left !== undefined) return terms.not(terms.truthOf(left));
		if (left === undefined || right === undefined) return terms.of(name, ...operands);
		if (name === "+" && operands.some((operand) => this.#texts.has(operand))) return this.#text(operands);
		if (MIRRORED[name]) return this.compute(MIRRORED[name], [right, left], facts);
		if (OPPOSITES[name]) return terms.not(this.compute(OPPOSITES[name], operands, facts));
		if (name === "<=" && isOrdered) return terms.not(this.compute("<", [right, left], facts));
		if (name === "<" || name === "<=") return terms.truthOf(terms.of(name, left, right));
		if (!Object.values(OPPOSITES).includes(name)) return terms.of(name, left, right);
		return this.#equality(name, left, right);
	}

	literal(text: string): Term {
		const term = this.terms.of(`literal ${text}`);
		this.#literals.add(term);
		return term;
	}

	/** Case by case, so that a test of what a function returned tells which way it took. */
	#equality(name: string, left: Term, right: Term): Term {
		const { terms } = this;
		const compare = (a: Term, b: Term) =>
			a === b && this.#literals.has(a) ? terms.true : terms.truthOf(terms.of(name, Math.min(a, b), Math.max(a, b)));
		return terms.mapLeaves(`${name} any ${right}`, left, (a) =>
			terms.mapLeaves(`${name} ${a}`, right, (b) => compare(a, b)),
		);
	}

	/** Notes what a value holds, for `entryOf`. */
	record(value: Term, entries: ReadonlyMap<string, Term>): Term {
		this.#records.set(value, entries);
		return value;
	}

	entryOf(value: Term, key: string): Term {
		const entryOf = (leaf: Term) => this.#records.get(leaf)?.get(key) ?? this.terms.of(`entry ${key}`, leaf);
		return this.terms.mapLeaves(`entry ${key}`, value, entryOf);
	}

	#text(given: readonly Piece[]): Term {
		const pieces: Piece[] = [];
		for (const piece of given.flatMap((each) => (typeof each === "string" ? each : (this.#texts.get(each) ?? each)))) {
			if (typeof piece === "string" && typeof pieces.at(-1) === "string") pieces.push(`${pieces.pop()}${piece}`);
			else if (piece !== "") pieces.push(piece);
		}
		const term = this.terms.of(`text ${JSON.stringify(pieces)}`);
		this.#texts.set(term, pieces);
		return term;
	}
}
