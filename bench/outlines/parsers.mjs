// Compares outlines with what another parser of the language finds.
// Usage: node bench/outlines/parsers.mjs LANGUAGE FOLDER...
// Each script in parsers/ takes paths and prints a line of JSON for each: null if the file is invalid, else a list of
// [name, line, last line].
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { compare, filesOf } from "./compare.mjs";

/** The program, its script, and the kinds that the script reports. */
const SOURCES = {
	ruby: ["ruby", "ruby.rb", /class|module|method|function/],
	php: ["php", "php.php", /^(?!variable)/],
	lua: ["python3", "lua.py", /method|function/],
	bash: ["python3", "bash.py", /function/],
	elixir: ["elixir", "elixir.exs", /module|interface|method|function/],
	yaml: ["python3", "keys.py", /property/],
	json: ["python3", "keys.py", /property/],
};

const [language, ...folders] = process.argv.slice(2);
const [program, script, kinds] = SOURCES[language];
const files = folders.flatMap((folder) => filesOf(folder, language));
const output = execFileSync(program, [fileURLToPath(new URL(`parsers/${script}`, import.meta.url)), ...files], {
	encoding: "utf8",
	maxBuffer: 2 ** 28,
	stdio: ["ignore", "pipe", "ignore"],
}).split("\n");
const rows = new Map(files.map((file, index) => [file, JSON.parse(output[index])]));
await compare(
	files.filter((file) => rows.get(file)),
	(file) => rows.get(file).map(([name, line, endLine]) => ({ name, line, endLine: endLine ?? undefined })),
	({ kind }) => kinds.test(kind),
);
