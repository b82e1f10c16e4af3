// The imports of a Python module, updated for files that move. Here a name may be a module, or lead to one.

import type { Import, ImportBinding } from "../../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../../text/spans.ts";
import { wordOffsets } from "../../../../text/words.ts";
import { type Gap, gapAt } from "../../../code/gaps.ts";
import type { View } from "../../../code/view.ts";
import { ImportEdits } from "../../../refactor/imports/import-edits.ts";
import type { Module, ModuleSystem, NewImport } from "../../../refactor/imports/module-system.ts";
import { declaring, importsBinding, moduleAt, sectionOfModule } from "../../../refactor/imports/modules.ts";
import { accessesTo } from "../../../refactor/imports/namespaces.ts";
import { importedIn } from "../../../refactor/imports/orphans.ts";
import type { Relocation, Updated } from "../../../refactor/move-file/file-moves.ts";
import { pythonName } from "./names.ts";
import { fixtureGaps, hiddenNames, hiddenStandardModule } from "./reach.ts";

/** `others` are the modules that may take a name from this one. */
export async function updatePythonImports(
	relocation: Relocation,
	system: ModuleSystem,
	module: Module,
	others: readonly Module[],
): Promise<Updated> {
	const { before, after, map } = relocation;
	const { source, facts, resolved } = module;
	const here = map(source.path);
	const edits = new ImportEdits(sectionOfModule(system, module));
	const gaps: Gap[] = [...hiddenNames(relocation, module), ...(await fixtureGaps(relocation, source))];
	if (here !== source.path) gaps.push(...hiddenStandardModule(before, after, here, source.path));
	const leadsTo = async (view: View, from: string, specifier: string) =>
		(await system.resolve(view, from, [specifier]))[0];

	const nameOf = (specifier: string) => pythonName(relocation, module, specifier);
	const rewrite = async (specifier: string) => (await nameOf(specifier)).text;
	/** Whether two specifiers mean one module afterwards. Absolute names count from one root, so their text tells. */
	const isSame = async (a: string, b: string) =>
		a === b ||
		((a.startsWith(".") || b.startsWith(".")) && (await leadsTo(after, here, a)) === (await leadsTo(after, here, b)));

	/** `package.name` is no module if the package gives that name to something else. */
	const isModule = async (specifier: string) => {
		const path = await leadsTo(before, source.path, specifier);
		const [, parent = "", name = ""] = /^(\.*.*?)\.?(\w+)$/.exec(specifier) ?? [];
		const holder = path && parent && (await moduleAt(before, system, await leadsTo(before, source.path, parent)));
		if (!holder || holder.source.path === source.path) return path !== undefined;
		const isOther = ({ entry, binding }: { entry: Import; binding: ImportBinding }) =>
			holder.resolved.get(system.receiver(entry, binding, []) ?? "") !== path;
		return declaring(holder, name).length === 0 && !importsBinding(holder, name).some(isOther);
	};
	/** As in `app.errors`. Where that is a submodule, each such access is updated by itself. */
	const isAccessedByOthers = async (name: string) => {
		if (system.isEntryPoint(before, source.path) && (await leadsTo(before, source.path, `.${name}`))) return false;
		for (const other of others)
			for (const imported of importedIn(other.facts.imports)) {
				if (!imported.binding.accesses?.some(({ path }) => path.includes(name))) continue;
				const accesses = await accessesTo(before, system, source, other, imported, (member) => member === name);
				if (accesses.some(({ path, depth }) => path[depth] === name)) return true;
			}
		return false;
	};
	const isTakenByOthers = async (name: string) =>
		facts.publicNames?.includes(name) ||
		others.some((other) => takesName(other, source.path, name)) ||
		(await isAccessedByOthers(name));

	for (const entry of facts.imports) {
		const { text: parent, problem } = await nameOf(entry.module);
		if (problem) gaps.push(gapAt({ source, ...entry.specifier }, problem.reason, problem.breaks));
		const [first] = entry.bindings;
		const [root] = entry.module.split(".");
		const [freshRoot = ""] = parent.split(".");
		const bindsRoot = first?.imported === "*" && first.end === entry.specifier.end;
		if (bindsRoot && freshRoot !== root && isInUse(module, freshRoot)) {
			if (root === entry.module) {
				edits.splice({ ...entry.specifier, text: `${parent} as ${root}` });
				continue;
			}
			gaps.push(gapAt({ source, ...entry.specifier }, `\`${freshRoot}\` names something else in this file`, true));
		}
		let kept = entry.bindings.length === 0;
		for (const binding of entry.bindings) {
			const stays = await updateModuleBinding(entry, binding, parent);
			kept ||= stays;
		}
		if (kept && parent !== entry.module) edits.splice({ ...entry.specifier, text: parent });
	}
	if (system.isEntryPoint(before, source.path)) await keepListedModules();
	return { splices: edits.render().splices, gaps };

	/** A package's `__all__` may list a submodule that nothing imports, which then has to be brought in. */
	async function keepListedModules(): Promise<void> {
		for (const name of facts.publicNames ?? []) {
			if (declaring(module, name).length > 0 || importsBinding(module, name).length > 0) continue;
			const path = await leadsTo(before, source.path, `.${name}`);
			if (!path || (await leadsTo(after, here, `.${name}`)) === map(path)) continue;
			const [, parent = "", imported = ""] = /^(\.*.*?)\.?(\w+)$/.exec(await rewrite(`.${name}`)) ?? [];
			const entries = [{ imported: parent ? imported : "*", local: name }];
			edits.add({ form: "import", module: parent || imported, entries });
		}
	}

	/** Where a name may be a module, or lead to one by its members. False if the binding left its statement. */
	async function updateModuleBinding(entry: Import, binding: ImportBinding, parent: string): Promise<boolean> {
		const updated = { ...entry, module: parent };
		const own = system.receiver(entry, binding, []) as string;
		const isWhole = binding.imported === "*";
		const naming = !isWhole && resolved.has(own) && (await isModule(own)) ? await nameOf(own) : undefined;
		if (naming?.problem) gaps.push(gapAt({ source, ...binding }, naming.problem.reason, naming.problem.breaks));
		if (!isWhole && !naming) return true;
		const newImport = naming?.text;
		const leaves =
			newImport !== undefined && !(await isSame(newImport, system.receiver(updated, binding, []) as string));
		let local = binding.local;
		if (leaves) {
			const name = /\w+$/.exec(newImport)?.[0] ?? local;
			const isFree =
				binding.local === binding.imported &&
				(name === local || (wordOffsets(source.text, name).length === 0 && !(await isTakenByOthers(local))));
			const whole = system.wholeImport(newImport, { entry, binding }, isFree ? name : local);
			edits.remove(binding);
			edits.add(whole.newImport, { beside: entry });
			local = whole.receiver;
		}

		for (const { path, start, ends } of binding.accesses ?? []) {
			// The deepest member that is still a module.
			let depth = path.length;
			let specifier = "";
			for (; depth >= 0; depth--) {
				specifier = system.receiver(entry, binding, path.slice(0, depth)) as string;
				const isSpelt = isWhole && `${entry.module}.`.startsWith(`${specifier}.`) && depth < path.length;
				if (isSpelt ? await leadsTo(before, source.path, specifier) : await isModule(specifier)) break;
			}
			const isRooted = isWhole && binding.local === entry.module.split(".")[0];
			const fresh = depth > 0 || (depth === 0 && isRooted) ? await rewrite(specifier) : undefined;
			const reached = isRooted ? specifier : system.receiver(updated, binding, path.slice(0, depth));
			const base = leaves ? [newImport, ...path.slice(0, depth)].join(".") : (reached as string);
			const isStillRight = fresh === undefined || (await isSame(base, fresh));
			if (isStillRight) {
				if (local !== binding.local) edits.splice({ start, end: ends[0] as number, text: local });
				// `import a.b` also bound `a`, which `import c.b` does not.
				const losesRoot = isRooted && parent.split(".")[0] !== binding.local && depth >= 0;
				if (losesRoot) edits.add(dottedImport(specifier), { beside: entry });
				continue;
			}
			const name = (await pythonName(relocation, module, specifier, "absolute")).text;
			// Whatever loaded the module under its old name now loads it under the new one.
			const [oldHolder, holder] = [specifier, fresh].map((each) => each.replace(/\w+$/, ""));
			if (depth > 0 && !leaves && holder === oldHolder) {
				const text = `.${fresh.slice(holder?.length)}`;
				edits.splice({ start: ends[depth - 1] as number, end: ends[depth] as number, text });
				continue;
			}
			edits.splice({ start, end: ends[depth] as number, text: name });
			const rooted = facts.imports.filter(
				({ bindings: [own], module }) => own?.imported === "*" && own.local === module.split(".")[0],
			);
			const isImported = await Promise.all(rooted.map((other) => rewrite(other.module)));
			if (!isImported.some((other) => `${other}.`.startsWith(`${name}.`)))
				edits.add(dottedImport(name), { beside: entry });
		}
		return !leaves;
	}
}

