// The state of a symbolic run, and how branches, jumps, loops and exceptions split and join it.
import type { Step, Variable } from "../../flow/flow.ts";
import type { Term, Terms } from "./terms.ts";

export interface State {
	/** The condition under which this point is reached. */
	path: Term;
	/** All effects so far, in their order. What reads members depends on it. */
	world: Term;
	/** By variable, its value. By the term of an object's contents, how many such objects have been made. */
	values: Map<Variable | Term, Term>;
	/** The value that a branch or a jump gives. */
	result: Term;
}

interface Exit {
	/** Undefined for an exception. */
	target: Step | undefined;
	state: State;
}

export class Control {
	state: State;
	/** Stands for the call, and the turn of each loop, that is running. */
	context: Term;
	/** How many `try` statements are around the code that is running. */
	guards = 0;
	readonly #terms: Terms;
	#exits: Exit[] = [];
	/** Each effect and assignment so far. A handler may see the state after any of them. */
	readonly #history: { variable?: Variable; term: Term }[] = [];

	constructor(terms: Terms, context: Term, values: State["values"] = new Map()) {
		this.#terms = terms;
		this.context = context;
		this.state = { path: terms.true, world: context, values: new Map(values), result: terms.nothing };
	}

	get isReached(): boolean {
		return this.state.path !== this.#terms.false;
	}

	get world(): Term {
		return this.here(this.state.world);
	}

	/** Without the cases that cannot hold at this point. */
	here(value: Term): Term {
		return this.#terms.within(this.state.path, value);
	}

	act(operator: string, ...operands: Term[]): Term {
		this.state.world = this.#terms.of(operator, this.world, ...operands);
		this.#history.push({ term: this.state.world });
		return this.#terms.of("result", this.state.world);
	}

	assign(variable: Variable, value: Term): void {
		this.state.values.set(variable, value);
		this.#history.push({ variable, term: this.#terms.of("assigned", this.world, value) });
	}

	/** An object that differs from each other one with the same contents. */
	make(contents: Term): Term {
		const key = this.#terms.of("made", contents, this.context);
		const made = this.#terms.of("next", key, this.here(this.state.values.get(key) ?? this.#terms.nothing));
		this.state.values.set(key, made);
		return made;
	}

	jump(target: Step | undefined, result: Term): void {
		this.#exits.push({ target, state: { ...this.state, result } });
		this.state = this.#narrowed(this.state, this.#terms.false);
	}

	/** Joins the jumps to the end of a step with the way that gets there with `result`. */
	land(target: Step | undefined, result: Term): Term {
		const arriving = this.#exits.filter((exit) => exit.target === target);
		if (arriving.length === 0) return result;
		this.#exits = this.#exits.filter((exit) => exit.target !== target);
		this.state = this.#joined([...arriving.map(({ state }) => state), { ...this.state, result }]);
		return this.state.result;
	}

	/** Runs the first branch whose test holds. */
	choose(branches: readonly { test: Term; run(): Term }[]): Term {
		let rest = this.state;
		const ends = branches.map(({ test, run }) => {
			this.state = this.#narrowed(rest, test);
			rest = this.#narrowed(rest, this.#terms.not(test));
			const result = run();
			return { ...this.state, result };
		});
		this.state = this.#joined(ends);
		return this.state.result;
	}

	/** Runs one turn, in which all that the loop changes is unknown. What comes out is a function of that turn. */
	loop(written: readonly Variable[], acts: boolean, runTurn: () => void): void {
		const terms = this.#terms;
		const { state: entry, context } = this;
		this.context = terms.of("turn", context, this.world);
		this.state = this.#narrowed(entry, terms.true);
		if (acts) this.state.world = this.context;
		const carried = written.flatMap((variable) => {
			const first = entry.values.get(variable);
			return first === undefined ? [] : { variable, unknown: terms.of(variable.name, this.context, this.here(first)) };
		});
		for (const { variable, unknown } of carried) this.state.values.set(variable, unknown);
		const exits = this.#exitsOf(runTurn);
		const updates = carried.map(({ variable, unknown }) =>
			terms.of("becomes", unknown, this.here(this.state.values.get(variable) ?? unknown)),
		);
		const goesOn = terms.within(entry.path, this.state.path);
		const turn = terms.of("loop", goesOn, this.world, ...updates.sort((a, b) => a - b));
		this.context = context;
		this.state = entry;
		this.#leaveLoop(exits, turn);
	}

