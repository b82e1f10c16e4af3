// Some methods, such as `filter`, are judged by their name. This finds the calls at which that name is the project's own.
//     const size = cart.items.length; cart.filter(isPaid); show(size)   is not   cart.filter(isPaid); show(cart.items.length)
import { serverFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Step, stepsIn } from "../flow/flow.ts";
import type { InliningRules } from "./rules.ts";

export class ProjectMethods {
	readonly #source: Source;
	readonly #rules: InliningRules;
	readonly #names: ReadonlySet<string>;
	/** By each call that the server has been asked about. */
	readonly #answers = new Map<Step, boolean>();

	/** Each method in `names` counts as the project's. That serves for edited code, which the server has not seen. */
	constructor(source: Source, rules: InliningRules, names: ReadonlySet<string> = new Set()) {
		this.#source = source;
		this.#rules = rules;
		this.#names = names;
	}

	has(call: Step): boolean {
		return this.#answers.get(call) ?? this.#names.has(methodOf(call));
	}

	/** The names of the project's methods that some code calls, among those that would be judged by their name. */
	async findIn(view: View, roots: readonly Step[]): Promise<string[]> {
		const calls = stepsIn(roots).filter((step) => this.#isJudgedByName(methodOf(step)));
		const ask = async (call: Step) => {
			this.#answers.set(call, (await isDeclaredInProject(view, this.#source, call)) ?? false);
		};
		await Promise.all(calls.filter((call) => !this.#answers.has(call)).map(ask));
		return calls.filter((call) => this.has(call)).map(methodOf);
	}

	#isJudgedByName(name: string): boolean {
		const { repeatable, making, searching, collecting, callbackTakers, iteration } = this.#rules;
		const tables = [repeatable, making, searching, collecting];
		const lists = [callbackTakers, iteration.inspectors, iteration.views];
		return lists.some((list) => list.includes(name)) || tables.some((table) => table?.readers.has(name));
	}
}

/** Empty for any step but a call of a method. */
export function methodOf({ kind, parts: [callee] }: Step): string {
	return kind === "call" && callee?.kind === "load" ? (callee.name ?? "") : "";
}

/** Whether the method that a call names is the project's. Undefined if there is no server to ask. */
export async function isDeclaredInProject(view: View, source: Source, call: Step): Promise<boolean | undefined> {
	const { end } = call.parts[0] as Step;
	const link = await serverFor(view, source);
	const answer = await link?.definitions({ source, start: end - methodOf(call).length, end });
	return answer?.places.some((place) => view.isOurs(place.source.path));
}
