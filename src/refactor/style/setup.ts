// Whether a project uses a formatter for a file, and with which program and config.
import { dirname, join } from "node:path";
import type { Configs, Formatter, Setup } from "../../../servers/formatters/formatter.ts";
import { FORMATTERS } from "../../../servers/formatters/table.ts";
import { USER_ENVIRONMENT } from "../../../system/environment.ts";
import { foldersAbove } from "../../../system/paths.ts";
import type { View } from "../../code/view.ts";

/** Undefined unless the formatter is both configured and installed. Files that are set up alike get the same object. */
export function setupFor(view: View, formatter: Formatter, path: string): Setup | undefined {
	if (!formatter.files.test(path)) return undefined;
	const { root } = view.workspace;
	const key = `formatter ${FORMATTERS.indexOf(formatter)}`;
	return view.memo(`${key} in ${dirname(path)}`, () => {
		const folders = foldersAbove(path, root);
		const configPath = configFor(view, formatter, folders);
		const program = configPath && programFor(view, formatter, folders);
		if (!configPath || !program) return undefined;
		const config = view.readText(configPath) ?? "";
		return view.memo(`${key} ${program} with ${configPath}`, () => ({ root, program, configPath, config }));
	});
}

function configFor(view: View, { configs, hints }: Formatter, folders: string[]): string | undefined {
	const nearest = (sought: Configs) =>
		folders
			.flatMap((folder) => Object.entries(sought).map(([name, holds]) => ({ path: join(folder, name), holds })))
			.find(({ path, holds }) => view.isFile(path) && holds.test(view.readText(path) ?? ""))?.path;
	const own = nearest(configs);
	if (own || !hints) return own;
	const hint = nearest(hints.configs);
	return hint && !hints.rivals.some(nearest) ? hint : undefined;
}

function programFor(view: View, { installed, onPath }: Formatter, folders: string[]): string | undefined {
	const places = folders.flatMap((folder) => installed.map((each) => join(folder, each)));
	return places.find((each) => view.isFile(each)) ?? (onPath && USER_ENVIRONMENT.find(onPath));
}
