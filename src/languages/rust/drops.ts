// The types whose values do more than free memory as they are dropped.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { cratesAround, modulesOf } from "./crates.ts";

/** They give back a lock or a borrow, flush, close or remove something. Libraries also name such a type `...Guard`. */
const RELEASING = [
	...["Ref", "RefMut", "StdinLock", "StdoutLock", "StderrLock", "File", "BufWriter", "LineWriter", "ChildStdin"],
	...["Sender", "SyncSender", "Receiver", "TcpListener", "TcpStream", "TempDir", "NamedTempFile", "Transaction"],
];

/** The names of the project's types that implement `Drop`. */
async function ownDroppers(view: View, { path }: Source): Promise<string[]> {
	return modulesOf(await cratesAround(view, path)).flatMap(({ items, file }) => {
		const wordEndingAt = (end: number | undefined) =>
			file.paths.find((each) => each.end === end)?.segments.at(-1)?.text;
		const impls = items.filter(({ traitEnd }) => traitEnd !== undefined && wordEndingAt(traitEnd) === "Drop");
		return impls.flatMap(({ typeEnd }) => wordEndingAt(typeEnd) ?? []);
	});
}

/** `shown` is as in `let guard: MutexGuard<'_, i32>`. */
export async function actsWhenDropped(view: View, source: Source, shown: string): Promise<boolean> {
	const type = shown.slice(shown.indexOf(":") + 1).trim();
	if (type.startsWith("&")) return false;
	const own = await ownDroppers(view, source);
	const names = type.match(/\w+/g) ?? [];
	return names.some((name) => name.endsWith("Guard") || RELEASING.includes(name) || own.includes(name));
}
