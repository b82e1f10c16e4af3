// Symbolic links, which give a file more than one path.
import { isInside, realPath } from "../../system/paths.ts";
import type { View } from "./view.ts";

/** The workspace's links, as this view has them. */
export function linksOf(view: View): Promise<string[]> {
	return view.memo("links", async () => {
		const { links } = (await view.diskListing()).unlisted;
		const moved = [...view.overlay.origins].flatMap(([path, origin]) => (links.has(origin) ? path : []));
		return [...links, ...moved].filter((path) => view.isLink(path));
	});
}

/** The other paths of the files: those that go through a link. */
export async function pathsThroughLinks(view: View, paths: readonly string[]) {
	return (await linksOf(view)).flatMap((link) => {
		const target = view.memo(`real ${link}`, () => realPath(link));
		// A link to a folder around it gives paths without end.
		if (isInside(target, link)) return [];
		const behind = paths.filter((path) => isInside(target, path));
		return behind.map((path) => ({ path, alias: link + path.slice(target.length) }));
	});
}

export const withAliases = async (view: View, paths: readonly string[]): Promise<string[]> => [
	...paths,
	...(await pathsThroughLinks(view, paths)).map(({ alias }) => alias),
];
