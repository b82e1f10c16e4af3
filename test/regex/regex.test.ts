import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Matcher } from "../../fallback/regex/matcher.ts";
import { compilePattern } from "../../fallback/regex/pattern.ts";
import { expand, inStyleOf } from "../../fallback/regex/replacement.ts";
import { applySplices } from "../../text/splices.ts";
import { project } from "../support/project.ts";

const joined = (pieces, minLength, maxLength) =>
	fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((list) => list.join(""));
const patterns = joined(
	["a", "bc", "\\n", ".", "(a|b)", "(?<n>c)?", "b*", "(?:ab)+", "[ab]", "\\b", "(?!a)", "|c", "é", "\\s"],
	1,
	4,
).filter((source) => source.split("<n>").length < 3);
const texts = joined(["a", "b", "c", "\n", " ", "é", "🙂"], 0, 12).map((text) => `${text}z`);
const templates = joined(["x", "$1", "$2", "$10", "$<n>", "$&", "$$", "$0", "$`", "\n"], 0, 3);

test("a file that matches holds one of the pattern's literals", async () => {
	const property = fc.property(patterns, texts, (source, text) => {
		const { literals = [""], flags } = compilePattern(source);
		return !new RegExp(source, flags).test(text) || literals.some((literal) => text.includes(literal));
	});
	await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("replacing agrees with String.replace, and treats CRLF as it treats LF", async () => {
	const property = fc.asyncProperty(patterns, texts, templates, async (source, text, template) => {
		const pattern = compilePattern(source);
		const matcher = new Matcher(pattern, { withCaptures: true, timeoutSeconds: 60, signal: undefined });
		const versions = ["\n", "\r\n"].map((lineBreak) => [lineBreak, text.replaceAll("\n", lineBreak)]);
		const { matches } = await matcher.match(versions.map(([, version]) => version)).finally(() => matcher.close());
		const expected = text.replace(new RegExp(source, pattern.flags), template);
		for (const [index, [lineBreak, version]] of versions.entries()) {
			const splices = matches[index].map((match) => ({ ...match, text: expand(template, version, match, lineBreak) }));
			expect(applySplices(version, splices)).toBe(expected.replaceAll("\n", lineBreak));
		}
	});
	await fc.assert(property, { seed: 2, numRuns: 60 });
});

test.each([
	["[userName]", "accountId", "accountId"],
	["[UserName]", "account_id", "AccountId"],
	["[user_name]", "accountId", "account_id"],
	["[USER_NAME]", "accountId", "ACCOUNT_ID"],
	["[user-name]", "accountId", "account-id"],
	["[User Name]", "accountId", "Account Id"],
	["[_userName]", "_AccountID", "_accountID"],
	["get_[user]_id", "shopOwner", "shop_owner"],
	["get[User]Id", "shopOwner", "ShopOwner"],
	["[USER]", "shopOwner", "SHOP_OWNER"],
	["[User]", "shop owner", "Shop owner"],
	["[userName]", "this.accountId", "this.accountId"],
])("%s takes %s as %s", (marked, replacement, expected) => {
	const match = { start: marked.indexOf("["), end: marked.indexOf("]") - 1 };
	expect(inStyleOf(replacement, marked.replace(/[[\]]/g, ""), match)).toBe(expected);
});

test("a runaway pattern ends at the timeout: a replacement is refused, and a search says so", async () => {
	const host = project({ "a.txt": `${"a".repeat(60)}!\n` })
		.configure({ search: { timeoutSeconds: 1 } })
		.host();
	const args = { regexQuery: "^(a+)+\\1$", files: ["*.txt"] };
	await host.refused("find_replace", { ...args, replaceString: "b" }, /timed out/);
	expect((await host.ok("find_replace", args)).data.complete).toBe(false);
});

test("an abort ends a runaway pattern", async () => {
	const controller = new AbortController();
	const matcher = new Matcher(compilePattern("^(a+)+\\1$"), {
		withCaptures: false,
		timeoutSeconds: 600,
		signal: controller.signal,
	});
	const running = matcher.match([`${"a".repeat(60)}!`]).finally(() => matcher.close());
	controller.abort(new Error("stopped"));
	await expect(running).rejects.toThrow("stopped");
});

test("an oversized file is named and skipped, unless the call names it", async () => {
	const host = project({
		"big.txt": `${"x".repeat(5 << 20)}\n7\n`,
		"big.bin": Buffer.alloc(5 << 20),
		"a.txt": "7\n",
	}).host();
	for (const regexQuery of ["7", "\\d"]) {
		const { data } = await host.ok("find_replace", { regexQuery, files: ["*"] });
		expect(data).toMatchObject({ complete: false, gaps: [{ file: "big.txt" }], matches: [{ file: "a.txt" }] });
		expect((await host.ok("find_replace", { regexQuery, files: ["big.txt"] })).data.matches).toHaveLength(1);
	}
});
