import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { Check } from "typebox/schema";
import { describe, expect, test } from "vitest";
import schema from "../../refactor.schema.json" with { type: "json" };
import { configLoader } from "../../src/config/config.ts";
import { encode } from "../../text/encoding.ts";
import { project } from "../support/project.ts";

const PROJECT_FILE = ".pi/refactor.json";

function loaderOf(workspace, cwd = ".") {
	return configLoader({ agentDir: workspace.agentDir, cwd: workspace.path(cwd), root: workspace.root });
}

function load(userFile, projectFile = {}, trusted = false) {
	return loaderOf(project({ [PROJECT_FILE]: projectFile }).configure(userFile))(trusted);
}

describe("layers", () => {
	test("with no file, the defaults are those that the schema states", () => {
		const defaultsOf = ({ properties, default: value }) =>
			properties ? Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, defaultsOf(part)])) : value;
		const config = { ...defaultsOf(schema), languages: {}, servers: {} };
		expect(loaderOf(project())(false)).toEqual({ config, problems: [], withheld: [] });
	});

	test("objects merge, lists replace, and false removes a substitution", () => {
		const { config } = load(
			{
				servers: { x: { command: ["a", "b"], env: { A: "1" } } },
				guard: { substitutions: { npm: "pnpm", find: false } },
			},
			{ servers: { x: { command: ["c"], env: { B: "2" } } }, guard: { substitutions: { grep: false, find: "bfs" } } },
			true,
		);
		expect(config.servers).toEqual({ x: { command: ["c"], env: { A: "1", B: "2" } } });
		expect(config.guard.substitutions).toEqual({ npm: "pnpm", find: "bfs", egrep: "rg", fgrep: "rg", zgrep: "rg" });
	});

	test("the working folder's file is used in place of the root's", () => {
		const workspace = project({ [PROJECT_FILE]: { useServers: false }, "other/.pi": "a file, not a folder" });
		const loader = loaderOf(workspace, "inner");
		expect(loader(false).config.useServers).toBe(false);
		expect(loader(false)).toEqual(loaderOf(workspace, "other")(false));
		workspace.write({ [`inner/${PROJECT_FILE}`]: {} });
		expect(loader(false).config.useServers).toBe(true);
	});

	test("the same object comes back until a file changes", () => {
		const workspace = project();
		const loader = loaderOf(workspace);
		const first = loader(false);
		expect(loader(true)).toBe(first);
		workspace.write({ [PROJECT_FILE]: { useServers: false } });
		expect(loader(false).config.useServers).toBe(false);
		expect(loader(false)).toBe(loader(false));
		workspace.remove(PROJECT_FILE);
		expect(loader(false)).toEqual(first);
	});

	test("a bad project file leaves the user's in force", () => {
		const { config, problems } = load({ useServers: false }, "{ oops");
		expect([config.useServers, problems.length]).toEqual([false, 1]);
	});

	test("names that every object has are not settings", () => {
		const { config } = load('{"__proto__": {"useServers": false}, "servers": {"__proto__": {"command": ["x"]}}}');
		expect([config.useServers, config.servers.command, {}.command]).toEqual([true, undefined, undefined]);
		expect([config.servers.constructor, config.guard.substitutions.toString]).toEqual([undefined, undefined]);
	});
});

describe("an untrusted project", () => {
	const runs = { command: ["x"], env: { A: "1" }, initializationOptions: { a: 1 }, settings: { a: 1 } };
	const file = {
		servers: { x: { ...runs, timeoutSeconds: 5 } },
		languages: { typescript: { server: "x" }, python: { server: "x" }, nim: { server: "x", extensions: [".nim"] } },
	};

	test("loses its own server, and its languages keep the server they had", () => {
		const { config, withheld } = load({ languages: { python: { server: false } } }, file);
		expect(config.servers).toEqual({});
		expect(config.languages).toEqual({ python: { server: false }, nim: { extensions: [".nim"] } });
		expect(withheld).toEqual(Object.keys(runs).map((key) => `servers.x.${key}`));
	});

	test("may choose and tune a server of the user's or a known one, but not change what it runs", () => {
		const { config } = load({ servers: { x: { command: ["mine"] } } }, file);
		expect(config).toMatchObject({ languages: file.languages });
		expect(config.servers).toEqual({ x: { command: ["mine"], timeoutSeconds: 5 } });
		const known = load({}, { servers: { gopls: { env: runs.env } }, languages: { go: { server: "gopls" } } });
		expect([known.config.servers, known.config.languages]).toEqual([{ gopls: {} }, { go: { server: "gopls" } }]);
	});

	test("gets everything once trusted", () => {
		const loader = loaderOf(project({ [PROJECT_FILE]: file }));
		expect(loader(false).withheld).not.toEqual([]);
		expect(loader(true)).toMatchObject({ config: file, withheld: [] });
	});
});

