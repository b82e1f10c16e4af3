import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices, composeSplices } from "../../text/splices.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const step = (tool, args) => ({ tool, args });

test("composed splices give the text that one list after the other gives", async () => {
	const cuts = fc.array(fc.tuple(fc.nat(4), fc.nat(3), fc.constantFrom("", "x", "yyy")), { maxLength: 4 });
	const splicesIn = (text, list) => {
		let end = 0;
		return list.map(([skip, length, put]) => {
			const start = Math.min(end + skip, text.length);
			end = Math.min(start + length, text.length);
			return { start, end, text: put };
		});
	};
	const holds = (rounds) => {
		let text = "0123456789";
		let composed = [];
		for (const round of rounds) {
			const splices = splicesIn(text, round);
			[text, composed] = [applySplices(text, splices), composeSplices(composed, text, splices)];
			expect(applySplices("0123456789", composed)).toBe(text);
		}
	};
	await fc.assert(fc.property(fc.array(cuts, { maxLength: 4 }), holds), { seed: 1, numRuns: 3000 });
});

const SHOPS = {
	ts: {
		...TYPESCRIPT,
		"shop/a.ts": lines("export const one = 1;", "", "export const two = () => one + 1;"),
		"shop/x/b.ts": lines('import { two } from "../a.js";', "", "export const three = () => two() + 1;"),
		"main.ts": lines('import { three } from "./shop/x/b.js";', "console.log(three());"),
	},
	py: {
		"shop/__init__.py": "",
		"shop/a.py": lines("one = 1", "", "", "def two():", "    return one + 1"),
		"shop/x/__init__.py": "",
		"shop/x/b.py": lines("from ..a import two", "", "", "def three():", "    return two() + 1"),
		"main.py": lines("from shop.x.b import three", "print(three())"),
	},
};

/** A call that makes sense for the project as it is now. Few names are on offer, so that paths are used again. */
async function someStep(made, host, ending, [kind, first, second, third]) {
	const pick = (items, number) => items[number % items.length];
	const files = [...made.snapshot().keys()]
		.filter((path) => new RegExp(`^shop/.*[a-z]\\.${ending}$`).test(path))
		.sort();
	const file = pick(files, first);
	const { symbols } = (await host.ok("file_outline", { file })).data;
	const symbol = pick(symbols, second)?.name ?? "absent";
	const to = `shop/${pick(["a", "c", "x/b", "y/b", "y/d"], third)}.${ending}`;
	const content = ending === "ts" ? `export const n${third} = 7;` : `n${third} = 7`;
	return pick(
		[
			step("rename_symbol", { file, symbol, newName: `${symbol}${third}` }),
			step("move_symbol", { symbol, from: file, to }),
			step("move_symbol", { symbol, from: file, to }),
			step("move_file", { from: file, to }),
			step("move_file", { from: pick(["shop/x", "shop/y"], second), to: pick(["shop/y", "shop/x"], second) }),
			step("insert_symbol", { file, content }),
			step("find_replace", { regexQuery: "\\b[17]\\b", replaceString: "$&$&", files: [`shop/**/*.${ending}`] }),
			step("delete_symbol", { file, symbol }),
			step("delete_file", { file }),
		],
		kind,
	);
}

test.each(Object.keys(SHOPS))("random steps give the bytes that the same calls give one by one: %s", async (ending) => {
	const single = project(SHOPS[ending]);
	const whole = project(SHOPS[ending]);
	const one = single.host();
	const all = whole.host();
	const runs = await fc.sample(
		fc.array(fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99), fc.nat(99)), { minLength: 7, maxLength: 7 }),
		{
			seed: Number(process.env.SEED ?? 2),
			numRuns: 4,
			unbiased: true,
		},
	);
	let count = 0;
	for (const choices of runs) {
		const steps = [];
		for (const choice of choices) {
			const next = await someStep(single, one, ending, choice);
			if ((await one.call(next.tool, next.args)).data.applied) steps.push(next);
		}
		if (steps.length === 0) continue;
		count += steps.length;
		const before = whole.snapshot();
		const { data } = await all.ok("apply_steps", { steps });
		expect(whole.snapshot(), JSON.stringify(steps)).toEqual(single.snapshot());
		const operation = { file: data.changed[0].file, allFiles: true };
		await all.ok("undo_file", operation);
		expect(whole.changedSince(before), JSON.stringify(steps)).toEqual([]);
		await all.ok("redo_file", operation);
		expect(whole.snapshot()).toEqual(single.snapshot());
	}
	expect(count).toBeGreaterThan(12);
});

test("a deleted folder comes back with its bytes, modes and empty folders, and can give way to another", async () => {
	const made = project({ "old/logo.bin": Buffer.from([0, 255]), "old/empty/x": "", "new/a.txt": "a" }).remove(
		"old/empty/x",
	);
	const host = made.host();
	const before = made.snapshot();
	const steps = [step("delete_file", { file: "old" }), step("move_file", { from: "new", to: "old" })];
	await host.ok("apply_steps", { steps });
	expect(readdirSync(made.root, { recursive: true }).length).toBe(2);
	await host.ok("undo_file", { file: "old/a.txt", allFiles: true });
	expect([made.changedSince(before), made.exists("old/empty")]).toEqual([[], true]);
	await host.ok("redo_file", { file: "new/a.txt", allFiles: true });
	expect([made.read("old/a.txt"), made.exists("old/empty")]).toEqual(["a", false]);
});

const BUNDLED = {
	"typescript-native": ["ts", 'export const four: string = "";', '""'],
	"typescript-language-server": ["ts", 'export const four: string = "";', '""'],
	pyright: ["py", 'four: str = ""', '""'],
};

test.each(Object.keys(BUNDLED))("%s checks a file that is not on disk like any other", async (server) => {
	const [ending, content, find] = BUNDLED[server];
	const made = project(SHOPS[ending]).configure({
		languages: { [ending === "ts" ? "typescript" : "python"]: { server } },
	});
	const host = made.host();
	const file = `shop/new/deep.${ending}`;
	const move = step("move_symbol", { symbol: "two", from: `shop/a.${ending}`, to: file });
	const wrong = [
		step("insert_symbol", { file, content }),
		step("replace_in_symbol", { file, symbol: "four", find, replace: "two()" }),
	];
	await host.refused(
		"apply_steps",
		{ steps: [move, ...wrong] },
		/add a compiler error\.\nshop\/new\/deep\.\w+:\d+: .*not assignable/,
	);
	const retyped = step("replace_in_symbol", { file, symbol: "two", find: "one + 1", replace: "[one]" });
	await host.refused("apply_steps", { steps: [move, retyped] }, /add a compiler error\.\nshop\/x\/b\./);
	const { data } = await host.ok("apply_steps", {
		steps: [move, step("move_file", { from: "shop/new", to: "shop/newer" })],
	});
	expect([data.checked, data.newErrors]).toEqual(["compiler", []]);
});

test("a server that cannot be shown a change says what it did not check", async () => {
	const made = project(SHOPS.ts).configure({ languages: { typescript: { server: "typescript-native" } } });
	made.write({ "main.ts": lines('import { one } from "./shop/a.js";', "console.log(one);") });
	const { text, data } = await made.host().ok("move_file", { from: "shop/a.ts", to: "shop/a/index.ts" });
	expect(text).toMatch(/Not checked by the compiler: typescript-native cannot see that shop\/a\.ts is gone/);
	expect(data.checked).toBe("syntax");
});
