// When files move: imports, dotted names in text, and the order in which modules then load.
import { resolve } from "node:path";
import type { Draft } from "../../../changes/draft.ts";
import type { Hit } from "../../../code/hits.ts";
import { textOf } from "../../../code/source.ts";
import { textKindOf } from "../../../code/text-kinds.ts";
import { Graph } from "../../../refactor/imports/graph.ts";
import { moduleOf } from "../../../refactor/imports/modules.ts";
import {
	type FileMoves,
	filesNaming,
	type Relocation,
	type Rewriting,
} from "../../../refactor/move-file/file-moves.ts";
import { describeFailure } from "../../../refactor/move-symbol/load-order.ts";
import { Loading } from "../../../refactor/move-symbol/loading.ts";
import { WriteRefusal } from "../../../refusal.ts";
import { binds, dottedNameAround, isLookedUp } from "../dotted-names.ts";
import { dottedName, INIT, modules } from "../modules.ts";
import { updatePythonImports } from "./imports.ts";
import { rootAfter } from "./names.ts";

const IMPORTABLE = /\.(pyi?|pyx|pyd|so)$/;

async function rewrite(relocation: Relocation, word: Hit): Promise<Rewriting | undefined> {
	const { before, map } = relocation;
	const dotted = await dottedNameAround(before, word);
	const path = dotted?.module.source.path ?? "";
	if (!dotted || dotted.index >= 0 || map(path) === path || !modules.isModulePath(map(path))) return undefined;
	const { prefix, module, attributes, mayBeFileName } = dotted;
	const depth = textOf(prefix).split(".").length;
	const root = resolve(path, ...Array<string>(depth + Number(path.endsWith(INIT))).fill(".."));
	const text = dottedName(rootAfter(relocation, root, path), map(path));
	const isCommand = /(\s-m\s+|["']-m["'],\s*["']|module:: +|:mod:`~?)$/.test(
		word.source.text.slice(Math.max(0, prefix.start - 20), prefix.start),
	);
	if (isLookedUp(word) || isCommand) return { ...prefix, text, certainty: "sure" };
	if (attributes[0] && !(await binds(before, module, attributes[0]))) return undefined;
	if (depth + attributes.length > 1) return { ...prefix, text, certainty: mayBeFileName ? "likely" : "sure" };
	return word.isQuoted || textKindOf(before, word.source) === "config"
		? { ...prefix, text, certainty: word.assignedTo ? "likely" : "possible" }
		: undefined;
}

/** A module runs its packages first, so in another package it may come to load in an order that fails. */
async function refuseFailingCycle(draft: Draft): Promise<void> {
	const touched = draft.keptPaths.filter(modules.isModulePath);
	const old = await new Graph(draft.base, modules).load(touched);
	const fresh = await new Graph(draft.view, modules).load(touched.map((path) => draft.pathAfter(path)));
	const was = new Loading(old, "all");
	const will = new Loading(fresh, "all");
	// Loading only a module's own cycle is quick, but it may suspect a name that another cycle has long declared.
	const screening = new Loading(fresh, "cycle");
	for (const [path, former] of old.modules) {
		const module = fresh.modules.get(draft.pathAfter(path));
		if (!module || !screening.failuresFrom(module).some(({ need }) => need.isCertain)) continue;
		const failure = will.failuresFrom(module).find(({ need }) => need.isCertain);
		if (!failure || was.failuresFrom(former).some(({ need }) => need.isCertain)) continue;
		throw new WriteRefusal(
			`${describeFailure(draft.base, failure)}. Choose another package, or break the cycle first.`,
		);
	}
}

export const moves: FileMoves = {
	companionOf: (path) => (path.endsWith(".py") ? `${path}i` : undefined),
	filesToCreate: (view, { from, to }) =>
		view.isFolder(from) || modules.isModulePath(to) ? modules.scaffolding(view, to) : [],
	concernedFiles: (relocation) =>
		filesNaming(relocation, (path) => (IMPORTABLE.test(path) ? modules.clues(relocation.before, path) : [])),
	async update(relocation, source, others) {
		const module = await moduleOf(relocation.before, modules, source);
		return updatePythonImports(relocation, modules, module, others);
	},
	rewrite,
	verify: refuseFailingCycle,
	loadsByPattern: /\b(import_module|__import__|iter_modules|walk_packages)\b/,
	ownPlace: /\b__file__\b/,
	foreignImport: /^\W*(from\s+[\w.]+\s+c?import\b|c?import\s+[\w., ]+(\\n)?"?,?$)/,
};
