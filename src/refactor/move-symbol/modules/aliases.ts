// An import whose name is taken in the target gets an alias.
//     a.py: from math import floor as cut     b.py: from math import ceil as cut, floor
//           LOW = cut(1.5)                →         LOW = floor(1.5)

import { holds } from "../../../../text/spans.ts";
import type { Splice } from "../../../../text/splices.ts";
import { classify, hitsIn, isCode } from "../../../code/hits.ts";
import { serverFor } from "../../../code/server-link.ts";
import { textOf } from "../../../code/source.ts";
import type { Module } from "../../imports/module-system.ts";
import { importsBinding, usesOfName } from "../../imports/modules.ts";
import type { Imported } from "../../imports/rules.ts";
import { clash } from "./clashes.ts";
import { isImported, type ModuleMove } from "./move.ts";

/** Gives the moved code another name for what the source imports, and returns that name. */
export async function aliasInMovedCode(move: ModuleMove, imported: Imported): Promise<string> {
	const { source, target, moved, merge } = move;
	const name = imported.binding.local;
	// What a merged file passes on keeps its name, as its users ask the target for it.
	const isFixed = merge && isPassedOn(move, source, imported);
	const renaming = isFixed ? undefined : await renamingOf(move, source, imported);
	if (!renaming) throw clash(move, name, "and the moved code needs the one that the source imports");
	const { alias, splices } = renaming;
	move.edits(source).splice(...splices.filter((splice) => moved.some((each) => holds(each, splice))));
	move.notes.add(`${move.display(target)} has another \`${name}\`, so the moved code calls its own \`${alias}\`.`);
	return alias;
}

/** Frees a name that the moved code declares, if the target only imports it for its own use. */
export async function aliasInTarget(move: ModuleMove, name: string): Promise<boolean> {
	const { target } = move;
	const [imported, another] = importsBinding(target, name);
	if (!imported || another || imported.entry.level !== "top" || isPassedOn(move, target, imported)) return false;
	const renaming = await renamingOf(move, target, imported);
	if (!renaming) return false;
	const { entry, binding } = imported;
	const entries = [{ imported: binding.imported, local: renaming.alias, isType: entry.isType || binding.isType }];
	const isLibrary = move.system.isLibrary(target, entry);
	const edits = move.edits(target);
	edits.splice(...renaming.splices);
	edits.add({ form: entry.form, module: entry.module, entries, isLibrary, manner: entry.manner }, { beside: entry });
	move.notes.add(`${move.display(target)} calls the \`${name}\` that it imports \`${renaming.alias}\`.`);
	return true;
}

/** Whether other modules may take the imported name from this one. */
function isPassedOn(move: ModuleMove, module: Module, { entry, binding }: Imported): boolean {
	const { facts, source } = module;
	const name = binding.local;
	const isListed = facts.exports.some(({ bindings }) => bindings.some(({ imported }) => imported === name));
	if (isListed || facts.publicNames?.includes(name)) return true;
	if (!entry.isReexported) return false;
	if (binding.isRestated || move.system.isEntryPoint(move.view, source.path)) return true;
	const partner = module === move.source ? move.target : move.source;
	const tail = [...move.system.clues(move.view, source.path).slice(0, 1), name].join(".");
	const isPatched = move.others.some((other) =>
		other.facts.quotedNames.some(({ text }) => `.${text}.`.includes(`.${tail}.`)),
	);
	return isPatched || isImported({ ...move, source: module, target: partner }, name);
}

/** A free name for an import, and the edits to its uses. Undefined if they cannot all be found and changed. */
async function renamingOf(move: ModuleMove, module: Module, imported: Imported) {
	const { entry, binding } = imported;
	const isDotted = binding.isRoot && entry.module !== binding.local;
	const isRebound = usesOfName(module.facts.statements, binding.local).some(({ isWrite }) => isWrite);
	if (isDotted || isRebound || importsBinding(module, binding.local).length > 1) return undefined;
	const alias = await freeAlias(move, imported);
	const splices = await renamedUses(move, module, imported, alias);
	return splices && { alias, splices };
}

async function renamedUses({ view }: ModuleMove, module: Module, { entry, binding }: Imported, alias: string) {
	const { source, facts } = module;
	const { local, accesses = [] } = binding;
	if (binding.imported === "*" && accesses.length > 0 && accesses.every(({ path }) => path.length > 0))
		return accesses.map(({ start }): Splice => ({ start, end: start + local.length, text: alias }));
	const link = await serverFor(view, source);
	const declared = (await hitsIn(view, [source], local)).findLast((hit) => holds(binding, hit));
	if (!link || !declared) return undefined;
	const { places } = await link.references(declared);
	const own = places.filter((place) => place.source.path === source.path && textOf(place) === local);
	const hits = (await classify(view, own)).filter(
		(hit) => !holds(entry, hit) && hit.role !== "member" && hit.role !== "import",
	);
	// A server may find no references to what it cannot resolve.
	const isFound = ({ start }: { start: number }) => hits.some((hit) => hit.start === start);
	if (!usesOfName(facts.statements, local).every(isFound)) return undefined;
	return hits.map(
		({ start, end, isShorthand }): Splice => ({ start, end, text: isShorthand ? `${local}: ${alias}` : alias }),
	);
}

/** The name that its own module gives it, or else its name with that of the module. */
async function freeAlias(move: ModuleMove, { entry, binding }: Imported): Promise<string> {
	const { view, source, target, rules } = move;
	const { imported, local } = binding;
	const { invalidName } = view.languageOf(target.source).names;
	const isFree = async (name: string) => {
		const hits = await hitsIn(view, [source.source, target.source], name);
		const isOwnName = (hit: (typeof hits)[number]) => hit.alias?.side === "original" || hit.role === "member";
		return !invalidName?.(name, false) && !move.aliases.has(name) && hits.filter(isCode).every(isOwnName);
	};
	const base = imported === "*" ? local + rules.moduleSuffix : qualified(move, entry.module, local);
	let alias = imported !== "*" && imported !== local && (await isFree(imported)) ? imported : base;
	for (let count = 2; !(await isFree(alias)); count++) alias = `${base}${count}`;
	move.aliases.add(alias);
	return alias;
}

/** In the case style of the name: `posix_join`, `posixJoin`, `PosixPath`, `POSIX_SEP`. */
function qualified({ rules, system }: ModuleMove, specifier: string, name: string): string {
	const path = system.isModulePath(specifier) && specifier.includes("/") ? specifier.replace(/\.\w+$/, "") : specifier;
	const word = path.match(/\p{L}[\p{L}\d]*/gu)?.at(-1) ?? "other";
	const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
	if (name === name.toUpperCase()) return `${word.toUpperCase()}_${name}`;
	if (/^\p{Lu}/u.test(name)) return capitalised(word) + name;
	return rules.moduleSuffix.startsWith("_") ? `${word}_${name.replace(/^_+/, "")}` : word + capitalised(name);
}
