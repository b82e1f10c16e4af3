// A file that is not UTF-8 and declares nothing keeps its bytes, and no guess at its characters is ever written.
import { expect, test } from "vitest";
import { lines, project } from "../support/project.ts";

const CODE = lines('export const tea = "tea";', "", 'export const label = "café, 5 €";', "", "export const rate = 2;");
const MIXED = Buffer.concat([Buffer.from(lines("// shop", "// © shop", ""), "latin1"), Buffer.from(CODE)]);
const NAMES_BYTE = /a\.js:2 has the byte 0xA9, which is not UTF-8/;

test("its characters do not go out, and no others come in", async () => {
	const made = project({ "a.js": MIXED }).configure({ useServers: false });
	const host = made.host();
	await host.refused("move_symbol", { symbol: "label", from: "a.js", to: "b.js" }, NAMES_BYTE);
	for (const replaceString of ["thé", "→"])
		await host.refused("find_replace", { regexQuery: "tea", replaceString, files: ["a.js"] }, NAMES_BYTE);
});

test("plain code moves out of it, and its own bytes move within it", async () => {
	const made = project({ "a.js": MIXED }).configure({ useServers: false });
	const host = made.host();
	await host.ok("move_symbol", { symbol: "tea", from: "a.js", to: "b.js" });
	await host.ok("move_symbol", { symbol: "label", from: "a.js", to: "a.js", position: "after:rate" });
	expect(made.read("a.js")).toMatch(/rate = 2;\s+export const label = "café, 5 €";/);
});

test("a coding line that says Latin-1 is believed", async () => {
	const made = project({ "a.py": Buffer.from(lines("# coding: latin1", 'A = "é"', 'B = "tea"'), "latin1") });
	const host = made.configure({ useServers: false }).host();
	await host.ok("find_replace", { regexQuery: "tea", replaceString: "thè", files: ["a.py"] });
	expect(made.python("-c", "import a; print(ascii(a.B))")).toContain("th\\xe8");
});
