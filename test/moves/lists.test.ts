import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSource } from "../../src/code/source.ts";
import { editList } from "../../src/refactor/imports/lists.ts";
import { applySplices } from "../../text/splices.ts";

const item = fc.record({ isRemoved: fc.boolean(), space: fc.constantFrom(" ", "", "\n  ", " // why\n  ") });
const list = fc.record({
	items: fc.array(item, { minLength: 1, maxLength: 5 }),
	added: fc.subarray(["x", "y"]),
	closing: fc.constantFrom(" }", ", }", "\n}", ",\n}", ", // last\n}", " // last\n}"),
});

test("an edited list has what stayed and then what was added, with one comma between each two", async () => {
	const holds = ({ items, added, closing }) => {
		const kept = items.flatMap(({ isRemoved }, index) => (isRemoved ? [] : `e${index}`));
		fc.pre(kept.length + added.length > 0);
		const text = `import {${items.map(({ space }, index) => `${space}e${index}`).join(",")}${closing} from "a";\n`;
		const entries = [...text.matchAll(/e\d/g)].map(({ index }) => ({ start: index, end: index + 2 }));
		const isRemoved = (entry) => items[entries.indexOf(entry)].isRemoved;
		const edited = applySplices(
			text,
			editList(createSource("a.ts", text, "utf8", true), entries, isRemoved, added, true),
		);
		const bare = edited.replace(/\/\/.*|\s/g, "").replace(",}", "}");
		expect(bare, edited).toBe(`import{${[...kept, ...added].join(",")}}from"a";`);
	};
	await fc.assert(fc.property(list, holds), { seed: 1, numRuns: 3000 });
});
