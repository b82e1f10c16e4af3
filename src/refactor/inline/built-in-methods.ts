// What a method does where the server shows that its receiver is of one of the language's own types.
//     name = user.name; role = roles.get(key); show(name)   is   role = roles.get(key); show(user.name)   if `roles` is a dict
import type { View } from "../../code/view.ts";
import { type Flow, type Step, stepsIn, ungrouped } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import type { Collections } from "./collections.ts";
import { familyDeclaring } from "./families.ts";
import type { PlainValues } from "./plain-values.ts";
import { isDeclaredInProject, methodOf } from "./project-methods.ts";
import type { BuiltInType } from "./rules.ts";
import { shownTypesOf } from "./shown-types.ts";

export class BuiltInMethods {
	readonly #flow: Flow;
	readonly #types: readonly BuiltInType[];
	readonly #collections: Collections;
	readonly #plain: PlainValues;
	/** By each call whose receiver the server has been asked about. */
	readonly #receivers = new Map<Step, BuiltInType | undefined>();

	constructor(flow: Flow, types: readonly BuiltInType[], collections: Collections, plain: PlainValues) {
		this.#plain = plain;
		this.#collections = collections;
		this.#flow = flow;
		this.#types = types;
	}

	onlyReads(call: Step): boolean {
		const { readers = [], replacers } = this.#receivers.get(call) ?? {};
		const replacement = replacers?.names.includes(methodOf(call)) ? call.parts[replacers.position] : undefined;
		return replacement ? this.#plain.has(replacement) : readers.includes(methodOf(call));
	}

	keepsState(call: Step): boolean {
		return this.#receivers.get(call)?.stateless.includes(methodOf(call)) ?? false;
	}

	/** Only the receivers of methods that some type lists are asked about. */
	async askTypes(view: View, root: Step): Promise<void> {
		const listed = this.#types.flatMap(({ readers, stateless, replacers }) => [
			...readers,
			...stateless,
			...(replacers?.names ?? []),
		]);
		const calls = stepsIn([root]).filter((step) => listed.includes(methodOf(step)) && !this.#receivers.has(step));
		const shown = await shownTypesOf(view, this.#flow.source, calls.flatMap(receiverOf));
		for (const call of calls) {
			const literal = this.#typeOfLiteral(receiverOf(call)[0]);
			if (literal) {
				this.#receivers.set(call, literal);
				continue;
			}
			const [type] = receiverOf(call).map((receiver) => shown.get(receiver));
			const builtIn = type === undefined ? undefined : this.#types.find((each) => each.isShownAs(type));
			// The project may have a class of its own by the name of one of the language's.
			const isOfLibrary = builtIn && (await isDeclaredInProject(view, this.#flow.source, call)) === false;
			const isKnown = isOfLibrary && !(await this.#mayBeOverridden(view, call, builtIn));
			this.#receivers.set(call, isKnown ? builtIn : undefined);
		}
	}

	/** A variable that is given nothing else stands for its literal. */
	#typeOfLiteral(receiver: Step | undefined): BuiltInType | undefined {
		const value = receiver?.variable ? soleAssignmentOf(this.#flow, receiver.variable)?.value : receiver;
		if (value?.kind !== "literal" && value?.kind !== "make") return undefined;
		const code = this.#flow.source.text.slice(value.start, value.end);
		return this.#types.find((type) => type.isLiteral?.(code));
	}

	/** Whether the receiver may be of a subclass in the project that has a method of its own by that name. */
	async #mayBeOverridden(view: View, call: Step, builtIn: BuiltInType): Promise<boolean> {
		if (receiverOf(call).every((receiver) => this.#collections.isMadeHere(receiver))) return false;
		const { members, supertypes } = await familyDeclaring(view, this.#flow.source, [methodOf(call)]);
		return [...supertypes].some((name) => !members.has(name) && builtIn.isShownAs(name));
	}
}

const receiverOf = ({ parts: [callee] }: Step): Step[] => callee?.parts.slice(0, 1).map(ungrouped) ?? [];
