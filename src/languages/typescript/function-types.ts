// Chooses the files that can hold a value of a function type, and has the compiler follow those values.
import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { distinctPlaces, keyOf, type Place, type Source } from "../../code/source.ts";
import { type CodeSymbol, namesOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { FunctionFlows, FunctionTypeRules } from "../../refactor/signature/function-types/rules.ts";
import { WriteRefusal } from "../../refusal.ts";
import { isComponent } from "../components/syntax/markup.ts";
import { checkerInput } from "./checker-input.ts";
import { projectFolderOf } from "./dependencies.ts";
import { possibleSpecifiers, scriptsOf } from "./import-graph.ts";
import { ask, askChecker } from "./parser.ts";
import { resolveAll } from "./resolve.ts";
import type { Extent } from "./syntax/function-types/nodes.ts";
import { filesSeeing } from "./visibility.ts";

const extentOf = ({ source, start, end }: Place): Extent => ({ path: source.path, start, end });
const placeOf = (view: View, { path, start, end }: Extent): Place => ({ source: view.read(path), start, end });

async function refusingFailure<Answer>(answer: Promise<Answer>): Promise<Answer> {
	try {
		return await answer;
	} catch (error) {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
		throw new WriteRefusal(`the values of the function type could not be followed: ${error.message}.`);
	}
}

async function typeOf(view: View, symbol: CodeSymbol) {
	const { source, kind } = symbol;
	const [name] = namesOf(symbol);
	const mayBeTyped = name && kind !== "class" && !/\.[cm]?jsx?$/.test(source.path);
	if (!mayBeTyped || !(await ask(view, "mayHaveFunctionType", source.text, extentOf(name)))) return undefined;
	const { globals, overlay } = await checkerInput(view, source.path, await scriptsOf(view));
	const type = await refusingFailure(askChecker(view, "declaredFunctionType", extentOf(name), globals, overlay));
	const placed = (extent: Extent | undefined) => extent && placeOf(view, extent);
	return type && { ...type, declaration: placed(type.declaration), named: placed(type.named) };
}

/** A function that comes to change with the type brings the files that can hold it, in which more may join. */
async function flowsOf(view: View, declaration: Place, keptCount: number) {
	view.call.progress("Following the values of the function type");
	const filesOf = (family: Place[]) =>
		filesSeeing(
			view,
			family.map(({ source }) => source),
		);
	for (let family = [declaration]; ; ) {
		const sources = await filesOf(family);
		const projects = [...Map.groupBy(sources, ({ path }) => projectFolderOf(view, path)).values()];
		const flows = await flowsIn(view, projects, family, keptCount);
		const grown = distinctPlaces([...family, ...flows.implementations.map(({ at }) => at)]);
		// Each project's compiler has followed the functions that it found itself, but not those that another found.
		const isSettled =
			projects.length === 1 ? (await filesOf(grown)).size === sources.size : grown.length === family.length;
		if (isSettled) return { ...flows, gaps: [...flows.gaps, ...(await unreadComponentGaps(view, sources))] };
		family = grown;
	}
}

/** `family` has the type's declaration, and then the functions that are known to change with it. */
async function flowsIn(view: View, projects: Source[][], family: Place[], keptCount: number) {
	const all: FunctionFlows = { implementations: [], callees: [], crossings: [], comparesValues: false };
	const gaps: Gap[] = [];
	for (const sources of projects) {
		const question = { family: family.map(extentOf), paths: sources.map(({ path }) => path), keptCount };
		const { globals, overlay } = await checkerInput(view, question.paths[0] as string, await scriptsOf(view));
		const found = await refusingFailure(askChecker(view, "functionFlows", question, globals, overlay));
		for (const { at, name, isContextual } of found.implementations) {
			const added = { at: placeOf(view, at), name: name && placeOf(view, name), isContextual };
			if (!all.implementations.some((known) => keyOf(known.at) === keyOf(added.at))) all.implementations.push(added);
		}
		all.callees.push(...found.callees.map((at) => placeOf(view, at)));
		all.crossings.push(...found.crossings.map((each) => ({ ...each, at: placeOf(view, each.at) })));
		all.comparesValues ||= found.comparesValues;
		gaps.push(...found.unread.map((path) => unreadGap(view, path)));
	}
	return { ...all, gaps };
}

function unreadGap(view: View, path: string): Gap {
	const reason = "this file may hold values of the type, and the compiler cannot follow them here";
	return gapAt(placeOf(view, { path, start: 0, end: 0 }), reason);
}

/** The compiler reads no single-file component, so each that imports one of the files is a gap. */
async function unreadComponentGaps(view: View, sources: ReadonlySet<Source>): Promise<Gap[]> {
	const paths = new Set([...sources].map(({ path }) => path));
	const components = (await view.files()).filter(isComponent).flatMap((path) => view.tryRead(path) ?? []);
	const imported = await Promise.all(components.map((each) => resolveAll(view, each.path, possibleSpecifiers(each))));
	return components
		.filter((_, index) => imported[index]?.some((path) => path && paths.has(path)))
		.map(({ path }) => unreadGap(view, path));
}

export const functionTypes: FunctionTypeRules = { typeOf, flowsOf };
