import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { languageOf } from "../../fallback/heuristics/file-types.ts";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { Lines } from "../../text/lines.ts";

const folder = fileURLToPath(new URL("../../fixtures/languages/", import.meta.url));
const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

function render(text, declarations) {
	const lines = new Lines(text);
	const place = (offset) => Object.values(lines.placeAt(offset)).join(":");
	const range = (span) => `${place(span.start)}-${place(span.end)}`;
	const renderPart = (part) => [
		`  ${range(part)} \`${part.signature}\``,
		part.kind,
		part.commentStart < part.start && `comment ${place(part.commentStart)}`,
		part.headStart > part.start && `head ${place(part.headStart)}`,
		part.parameterCount !== undefined && `takes ${part.parameterCount}`,
		part.body && `body ${range(part.body)}`,
		part.declarator && `share ${range(part.declarator)}`,
	];
	const rows = declarations.flatMap(({ kind, container, name, isLocal, bases = [], parts }) => [
		[
			`${kind} ${[...container, name].join(".")}`,
			isLocal && "local",
			...bases.map((base) => `base ${text.slice(base.start, base.end)}`),
		],
		...parts.map(renderPart),
	]);
	return rows.map((row) => `${row.filter(Boolean).join(", ")}\n`).join("");
}

describe.each(readdirSync(folder).filter((file) => !file.endsWith(".outline")))("%s", (file) => {
	const language = languageOf(file);
	const text = readFileSync(folder + file, "utf8");

	test("has the outline beside it, and no problems", async () => {
		await expect(render(text, await analyzer.declarations(language, text))).toMatchFileSnapshot(
			`${folder}${file}.outline`,
		);
		expect(await analyzer.problems(language, text)).toEqual([]);
	});

	test("has the same outline with CRLF", async () => {
		const crlf = text.replaceAll("\n", "\r\n");
		expect(render(crlf, await analyzer.declarations(language, crlf))).toBe(
			render(text, await analyzer.declarations(language, text)),
		);
	});

	test("keeps its spans in order however it is damaged", async () => {
		const damage = [fc.nat(text.length), fc.nat(30), fc.constantFrom("", "}", "(", '"', "\n", "🙂", "\u2028")];
		const property = fc.asyncProperty(...damage, async (at, length, insert) => {
			const damaged = text.slice(0, at) + insert + text.slice(at + length);
			for (const { parts } of await analyzer.declarations(language, damaged)) {
				for (const { commentStart, start, headStart, name, end } of parts) {
					const offsets = [0, commentStart, start, name.start, name.end, end, damaged.length];
					expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
					expect(headStart >= start && headStart < end).toBe(true);
				}
			}
		});
		await fc.assert(property, { seed: 1, numRuns: 60 });
	});
});
