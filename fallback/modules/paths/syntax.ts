// How each language puts paths together. A call is told by its callee's text.
import type { PathUse } from "./built-path.ts";

export interface PathSyntax {
	/** Expressions that give the file's own path, or that of its folder. */
	ownFile?: RegExp;
	ownFolder?: RegExp;
	/** Functions that join their arguments, or return the only one. */
	joins: RegExp;
	/** Methods that join their arguments to their receiver. */
	joiningMethods?: RegExp;
	/** Those of both kinds that take any number of steps. */
	takesAnyNumber?: RegExp;
	/** Functions, methods and properties that give the folder around a path. */
	parents: RegExp;
	/** Functions and methods that fill in a template, and what marks a place in one. */
	formats?: { callee: RegExp; placeholder: RegExp };
	/** Calls that do something with their first argument; `glob` lists what fits a pattern, and `tree` bundles a folder. */
	takers: [callee: RegExp, use: PathUse | "glob" | "tree"][];
	/** The list of folders in which imports are sought. */
	importPath?: RegExp;
	/** A comment whose first group lists files, folders and globs that the compiler takes in. */
	embeds?: RegExp;
}

const PERCENT = /%(\(\w+\))?[-+#0-9.]*[a-z]/g;
const BRACES = /\{[^{}]*\}/g;

const script: PathSyntax = {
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

export const PATH_SYNTAX: Record<string, PathSyntax> = {
	javascript: script,
	typescript: script,
	tsx: script,
	python: {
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
	},
	go: {
		joins: /^(file)?path\.(Join|Clean|FromSlash)$/,
		takesAnyNumber: /Join$/,
		parents: /^(file)?path\.Dir$/,
		formats: { callee: /^fmt\.Sprintf$/, placeholder: PERCENT },
		takers: [
			[/\.(Glob|ParseGlob)$/, "glob"],
			[/\.ReadDir$/, "listing"],
		],
		embeds: /^\/\/go:embed\s+(.*)/,
	},
	rust: {
		joins: /(^|::)(Path::new|PathBuf::from)$/,
		joiningMethods: /^(join|unwrap|to_path_buf)$/,
		parents: /\.parent$/,
		formats: { callee: /^format$/, placeholder: BRACES },
		takers: [
			[/(^|::)glob$/, "glob"],
			[/(^|::|\.)read_dir$/, "listing"],
		],
	},
	java: {
		joins: /(^|\.)(Paths\.get|Path\.of|File)$/,
		joiningMethods: /^(resolve|toPath|toFile|toAbsolutePath|normalize)$/,
		takesAnyNumber: /(get|of)$/,
		parents: /\.getParent(File)?$/,
		formats: { callee: /^String\.format$|\.formatted$/, placeholder: PERCENT },
		takers: [[/(^|\.)Files\.(list|newDirectoryStream)$|\.listFiles$/, "listing"]],
	},
};
