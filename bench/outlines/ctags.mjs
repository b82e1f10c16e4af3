// Outlines against Universal Ctags: node bench/outlines/ctags.mjs LANGUAGE FOLDER
import { execFileSync } from "node:child_process";
import { compare, filesOf } from "./compare.mjs";

/** Ctags' name for the language, and its kinds that are no symbols to us. A `.h` file counts as C, and as C++. */
const LANGUAGES = {
	c: { parser: "C", options: ["--kinds-C=+px"] },
	cpp: { parser: "C++", options: ["--kinds-C++=+px"], files: "cpp,c" },
	csharp: { parser: "C#" },
	go: { parser: "Go", ignored: ["package", "packageName", "anonMember"] },
	java: { parser: "Java", ignored: ["package"] },
	rust: { parser: "Rust", ignored: ["implementation"] },
};

const [language, folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: node bench/outlines/ctags.mjs LANGUAGE FOLDER");
const { parser = language, options = [], ignored = [], files = language } = LANGUAGES[language] ?? {};

function tagsOf(file) {
	const format = ["--output-format=json", "--fields=+neKZ", "--extras=-{anonymous}", "--sort=no", "-f", "-"];
	const output = execFileSync("ctags", [`--language-force=${parser}`, ...options, ...format, file], {
		encoding: "utf8",
		maxBuffer: 1 << 28,
		stdio: ["ignore", "pipe", "ignore"],
	});
	return (output.match(/^\{.*/gm) ?? [])
		.map((line) => JSON.parse(line))
		.filter(({ kind, name }) => !ignored.includes(kind) && name !== "_" && !name.startsWith("__anon"))
		.map(({ name, line, end, scopeKind }) => ({
			name: language === "csharp" ? name.split(".").at(-1) : name,
			line,
			endLine: end,
			isOptional: scopeKind === "function",
		}));
}

await compare(filesOf(folder, files), tagsOf);
