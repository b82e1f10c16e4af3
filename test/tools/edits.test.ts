import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSource } from "../../src/code/source.ts";
import { rewrite } from "../../src/refactor/layout/rewrite.ts";
import { encode } from "../../text/encoding.ts";
import { applySplices } from "../../text/splices.ts";
import { project } from "../support/project.ts";

const NO_SERVERS = { useServers: false };
const samples = readdirSync("fixtures/languages").filter((name) => !name.endsWith(".outline"));

test("writing back what replace_function returned changes no byte, in any language", async () => {
	const made = project().configure(NO_SERVERS);
	const host = made.host();
	let count = 0;
	for (const path of samples) {
		made.write({ [path]: readFileSync(`fixtures/languages/${path}`) });
		const { symbols } = (await host.ok("file_outline", { file: path })).data;
		for (const { qualifiedName: name, line } of symbols.filter(
			({ kind }) => kind === "function" || kind === "method",
		)) {
			const { text: content } = await host.ok("replace_function", { path, name, line });
			const { data } = await host.ok("replace_function", { path, name, line, content });
			expect(data.changed, `${name} in ${path}`).toEqual([]);
			count++;
		}
	}
	expect(count).toBeGreaterThan(100);
});

test("a rewrite gives the new text, whatever the old line endings", async () => {
	const texts = fc
		.array(fc.constantFrom("a", "b", "", "\n", "\r\n"), { maxLength: 10 })
		.map((pieces) => pieces.join(""));
	const unix = (text) => text.replaceAll("\r\n", "\n");
	const property = fc.property(texts, texts, (old, fresh) => {
		const source = createSource("/a", `<${old}>`, "utf8", false);
		const span = { start: 1, end: 1 + old.length };
		expect(unix(applySplices(source.text, rewrite(source, span, fresh)))).toBe(unix(`<${fresh}>`));
		expect(rewrite(source, span, unix(old))).toEqual([]);
	});
	await fc.assert(property, { seed: 3, numRuns: 2000 });
});

test("edits change nothing outside their range; undone they restore every byte, and redone give them again", async () => {
	const made = project().configure(NO_SERVERS);
	const host = made.host();
	const edits = {
		replace_in_symbol: (file, n) => ({ file, symbol: "f", find: "return", replace: `return ${n} +` }),
		replace_function: (path, n) => ({ path, name: "f", content: `function f() {\n\treturn ${n + 2};\n}` }),
		insert_symbol: (file, n) => ({ file, content: `const c${n} = 1;`, position: "after:f" }),
		find_replace: (file, n) => ({ files: [file], regexQuery: "f\\(\\) \\{", replaceString: `$&\n\t${n};` }),
	};
	const breaks = fc.constantFrom("\n", "\r\n");
	let run = 0;
	const property = fc.asyncProperty(
		fc.constantFrom("utf8", "utf8-bom", "utf16le", "utf16be", "latin1"),
		fc.tuple(breaks, breaks, breaks),
		fc.constantFrom("é", "🙂漢", "\t "),
		fc.array(fc.constantFrom(...Object.keys(edits)), { minLength: 1, maxLength: 4 }),
		async (encoding, [first, second, third], odd, tools) => {
			const file = `a${run++}.js`;
			const word = encoding === "latin1" ? "olé" : odd;
			const head = `const a = "${word}";${first}`;
			const tail = `const z = "${word}";${third}// ${word}`;
			const original = encode(`${head}function f() {${second}\treturn 1;${first}}${second}${tail}`, encoding);
			made.write({ [file]: original });
			for (const [n, tool] of tools.entries()) await host.ok(tool, edits[tool](file, n));
			const edited = made.bytes(file);
			const start = encode(head, encoding);
			const end = encode(tail, encoding).subarray(encode("", encoding).length);
			expect([edited.subarray(0, start.length), edited.subarray(-end.length)]).toEqual([start, end]);
			await host.ok("undo_file", { file, steps: tools.length });
			expect(made.bytes(file)).toEqual(original);
			await host.ok("redo_file", { file, steps: tools.length });
			expect(made.bytes(file)).toEqual(edited);
		},
	);
	await fc.assert(property, { seed: 4, numRuns: 30 });
});

test("parallel calls in two Pi processes, with Pi's own edit among them, lose nothing", async () => {
	const names = ["a", "b", "c", "d", "e", "f"];
	const text = (n) => `${names.map((name) => `function ${name}() { return ${n}; }\n`).join("")}`;
	const made = project({ "a.js": text(1), "b.js": `${text(1)}// note 1\n` }).configure(NO_SERVERS);
	const calls = (file, some) => some.map((symbol) => ["replace_in_symbol", { file, symbol, find: "1", replace: "2" }]);
	const edit = ["edit", { path: "b.js", edits: [{ oldText: "note 1", newText: "note 2" }] }];
	const replies = await Promise.all([
		made
			.pi()
			.batch([
				...calls("b.js", names.slice(0, 3)),
				edit,
				...calls("b.js", names.slice(3)),
				...calls("a.js", names.slice(0, 3)),
			]),
		made.pi().batch(calls("a.js", names.slice(3))),
	]);
	expect(replies.flat().filter(({ isError }) => isError)).toEqual([]);
	expect([made.read("a.js"), made.read("b.js")]).toEqual([text(2), `${text(2)}// note 2\n`]);
});
