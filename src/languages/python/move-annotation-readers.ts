// Whether the program may read an annotation as it runs. A decorator or a base may, unless it is known not to.
import type { Annotation, NameUse, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import { hasTrait, resolve, statementsAt } from "../../refactor/effects/resolution.ts";
import type { Graph } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import type { MoveContext } from "../../refactor/move-symbol/modules/move.ts";

type Reader = Annotation["readers"][number];

/** What may read the annotation, as it is written. Undefined if nothing does. */
export function readerOf(context: MoveContext, module: Module, annotation: Annotation): string | undefined {
	const reader = annotation.readers.find((each) => mayRead(context.graph, module, each, annotation.isField, new Set()));
	if (reader) return `\`${[reader.name, ...reader.path].join(".")}\``;
	const statement = module.facts.statements.find((each) => holds(each, annotation));
	return statement && inspectorOf(context, statement);
}

/** Whether a use stands in an annotation that may be read. */
export function isInReadAnnotation(context: MoveContext, module: Module, use: NameUse): boolean {
	if (use.annotationAt === undefined) return false;
	const statement = module.facts.statements.find((each) => holds(each, use));
	const annotation = statement?.annotations?.find(({ start }) => start === use.annotationAt);
	return annotation !== undefined && readerOf(context, module, annotation) !== undefined;
}

function mayRead(graph: Graph, module: Module, reader: Reader, isField: boolean, seen: Set<Statement>): boolean {
	return resolve(graph, module, reader).some((resolution) => {
		if (resolution.kind !== "project") {
			if (hasTrait(graph, resolution, "readsFields")) return isField;
			return !hasTrait(graph, resolution, "ignoresAnnotations");
		}
		if (reader.runs !== "base" || resolution.members.length > 0) return true;
		return statementsAt(resolution).some((statement) => {
			if (seen.has(statement)) return false;
			seen.add(statement);
			if (!statement.isClass || statement.watchesSubclasses) return true;
			// A plain class of the project is as harmless as what it is made from.
			const makers = statement.uses.filter(
				({ isEager, runs, isDecorator }) => isEager && (isDecorator || runs === "base" || runs === "metaclass"),
			);
			return makers.some((maker) => mayRead(graph, resolution.module, maker, isField, seen));
		});
	});
}

/** A module that hands the declaration to code which looks at annotations, or that looks at them itself. */
function inspectorOf({ view, graph, source, target, others }: MoveContext, declaration: Statement): string | undefined {
	const inspected = view.memo(`inspected ${source.source.path} ${target.source.path}`, () => {
		const found = new Map<Statement, string>();
		for (const user of [source, target, ...others]) {
			for (const statement of user.facts.statements) {
				const given = statement.uses.filter((use) => isHandedOn(use) || use.path.includes("__annotations__"));
				if (given.length === 0 || !inspects(graph, user, statement, new Set())) continue;
				for (const origin of given.flatMap(({ name, path }) => graph.originOf(user, name, path) ?? []))
					for (const each of statementsAt(origin)) found.set(each, view.display(user.source.path));
			}
		}
		return found;
	});
	return inspected.get(declaration);
}

const isHandedOn = ({ isCalled, runs }: NameUse) => isCalled && !runs;

function inspects(graph: Graph, module: Module, statement: Statement, seen: Set<Statement>): boolean {
	if (seen.has(statement)) return false;
	seen.add(statement);
	if (module.source.text.slice(statement.start, statement.end).includes("__annotations__")) return true;
	const callees = statement.uses.filter(({ runs }) => runs === "call").flatMap((use) => resolve(graph, module, use));
	return callees.some((callee) => {
		if (callee.kind !== "project") return hasTrait(graph, callee, "inspects");
		// A function is followed, and so is a variable, which stands for the library that made its value.
		return statementsAt(callee).some((each) => !each.isClass && inspects(graph, callee.module, each, seen));
	});
}
