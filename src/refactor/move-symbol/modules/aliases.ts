// An import whose name is taken in the target gets an alias.
//     a.py: from math import floor as cut     b.py: from math import ceil as cut, floor
//           LOW = cut(1.5)                →         LOW = floor(1.5)

import type { NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import { stemOf } from "../../../../system/paths.ts";
import { holds } from "../../../../text/spans.ts";
import type { Splice } from "../../../../text/splices.ts";
import { classify, type Hit, hitsIn, isCode } from "../../../code/hits.ts";
import { serverFor } from "../../../code/server-start.ts";
import { type Place, textOf } from "../../../code/source.ts";
import { firstPart, symbolIn } from "../../../code/symbols.ts";
import { firstFreeName } from "../../imports/free-name.ts";
import type { Module } from "../../imports/module-system.ts";
import { importsBinding, isListed, reaches, usesOfName } from "../../imports/modules.ts";
import { importedIn } from "../../imports/orphans.ts";
import type { Imported } from "../../imports/rules.ts";
import { clash, meaningOf } from "./clashes.ts";
import { isImported, type ModuleMove } from "./move.ts";

interface Renaming {
	alias: string;
	splices: Splice[];
}

/** Gives the moved code another name for what the source imports, and returns that name. */
export async function aliasInMovedCode(move: ModuleMove, imported: Imported): Promise<string> {
	const { source, target, merge } = move;
	const name = imported.binding.local;
	// What a merged file passes on keeps its name, as its users ask the target for it.
	const isFixed = merge && isPassedOn(move, source, imported);
	const isSame = (other: Imported) => meaningOf(move, target, other) === meaningOf(move, source, imported);
	const renaming = isFixed ? undefined : await renamingOf(move, source, imported, await aliasThere(move, isSame));
	if (!renaming) throw clash(move, name, "and the moved code needs the one that the source imports");
	return useInMovedCode(move, name, renaming);
}

/** The same for a declaration that stays in the source. */
export async function aliasOfStaying(move: ModuleMove, name: string): Promise<string> {
	const { view, source, target, graph } = move;
	const isSame = ({ entry, binding }: Imported) => {
		const origin = graph.through(target, entry, binding, []);
		return origin?.module === source && origin.name === name;
	};
	const alias =
		(await aliasThere(move, isSame)) ?? (await freeAlias(move, qualified(move, stemOf(source.source.path), name)));
	const symbol = await symbolIn(view, source.source, name);
	const splices =
		symbol && (await renamedUses(move, source, { source: source.source, ...firstPart(symbol).name }, alias));
	if (!splices) throw clash(move, name, "and the moved code needs the source's");
	return useInMovedCode(move, name, { alias, splices });
}

function useInMovedCode(move: ModuleMove, name: string, { alias, splices }: Renaming): string {
	move.renamed.set(name, alias);
	move.edits(move.source).splice(...splices.filter((splice) => move.moved.some((each) => holds(each, splice))));
	move.notes.add(`${move.display(move.target)} has another \`${name}\`, so the moved code calls its own \`${alias}\`.`);
	return alias;
}

/** A name by which the target imports the same thing already, and that means nothing in the moved code. */
async function aliasThere({ view, source, target }: ModuleMove, isSame: (imported: Imported) => boolean) {
	const imports = importedIn(target.facts.imports.filter(({ level, isType }) => level === "top" && !isType));
	const name = imports.find((each) => !each.binding.isType && isSame(each))?.binding.local;
	return name && !(await hitsIn(view, [source.source], name)).some(isVariable) ? name : undefined;
}

/** Neither a member nor the original name in an aliased import is in the way of an alias. */
const isVariable = (hit: Hit) => isCode(hit) && hit.alias?.side !== "original" && hit.role !== "member";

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
	const { source } = module;
	const name = binding.local;
	if (isListed(module, name)) return true;
	if (!entry.isReexported) return false;
	if (binding.isRestated || move.system.isEntryPoint(move.view, source.path)) return true;
	const partner = module === move.source ? move.target : move.source;
	const tail = [...move.system.clues(move.view, source.path).slice(0, 1), name].join(".");
	// A mock names it in a string, after the module's name or beside the module itself.
	const isPatched = move.others.some(
		(other) =>
			other.facts.quotedNames.some(({ text }) => `.${text}.`.includes(`.${tail}.`)) ||
			(reaches(other, module) && ['"', "'"].some((quote) => other.source.text.includes(quote + name + quote))),
	);
	return isPatched || isImported({ ...move, source: module, target: partner }, name);
}

/** Another name for an import, and the edits to its uses. Undefined if they cannot all be found and changed. */
async function renamingOf(
	move: ModuleMove,
	module: Module,
	imported: Imported,
	given?: string,
): Promise<Renaming | undefined> {
	const { entry, binding } = imported;
	const { local, accesses = [] } = binding;
	const isDotted = binding.isRoot && entry.module !== local;
	const isRebound = usesOfName(module.facts.statements, local).some(({ isWrite }) => isWrite);
	if (isDotted || isRebound || importsBinding(module, local).length > 1) return undefined;
	const alias = given ?? (await aliasFor(move, imported));
	if (binding.imported === "*" && accesses.length > 0 && accesses.every(({ path }) => path.length > 0))
		return { alias, splices: accesses.map(({ start }) => ({ start, end: start + local.length, text: alias })) };
	const declared = (await hitsIn(move.view, [module.source], local)).findLast((hit) => holds(binding, hit));
	const splices = declared && (await renamedUses(move, module, declared, alias));
	return splices && { alias, splices };
}

/** The edits to the uses in a module of what is declared or imported at a place. */
async function renamedUses({ view }: ModuleMove, { source, facts }: Module, declared: Place, alias: string) {
	const name = textOf(declared);
	const link = await serverFor(view, source);
	if (!link) return undefined;
	const { places } = await link.references(declared);
	const own = places.filter((place) => place.source.path === source.path && textOf(place) === name);
	const isUse = (hit: Hit) =>
		hit.role !== "member" && !facts.imports.some((entry) => !entry.isExpression && holds(entry, hit));
	const hits = (await classify(view, own)).filter((hit) => isUse(hit) && hit.start !== declared.start);
	// A server may find no references to what it cannot resolve.
	const isFound = ({ start }: NameUse) => start === declared.start || hits.some((hit) => hit.start === start);
	if (!usesOfName(facts.statements, name).every(isFound)) return undefined;
	return hits.map(
		({ start, end, isShorthand }): Splice => ({ start, end, text: isShorthand ? `${name}: ${alias}` : alias }),
	);
}

/** The name that its own module gives it, or else its name with that of the module. */
async function aliasFor(move: ModuleMove, { entry, binding: { imported, local } }: Imported): Promise<string> {
	if (imported === "*") return freeAlias(move, local + move.rules.moduleSuffix);
	const hasOwnName = imported !== local && (await isFree(move, imported));
	return freeAlias(move, hasOwnName ? imported : qualified(move, entry.module, local));
}

async function freeAlias(move: ModuleMove, wanted: string): Promise<string> {
	const alias = await firstFreeName(wanted, (name) => isFree(move, name));
	move.aliases.add(alias);
	return alias;
}

async function isFree({ view, source, target, aliases }: ModuleMove, name: string): Promise<boolean> {
	if (aliases.has(name) || view.languageOf(target.source).names.invalidName?.(name, false)) return false;
	return !(await hitsIn(view, [source.source, target.source], name)).some(isVariable);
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
