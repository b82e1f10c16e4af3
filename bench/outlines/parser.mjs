// Outlines against a program that reads paths and prints file, name, line and end line, with tabs between:
//   node bench/outlines/parser.mjs kotlin FOLDER java -cp 'KOTLINC/lib/*' bench/outlines/KotlinOutline.java
//   node bench/outlines/parser.mjs zig FOLDER zig run bench/outlines/outline.zig
import { execFileSync } from "node:child_process";
import { compare, filesOf } from "./compare.mjs";

const [language, folder, program, ...options] = process.argv.slice(2);
const files = filesOf(folder, language);
const output = execFileSync(program, options, { input: files.join("\n"), encoding: "utf8", maxBuffer: 1 << 28 });
const rows = output.split("\n").map((row) => row.split("\t"));
const byFile = Map.groupBy(rows, ([file]) => file);
const rowsOf = (file) => byFile.get(file) ?? [];

// The Zig program lists neither tests, nor errors, nor the members of a type that a function returns.
const unlisted = new Set();
function isListed({ name, container, kind, parts }) {
	const isSkipped = container.some((_, index) => unlisted.has(container.slice(0, index + 1).join(".")));
	const hidesMembers = kind === "function" || kind === "method" || / = error$/.test(parts[0].signature);
	unlisted[hidesMembers ? "add" : "delete"]([...container, name].join("."));
	return !isSkipped && !name.startsWith("test ");
}

await compare(
	files,
	(file) => rowsOf(file).map(([, name, line, endLine]) => ({ name, line: Number(line), endLine: Number(endLine) })),
	language === "zig" ? isListed : undefined,
);
