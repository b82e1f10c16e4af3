// When files move: imports, the dotted names in patches, and the order in which modules then load.
import { resolve } from "node:path";
import type { Draft } from "../../../changes/draft.ts";
import type { Source } from "../../../code/source.ts";
import { Graph } from "../../../refactor/imports/graph.ts";
import { moduleOf } from "../../../refactor/imports/modules.ts";
import { type FileMoves, filesNaming, type Relocation, respellQuoted } from "../../../refactor/move-file/file-moves.ts";
import { describeFailure } from "../../../refactor/move-symbol/load-order.ts";
import { Loading } from "../../../refactor/move-symbol/loading.ts";
import { Refusal } from "../../../refusal.ts";
import { dottedName, INIT, modules } from "../modules.ts";
import { mendPythonImports } from "./imports.ts";
import { rootAfter } from "./names.ts";

const QUOTED_NAME = /\b(?:import_module|patch(?:\.dict|\.multiple)?|monkeypatch\.setattr)\(\s*["'](\w[\w.]*)["']/dg;
const IMPORTABLE = /\.(pyi?|pyx|pyd|so)$/;
const MOST_ENTRIES = 120;

async function dottedNameAfter(relocation: Relocation, source: Source, name: string): Promise<string> {
	const { before, map } = relocation;
	const names = name.split(".");
	const prefixes = names.map((_, index) => names.slice(0, index + 1).join("."));
	const found = await modules.resolve(before, source.path, prefixes);
	const depth = found.findLastIndex(Boolean);
	const path = found[depth];
	if (!path || map(path) === path) return name;
	const root = resolve(path, ...Array<string>(depth + (path.endsWith(INIT) ? 2 : 1)).fill(".."));
	return [dottedName(rootAfter(relocation, root, path), map(path)), ...names.slice(depth + 1)].join(".");
}

/** A module runs its packages first, so in another package it may come to load in an order that fails. */
async function refuseFailingCycle(draft: Draft): Promise<void> {
	const touched = draft.keptPaths.filter(modules.isModulePath);
	const old = await new Graph(draft.base, modules).load(touched);
	const fresh = await new Graph(draft.view, modules).load(touched.map((path) => draft.pathAfter(path)));
	const [was, will] = [new Loading(old), new Loading(fresh)];
	for (const [path, former] of [...old.modules].slice(0, MOST_ENTRIES)) {
		const module = fresh.modules.get(draft.pathAfter(path));
		const failure = module && will.failuresFrom(module).find(({ need }) => need.isCertain);
		if (!failure || was.failuresFrom(former).some(({ need }) => need.isCertain)) continue;
		throw new Refusal(
			`Nothing was written: ${describeFailure(draft.base, failure)}. Choose another package, or break the cycle first.`,
		);
	}
}

export const moves: FileMoves = {
	companionOf: (path) => (path.endsWith(".py") ? `${path}i` : undefined),
	filesToCreate: (view, { from, to }) =>
		view.isFolder(from) || modules.isModulePath(to) ? modules.scaffolding(view, to) : [],
	concernedFiles: (relocation) =>
		filesNaming(relocation, (path) => (IMPORTABLE.test(path) ? modules.clues(relocation.before, path) : [])),
	async mend(relocation, source, others) {
		const module = await moduleOf(relocation.before, modules, source);
		const { splices, gaps } = await mendPythonImports(relocation, modules, module, others);
		const quoted = await respellQuoted(source, QUOTED_NAME, (name) => dottedNameAfter(relocation, source, name));
		return { splices: [...splices, ...quoted], gaps };
	},
	verify: refuseFailingCycle,
	ownPlace: /\b__file__\b/,
	foreignImport: /^\W*(from\s+[\w.]+\s+c?import\b|c?import\s+[\w., ]+(\\n)?"?,?$)/,
};