	/** Runs guarded code, and gives the state in which an exception leaves it. */
	attempt(run: () => void): State {
		const terms = this.#terms;
		const entry = this.#narrowed(this.state, terms.true);
		const start = this.#history.length;
		this.guards++;
		const exits = this.#exitsOf(run);
		this.guards--;
		const events = this.#history.slice(start);
		const eventsOf = (variable?: Variable) =>
			events.flatMap((event) => (event.variable === variable ? event.term : [])).sort((a, b) => a - b);
		const failure = terms.of("fails", this.context, terms.within(entry.path, entry.world), ...eventsOf());
		const succeeds = terms.not(terms.truthOf(failure));
		for (const { target, state } of exits) this.#exits.push({ target, state: this.#narrowed(state, succeeds) });
		this.state = this.#narrowed(this.state, succeeds);
		const failed = { ...this.#narrowed(entry, terms.not(succeeds)), world: failure };
		for (const variable of new Set(events.flatMap((event) => event.variable ?? []))) {
			const first = entry.values.get(variable);
			if (first !== undefined) failed.values.set(variable, terms.of("interrupted", first, ...eventsOf(variable)));
		}
		return failed;
	}

	catch(runGuarded: () => void, runHandler: () => void, runOtherwise: () => void): void {
		const failed = this.attempt(runGuarded);
		runOtherwise();
		const passed = this.state;
		this.state = failed;
		runHandler();
		this.state = this.#joined([passed, this.state]);
	}

	finally(runGuarded: () => void, runFinalizer: () => void): void {
		const exits = this.#exitsOf(() => {
			const failed = this.attempt(runGuarded);
			this.#exits.push({ target: undefined, state: failed });
		});
		const passed = this.state;
		for (const { target, state } of exits) {
			this.state = state;
			runFinalizer();
			this.jump(target, state.result);
		}
		this.state = passed;
		runFinalizer();
	}

	/** The conditions of the exits speak of one turn, so each is replaced by whether the loop ends that way. */
	#leaveLoop(exits: readonly Exit[], turn: Term): void {
		const terms = this.#terms;
		const entry = this.state;
		for (const [index, { target, state }] of exits.entries()) {
			const condition = terms.within(entry.path, state.path);
			const last = (value: Term) => terms.of("last", turn, condition, terms.within(state.path, value));
			const isTaken = index === exits.length - 1 ? terms.true : terms.truthOf(last(terms.nothing));
			const left = this.#narrowed(this.state, isTaken);
			for (const [key, value] of state.values)
				if (typeof key !== "number" && value !== entry.values.get(key)) left.values.set(key, last(value));
			if (terms.within(state.path, state.world) !== terms.within(state.path, entry.world))
				left.world = last(state.world);
			const isConstant = [terms.nothing, terms.true, terms.false].includes(state.result);
			this.#exits.push({ target, state: { ...left, result: isConstant ? state.result : last(state.result) } });
			this.state = this.#narrowed(this.state, terms.not(isTaken));
		}
		if (exits.length > 0) return;
		this.act("forever", turn);
		this.jump(undefined, terms.nothing);
	}

	/** The jumps that leave some code, one for each target. */
	#exitsOf(run: () => void): Exit[] {
		const outer = this.#exits;
		this.#exits = [];
		run();
		const byTarget = Map.groupBy(this.#exits, ({ target }) => target);
		this.#exits = outer;
		return [...byTarget].map(([target, exits]) => ({ target, state: this.#joined(exits.map(({ state }) => state)) }));
	}

	#narrowed(state: State, test: Term): State {
		return { ...state, path: this.#terms.and(state.path, test), values: new Map(state.values) };
	}

	#joined(states: readonly State[]): State {
		const terms = this.#terms;
		return states.reduce((a, b) => {
			if (a.path === terms.false) return b;
			if (b.path === terms.false) return a;
			const path = terms.or(a.path, b.path);
			const either = (x = terms.nothing, y = terms.nothing) =>
				x === y ? x : terms.within(path, terms.choose(a.path, x, y));
			const keys = new Set([...a.values.keys(), ...b.values.keys()]);
			const values = new Map([...keys].map((key) => [key, either(a.values.get(key), b.values.get(key))]));
			return { path, values, world: either(a.world, b.world), result: either(a.result, b.result) };
		});
	}
}
