// Holds the import directions of docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { PROFILES } from "../servers/profiles/index.ts";

/** From the top down. A part may import itself and any row below it, but not its neighbours in a row. */
const LAYERS = [
	["src/index.ts"],
	["src/hosts/"],
	["src/tools/"],
	["src/languages/"],
	["src/refactor/"],
	["src/changes/"],
	["src/code/"],
	["src/guard/"],
	["src/config/"],
	["src/refusal.ts", "src/language.ts"],
	["servers/", "fallback/"],
	["text/", "system/"],
];
const MAX_LINES = 300;

const checkout = join(import.meta.dirname, "..");
const sources = ["src", "servers", "fallback", "text", "system"]
	.flatMap((folder) => readdirSync(join(checkout, folder), { recursive: true }).map((file) => `${folder}/${file}`))
	.filter((file) => /\.[cm]?[jt]s$/.test(file))
	.map((file) => ({ file: file.replaceAll("\\", "/"), text: readFileSync(join(checkout, file), "utf8") }));
const imports = sources.flatMap(({ file, text }) =>
	ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => ({ file, target: fileName })),
);

const partOf = (file) => LAYERS.flat().find((part) => file.startsWith(part));
const rowOf = (file) => LAYERS.findIndex((row) => row.includes(partOf(file)));
const importsWhere = (isWrong) => imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

test("every source file belongs to a part", () => {
	expect(sources.map(({ file }) => file).filter((file) => !partOf(file))).toEqual([]);
});

test("imports point down", () => {
	const pointsUp = ({ file, target }) => {
		if (!target.startsWith(".") || target.endsWith(".json")) return false;
		// The interface names the types of all the layers that ask it, and loads none of them.
		if (file === "src/language.ts") return false;
		const path = posix.join(posix.dirname(file), target);
		return partOf(path) !== partOf(file) && (rowOf(path) <= rowOf(file) || file === "src/refusal.ts");
	};
	expect(imports).not.toEqual([]);
	expect(importsWhere(pointsUp)).toEqual([]);
});

test("no files import each other in a circle, not even for types", () => {
	// The Language interface names the types of the code that calls it.
	const targetsOf = Map.groupBy(
		imports.filter(({ file, target }) => target.startsWith(".") && file !== "src/language.ts"),
		({ file }) => file,
	);
	const done = new Set();
	const circles = [];
	const visit = (file, trail) => {
		if (trail.includes(file)) return circles.push(trail.slice(trail.indexOf(file)).join(" > "));
		if (done.has(file)) return;
		done.add(file);
		for (const { target } of targetsOf.get(file) ?? [])
			visit(posix.join(posix.dirname(file), target), [...trail, file]);
	};
	for (const { file } of sources) visit(file, []);
	expect(circles).toEqual([]);
});

test("the Language interface is declared in one file, which loads no other", () => {
	expect(sources.filter(({ text }) => /\binterface Language\b/.test(text)).map(({ file }) => file)).toEqual([
		"src/language.ts",
	]);
	expect(sources.find(({ file }) => file === "src/language.ts").text).not.toMatch(/^import (?!type )/m);
});

test("the parser's machinery names no served language outside its tables", () => {
	const served = /(?<![a-z])((type|java|ecma)script|tsx|python|rust|java|cpp)(?![a-z])|"(c|go)"/i;
	// These name the language that the product runs on.
	const isAboutRuntime = (file) => /^fallback\/(regex|search)\//.test(file);
	const isTable = (file) => file.startsWith("fallback/heuristics/") || file === "fallback/shapes/languages.ts";
	const naming = sources
		.filter(({ file }) => file.startsWith("fallback/") && !isTable(file) && !isAboutRuntime(file))
		.flatMap(({ file, text }) => text.split("\n").map((line, index) => ({ place: `${file}:${index + 1}`, line })))
		// A comment may take its example from any language.
		.filter(({ line }) => !/^\s*(\/\/|\/?\*)/.test(line) && served.test(line));
	expect(naming).toEqual([]);
});

test("a language's code lies in its own folder", () => {
	const isStray = ({ file, target }) => {
		const [, own] = /^src\/languages\/(\w+)\//.exec(file) ?? [];
		const [, other] = /^src\/languages\/(\w+)\//.exec(posix.join(posix.dirname(file), target)) ?? [];
		// Components hold scripts, and scripts are used by components.
		const isFamily = [own, other].every((each) => ["typescript", "components"].includes(each));
		return own !== undefined && other !== undefined && own !== other && target.startsWith(".") && !isFamily;
	};
	expect(importsWhere(isStray)).toEqual([]);
});

test("only its own host knows Pi, or MCP", () => {
	const isStray = ({ file, target }) =>
		(target.startsWith("@earendil-works/") && !/^src\/(index\.ts|hosts\/pi\/)/.test(file)) ||
		(target.startsWith("@modelcontextprotocol/") && !file.startsWith("src/hosts/mcp/"));
	expect(importsWhere(isStray)).toEqual([]);
});

test("planners, changes and code name no language and no server", () => {
	const servers = PROFILES.map(({ name }) => name.replaceAll("-", "[-_]?"));
	const languages = [
		"(type|java|ecma)script|tsx|python|rust|golang|java|csharp|ruby|php|swift|kotlin|scala|lua|bash|haskell",
		"elixir|zig|dart|yaml|cpp|vue|svelte|astro|tsserver|commonjs|tsconfig|pyproject",
	];
	const name = new RegExp(`(?<![a-z])(${[...languages, ...servers].join("|")})(?![a-z])`, "i");
	const file =
		/\bGo\b|C\+\+|["'`\\*]\.(d\.)?([cm]?[jt]s|jsx|pyi?|rs|go)\b|package\.json|__init__|__all__|"(c|go|json)"/;
	const naming = sources
		.filter((source) => /^src\/(refactor|changes|code)\//.test(source.file))
		.flatMap((source) => source.text.split("\n").map((line, index) => `${source.file}:${index + 1}: ${line.trim()}`))
		.filter((line) => name.test(line.replace(/([a-z])([A-Z][a-z])/g, "$1 $2")) || name.test(line) || file.test(line));
	expect(naming).toEqual([]);
});

test("one file starts every child process", () => {
	const spawns = ({ file, target }) => /child_process|cross-spawn/.test(target) && file !== "system/child.ts";
	expect(importsWhere(spawns)).toEqual([]);
});

test("planners read only through the view", () => {
	const readsDisk = ({ file, target }) => file.startsWith("src/refactor/") && target.startsWith("node:fs");
	expect(importsWhere(readsDisk)).toEqual([]);
});

test("every imported package is one that a user's install has", () => {
	const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
	const isUndeclared = ({ target }) =>
		!target.startsWith(".") && !isBuiltin(target) && !declared.some((name) => `${target}/`.startsWith(`${name}/`));
	expect(importsWhere(isUndeclared)).toEqual([]);
});

test(`no source file is over ${MAX_LINES} lines`, () => {
	expect(sources.filter(({ text }) => text.trimEnd().split("\n").length > MAX_LINES).map(({ file }) => file)).toEqual(
		[],
	);
});

test("installing runs no script of ours, and needs no particular registry", () => {
	expect(Object.keys(manifest.scripts).filter((name) => /install|prepare|prepack|^build$/.test(name))).toEqual([]);
	const lock = readFileSync(join(checkout, "package-lock.json"), "utf8");
	expect(lock.match(/"resolved": "(?!https:\/\/registry\.npmjs\.org\/).*/g)).toBeNull();
});
