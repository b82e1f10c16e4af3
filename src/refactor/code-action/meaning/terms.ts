// Symbolic values. Equal terms are the same number, and a value that depends on conditions is an ordered decision diagram,
// so `c ? a : b` and `!c ? b : a` are the same number too.

export type Term = number;

interface Decision {
	condition: Term;
	yes: Term;
	no: Term;
}

/** Decision diagrams can grow exponentially, so the work on them has a limit. */
const MOST_ENTRIES = 400_000;

export class TooComplex extends Error {}

export class Terms {
	readonly #known = new Map<string, Term>();
	readonly #decisions = new Map<Term, Decision>();
	#count = 0;
	readonly true = this.of("literal true");
	readonly false = this.of("literal false");
	/** The value of what has none. */
	readonly nothing = this.of("nothing");

	of(operator: string, ...operands: Term[]): Term {
		return this.#remembered(`(${operands}) ${operator}`, () => this.#count++);
	}

	/** `test` is a diagram whose leaves are true and false. */
	choose(test: Term, yes: Term, no: Term): Term {
		if (test === this.true || yes === no) return yes;
		if (test === this.false) return no;
		return this.#remembered(`choose ${test} ${yes} ${no}`, () => {
			const condition = this.#firstCondition(test, yes, no);
			const side = (holds: boolean) => {
				const given = (term: Term) => this.#given(term, condition, holds);
				return this.choose(given(test), given(yes), given(no));
			};
			return this.#decision(condition, side(true), side(false));
		});
	}

	and(a: Term, b: Term): Term {
		return this.choose(a, b, this.false);
	}

	or(a: Term, b: Term): Term {
		return this.choose(a, this.true, b);
	}

	not(test: Term): Term {
		return this.choose(test, this.false, this.true);
	}

	/** The test of whether a value counts as true. */
	truthOf(value: Term): Term {
		const isConstant = (leaf: Term) => leaf === this.true || leaf === this.false;
		return this.mapLeaves("truth", value, (leaf) =>
			isConstant(leaf) ? leaf : this.#decision(leaf, this.true, this.false),
		);
	}

	/** `name` stands for `change`, whose results are remembered. */
	mapLeaves(name: string, value: Term, change: (leaf: Term) => Term): Term {
		const decision = this.#decisions.get(value);
		if (!decision) return change(value);
		return this.#remembered(`map ${value} ${name}`, () => {
			const test = this.#decision(decision.condition, this.true, this.false);
			return this.choose(test, this.mapLeaves(name, decision.yes, change), this.mapLeaves(name, decision.no, change));
		});
	}

	/** The generalised cofactor: values that agree wherever `path` holds give the same term. */
	within(path: Term, value: Term): Term {
		if (!this.#decisions.has(path) || !this.#decisions.has(value)) return value;
		return this.#remembered(`within ${path} ${value}`, () => {
			const condition = this.#firstCondition(path, value);
			const side = (holds: boolean) =>
				this.within(this.#given(path, condition, holds), this.#given(value, condition, holds));
			if (this.#given(path, condition, true) === this.false) return side(false);
			if (this.#given(path, condition, false) === this.false) return side(true);
			return this.#decision(condition, side(true), side(false));
		});
	}

	#firstCondition(...terms: Term[]): Term {
		return Math.min(...terms.map((term) => this.#decisions.get(term)?.condition ?? Infinity));
	}

	#given(term: Term, condition: Term, holds: boolean): Term {
		const decision = this.#decisions.get(term);
		if (decision?.condition !== condition) return term;
		return holds ? decision.yes : decision.no;
	}

	#decision(condition: Term, yes: Term, no: Term): Term {
		if (yes === no) return yes;
		const term = this.of("decision", condition, yes, no);
		this.#decisions.set(term, { condition, yes, no });
		return term;
	}

	#remembered(key: string, make: () => Term): Term {
		if (this.#known.size > MOST_ENTRIES) throw new TooComplex();
		const term = this.#known.get(key) ?? make();
		this.#known.set(key, term);
		return term;
	}
}
