// `from __future__ import annotations` turns all annotations of a file into strings. Where only one end of a move has it,
// the annotations on both ends keep their meaning.
import type { Annotation, NameUse, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { wordsOf } from "../../../text/words.ts";
import { gapAt } from "../../code/gaps.ts";
import { lineOf, textOf } from "../../code/source.ts";
import { hasTrait, resolve } from "../../refactor/effects/resolution.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { importsBinding } from "../../refactor/imports/modules.ts";
import { type ModuleMove, Obstacle } from "../../refactor/move-symbol/modules/move.ts";
import { readerOf } from "./move-annotation-readers.ts";

const futureOf = (module: Module) => importsBinding(module, "annotations").find(({ entry }) => entry.isDirective);

const annotationsOf = (statements: readonly Statement[]) => statements.flatMap(({ annotations = [] }) => annotations);

export function keepAnnotations(move: ModuleMove): void {
	const { source, target, moved } = move;
	const ours = futureOf(source);
	const theirs = futureOf(target);
	if (Boolean(ours) === Boolean(theirs) || annotationsOf(moved).length === 0) return;
	const targetHasAnnotations = annotationsOf(target.facts.statements).length > 0;
	if (ours) {
		if (targetHasAnnotations) quoteWhereNeeded(move);
		else move.edits(target).add({ form: "import", module: "__future__", entries: [ours.binding] }, "first");
		return;
	}
	for (const annotation of annotationsOf(moved).filter(({ isQuoted }) => !isQuoted)) {
		const reader = readerOf(move, source, annotation);
		if (!reader) continue;
		if (theirs && !targetHasAnnotations) move.edits(target).remove(theirs.binding);
		else refuseAsString(move, annotation, reader);
		return;
	}
}

function refuseAsString(move: ModuleMove, annotation: Annotation, reader: string): void {
	const place = { source: move.source.source, ...annotation };
	const reason = `\`from __future__ import annotations\` in ${move.display(move.target)} turns into strings the annotations that ${reader} may read`;
	if (move.force) move.gaps.push(gapAt(place, reason));
	else
		throw new Obstacle(
			`${reason} (${move.display(move.source)}:${lineOf(place)}). Choose another file, or pass \`force\``,
		);
}

/** An annotation stays a string if code may read it, or if evaluating it may fail. */
function quoteWhereNeeded(move: ModuleMove): void {
	const { source, target } = move;
	for (const { annotations = [], uses } of move.moved) {
		const usesIn = Map.groupBy(uses, ({ annotationAt }) => annotationAt);
		for (const annotation of annotations.filter(({ isQuoted }) => !isQuoted)) {
			const text = textOf({ source: source.source, ...annotation });
			if (canBeEvaluated(move, text, usesIn.get(annotation.start) ?? []) && !readerOf(move, source, annotation))
				continue;
			const quote = quoteFor(text);
			if (!quote)
				throw new Obstacle(`the annotation \`${text}\` must not be evaluated there, and cannot be put in quotes`);
			for (const at of [annotation.start, annotation.end])
				move.edits(source).splice({ start: at, end: at, text: quote });
			move.notes.add(
				`Annotations of the moved code are quoted, as ${move.display(target)} has no \`from __future__ import annotations\`.`,
			);
		}
	}
}

function quoteFor(text: string): string | undefined {
	const quotes = /[\r\n]/.test(text) ? ['"""', "'''"] : ['"', "'", '"""', "'''"];
	return text.includes("\\")
		? undefined
		: quotes.find((quote) => !text.includes(quote) && !text.endsWith(quote.charAt(0)));
}

/** Many types take arguments or `|` only in the eyes of a checker, and the project's own may not be declared yet. */
function canBeEvaluated({ graph, source, target }: ModuleMove, text: string, uses: readonly NameUse[]): boolean {
	// A string is no operand of `|`.
	if (/["']/.test(text) && text.includes("|")) return false;
	// The class around the annotation may bind a name, which is then no use of the module's scope.
	const known = new Set(["None", ...uses.flatMap(({ name, path }) => [name, ...path])]);
	if (!wordsOf(text).every((word) => known.has(word))) return false;
	return uses.every((use) => {
		const imports = [source, target].flatMap((module) => importsBinding(module, use.name));
		if (imports.some(({ entry }) => entry.level !== "top")) return false;
		const isWholeImport = text === use.name && imports.length > 0;
		return resolve(graph, source, use).every(
			(each) => hasTrait(graph, each, "evaluates") || (isWholeImport && each.kind === "library"),
		);
	});
}
