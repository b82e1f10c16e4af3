// How Python puts paths and names together from strings.
import type { LookupSyntax } from "../../../../fallback/syntax/lookups/syntax.ts";
import { BRACES, type PathSyntax, PERCENT } from "../../../../fallback/syntax/paths/syntax.ts";

export const paths: PathSyntax = {
	ownFile: /^__file__$/,
	ownFolder: /^(__package__|__name__|__path__(\[0\])?)$/,
	joins: /^((os|path|osp|op|posixpath|pathlib)\.)*(join|abspath|realpath|normpath|fspath|str|(Pure)?(Posix)?Path)$/,
	joiningMethods: /^(joinpath|resolve|absolute|as_posix)$/,
	takesAnyNumber: /(join|joinpath|Path)$/,
	parents: /(^|\.)(dirname|parent)$/,
	formats: { callee: /\.format$/, placeholder: new RegExp(`${BRACES.source}|${PERCENT.source}`, "g") },
	takers: [
		[/(^|\.)(import_module|__import__|import_string|run_module)$/, "dotted name"],
		[/(^|\.)(glob|iglob|rglob)$/, "glob"],
		[/(^|\.)(listdir|scandir|iterdir|iter_modules|walk_packages)$/, "listing"],
		[/(^|\.)addsitedir$/, "root"],
	],
	importPath: /^sys\.path(\.(insert|append|extend)|\[.*\])?$/,
};

export const lookups: LookupSyntax = {
	sign: /attr|\b(globals|locals|vars|eval|methodcaller|patch\.object)\(|__dict__/,
	ownSign: /\bgetattr\(\s*(type\()?(self|cls)\b/,
	moduleSigns: ["globals()", "modules[__name__]", "import_module(__name__)"],
	functions: /(^|\.)((get|has|set|del)attr|getattr_static|patch\.object)$/,
	methods: /\.(__getattribute__|__getattr__)$/,
	getters: /(^|\.)(attrgetter|methodcaller)$/,
	evaluators: /^eval$/,
	tables: /^(vars|globals|locals)$|\.__dict__$/,
	reflections: /^type$|\.__class__$/,
	own: /^(self|cls|super\(.*\))$/,
	module: /^(globals\(\)|(sys\.)?modules\[__name__\]|(importlib\.)?import_module\(__name__\))$/,
	scope: /^(locals|vars)\(\)$/,
};
