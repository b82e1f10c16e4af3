// Which reads of an item may change something: those of a mapping that adds missing keys, and those that run the project's code.
//     size = len(groups); first = groups["a"]; show(size)   is not   first = groups["a"]; show(len(groups))
import { wordsOf } from "../../../text/words.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { contains, type Flow, type Step, stepsIn, ungrouped } from "../flow/flow.ts";
import type { Assignment } from "./assignment.ts";
import { statementOf } from "./code.ts";
import type { Collections } from "./collections.ts";
import { type Family, familyDeclaring, familyNamed } from "./families.ts";
import type { InliningRules, ItemRules } from "./rules.ts";
import { shownTypesOf } from "./shown-types.ts";

/** `likely` where the type says that the read has an effect, and `possible` where it does not rule that out. */
type Risk = "likely" | "possible" | "none";

/** Whether the method that is declared at a place may change something. */
type HookJudge = (hook: Place) => Promise<boolean>;

export class ItemReads {
	readonly #flow: Flow;
	readonly #rules: InliningRules;
	readonly #collections: Collections;
	readonly #receivers: ReadonlySet<string>;
	/** By each read that has been looked into. */
	readonly #risks = new Map<Step, Risk>();
	readonly #changesState: HookJudge;
	/** The statements among which code is to move. */
	#stretch: readonly Step[] = [];

	/** A read from code in `receivers` acts. That serves for edited code, which the server has not seen. */
	constructor(
		flow: Flow,
		rules: InliningRules,
		collections: Collections,
		changesState: HookJudge,
		receivers: ReadonlySet<string> = new Set(),
	) {
		this.#flow = flow;
		this.#rules = rules;
		this.#collections = collections;
		this.#changesState = changesState;
		this.#receivers = receivers;
	}

	mayAct(step: Step): boolean {
		if (!isItemRead(step)) return false;
		const risk = this.#risks.get(step);
		if (risk === undefined) return this.#receivers.has(this.#receiverCodeOf(step));
		if (risk === "possible") return step.owner !== this.#stretch[0]?.owner || this.#isSeenWhole(step);
		return risk === "likely";
	}

	/** Says which value is to move. In its function, an effect that is only possible counts if code on its way could see it. */
	keepTo({ write, reads }: Assignment): void {
		const first = statementOf(write);
		const end = Math.max(...reads.map((read) => read.end));
		const isOnItsWay = (statement: Step) => statement.end > write.start && statement.start < end;
		const siblings = first?.parent;
		const staysInBlock =
			siblings !== undefined && reads.every((read) => read.start > write.start && contains(siblings, read));
		this.#stretch = staysInBlock ? siblings.parts.filter(isOnItsWay) : write.owner.parts;
	}

	/** The code of the receivers whose reads may act, in some steps. */
	async findIn(view: View, roots: readonly Step[]): Promise<string[]> {
		const { items } = this.#rules;
		const reads = stepsIn(roots).filter(isItemRead);
		const fresh = reads.filter((read) => !this.#risks.has(read));
		if (items && fresh.length > 0) await this.#assess(view, fresh, items);
		return reads.filter((read) => this.mayAct(read)).map((read) => this.#receiverCodeOf(read));
	}

	async #assess(view: View, reads: readonly Step[], items: ItemRules): Promise<void> {
		const { source } = this.#flow;
		const growing = await familyNamed(view, source, items.growingTypes);
		const hooked = await familyDeclaring(view, source, items.hooks, this.#changesState);
		if (growing.members.size + hooked.members.size === 0) return;
		const shown = await shownTypesOf(view, source, reads.map(containerOf));
		for (const read of reads) {
			const container = containerOf(read);
			const isDirect = container === receiverOf(read);
			const type = shown.get(container);
			// An item of an item may be of any type that the type of the outermost container names.
			const names = type === undefined ? undefined : isDirect ? items.classesIn(type) : wordsOf(type);
			const isOwn = isDirect && this.#collections.isMadeHere(container);
			this.#risks.set(read, isOwn ? "none" : this.#riskOf(names, growing, hooked, items));
		}
	}

	#riskOf(names: string[] | undefined, growing: Family, hooked: Family, { mappingTypes }: ItemRules): Risk {
		const isMapping = (name: string) => mappingTypes.includes(name);
		const isLikely = (name: string) =>
			growing.members.has(name) ||
			hooked.members.has(name) ||
			(hooked.supertypes.has(name) && !this.#rules.plainTypes.includes(name)) ||
			(isMapping(name) && [...hooked.supertypes].some(isMapping));
		if (names?.some(isLikely)) return "likely";
		const isUnknown = names?.some((name) => this.#rules.unknownTypes.includes(name)) ?? true;
		return isUnknown || (growing.members.size > 0 && names?.some(isMapping)) ? "possible" : "none";
	}

	/** Whether that code does more with the receiver than to take items from it, as to count them. */
	#isSeenWhole(read: Step): boolean {
		const code = this.#receiverCodeOf(read);
		const isReceiver = ({ parent, index }: Step) => index === 0 && parent !== undefined && isItemRead(parent);
		return stepsIn(this.#stretch).some(
			(step) => step.role === "expression" && this.#codeOf(step) === code && !isReceiver(step),
		);
	}

	#receiverCodeOf(read: Step): string {
		return this.#codeOf(receiverOf(read));
	}

	#codeOf({ start, end }: Step): string {
		return this.#flow.source.text.slice(start, end);
	}
}

/** A slice is a step of its own, which is no expression. */
const isItemRead = ({ kind, name, isImplicit, parts }: Step): boolean =>
	kind === "load" && name === undefined && !isImplicit && parts[1]?.role === "expression";

const receiverOf = ({ parts }: Step): Step => ungrouped(parts[0] as Step);

/** What a chain of reads of items begins with. */
function containerOf(read: Step): Step {
	const receiver = receiverOf(read);
	return isItemRead(receiver) ? containerOf(receiver) : receiver;
}
