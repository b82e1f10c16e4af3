// Where a specifier that is not relative leads, by the compiler's rules: `paths`, `baseUrl`, `imports` and packages.
import { dirname, resolve, sep } from "node:path";
import type TS from "typescript";
import { realPath } from "../../../system/paths.ts";
import { ts } from "./compiler.ts";

let configs = {
	epoch: "",
	overlay: { gone: [], texts: {} } as Overlay,
	byFolder: new Map<string, TS.CompilerOptions>(),
};

/** What a plan changes besides adding files: those that it takes away, and the new text of settings. */
interface Overlay {
	gone: string[];
	texts: Record<string, string>;
}

type Host = typeof ts.sys;

function parsed(host: Host, path: string): TS.ParsedCommandLine | undefined {
	return ts.getParsedCommandLineOfConfigFile(
		path,
		{},
		{ ...host, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} },
	);
}

function optionsFor(host: Host, folder: string): TS.CompilerOptions {
	const paths = ["tsconfig.json", "jsconfig.json"].flatMap(
		(name) => ts.findConfigFile(folder, host.fileExists, name) ?? [],
	);
	const [nearest] = paths.sort((a, b) => b.length - a.length);
	const config = nearest === undefined ? undefined : parsed(host, nearest);
	// A config that only lists other projects has its aliases in one of them.
	const referenced = config?.options.paths
		? []
		: (config?.projectReferences ?? []).filter(({ path }) => dirname(path) === dirname(nearest ?? ""));
	const options =
		referenced.map(({ path }) => parsed(host, path)?.options).find((each) => each?.paths) ?? config?.options;
	// The most lenient rules, since the project's own compiler has the last word on what is allowed.
	return {
		...options,
		allowJs: true,
		module: ts.ModuleKind.Preserve,
		moduleResolution: ts.ModuleResolutionKind.Bundler,
		...(nearest && { configFilePath: nearest }),
	};
}

function hostWith(planned: string[], { gone, texts }: Overlay): Host {
	if (planned.length + gone.length === 0) return ts.sys;
	const [added, removed] = [new Set(planned), new Set(gone)];
	// A workspace package is reached through its link in node_modules.
	const real = (path: string) => (path.includes("node_modules") ? realPath(resolve(path)) : resolve(path));
	return {
		...ts.sys,
		fileExists: (path) => added.has(real(path)) || (!removed.has(real(path)) && ts.sys.fileExists(path)),
		directoryExists(path) {
			if (ts.sys.directoryExists(path)) return true;
			const folder = real(path) + sep;
			return planned.some((file) => file.startsWith(folder));
		},
		readFile: (path) => texts[real(path)] ?? ts.sys.readFile(path),
		realpath: (path) => realPath(resolve(path)),
	};
}

/** The compiler looks for `a.css` as `a.d.css.ts`, which lets its rules find files that are not code. */
const assetOf = (path: string) => path.replace(/\.d(\.\w+)\.ts$/, "$1");

/** `planned` files count as present. `epoch` is an `Overlay` as JSON, unique to its view; configs are read once for each. */
export function resolveSpecifiers(
	from: string,
	specifiers: string[],
	planned: string[],
	epoch: string,
): (string | null)[] {
	if (configs.epoch !== epoch) configs = { epoch, overlay: JSON.parse(epoch), byFolder: new Map() };
	const files = hostWith(planned, configs.overlay);
	const options = configs.byFolder.get(dirname(from)) ?? optionsFor(files, dirname(from));
	configs.byFolder.set(dirname(from), options);
	const host = { ...files, fileExists: (path: string) => files.fileExists(assetOf(path)) };
	return specifiers.map((specifier) => {
		const found = ts.resolveModuleName(specifier.replace(/\?.*/, ""), from, options, host).resolvedModule;
		return found === undefined ? null : resolve(assetOf(found.resolvedFileName));
	});
}
