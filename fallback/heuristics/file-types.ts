// Which language a file is in. Each of these has a grammar.

interface FileType {
	/** Extensions, with their dot, and whole file names, separated by spaces. */
	files: string;
	/** Matches the program that a shebang names. */
	program?: RegExp;
}

// biome-ignore format: one line per language
const LANGUAGES = new Map<string, FileType>(Object.entries({
	typescript: { files: ".ts .mts .cts", program: /^(ts-node|tsx|deno|bun)$/ },
	tsx: { files: ".tsx" },
	javascript: { files: ".js .jsx .mjs .cjs", program: /^node(js)?$/ },
	python: { files: ".py .pyi .pyw SConstruct SConscript", program: /^(python|pypy|uv$)/ },
	rust: { files: ".rs" },
	go: { files: ".go" },
	java: { files: ".java" },
	c: { files: ".c .h" },
	cpp: { files: ".cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .ipp .tpp .inl" },
	csharp: { files: ".cs .csx" },
	ruby: { files: ".rb .rake .gemspec .ru Rakefile Gemfile Podfile Vagrantfile", program: /^j?ruby/ },
	php: { files: ".php .phtml", program: /^php/ },
	swift: { files: ".swift", program: /^swift$/ },
	kotlin: { files: ".kt .kts" },
	scala: { files: ".scala .sc .sbt", program: /^scala/ },
	lua: { files: ".lua", program: /^lua/ },
	bash: { files: ".sh .bash .bashrc .bash_profile .profile PKGBUILD", program: /^(ba|da|a|k)?sh$/ },
	haskell: { files: ".hs", program: /^run(ghc|haskell)$/ },
	elixir: { files: ".ex .exs", program: /^elixir$/ },
	zig: { files: ".zig" },
	dart: { files: ".dart", program: /^dart$/ },
	yaml: { files: ".yaml .yml .clang-format" },
	json: { files: ".json .jsonc .babelrc" },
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
