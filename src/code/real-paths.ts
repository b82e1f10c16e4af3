// Which paths go through a symbolic link. Each folder is looked up once in a call.
import { basename, dirname, join } from "node:path";
import { realPath } from "../../system/paths.ts";

export class RealPaths {
	readonly #folders = new Map<string, string>();
	/** The workspace's links, once they are listed. */
	links: ReadonlySet<string> = new Set();

	inRealFolder(path: string): string {
		const folder = dirname(path);
		const real = this.#folders.get(folder) ?? realPath(folder);
		this.#folders.set(folder, real);
		return real === folder ? path : join(real, basename(path));
	}

	isReal(path: string): boolean {
		return this.inRealFolder(path) === path && !this.links.has(path);
	}
}
