// A file is used by the others of its package, and by those that import the package.
import { basename, dirname, join } from "node:path";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";

export const dependencies = wholeFileRules({
	hidesBodies: true,
	mayUse(view, source, path) {
		const folder = dirname(path);
		// An import path ends in its folder's name, but for a module's own folder, which may be named anything.
		const isModule = view.isFile(join(folder, "go.mod"));
		const endings = [`/${basename(folder)}"`, `/${basename(folder)}\``];
		return dirname(source.path) === folder || isModule || endings.some((ending) => source.text.includes(ending));
	},
});
