// Each test is skipped where its server is missing. The name to be renamed stands on the second line of its files.
import { expect, test } from "vitest";
import { skipIfMissing } from "../support/native.ts";
import { coldProject, lines } from "../support/project.ts";

const CASES = {
	intelephense: {
		files: {
			"a.php": lines("<?php", "function tax() { return 1; }"),
			"main.php": lines("<?php require 'a.php';", 'echo "🙂", tax();'),
		},
		breaks: ["levy\\(\\)", "absent()"],
	},
	"lua-language-server": {
		files: {
			"a.lua": lines("local M = {}", "function M.tax() return 1 end", "return M"),
			"main.lua": lines('local a = require("a")', 'print("🙂", a.tax())'),
		},
		breaks: ["levy\\(\\)\\)", "levy()) goto absent"],
	},
	"kotlin-language-server": {
		files: { "a.kt": lines("package shop", "fun tax(): Int = 1"), "main.kt": lines("package shop", "val due = tax()") },
		breaks: ["levy\\(\\)", "levy(1)"],
	},
	"bash-language-server": {
		files: { "a.sh": lines("#!/bin/bash", "tax() { echo 1; }"), "main.sh": lines("source ./a.sh", "tax") },
		breaks: ["^levy", "levy )"],
		checked: "syntax",
	},
};

test.for(Object.keys(CASES))(
	"%s: references, a rename, and the error that an edit adds",
	{ timeout: 300_000 },
	async (name, context) => {
		skipIfMissing(context, name);
		const { files, breaks, checked = "compiler" } = CASES[name];
		const made = coldProject(files);
		const host = made.host({ trusted: true });
		const before = made.snapshot();
		const [file, caller] = Object.keys(files);
		const { data, text } = await host.ok("find_references", { name: "tax", file });
		expect([data.source, data.complete, data.references.map((place) => `${place.file}:${place.line}`)], text).toEqual([
			"server",
			true,
			[`${file}:2`, `${caller}:2`],
		]);
		const renamed = await host.ok("rename_symbol", { file, symbol: "tax", newName: "levy" });
		expect([renamed.data.complete, made.changedSince(before)], renamed.text).toEqual([true, [file, caller]]);
		for (const path of [file, caller]) expect(made.read(path)).toBe(files[path].replace("tax", "levy"));
		const [regexQuery, replaceString] = breaks;
		const edited = await host.ok("find_replace", { files: [caller], regexQuery, replaceString, force: true });
		expect([edited.data.checked, edited.data.newErrors[0]], edited.text).toMatchObject([
			checked,
			{ file: caller, line: 2 },
		]);
	},
);

test("yaml-language-server: it finds no references, so an anchor is renamed by syntax; the error that an edit adds is found", async (context) => {
	skipIfMissing(context, "yaml-language-server");
	const made = coldProject({ "a.yaml": lines("base: &tax 1", "due: *tax") });
	const host = made.host();
	const { data } = await host.ok("find_references", { name: "tax", file: "a.yaml", line: 1 });
	expect([data.source, data.references.map(({ line }) => line)]).toEqual(["syntax", [1, 2]]);
	await host.ok("rename_symbol", { file: "a.yaml", symbol: "tax", line: 1, newName: "levy", force: true });
	expect(made.read("a.yaml")).toBe(lines("base: &levy 1", "due: *levy"));
	const edited = await host.ok("find_replace", {
		files: ["a.yaml"],
		regexQuery: "due",
		replaceString: "base",
		force: true,
	});
	expect([edited.data.checked, edited.data.newErrors]).toMatchObject(["compiler", [{ line: 2 }]]);
});