/** Whether a module imports the name from the file at `path`, other than as a submodule. */
function takesName({ source, facts, resolved }: Module, path: string, name: string): boolean {
	return facts.imports.some((entry) => {
		if (resolved.get(entry.module) !== path) return false;
		if (entry.isStar) return wordOffsets(source.text, name).length > 0;
		const isSubmodule = resolved.has(`${entry.module.replace(/\.$/, "")}.${name}`);
		return !isSubmodule && entry.bindings.some(({ imported }) => imported === name);
	});
}

/** Whether a Python file binds the name in any scope, other than by importing the package of that name. */
function isInUse(module: Module, name: string): boolean {
	const { source, facts } = module;
	const isImported = facts.imports.some((entry) =>
		entry.bindings.some(
			({ imported, local }) => local === name && (imported !== "*" || entry.module.split(".")[0] !== name),
		),
	);
	const isBound = (at: number) =>
		!facts.imports.some((span) => holds(span, { start: at })) &&
		/^(?:\s*(?:=[^=]|[,:)])|\s+in\b)/.test(source.text.slice(at + name.length, at + name.length + 8)) &&
		!/#|\.$/.test(source.text.slice(source.lines.startOf(source.lines.lineAt(at)), at));
	return isImported || declaring(module, name).length > 0 || wordOffsets(source.text, name).some(isBound);
}

/** `import a.b`, which binds `a`. */
function dottedImport(module: string): NewImport {
	return { form: "import", module, entries: [{ imported: "*", local: module.split(".")[0] as string }] };
}
