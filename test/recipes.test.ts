// Runs the calls that the manual prints, on the sample project that it names.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../scripts/setup.mjs";
import { DEFINITIONS } from "../src/tools/definitions.ts";
import { project } from "./support/project.ts";

/** By the heading above each call: text that its files must then hold. */
const RESULTS = {
	"pi-refactor": { "src/receipt.ts": "export async function receipt" },
	"Split a file": { "src/item.ts": "export interface Item", "src/receipt.ts": "tax(subtotal(cart))" },
	"Turn a constant into a parameter": {
		"src/cart.ts": "vat(this.subtotal(), 0.2)",
		"src/pricing/vat.ts": "amount * rate",
	},
	"Add a parameter, with another value in tests": {
		"src/cart.ts": "tax(this.subtotal(), new Date())",
		"test/tax.test.ts": "tax(500, new Date(0))",
	},
	"Replace an API": { "src/cart.ts": "return gross(this.subtotal());" },
};

const callsIn = (...pages) =>
	pages
		.flatMap((page) => readFileSync(join(checkout, page), "utf8").split(/^#+ /m))
		.flatMap((section) =>
			[...section.matchAll(/^```json (\w+)$(.*?)^```/gms)].map(([, tool, json]) => ({
				title: section.split(/\r?\n/)[0],
				tool,
				args: JSON.parse(json),
			})),
		);

const calls = callsIn("README.md", "docs/recipes.md");

function copyOfSample() {
	const sample = project();
	cpSync(join(checkout, "fixtures/demo"), sample.root, { recursive: true });
	return sample;
}

test("the example of each tool works", async () => {
	const examples = callsIn("docs/tools.md");
	const host = copyOfSample().host();
	const others = Object.keys(DEFINITIONS).filter((name) => !examples.some(({ tool }) => tool === name));
	expect(others).toEqual(["undo_file", "redo_file"]);
	for (const { tool, args } of examples) {
		const isWrite = "dryRun" in DEFINITIONS[tool].parameters.json.properties;
		const { data, text } = await host.ok(tool, isWrite ? { ...args, dryRun: true } : args);
		expect(data.newErrors ?? [], text).toEqual([]);
	}
});

test("every recipe is run", () => {
	expect(calls.map(({ title }) => title)).toEqual(Object.keys(RESULTS));
});

test.for(calls)("$title", async ({ title, tool, args }) => {
	const sample = copyOfSample();
	const { data, text } = await sample.host().ok(tool, args);
	expect(data, text).toMatchObject({ applied: true, complete: true, checked: "compiler" });
	for (const [file, code] of Object.entries(RESULTS[title])) expect(sample.read(file)).toContain(code);
	sample.node(join(checkout, "node_modules/typescript-native/bin/tsc"), "--noEmit", "false", "--outDir", "out");
	// The sample's own test throws if an amount is wrong.
	sample.node(join("out/test", readdirSync(sample.path("out/test"))[0]));
});
