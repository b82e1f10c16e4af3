// What a declaration has from its file without naming it: directives, pragmas, stylesheets and the file's own place.

import { isBuiltin } from "node:module";
import { dirname, join, posix } from "node:path";
import { pathFrom } from "../../../../system/paths.ts";
import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";
import type { Draft } from "../../../changes/draft.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { usesOfName } from "../../../refactor/imports/modules.ts";
import type { ModuleMove } from "../../../refactor/move-symbol/modules/move.ts";
import { relocatedSpecifier } from "../../../refactor/move-symbol/modules/target.ts";
import { meaningOf } from "../libraries.ts";
import { isDeclaredDependency, packageOf } from "../packages.ts";
import { isRelative } from "../resolve.ts";
import { dotted } from "../specifiers.ts";
import { isServerDirective, movesActions } from "./server-actions.ts";

const STYLESHEET = /\.(css|scss|sass|less|styl)$/;

const hasJsx = ({ moved }: ModuleMove) => moved.some(({ uses }) => uses.some(({ isImplicit }) => isImplicit));
const isMoved = ({ moved }: ModuleMove, at: Span) => moved.some((span) => holds(span, at));
export const movesValues = (move: ModuleMove): boolean => [...move.names].some((name) => !move.isType(name));

/** The directives and pragmas of a module that bear on the moved code, as they are written. */
function headOf(move: ModuleMove, { source, facts }: Module): string[] {
	return [...(facts.pragmas ?? []), ...facts.statements.filter(({ isDirective }) => isDirective)]
		.sort((a, b) => a.start - b.start)
		.map(({ start, end }) => source.text.slice(start, end))
		.filter((text) => !text.includes("@jsx") || hasJsx(move))
		.filter((text) => !isServerDirective(text) || movesActions(move));
}

/** A new file takes the source's head. That of an existing one governs other code too, so it stays. */
export function keepHead(move: ModuleMove, draft: Draft): void {
	const { view, source, target } = move;
	const from = headOf(move, source);
	const to = headOf(move, target);
	if (!view.isFile(target.source.path)) {
		const text = [...from, "", ""].join(source.source.lines.breakOf(1));
		if (from.length > 0) draft.edit(target.source.path, [{ start: 0, end: 0, text }]);
		return;
	}
	const meanings = (head: string[]) =>
		head.map((text) => text.replace(/^[\s/*"']+|[\s/*"';]+$/g, "").replace(/\s+/g, " "));
	const matters = (meaning: string) =>
		meaning === "use strict" ? move.importForm(target) === "require" : movesValues(move) || !meaning.startsWith("use ");
	const only = (own: string[], other: string[]) =>
		meanings(own).filter((each) => matters(each) && !meanings(other).includes(each));
	for (const lost of only(from, to))
		move.notes.add(`The moved code loses \`${lost}\`, which ${move.display(target)} lacks.`);
	for (const gained of only(to, from)) move.notes.add(`The moved code now stands under \`${gained}\`.`);
}

/** Markup needs its stylesheets. What else an import is run for cannot be told. */
export async function keepBareImports(move: ModuleMove): Promise<void> {
	const { source, target } = move;
	if (!movesValues(move)) return;
	const lost: string[] = [];
	for (const entry of source.facts.imports) {
		if (entry.level !== "top" || entry.form === "export" || entry.isType || entry.list || entry.bindings.length > 0)
			continue;
		const module = await relocatedSpecifier(move, entry);
		const isThere = target.facts.imports.some((other) => other.module === module);
		if (isThere || source.resolved.get(entry.module) === target.source.path) continue;
		if (STYLESHEET.test(module) && hasJsx(move)) {
			move.edits(target).add({ form: move.importForm(target), module, entries: [] });
			move.notes.add(`${move.display(target)} imports ${module} too.`);
		} else lost.push(entry.module);
	}
	if (lost.length > 0)
		move.notes.add(
			`${move.display(source)} imports ${lost.join(", ")} for the effect, and ${move.display(target)} does not.`,
		);
}

export function keepRelativePaths(move: ModuleMove): void {
	const { source, target } = move;
	const back = pathFrom(dirname(target.source.path), dirname(source.source.path));
	if (back === "") return;
	for (const quoted of source.facts.quoted ?? []) {
		const meaning = meaningOf(quoted);
		const negation = quoted.text.startsWith("!") ? "!" : "";
		const path = quoted.text.slice(negation.length);
		const isLocal = isRelative(path) || (meaning === "path" && !/^(\/|\w+:|$)/.test(path));
		if (!meaning || !isLocal || !isMoved(move, quoted)) continue;
		const direct = pathFrom(dirname(target.source.path), join(dirname(source.source.path), path));
		const text = negation + dotted(path.endsWith("/") ? posix.join(direct || ".", "/") : direct);
		move.edits(source).splice({ start: quoted.start, end: quoted.end, text });
	}
}

export function noteUndeclaredPackages(move: ModuleMove): void {
	const { view, source, target, moved } = move;
	const from = source.source.path;
	const to = target.source.path;
	const folder = packageOf(view, to);
	if (folder === undefined || folder === packageOf(view, from)) return;
	const missing = source.facts.imports
		.filter((entry) => isMoved(move, entry) || entry.bindings.some(({ local }) => usesOfName(moved, local).length > 0))
		.map(({ module }) => module)
		.filter((module) => !isBuiltin(module) && isDeclaredDependency(view, from, module))
		.filter((module) => !isDeclaredDependency(view, to, module));
	if (missing.length === 0) return;
	const manifest = view.display(join(folder, "package.json"));
	move.notes.add(`The moved code imports ${[...new Set(missing)].join(", ")}, which ${manifest} does not declare.`);
}
