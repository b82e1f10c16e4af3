// What the expression beside a quoted name stands for.
import type { Span } from "../../../text/lines.ts";
import { classify, type Hit } from "../../code/hits.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, symbolNamedAt } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import { modules } from "./modules.ts";

/** The last name of what is called with the hit as an argument. */
export const calleeOf = ({ source, call }: Hit): string => (call?.name ? textOf({ source, ...call.name }) : "");

export const isKeyword = ({ role, isQuoted }: Hit): boolean => role === "key" && !isQuoted;

/** Both are empty if it is not known. */
export interface Receiver {
	modules: Source[];
	classes: CodeSymbol[];
}

/** `name` is the last identifier of the expression. A class stands for itself and for its instances. */
export async function receiverAt(
	view: View,
	link: ServerLink,
	source: Source,
	name: Span | undefined,
): Promise<Receiver> {
	if (!name) return { modules: [], classes: [] };
	const place = { source, ...name };
	const own = ["self", "cls"].includes(textOf(place)) && (await classAround(view, place));
	if (own) return { modules: [], classes: [own] };
	const isModule = ({ start, end }: Place) => start === 0 && end === 0;
	const { places } = await link.definitions(place);
	if (places.some(isModule)) return { modules: places.filter(isModule).map((each) => each.source), classes: [] };
	const types = await Promise.all((await link.typeDefinitions(place)).places.map((each) => symbolNamedAt(view, each)));
	const isTelling = (type?: CodeSymbol): type is CodeSymbol =>
		type?.kind === "class" &&
		(view.isOurs(type.source.path) || !/^(object|type|Any|ModuleType|NoneType|\w*Mock)$/.test(type.name));
	return { modules: [], classes: types.filter(isTelling) };
}

/** Whether the top-level target goes by its own name in a module. */
export async function isBoundIn({ view, claims, home, target }: Search, source: Source): Promise<boolean> {
	if (source.path === home.source.path) return true;
	const hits = await classify(
		view,
		claims.all().filter((place) => place.source === source),
	);
	const isOwnName = ({ role, alias }: Hit) =>
		role === "import" && (!alias || textOf({ source, ...alias.other }) === target.name);
	if (hits.some(isOwnName)) return true;
	if (!view.isOurs(source.path) || !source.text.includes("import *")) return false;
	const graph = await new Graph(view, modules).load([source.path]);
	const module = graph.modules.get(source.path);
	return module !== undefined && graph.originOf(module, target.name)?.module.source.path === home.source.path;
}
