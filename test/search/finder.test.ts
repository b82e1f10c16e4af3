import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SearchFailure, selectionFilter } from "../../fallback/search/finder.ts";
import { finderFor, needles, tree } from "./tree.ts";

describe.each(["bundled", "javascript"])("%s tier", (tier) => {
	const finder = finderFor(tier);
	const covered = async (project, selection = {}) => {
		const found = await finder.containing(["needle"], project.select(selection));
		const listed = await finder.list(project.select(selection));
		expect(listed.paths).toEqual(expect.arrayContaining(found.paths));
		return project.names(found.paths);
	};

	test("skips hidden, ignored and build entries and symlinks", async () => {
		const project = tree({
			...needles("a.txt", "a.log", "src/keep.log", "src/gen/g.txt", ".h/h.txt", ".kept", "src/dist/d.js", "build"),
			".gitignore": "*.log\n!.kept\n",
			"src/.ignore": "gen/\n!keep.log\n",
		});
		symlinkSync("a.txt", project.path("link.txt"));
		symlinkSync("src", project.path("linked"));
		expect(await covered(project)).toEqual(["a.txt", "build", "src/keep.log"]);
		expect(await covered(project, { include: ["link.txt", "a.txt"] })).toEqual(["a.txt"]);
	});

	test("obeys the enclosing repository's ignore files and no others", async () => {
		const project = tree({
			...needles("a/b/one", "a/b/two", "a/b/three", "a/b/four"),
			"../.gitignore": "*\n",
			"../.ignore": "*\n",
			".gitignore": "/a/b/one\n",
			"a/.gitignore": "b/two\n",
		});
		project.git("init", "-q");
		project.write({ ".git/info/exclude": "three\n" });
		for (const include of [undefined, ["a"], ["a/b"]]) {
			expect(await covered(project, { include })).toEqual(["a/b/four", "a/b/three"]);
		}
	});

	test("covers what the call names", async () => {
		const files = ["../out/o.txt", "-x/--help", ".env", ".h/h.txt", "dist/d.js", "logs/l.txt"];
		const project = tree({ ...needles(...files), ".gitignore": "dist\nlogs/*\n" });
		const include = ["../out", "-x", ".env", project.path(".h"), "dist/**/*.js", "logs"];
		expect(await covered(project, { include })).toEqual(["../out/o.txt", ...files.slice(1)]);
	});

	test("reads globs, and existing paths as themselves", async () => {
		const project = tree(
			needles("a.txt", "s/b.txt", "s/(g)/c.ts", "s/[id]/d.ts", "s/i/e.ts", "s/.rc.json", "s/dist/f.js"),
		);
		const using = (...include) => covered(project, { include });
		expect(await using("*.txt")).toEqual(["a.txt"]);
		expect(await using("**/*.txt")).toEqual(["a.txt", "s/b.txt"]);
		expect(await using("s/[id]/*.ts", "**/(g)/*")).toEqual(["s/(g)/c.ts", "s/[id]/d.ts"]);
		expect(await using("**/.*.json", "*/dist/*")).toEqual(["s/.rc.json", "s/dist/f.js"]);
		expect(await covered(project, { exclude: ["*.txt", "s/[id]", "*/i"] })).toEqual(["s/(g)/c.ts"]);
		await expect(using("s/[a.ts")).rejects.toThrow(SearchFailure);
	});

	test("names only the entries that match no file", async () => {
		const project = tree({ "a.txt": "other", "b.md": "needle" });
		mkdirSync(project.path("empty"));
		const selection = project.select({ include: ["*.txt", "*.md", "*.py", "gone", "empty"], exclude: ["b.md"] });
		expect(await finder.containing(["needle"], selection)).toMatchObject({
			paths: [],
			unmatched: ["*.py", "gone", "empty"],
		});
	});

	test("covers a build folder only where git tracks files", async () => {
		const project = tree(needles("src/build/a.ts", "src/build/new.ts", "build/out.js"));
		project.track("src/build/a.ts");
		expect(await covered(project)).toEqual(["src/build/a.ts", "src/build/new.ts"]);
	});

	test("covers tracked files on request, and follows the index and the ignore files", async () => {
		const project = tree(needles(".ci/a.ts", ".ci/b.ts", ".gone", "c.ts", "node_modules/m.js"));
		project.track(".ci/a.ts", ".gone", "c.ts", "node_modules/m.js");
		rmSync(project.path(".gone"));
		expect(await covered(project, { trackedHidden: true })).toEqual([".ci/a.ts", "c.ts"]);
		project.write({ ".gitignore": "c.ts\n" });
		expect(await covered(project, { trackedHidden: true })).toEqual([".ci/a.ts", "c.ts"]);
		project.track(".ci/b.ts");
		expect(await covered(project, { trackedHidden: true })).toEqual([".ci/a.ts", ".ci/b.ts", "c.ts"]);
		expect(await covered(project)).toEqual(["node_modules/m.js"]);
	});

	test("finds literal words in each encoding, and in no binary file", async () => {
		const project = tree({
			binary: `café ${"x\n".repeat(100_000)}\0`,
			han: "caf\u9000",
			latin1: Buffer.from("un café", "latin1"),
			utf16be: Buffer.from("\uFEFFcafé", "utf16le").swap16(),
			utf16le: Buffer.from("\uFEFFcafé", "utf16le"),
			utf8: "\uFEFFcafés --a.*( b\nc",
		});
		const using = async (words, options = {}) =>
			project.names((await finder.containing(words, project.select(), options)).paths);
		const all = ["latin1", "utf16be", "utf16le", "utf8"];
		expect(await using(["café"])).toEqual(all);
		expect(await using(["CAFÉ"])).toEqual([]);
		expect(await using(["CAFÉ"], { ignoreCase: true })).toEqual(all);
		expect(await using(["--a.*( b\nc"])).toEqual(["utf8"]);
		expect(await using([])).toEqual([]);
		expect(await using([...Array.from({ length: 20_000 }, (_, index) => `word${index}`), "cafés"])).toEqual(["utf8"]);
	});

	test("names an oversized file that holds the word, and reads a named one", async () => {
		const filler = "filler\n".repeat(700_000);
		const project = tree({ big: `${filler}needle`, other: filler });
		expect(await finder.containing(["needle"], project.select())).toMatchObject({
			paths: [],
			oversized: [project.path("big")],
		});
		expect(await covered(project, { include: ["big"] })).toEqual(["big"]);
	});

	test.runIf(process.getuid?.())("names what it cannot read", async () => {
		const project = tree(needles("a", "locked/b", "secret"));
		for (const name of ["locked", "secret"]) chmodSync(project.path(name), 0);
		const found = await finder.containing(["needle"], project.select());
		chmodSync(project.path("locked"), 0o700);
		expect([project.names(found.paths), project.names(found.unreadable)]).toEqual([["a"], ["locked", "secret"]]);
	});

	test("finds in held files what it finds on the disk", async () => {
		const project = tree({
			...needles("a", "b/c", "ignored"),
			".gitignore": "ignored",
			wide: Buffer.from("\uFEFFNEEDLE", "utf16le"),
			binary: "needle\0",
			big: `needle${" ".repeat(5 * 1024 * 1024)}`,
		});
		project.track("a");
		const selection = project.select({ trackedHidden: true });
		const held = await finder.hold(selection);
		expect(project.names([...held.texts.keys()])).toContain("wide");
		for (const words of [["needle"], ["absent"], ["absent", "EED"]])
			for (const ignoreCase of [false, true])
				expect(await finder.containing(words, selection, { ignoreCase, held })).toEqual(
					await finder.containing(words, selection, { ignoreCase }),
				);
	});

	test("rejects when aborted", async () => {
		const controller = new AbortController();
		const pending = finder.list(tree(needles("a")).select(), controller.signal);
		controller.abort(new Error("stopped"));
		await expect(pending).rejects.toThrow("stopped");
	});
});

test("selectionFilter applies include and exclude, and no skip rule", () => {
	const project = tree(needles("src/a.ts"));
	const accepts = selectionFilter(project.select({ include: ["src"], exclude: ["*.test.ts"] }));
	const names = ["src/a.ts", "src/.hidden/b.ts", "src/x/a.test.ts", "src2/a.ts"];
	expect(names.filter((name) => accepts(project.path(name)))).toEqual(["src/a.ts", "src/.hidden/b.ts"]);
});
