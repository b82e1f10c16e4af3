// Whether the code that a function is handed to will wait for it.
import type { Place } from "../../../code/source.ts";
import { resolve } from "../../effects/resolution.ts";
import type { LibraryName, Trait } from "../../effects/table.ts";
import { flowOf, variablesNamed } from "../../flow/flow.ts";
import { Graph } from "../../imports/graph.ts";
import { factsOf, type Head, type Project } from "./uses.ts";

export interface Handover {
	/** The function itself, or a name for it. */
	place: Place;
	head?: Head | undefined;
}

/** Those that go to something which is not known to wait. */
export async function notWaitedFor<Each extends Handover>(project: Project, all: readonly Each[]): Promise<Each[]> {
	const { view, rules } = project;
	const refused: Each[] = [];
	const open: Each[] = [];
	for (const each of all) {
		const { place, head } = each;
		const taker = await libraryTaking(project, place, "awaits");
		if (taker && head && rules.takesDone?.(taker, head)) refused.push(each);
		else if (!taker && (place === head || !(await libraryTaking(project, place, "watchesCalls")))) open.push(each);
	}
	const places = open.map(({ place }) => place);
	const allowed = new Set(await rules.allowedByType?.(view, places));
	return [...refused, ...open.filter(({ place }) => !allowed.has(place))];
}

/** The library's function that has the place as an argument, if it has the trait. */
async function libraryTaking({ view, rules }: Project, place: Place, trait: Trait): Promise<LibraryName | undefined> {
	const { source, start, end } = place;
	const { calls } = await factsOf(view, rules, source);
	const taker = calls.values().find((call) => call.arguments.some((each) => each.start === start && each.end === end));
	const [name, ...path] = taker?.callee ?? [];
	const system = view.languageOf(source).modules;
	const flow = await flowOf(view, source);
	if (!taker || !name || !system || !flow) return undefined;
	const [variable] = variablesNamed(flow, name, taker.start);
	if (variable && !variable.isTopLevel) return undefined;
	const graph = await view.memo(`graph from ${source.path}`, () => new Graph(view, system).load([source.path]));
	const module = graph.modules.get(source.path);
	const [only, ...others] = module ? resolve(graph, module, { name, path }) : [];
	if (only?.kind !== "library" || others.length > 0) return undefined;
	return system.effects.has(trait, { ...only, name: only.name || "default" }) ? only : undefined;
}