describe("files as people save them", () => {
	const text = '// café\r\n{\r\n\t"$schema": "x", /* a */\r\n\t"useServers": false,\r\n}\r\n';

	test.for(["utf8", "utf8-bom", "utf16le", "utf16be", "latin1"])("%s", (encoding) => {
		expect(load(encode(text, encoding))).toMatchObject({ config: { useServers: false }, problems: [] });
	});

	test.for(["", " \n", "\uFEFF", "// nothing yet"])("empty: %j", (empty) => {
		expect(load(empty)).toEqual(load({}));
	});

	test.for([
		['{\n  "servers": {\n    oops\n}', /json:3: unexpected text/],
		['{\r\n"useServers": false\r\n"guard": {}}', /json:3: a comma is missing/],
		['{\n"useServers": false\n\n\n', /json:2: a closing } is missing/],
		['{"servers": {"x": {"command": ["C:\\Users\\x"]}}}', /json:1: a backslash/],
		["[]", /json:1: the file must be an object/],
		['{"useServers": false,\n"guard": {"enabled": "no"}}', /json:2: "guard.enabled" must be true or false/],
		['{"servers": {"x": {"command": "x --stdio"}}}', /"servers.x.command" must be a list.*such as \["/],
		['{"languages": {"nim": {"extensions": ["nim"]}}}', /"languages.nim.extensions\[0]".*such as ".nim"/],
		['{"search": {"tier": "sytem"}}', /did you mean "system"/],
		['{"search": {"timeoutSeconds": 1e999}}', /must be a number above 0/],
		["[".repeat(100_000), /nested/],
		["[}".repeat(100_000), /nested/],
		[" ".repeat(2 ** 21), /larger than 1 MB/],
		[Buffer.from("{}", "utf16le"), /save it as UTF-8/],
	])("a bad file is reported and the defaults apply (%#)", ([content, pattern]) => {
		const { config, problems } = load(content);
		expect(problems).toEqual([expect.stringMatching(pattern)]);
		expect(problems[0]).toMatch(/refactor\.json:.*; the defaults apply/);
		expect(config).toEqual(load({}).config);
	});

	test.for([
		['"gaurd": {}', /json:2: unknown key "gaurd" \(did you mean "guard"\?\)/],
		['"search": {"timeout": 5}', /"search.timeout" \(did you mean "timeoutSeconds"/],
		['"allowPipeFilters": true', /did you mean "guard.allowPipeFilters"/],
		['"servers": {"x": {"args": []}}', /the keys here are command, rootMarkers/],
		['"useServers": false', /json:1: "useServers" is set again/],
	])("a stray key is named and the rest holds: %s", ([entry, pattern]) => {
		const { config, problems } = load(`{"useServers": false,\n${entry}}`);
		expect([config.useServers, problems]).toEqual([false, [expect.stringMatching(pattern)]]);
	});

	test("a folder in the file's place is reported", () => {
		const workspace = project();
		mkdirSync(workspace.path(PROJECT_FILE), { recursive: true });
		expect(loaderOf(workspace)(false).problems).toEqual([expect.stringMatching(/is a folder/)]);
	});
});

describe("the schema", () => {
	const manual = readFileSync(join(import.meta.dirname, "../../docs/configuration.md"), "utf8");
	const examples = [...manual.matchAll(/```jsonc\n(.*?)```/gs)].map((match) => match[1]);

	test("accepts the manual's examples", () => {
		expect(examples).not.toEqual([]);
		for (const example of examples) expect([load(example).problems, Check(schema, parse(example))]).toEqual([[], true]);
	});

	test("is read by the loader as an independent validator reads it", async () => {
		const loose = fc.constantFrom(
			null,
			true,
			false,
			0,
			5,
			86_401,
			"",
			"x",
			".x",
			"auto",
			[],
			[""],
			[".x"],
			[1],
			{},
			{ a: 1 },
		);
		const shapedLike = ({ properties, additionalProperties }) => {
			if (!properties && !additionalProperties) return loose;
			const parts = Object.entries(properties ?? { name: additionalProperties });
			const single = parts.map(([key, part]) => shapedLike(part).map((value) => ({ [key]: value })));
			return fc.oneof({ arbitrary: fc.oneof(...single), weight: 9 }, loose);
		};
		const workspace = project();
		const agrees = (value) => {
			const { problems } = loaderOf(workspace.configure(JSON.stringify(value)))(true);
			expect(problems.length === 0).toBe(Check(schema, value));
		};
		await fc.assert(fc.property(shapedLike(schema), agrees), { seed: 1, numRuns: 1500 });
	});

	test("no damage to a file makes the loader throw, or lets an untrusted project set a command", async () => {
		const whole = JSON.stringify(parse(examples[0]));
		const workspace = project();
		const survives = (at, length, insert) => {
			workspace.write({ [PROJECT_FILE]: whole.slice(0, at) + insert + whole.slice(at + length) });
			const { config } = loaderOf(workspace)(false);
			expect(Check(schema, config)).toBe(true);
			expect(Object.values(config.servers).filter((server) => server.command)).toEqual([]);
		};
		await fc.assert(fc.property(fc.nat(whole.length), fc.nat(4), fc.string({ maxLength: 2 }), survives), {
			seed: 1,
			numRuns: 400,
		});
	});
});
