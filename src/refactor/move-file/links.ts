// A link is never rewritten, so it may lead elsewhere once it or its target has moved.
import { dirname, resolve } from "node:path";
import type { Gap } from "../../code/gaps.ts";
import { linksOf } from "../../code/links.ts";
import type { Relocation } from "./file-moves.ts";

export async function strayLinks({ before: view, paths, map }: Relocation): Promise<Gap[]> {
	return [...new Set([...paths, ...(await linksOf(view))])].flatMap((path) => {
		const written = view.linkTarget(path);
		if (written === undefined) return [];
		const target = resolve(dirname(path), written);
		const targetAfter = resolve(dirname(map(path)), written);
		const holds = targetAfter === map(target) && view.inRealFolder(targetAfter) === map(view.inRealFolder(target));
		if (holds) return [];
		const reason =
			map(path) === path ? `this link leads to ${written}` : `this link to ${written} leads elsewhere after the move`;
		return { path, line: 1, reason };
	});
}
