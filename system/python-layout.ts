// How a Python project lies on disk: the folders that its settings put on the import path.
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "./attempt.ts";

const require = createRequire(import.meta.url);

/** The files that `declaredRoots` reads. */
export const LAYOUT_FILES = ["pyproject.toml", "setup.cfg", "setup.py", "pytest.ini", "tox.ini"];

/** The values under a path of keys, through any lists on the way. */
const valuesAt = (value: unknown, keys: string): unknown[] =>
	keys.split(".").reduce<unknown[]>((all, key) => all.flatMap((each) => Object(each)[key] ?? []), [value]);

/** `{ "": "lib" }` names a root, and so does `{ kit: "lib/kit" }`. */
function rootOfPackage([name, folder]: [string, unknown]): string[] {
	if (typeof folder !== "string") return [];
	if (name === "") return [folder];
	return basename(folder) === name ? [dirname(folder)] : [];
}

function inPyproject(text: string): unknown[] {
	const { tool } = attempt(() => require("smol-toml").parse(text)) ?? {};
	const at = (...paths: string[]) => paths.flatMap((keys) => valuesAt(tool, keys));
	const hatch = (key: string) => at(`hatch.build.${key}`, `hatch.build.targets.wheel.${key}`);
	return [
		...at("setuptools.packages.find.where", "poetry.packages.from", "pdm.build.package-dir", "maturin.python-source"),
		...at("uv.build-backend.module-root", "pyright.extraPaths"),
		...at("pytest.ini_options.pythonpath", "pytest.pythonpath").flatMap((each) => String(each).split(/\s+/)),
		...at("setuptools.package-dir").flatMap((table) => Object.entries(Object(table)).flatMap(rootOfPackage)),
		...hatch("packages").map((folder) => dirname(String(folder))),
		...hatch("sources").flatMap((each) => (typeof each === "string" ? each : Object.keys(Object(each)))),
	];
}

/** The lines of an option's value, which goes on for as long as they are indented. */
function optionIn(text: string, sections: string[], option: string): string[] {
	return text
		.split(/^\[/m)
		.filter((section) => sections.some((name) => section.startsWith(`${name}]`)))
		.flatMap((section) => section.split(/\r?\n(?=\S)/))
		.flatMap((entry) => new RegExp(`^${option}\\s*[=:](.*)`, "s").exec(entry)?.[1]?.split("\n") ?? [])
		.map((line) => line.trim())
		.filter((line) => /^[^#;]/.test(line));
}

const inIni = (text: string): string[] => [
	...optionIn(text, ["options.packages.find"], "where"),
	...optionIn(text, ["pytest", "tool:pytest"], "pythonpath").flatMap((line) => line.split(/\s+/)),
	...optionIn(text, ["options"], "package_dir").flatMap((line) =>
		rootOfPackage(line.split("=").map((side) => side.trim()) as [string, string]),
	),
];

/** It may not be run, so only a literal is seen. */
const inSetupScript = (text: string) =>
	/\bpackage_dir\s*=\s*\{\s*(?:""|'')\s*:\s*["']([^"']+)/.exec(text)?.slice(1) ?? [];

/** Other than the project's folder itself. Settings that cannot be read declare nothing. */
export function declaredRoots(folder: string, read: (path: string) => string | undefined): string[] {
	const named = LAYOUT_FILES.flatMap((name): unknown[] => {
		const text = read(join(folder, name))?.replace(/^\uFEFF/, "");
		if (!text) return [];
		return name.endsWith(".toml") ? inPyproject(text) : name.endsWith(".py") ? inSetupScript(text) : inIni(text);
	});
	const roots = named.flatMap((each) => (typeof each === "string" ? resolve(folder, each) : []));
	return [...new Set(roots)].filter((root) => root !== folder);
}
