// How TypeScript and JavaScript put paths and names together from strings.
import type { LookupSyntax } from "../../../../fallback/syntax/lookups/syntax.ts";
import type { PathSyntax } from "../../../../fallback/syntax/paths/syntax.ts";

export const paths: PathSyntax = {
	ownFile: /^(__filename|import\.meta\.(url|filename))$/,
	ownFolder: /^(__dirname|import\.meta\.dir(name)?)$/,
	joins: /^((\w*[pP]ath|posix|url|require\(.*\))\.)*(join|resolve|normalize|fileURLToPath|pathToFileURL)$/,
	takesAnyNumber: /(join|resolve)$/,
	parents: /(^|\.)dirname$/,
	takers: [
		[/^(import|require|require\.resolve|import\.meta\.resolve)$/, "specifier"],
		[/^require\.context$/, "tree"],
		[/^import\.meta\.glob(Eager)?$/, "bundle"],
		[/(^|\.)(glob|globSync|globby|globbySync)$|^(glob|fg)\.sync$|^fg$/, "glob"],
		[/(^|\.)(readdir|opendir)(Sync)?$/, "listing"],
	],
};

export const lookups: LookupSyntax = {
	sign: /\[|\bReflect\./,
	ownSign: /\bthis(\)?(\?\.)?\[| as )|\bReflect\.get\(\s*this\b/,
	functions: /^(Reflect\.(get|has|set|deleteProperty)|Object\.(hasOwn|getOwnPropertyDescriptor))$|\.spyOn$/,
	reflections: /(^|\.)(prototype|constructor|getPrototypeOf)$/,
	own: /^(this|super)$/,
	module: /^(module\.)?exports$/,
	global: /^(globalThis|window|global)$/,
};
