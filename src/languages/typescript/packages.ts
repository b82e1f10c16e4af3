// The package that a file belongs to, and what its manifest says.
import { dirname, join } from "node:path";
import { foldersAbove } from "../../../system/paths.ts";
import { compilerOption, parseJson } from "../../../system/typescript-layout.ts";
import type { View } from "../../code/view.ts";

export function packageOf(view: View, path: string): string | undefined {
	return view.memo(`package of ${dirname(path)}`, () =>
		foldersAbove(path, view.workspace.root).find((folder) => view.isFile(join(folder, "package.json"))),
	);
}

/** Empty if the folder has none that can be read. */
export function manifestOf(view: View, folder: string): Record<string, unknown> {
	return view.memo(`manifest ${folder}`, () => parseJson(view.tryRead(join(folder, "package.json"))?.text) ?? {});
}

export function isPackageOf(view: View, specifier: string, path: string): boolean {
	const { name } = manifestOf(view, packageOf(view, path) ?? view.workspace.root);
	return typeof name === "string" && `${specifier}/`.startsWith(`${name}/`);
}

/** The nearest config above a file. */
export function configOf(view: View, path: string): string | undefined {
	return view.memo(`config of ${dirname(path)}`, () =>
		foldersAbove(path, view.workspace.root)
			.flatMap((folder) => ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)))
			.find((each) => view.isFile(each)),
	);
}

/** By the nearest config, or one that this extends. */
export function compilerOptionFor(view: View, path: string, option: string): unknown {
	return view.memo(`option ${option} ${dirname(path)}`, () => {
		const config = configOf(view, path);
		return config && compilerOption(config, option, (each) => view.readText(each))?.value;
	});
}

/** Whether the file's own manifest has the package that a specifier names, as a dependency or as itself. */
export function isDeclaredDependency(view: View, path: string, specifier: string): boolean {
	const manifest = manifestOf(view, packageOf(view, path) ?? view.workspace.root);
	const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
	const lists = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
	return manifest.name === name || lists.some((list) => Object.hasOwn(Object(manifest[list]), name));
}
