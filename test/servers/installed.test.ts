// Servers that the user installs. Each test is skipped where its server is missing, unless REQUIRE_SERVERS names it.
// What each of them must do is in fixtures/scenarios/rename_symbol/server-*.txt, which find their servers running.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { skipIfMissing } from "../support/native.ts";
import { coldProject, lines, project } from "../support/project.ts";

const GO_MODULE = lines("module shop", "go 1.21");

test.for(["Shape.Area", "Square.Area"])(
	"gopls renames %s with the interface and its implementations",
	async (symbol, context) => {
		skipIfMissing(context, "gopls");
		const made = project({
			"go.mod": GO_MODULE,
			"lib/a.go": lines(
				"package lib",
				"type Shape interface{ Area() int }",
				"type Square struct{}",
				"func (Square) Area() int { return 1 }",
			),
			"main.go": lines(
				"package main",
				'import "shop/lib"',
				"type dot struct{}",
				"func (dot) Area() int { return 0 }",
				"var all = []lib.Shape{lib.Square{}, dot{}}",
				"func main() { println(all[0].Area()) }",
			),
		});
		const { data } = await made.host().ok("rename_symbol", { file: "lib/a.go", symbol, newName: "Size" });
		expect([data.complete, /Area/.test(made.read("lib/a.go") + made.read("main.go"))]).toEqual([true, false]);
	},
);

test("rust-analyzer runs no build script of an untrusted project", async (context) => {
	skipIfMissing(context, "rust-analyzer");
	const made = coldProject({
		"Cargo.toml": lines("[package]", 'name = "shop"', 'version = "0.1.0"', 'edition = "2021"'),
		"src/main.rs": lines("fn tax() {}", "fn main() { tax(); }"),
	});
	const ran = join(made.home, "ran");
	made.write({ "build.rs": `fn main() { std::fs::write(${JSON.stringify(ran)}, "").unwrap(); }\n` });
	const { text } = await made.host().ok("find_references", { name: "tax" });
	expect([existsSync(ran), text]).toEqual([false, expect.stringContaining("/trust")]);
});

test("a server that is not installed is named, with how to get it", async () => {
	const made = coldProject({ "go.mod": GO_MODULE, "a.go": lines("package main", "func tax() {}") });
	const { text, data } = await made.pi({ env: { PATH: "" } }).ok("find_references", { name: "tax" });
	expect([data.source, text]).toEqual(["syntax", expect.stringMatching(/gopls is not installed.*go install/)]);
});
