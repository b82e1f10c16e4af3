// What the compiler's checker needs to know of a project besides the files that it is asked about.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { isPlainModule, mayInclude, projectFolderOf, scriptsIn } from "./dependencies.ts";
import { modules } from "./modules.ts";
import { configOf } from "./packages.ts";
import { overlayOf } from "./resolve.ts";

/** For the project of the file at `path`. Offsets in the files of `placed` count in this view's text, however they are encoded. */
export async function checkerInput(view: View, path: string, placed: readonly Source[]) {
	const config = configOf(view, path);
	const mayBeGlobal = (source: Source) => !isPlainModule(source) && (!config || mayInclude(view, config, source.path));
	const globals = (await scriptsIn(view, new Set([projectFolderOf(view, path)]))).filter(mayBeGlobal);
	const overlay = overlayOf(view, (each) => modules.isModulePath(each) || each.endsWith(".json"));
	for (const { path, text, encoding } of placed)
		if (encoding !== "utf8" && modules.isModulePath(path)) overlay.texts[path] = text;
	return { globals: globals.map((source) => source.path), overlay };
}
