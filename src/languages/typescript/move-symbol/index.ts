import type { Draft } from "../../../changes/draft.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { exportedNames, importsOf, moduleAt, moduleOf, usesOfName } from "../../../refactor/imports/modules.ts";
import type { WaySearch } from "../../../refactor/move-symbol/driver.ts";
import { selectModule } from "../../../refactor/move-symbol/modules/merge.ts";
import type { MoveRules } from "../../../refactor/move-symbol/modules/move.ts";
import { type ModuleMove, Obstacle } from "../../../refactor/move-symbol/modules/move.ts";
import { selectBetweenModules } from "../../../refactor/move-symbol/modules/select.ts";
import { append } from "../../../refactor/move-symbol/modules/way.ts";
import type { FileMerge, SymbolMove } from "../../../refactor/move-symbol/request.ts";
import { loadsOfDefaultExport } from "../../../refactor/path-builders.ts";
import { modules } from "../modules.ts";
import { packageOf } from "../packages.ts";
import { resolveAll } from "../resolve.ts";
import { packageNameOf } from "../specifiers.ts";
import { refuseVariants } from "../variants.ts";
import { updateBarrel } from "./barrels.ts";
import { keepBareImports, keepHead, keepRelativePaths, noteUndeclaredPackages } from "./context.ts";
import { addExport, moveExports } from "./exports.ts";
import { followMocks } from "./mocks.ts";
import { keepActions } from "./server-actions.ts";

const rules: MoveRules = {
	// A file with no imports or exports yet takes after the source.
	importForm({ source }, module) {
		const model = /\.jsx?$/.test(module.source.path) && !module.facts.format ? source : module;
		return modules.importForm?.(model) ?? "import";
	},
	copiesImports: (move) => move.importForm(move.source) === "require",
	isPrivate: ({ source }, name) => exportedNames(source, name).length === 0,
	libraryOf: (module) => module.replace(/^node:/, ""),
	ownFileNames: ["__dirname", "__filename", "import.meta.url", "import.meta.dirname", "import.meta.filename"],
	moduleSuffix: "Module",
	// Imports are written in the target's form, but exports go along as they are.
	prepareTarget(move) {
		const isNeeded = move.exports.size > 0 || [...move.names].some((name) => usesOfName(move.staying, name).length > 0);
		if (isNeeded && move.importForm(move.source) !== move.importForm(move.target))
			throw new Obstacle("one file is CommonJS and the other an ES module. Choose a file of the same kind");
	},
	addExport,
	async indexFor(move, user) {
		const { view, source, target } = move;
		const folder = packageOf(view, target.source.path);
		const name = folder !== packageOf(view, source.source.path) && packageNameOf(view, folder);
		const index = name
			? await moduleAt(view, modules, (await resolveAll(view, user.source.path, [name]))[0])
			: undefined;
		const isSource = index && !index.source.path.endsWith(".d.ts") && move.importForm(index) === "import";
		return isSource && packageOf(view, index.source.path) === folder ? index : undefined;
	},
	moveExports,
	updateStars: updateBarrel,
	async keepContext(move) {
		await refuseVariants(move);
		if (!move.merge) await keepBareImports(move);
		keepRelativePaths(move);
		noteUndeclaredPackages(move);
		await followMocks(move);
	},
	verify: keepActions,
	async finish(move, draft) {
		keepHead(move, draft);
		if (!move.merge && move.importForm(move.source) === "import") await keepAModule(move, draft);
	},
	async lostUses({ view, symbols, keepAlias }) {
		return keepAlias ? [] : (await Promise.all(symbols.map((each) => loadsOfDefaultExport(view, each)))).flat();
	},
};

export const selectFile = (request: FileMerge) => selectModule(request, modules, rules);

/** Scripts share one global scope, so between two of them nothing needs updating. */
export async function select(request: SymbolMove): Promise<WaySearch | undefined> {
	const { view, symbol, target } = request;
	const ends = await Promise.all([symbol.source, target].map((file) => moduleOf(view, modules, file)));
	const isScript = ({ source: { path }, facts }: Module) =>
		!facts.format && !/\.[cm][jt]s$/.test(path) && view.isFile(path);
	return selectBetweenModules(request, modules, ends.every(isScript) ? undefined : rules);
}

/** A file with no import or export is a script, which cannot be imported and whose names are global. */
async function keepAModule(move: ModuleMove, draft: Draft): Promise<void> {
	const { source, target, others } = move;
	const { path } = source.source;
	const after = (module: Module) => moduleOf(draft.view, modules, draft.read(module.source.path));
	const { format, statements, imports, exports } = (await after(source)).facts;
	if (format === "esm" || [...imports, ...exports].some(({ isExpression }) => !isExpression)) return;
	const users = await Promise.all([target, ...others].map(after));
	if (statements.length === 0 && users.every((user) => importsOf(user, path).length === 0)) return;
	await append(draft, move, path, modules.statement({ form: "export", module: "", entries: [] }, [source]));
}
