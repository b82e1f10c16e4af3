// Where a specifier that is not relative leads, by the compiler's rules: `paths`, `baseUrl`, `imports` and packages.
import { dirname, resolve, sep } from "node:path";
import type TS from "typescript";
import { ts } from "./compiler.ts";

let configs = { epoch: "", byFolder: new Map<string, TS.CompilerOptions>() };

function parsed(path: string): TS.ParsedCommandLine | undefined {
	return ts.getParsedCommandLineOfConfigFile(
		path,
		{},
		{ ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} },
	);
}

function optionsFor(folder: string): TS.CompilerOptions {
	const paths = ["tsconfig.json", "jsconfig.json"].flatMap(
		(name) => ts.findConfigFile(folder, ts.sys.fileExists, name) ?? [],
	);
	const [nearest] = paths.sort((a, b) => b.length - a.length);
	const config = nearest === undefined ? undefined : parsed(nearest);
	// A config that only lists other projects has its aliases in one of them.
	const referenced = config?.options.paths
		? []
		: (config?.projectReferences ?? []).filter(({ path }) => dirname(path) === dirname(nearest ?? ""));
	const options = referenced.map(({ path }) => parsed(path)?.options).find((each) => each?.paths) ?? config?.options;
	// The most lenient rules, since the project's own compiler has the last word on what is allowed.
	return {
		...options,
		allowJs: true,
		module: ts.ModuleKind.Preserve,
		moduleResolution: ts.ModuleResolutionKind.Bundler,
		...(nearest && { configFilePath: nearest }),
	};
}

/** `planned` files count as present. Configs are read once for each `epoch`. */
export function resolveSpecifiers(
	from: string,
	specifiers: string[],
	planned: string[],
	epoch: string,
): (string | null)[] {
	if (configs.epoch !== epoch) configs = { epoch, byFolder: new Map() };
	const options = configs.byFolder.get(dirname(from)) ?? optionsFor(dirname(from));
	configs.byFolder.set(dirname(from), options);
	const host: TS.ModuleResolutionHost = {
		...ts.sys,
		useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
		fileExists: (path) => planned.includes(resolve(path)) || ts.sys.fileExists(path),
		directoryExists: (path) =>
			planned.some((file) => file.startsWith(resolve(path) + sep)) || ts.sys.directoryExists(path),
	};
	return specifiers.map((specifier) => {
		const found = ts.resolveModuleName(specifier, from, options, host).resolvedModule?.resolvedFileName;
		return found === undefined ? null : resolve(found);
	});
}
