// Which language a file is in. Importing this loads no grammar.
import type { Grammar } from "./syntax/grammar.ts";

interface Language {
	/** Extensions, with their dot, and whole file names, separated by spaces. */
	files: string;
	/** Matches the program that a shebang names. */
	program?: RegExp;
	load(): Promise<{ grammar: Grammar }>;
}

// biome-ignore format: one line per language
const LANGUAGES = new Map<string, Language>(Object.entries({
	typescript: { files: ".ts .mts .cts", program: /^(ts-node|tsx|deno|bun)$/, load: () => import("./syntax/languages/typescript.ts") },
	tsx: { files: ".tsx", load: () => import("./syntax/languages/tsx.ts") },
	javascript: { files: ".js .jsx .mjs .cjs", program: /^node(js)?$/, load: () => import("./syntax/languages/javascript.ts") },
	python: { files: ".py .pyi .pyw SConstruct SConscript", program: /^(python|pypy|uv$)/, load: () => import("./syntax/languages/python.ts") },
	rust: { files: ".rs", load: () => import("./syntax/languages/rust.ts") },
	go: { files: ".go", load: () => import("./syntax/languages/go.ts") },
	java: { files: ".java", load: () => import("./syntax/languages/java.ts") },
	c: { files: ".c .h", load: () => import("./syntax/languages/c.ts") },
	cpp: { files: ".cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .ipp .tpp .inl", load: () => import("./syntax/languages/cpp.ts") },
	csharp: { files: ".cs .csx", load: () => import("./syntax/languages/csharp.ts") },
	ruby: { files: ".rb .rake .gemspec .ru Rakefile Gemfile Podfile Vagrantfile", program: /^j?ruby/, load: () => import("./syntax/languages/ruby.ts") },
	php: { files: ".php .phtml", program: /^php/, load: () => import("./syntax/languages/php.ts") },
	swift: { files: ".swift", program: /^swift$/, load: () => import("./syntax/languages/swift.ts") },
	kotlin: { files: ".kt .kts", load: () => import("./syntax/languages/kotlin.ts") },
	scala: { files: ".scala .sc .sbt", program: /^scala/, load: () => import("./syntax/languages/scala.ts") },
	lua: { files: ".lua", program: /^lua/, load: () => import("./syntax/languages/lua.ts") },
	bash: { files: ".sh .bash .bashrc .bash_profile .profile PKGBUILD", program: /^(ba|da|a|k)?sh$/, load: () => import("./syntax/languages/bash.ts") },
	haskell: { files: ".hs", program: /^run(ghc|haskell)$/, load: () => import("./syntax/languages/haskell.ts") },
	elixir: { files: ".ex .exs", program: /^elixir$/, load: () => import("./syntax/languages/elixir.ts") },
	zig: { files: ".zig", load: () => import("./syntax/languages/zig.ts") },
	dart: { files: ".dart", program: /^dart$/, load: () => import("./syntax/languages/dart.ts") },
	yaml: { files: ".yaml .yml .clang-format", load: () => import("./syntax/languages/yaml.ts") },
	json: { files: ".json .jsonc .babelrc", load: () => import("./syntax/languages/json.ts") },
}));

const BY_FILE = new Map(
	[...LANGUAGES].flatMap(([language, { files }]) => files.split(" ").map((file) => [file, language] as const)),
);

/** By well-known file name, by extension, or by the shebang of `text`. */
export function languageOf(path: string, text?: string): string | undefined {
	const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
	const extension = /\.[^.]+$/.exec(name)?.[0] ?? "";
	const language = BY_FILE.get(name) ?? BY_FILE.get(extension) ?? BY_FILE.get(extension.toLowerCase());
	return language ?? (text === undefined ? undefined : languageOfShebang(text));
}

function languageOfShebang(text: string): string | undefined {
	const words = /^#!(.{0,200})/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
	const program = words
		.filter((word) => !word.startsWith("-") && !word.includes("="))
		.map((word) => word.slice(word.lastIndexOf("/") + 1))
		.find((word) => word !== "env");
	return [...LANGUAGES].find(([, language]) => language.program?.test(program ?? ""))?.[0];
}

export function hasGrammar(language: string): boolean {
	return LANGUAGES.has(language);
}

export async function loadGrammar(language: string): Promise<Grammar> {
	const loaded = await LANGUAGES.get(language)?.load();
	if (!loaded) throw new Error(`there is no grammar for ${language}`);
	return loaded.grammar;
}
