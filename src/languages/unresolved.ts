// Hits that the server cannot resolve, where a member is reached only through a receiver and any other name through an import.

import { basename } from "node:path";
import { isFunctionKind } from "../../fallback/declarations.ts";
import { foldersAbove, stemOf } from "../../system/paths.ts";
import { wordsOf } from "../../text/words.ts";
import { type Hit, hitsIn, isCode, mentionsOf } from "../code/hits.ts";
import { moduleNameOf } from "../code/naming.ts";
import { type Place, type Source, textOf } from "../code/source.ts";
import { type CodeSymbol, classAround, firstPart } from "../code/symbols.ts";
import type { Search, Verdict } from "../code/uses/search.ts";
import type { View } from "../code/view.ts";
import { exportedNames, moduleOf } from "../refactor/imports/modules.ts";
import { unspeltUses } from "../refactor/imports/namespaces.ts";
import { manifestOf } from "./typescript/packages.ts";

/** `holdsModules` matches code that may get hold of a module in a way that has no type. `advice` is for a failed import. */
export async function unresolvedVerdict(hit: Hit, search: Search, holdsModules: RegExp, advice = "") {
	const { view, home, isMember, isLocal } = search;
	const { role, module, isDestructured } = hit;
	if (role === "import") {
		if (module !== undefined && !mayLeadTo(view, module, home.source)) return "other";
		return { gap: `its import${module ? ` of ${module}` : ""} does not resolve${advice}`, imports: true };
	}
	if (hit.isKeyword) return "other";
	if (role === "plain") return (await isFromLibrary(hit, search)) ? "other" : { gap: "the name does not resolve" };
	if (isLocal || (role !== "member" && !isDestructured)) return "other";
	if (isMember) return untypedMemberVerdict(hit, search);
	// In a class, the receiver is an object of that class and no module.
	if (hit.hasOwnReceiver && (await classAround(view, hit))) return "other";
	if ((await isPrivateToModule(search)) || (await isKeptInNamespace(hit, search))) return "other";
	return (await mayHoldModule(hit, search, holdsModules))
		? { gap: "the receiver has no known type, and may be the module" }
		: "other";
}

function untypedMemberVerdict({ isCall, isDestructured }: Hit, { view, target: { symbol } }: Search): Verdict {
	if (isCall && symbol && view.languageOf(symbol.source).references.holdsData?.(symbol)) return "other";
	const gap = isDestructured ? "taken from a value with no known type" : "the receiver has no known type";
	return { gap, isUntyped: true };
}

/** Whether a field has a declared type, and that names no types but these. */
export function isDeclaredAs(field: CodeSymbol, types: readonly string[]): boolean {
	const { name, end } = firstPart(field);
	const [mark, type] = field.source.text.slice(name.end, end).split(/[:=](?!>)/);
	const isTyped = wordsOf(mark ?? "").length === 0 && field.source.text[name.end + (mark?.length ?? 0)] === ":";
	if (isFunctionKind(field.kind) || !isTyped || !type || type.includes("(")) return false;
	return wordsOf(type).every((word) => types.includes(word));
}

/** No value that stands for the target's module has it as a member. */
async function isPrivateToModule({ view, target: { symbol } }: Search): Promise<boolean> {
	if (!symbol || symbol.container.length > 0) return false;
	const { modules, names } = view.languageOf(symbol.source);
	if (!modules || !names.hasExportLists) return false;
	const module = await moduleOf(view, modules, symbol.source);
	const { format, statements } = module.facts;
	const isDeclared = statements.some(({ declares }) => declares.some(({ name }) => name === symbol.name));
	return format === "esm" && isDeclared && exportedNames(module, symbol.name).length === 0;
}

/** The target is in a namespace that the hit's file does not name, and that no code hands on as a value. */
async function isKeptInNamespace(hit: Hit, { view, target: { symbol } }: Search): Promise<boolean> {
	const name = symbol?.container.at(-1);
	if (name === undefined) return false;
	const { sources, blindSpots } = await mentionsOf(view, name);
	const mentions = (await hitsIn(view, sources, name)).filter((each) => isCode(each) || each.isQuoted);
	const isHandedOn = ({ source, end, role, alias, isSpecifier }: Hit) =>
		alias !== undefined || !(isSpecifier || role === "import" || role === "declaration" || source.text[end] === ".");
	return blindSpots.length === 0 && !mentions.some((each) => each.source.path === hit.source.path || isHandedOn(each));
}

/** Its file imports the name, and only from libraries, which need not be installed. */
async function isFromLibrary(hit: Hit, { view, home }: Search): Promise<boolean> {
	const imports = (await hitsIn(view, [hit.source], textOf(hit))).filter(({ role }) => role === "import");
	return (
		imports.length > 0 && imports.every(({ module }) => module !== undefined && !mayLeadTo(view, module, home.source))
	);
}

export async function mayHoldModule({ source }: Place, { view, home }: Search, holdsModules: RegExp): Promise<boolean> {
	const moduleNames = await hitsIn(view, [source], moduleNameOf(view, home.source.path));
	return (
		moduleNames.some((word) => word.role === "import" || word.isSpecifier) ||
		view.memo(`holds modules ${source.path}`, () => holdsModules.test(source.text))
	);
}

/** Whether an import that did not resolve might lead to the file: by its name, a folder above it, or its package. */
export function mayLeadTo(view: View, module: string, { path }: Source): boolean {
	const folders = foldersAbove(path, view.workspace.root);
	const pieces = module.replace(/\.[cm]?[jt]sx?$/, "").split(/[./\\]+/);
	const names = new Set([stemOf(path), "index", "", ...folders.map((folder) => basename(folder))]);
	const isPackage = (folder: string) => `${module}/`.startsWith(`${manifestOf(view, folder).name ?? ""}/`);
	const isLocal = /^([.~#$]|@\/)/.test(module);
	return isLocal || names.has(pieces.at(-1)?.replace(/^[@~#$]/, "") ?? "") || folders.some(isPackage);
}

/** A string that is the name, in a file that holds the target's module as a value. */
export async function namespaceKeyVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home } = search;
	if (!hit.isQuoted || hit.call || !hit.source.text.includes(moduleNameOf(view, home.source.path))) return undefined;
	const isHeld = (await unspeltUses(search, [hit.source])).length > 0;
	return isHeld ? { gap: "this file holds its module as a value, and may look it up by this name" } : undefined;
}
