// Where a relative specifier leads, if its folder leaves no choice. Most are such, and the compiler's resolver is slow.
import { basename, dirname, join } from "node:path";
import { folded } from "../../../system/paths.ts";
import type { View } from "../../code/view.ts";
import { compilerOptionFor } from "./packages.ts";

const PLAIN = /^\.\.?\/[^?\\]*\w$/;
const ENDINGS = [".ts", ".tsx", ".js"];

/** A folder's entries by each stem that could mean them: `a.ios.ts` by `a`, `a.ios` and `a.ios.ts`. */
function entriesByStem(view: View, folder: string): Map<string, string[]> {
	return view.memo(`stems ${folder}`, () => {
		const byStem = new Map<string, string[]>();
		for (const { name } of view.entriesOf(folder)) {
			const key = folded(name);
			for (const { index } of key.matchAll(/[._-]|$/g)) {
				const stem = key.slice(0, index);
				if (!byStem.get(stem)?.push(name)) byStem.set(stem, [name]);
			}
		}
		return byStem;
	});
}

/** Undefined where the compiler has to be asked. */
export function quickResolve(view: View, from: string, specifier: string): string | undefined {
	if (!PLAIN.test(specifier) || compilerOptionFor(view, from, "moduleSuffixes")) return undefined;
	const folder = join(dirname(from), dirname(specifier));
	const stem = basename(specifier, ".js");
	const [only, other] = entriesByStem(view, folder).get(folded(stem)) ?? [];
	const isSpelt = (ending: string) => only === stem + ending || (only === basename(specifier) && only.endsWith(ending));
	const isPlain = !other && !stem.endsWith(".d") && ENDINGS.some(isSpelt);
	const path = isPlain ? view.inRealFolder(join(folder, only as string)) : undefined;
	return path && view.isFile(path) ? path : undefined;
}
