// `ServiceLoader` finds the list of a service's providers in a file that has the service's binary name.
import { basename, dirname, join } from "node:path";
import type { Move } from "../../changes/draft.ts";
import type { View } from "../../code/view.ts";
import { type Declaration, dotted } from "./files.ts";

const isServiceList = (path: string) => dirname(path).endsWith(join("META-INF", "services"));

/** The name under which the running program knows a type, if its own name were `name`: `shop.Jobs$Daily`. */
const binaryNameOf = ({ owner, file }: Declaration, name: string): string =>
	owner ? `${binaryNameOf(owner, owner.name.text)}$${name}` : dotted(file.package, name);

/** The moves of the lists that are named after a type, or after one that is nested in it. */
export async function serviceListMoves(view: View, type: Declaration, newName: string): Promise<Move[]> {
	const old = binaryNameOf(type, type.name.text);
	const lists = (await view.files()).filter(
		(path) => isServiceList(path) && `${basename(path)}$`.startsWith(`${old}$`),
	);
	const newNameOf = (path: string) => binaryNameOf(type, newName) + basename(path).slice(old.length);
	return lists.map((from) => ({ from, to: join(dirname(from), newNameOf(from)) }));
}
