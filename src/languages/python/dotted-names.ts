// `package.module.name` and `package.module:name` in text, followed as an import and then by attributes.
import { isProse } from "../../../fallback/heuristics/files.ts";
import type { Span } from "../../../text/lines.ts";
import type { Hit } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { namesOf, symbolIn } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";
import { isInUrl } from "../../code/written-paths.ts";
import { Graph, scopeOf } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { moduleAt } from "../../refactor/imports/modules.ts";
import { modules } from "./modules.ts";

const BEFORE = /(?<![\p{ID_Continue}./\\]|\w[-@])(?:\p{ID_Continue}+[.:])*$/u;
const AFTER = /^(?:[.:][\p{ID_Start}_]\p{ID_Continue}*)*/u;
const OTHER_ENDINGS = /\.(db|sqlite3?|pyi?|[jt]s|css|pid|sock|zip|com|org|net|io)$/;
const LOOKS_UP = /\b(import_\w+|__import__|importorskip|resolve_name|run_module|include|getLogger)$/;
const REPLACES = /\b(patch(\.\w+)?|setattr|delattr)$/;

export interface DottedName {
	/** Where the part that names the module stands. */
	prefix: Place;
	module: Module;
	/** What follows it. */
	attributes: string[];
	/** Which of those the word is; negative if it is part of the module's name. */
	index: number;
	/** As `app.log` may be. */
	mayBeFileName: boolean;
}

/** A string that is given to a call which swaps what it names. */
export const isPatchTarget = ({ call }: Hit): boolean => REPLACES.test(call?.callee ?? "");
export const isLookedUp = (hit: Hit): boolean => isPatchTarget(hit) || LOOKS_UP.test(hit.call?.callee ?? "");

/** Undefined unless it begins with a module of the workspace. */
export async function dottedNameAround(view: View, word: Place): Promise<DottedName | undefined> {
	const { source } = word;
	const before = BEFORE.exec(source.text.slice(Math.max(0, word.start - 300), word.start))?.[0];
	const after = AFTER.exec(source.text.slice(word.end, word.end + 300))?.[0] ?? "";
	const whole: Span = { start: word.start - (before?.length ?? 0), end: word.end + after.length };
	if (before === undefined || source.text[whole.end] === "/" || isInUrl(word)) return undefined;
	const text = source.text.slice(whole.start, whole.end);
	const names = text.split(/[.:]/);
	const position = before.split(/[.:]/).length - 1;
	// A colon ends the module's name, or a label before it, as in `ext:package.module`.
	for (const first of new Set([0, ...(text.includes(":") ? [(text.split(":")[0] as string).split(".").length] : [])])) {
		const start = whole.start + names.slice(0, first).join(".").length + Math.sign(first);
		const steps = (source.text.slice(start, whole.end).split(":")[0] as string).split(".");
		const prefixes = steps.map((_, index) => steps.slice(0, index + 1).join("."));
		const found = await modules.resolve(view, source.path, prefixes);
		const depth = found.findLastIndex(Boolean);
		const module = first <= position ? await moduleAt(view, modules, found[depth]) : undefined;
		if (!module) continue;
		return {
			prefix: { source, start, end: start + (prefixes[depth] as string).length },
			module,
			attributes: names.slice(first + depth + 1),
			index: position - first - depth - 1,
			mayBeFileName: names.length === 2 && !text.includes(":") && (isProse(text) || OTHER_ENDINGS.test(text)),
		};
	}
	return undefined;
}

const graphWith = (view: View, { source }: Module) =>
	view.memo(`graph from ${source.path}`, () => new Graph(view, modules).load([source.path]));

/** Whether the module has such a name, of its own or imported. */
export async function binds(view: View, module: Module, name: string): Promise<boolean> {
	const { declared, imported, stars } = scopeOf(module);
	if (declared.has(name) || imported.has(name)) return true;
	return stars.length > 0 && (await graphWith(view, module)).originOf(module, name) !== undefined;
}

export async function declaredAs(word: Place, { view, link }: Search): Promise<Place[] | "unknown" | undefined> {
	const dotted = await dottedNameAround(view, word);
	if (!dotted || dotted.index < 0) return undefined;
	const [first = "", ...rest] = dotted.attributes.slice(0, dotted.index + 1);
	const { module } = dotted;
	const origin = scopeOf(module).declared.has(first)
		? { module, name: first }
		: await graphWith(view, module).then((graph) => graph.originOf(module, first, rest));
	if (!origin) return undefined;
	// The first names may only lead through modules, and the last of those may be an alias.
	const members = rest.slice(origin.name === first ? 0 : rest.indexOf(origin.name) + 1);
	let symbol = await symbolIn(view, origin.module.source, origin.name);
	for (const member of members) {
		if (symbol?.kind !== "class") return "unknown";
		const classes = [...(await supertypesOf(view, link, symbol))];
		const found = classes.map(({ source, qualifiedName }) => symbolIn(view, source, `${qualifiedName}.${member}`));
		symbol = (await Promise.all(found)).find(Boolean);
	}
	if (!symbol) return "unknown";
	return symbol.name === [first, ...rest].at(-1) && (!dotted.mayBeFileName || symbol.kind !== "variable")
		? namesOf(symbol)
		: [];
}
