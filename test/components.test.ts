import * as fc from "fast-check";
import { expect, test } from "vitest";
import { markupOf } from "../src/languages/components/syntax/markup.ts";

const usesTax = (path: string, text: string) =>
	markupOf(path, text).names.some(({ name }) => /^v?tax(Rate)?$/i.test(name));

test.each([
	["a.vue", '<p v-for="n in [...tax]">'],
	["a.vue", '<p :a="b > 1 ? tax : 0">'],
	["a.vue", "<p v-tax.once>"],
	["a.vue", '<p :[tax]="1">'],
	["a.vue", '<Row #default="{ n = tax }">'],
	["a.vue", "<tax-rate />"],
	["a.vue", "<p>{{ { a: '}}' }.a }} 1 < 2 {{ tax }}</p>"],
	["a.vue", '<template lang="pug">\np(:title="tax")\n</template>'],
	["a.vue", "<style>p { color: v-bind('tax.color') }</style>"],
	["a.svelte", "{#if a}it's{/if}{#each tax as n}{/each}"],
	["a.svelte", '<p class="a {b ? "c" : tax}">'],
	["a.svelte", "<p transition:tax|local>"],
	["a.svelte", "<Row {tax} />"],
	["a.svelte", "<p onclick={() => { a.replace(/[\"}]/g, ''); tax(); }}>"],
	["a.astro", '{a.map(() => <a href="b {c}">see // {tax}</a>)}'],
	["a.astro", "{a && <p>'tis {tax}, 'tis</p>}"],
])("the template of %s uses the name in %s", (path, text) => {
	expect(usesTax(path, text)).toBe(true);
});

test.each([
	["a.vue", '<p title="tax">tax { tax } {{ "tax" + a.tax }}</p><!-- {{ tax }} -->'],
	["a.svelte", "<p class:tax={a}>tax {`tax`}</p><style>p { tax: 1 }</style>"],
	["a.astro", '<script type="application/json">{ tax }</script>'],
])("the template of %s does not use the name in %s", (path, text) => {
	expect(usesTax(path, text)).toBe(false);
});

test("scripts keep their offsets in any text", async () => {
	const piece = fc.constantFrom(
		..."<script> </script> <style> <p a= { } {{ \" ' ` <!-- --> --- \r\n x > 😀".split(" "),
		" ",
	);
	const check = fc.property(
		fc.constantFrom("a.vue", "a.svelte", "a.astro"),
		fc.array(piece, { maxLength: 30 }),
		(path, pieces) => {
			const text = pieces.join("");
			const { code, scripts } = markupOf(path, text);
			expect(code.length).toBe(text.length);
			for (const { start, end } of scripts) expect(code.slice(start, end)).toBe(text.slice(start, end));
		},
	);
	await fc.assert(check, { seed: 1, numRuns: 500 });
});
