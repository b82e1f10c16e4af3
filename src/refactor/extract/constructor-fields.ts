// Only a constructor may give some fields their values. Its code then works on variables, and the fields are set after it.
//     this.size = measure(text);   →   const size = measure(text); this.size = size;
import type { Splice } from "../../../text/splices.ts";
import { classAround, outlineOf } from "../../code/symbols.ts";
import { guardsOf, isCallee } from "../flow/behaviour.ts";
import { runsOtherCode } from "../flow/effects.ts";
import { type Step, stepsIn } from "../flow/flow.ts";
import { actingAfter, after } from "../flow/paths.ts";
import type { Region } from "../flow/region.ts";
import { classOf } from "../inline/code.ts";
import { hasRoomAround, lineBreakAt, nameForMember, namesAround, type Rewrite } from "./rewrites.ts";
import type { Extraction } from "./signature.ts";

export async function settingFieldsAfterwards(extraction: Extraction): Promise<Rewrite | undefined> {
	const {
		flow,
		selected: { region, span },
		writer,
		types,
	} = extraction;
	if (region.owner.function?.form !== "constructor" || !hasRoomAround(extraction)) return undefined;
	const stores = region.running.filter((step) => step.kind === "store" && isOfReceiver(step));
	if (stores.length === 0 || !canWait(region, stores, await plainFieldsAround(extraction))) return undefined;
	const taken = namesAround(extraction);
	const declarations: string[] = [];
	const below: string[] = [];
	const splices: Splice[] = [];
	for (const [field = "", [first, ...others]] of Map.groupBy(stores, ({ name }) => name)) {
		const store = first as Step;
		const name = nameForMember(extraction, field, taken);
		const type = await types.ofValue(store);
		const statement = region.roots.find(({ start }) => start === store.start);
		const isConstant = statement?.parts[0] === store.parent && others.length === 0;
		if (!isConstant) declarations.push(writer.assignment({ name, type, declaration: "variable" }));
		const head = isConstant ? writer.declarator?.({ name, type, declaration: "constant" }) : undefined;
		const mentions = region.running.filter((step) => step.name === field && isOfReceiver(step));
		for (const mention of mentions) {
			const { start, end } = mention.assigned ?? mention;
			splices.push({ start, end, text: (mention === store && head) || name });
		}
		const { start, end } = store.assigned ?? store;
		below.push(writer.assignment({ name: flow.source.text.slice(start, end) }, name));
	}
	const lineBreak = lineBreakAt(extraction);
	const opening = { start: span.start, end: span.start, text: declarations.map((each) => each + lineBreak).join("") };
	return { above: [], below, splices: [opening, ...splices], temporaries: [], later: [] };
}

const isOfReceiver = ({ kind, parts: [owner] }: Step) =>
	(kind === "load" || kind === "store") && owner?.variable?.kind === "receiver" && !owner.isImplicit;

/** The fields that the class declares itself, and that run no code as they are read or set. */
async function plainFieldsAround({ view, flow: { source }, selected: { region } }: Extraction): Promise<Set<string>> {
	const holder = await classAround(view, { source, ...region });
	const { symbols } = await outlineOf(view, source);
	const members = symbols.filter(({ container }) => container.join(".") === holder?.qualifiedName);
	const steps = stepsIn([classOf(region.owner) as Step], false);
	// A decorator may put an accessor in the place of a field.
	if (steps.some(({ kind }) => kind === "call")) return new Set();
	const accessors = steps.filter((step) => step.function?.form === "accessor").map(({ name }) => name);
	return new Set(members.flatMap(({ kind, name }) => (kind === "property" && !accessors.includes(name) ? name : [])));
}

/** Whether no code can tell that the stores are made only at the end of the region. */
function canWait(region: Region, stores: readonly Step[], fields: ReadonlySet<string>): boolean {
	if (region.jumps.length > 0 || guardsOf(region.roots[0] as Step).length > 0) return false;
	const usesField = ({ parent, index, owner }: Step) =>
		parent !== undefined &&
		index === 0 &&
		isOfReceiver(parent) &&
		fields.has(parent.name ?? "") &&
		!isCallee(parent) &&
		["constructor", "field"].includes(owner.function?.form ?? "");
	const showsObject = (step: Step) =>
		step.kind === "opaque" ||
		(step.kind === "read" && step.variable?.kind === "receiver" && !step.isType && !usesField(step));
	const initialisers = stepsIn([classOf(region.owner) as Step], false).filter(
		(step) => step.function?.form === "field",
	);
	const isRepeated = actingAfter([region.exit]).has(stores[0] as Step);
	const earlier = stepsIn([region.owner]).filter(({ start }) => isRepeated || start < region.start);
	const mayBeReachable = [...stepsIn(initialisers), ...earlier].some(showsObject);
	if (region.steps.some(showsObject)) return false;
	const mayLookAtObject = (step: Step) => runsOtherCode(step) || step.iterates;
	if (mayBeReachable && region.actingInside(stores.map(after)).some(mayLookAtObject)) return false;
	return stores.every(({ name }) => isSetBeforeUse(region, name));
}

/** Whether each way through the region sets the field, and none reads the value that it had before. */
function isSetBeforeUse(region: Region, field: string | undefined): boolean {
	const isMention = (step: Step) => step.name === field && isOfReceiver(step);
	const isUpdate = (step: Step) => step.kind === "load" && step.name === field && step.isImplicit;
	const unset = region.reachedInside([region.entry], (step) => step.kind === "store" && isMention(step));
	const readsOld = unset.some(
		({ step, phase }) => phase === "acting" && ((step.kind === "load" && isMention(step)) || isUpdate(step)),
	);
	const endsUnset = unset.some(({ step, phase }) => phase === "after" && step === region.roots.at(-1));
	return !readsOld && !endsUnset;
}
