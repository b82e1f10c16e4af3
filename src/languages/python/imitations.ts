// A class need not inherit from one of the standard library's to take its place: `unittest` runs tests against any object
// that has the methods of its `TestResult`.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mentionsOf } from "../../code/hits.ts";
import { type CodeSymbol, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { stubsFolder } from "./standard-library.ts";

/** Unrelated classes often share a few names, such as `add`, `remove` and `clear`. */
const LEAST_SHARED = 4;

interface Stub {
	path: string;
	/** The package or module at the top, by which a project imports it. */
	top: string;
	text: string;
}

let stubs: Stub[] | undefined;

function standardStubs(): Stub[] {
	stubs ??= globSync("**/*.pyi", { cwd: stubsFolder() }).map((file) => {
		const path = join(stubsFolder(), file);
		return { path, top: file.split(/[\\/.]/)[0] as string, text: readFileSync(path, "utf8") };
	});
	return stubs;
}

/** The names of the public methods in a file, by their class. */
async function methodsByClass(view: View, source: CodeSymbol["source"]): Promise<Map<string, Set<string>>> {
	const { symbols } = await outlineOf(view, source);
	const methods = symbols.filter(({ kind, name }) => kind === "method" && !name.startsWith("_"));
	const byClass = Map.groupBy(methods, ({ container }) => container.join("."));
	return new Map([...byClass].map(([owner, own]) => [owner, new Set(own.map(({ name }) => name))]));
}

/** A class imitates another if at least half of its public methods are that one's, and the project names its module. */
export async function imitatedClass(view: View, method: CodeSymbol): Promise<string | undefined> {
	const own = (await methodsByClass(view, method.source)).get(method.container.join("."));
	if (!own?.has(method.name) || own.size < LEAST_SHARED) return undefined;
	const needed = Math.max(LEAST_SHARED, own.size / 2);
	for (const { path, top, text } of standardStubs()) {
		// The text alone rules out nearly every file, which then need not be parsed.
		const mayDeclare = (name: string) => text.includes(`def ${name}(`);
		if (!mayDeclare(method.name) || [...own].filter(mayDeclare).length < needed) continue;
		if ((await mentionsOf(view, top)).sources.length === 0) continue;
		for (const [name, methods] of await methodsByClass(view, view.read(path)))
			if (methods.has(method.name) && methods.intersection(own).size >= needed) return `${top}.${name}`;
	}
	return undefined;
}
