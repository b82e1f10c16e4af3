import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { judge } from "../../src/guard/guard.ts";
import { project } from "../support/project.ts";

const substitutions = { grep: "rg", egrep: "rg", find: "fd" };
const reason = (command, more = {}) =>
	judge(command, { enabled: true, allowPipeFilters: false, substitutions, ...more }, "/nowhere");

test.each([
	"grep a f",
	"/bin/egrep a f",
	'g"re"p a f',
	"\\grep a f",
	"A=1 find .",
	"sudo -Eu root -- grep a",
	"sudo --user root A=1 grep a",
	"xargs -0 -P 4 -i grep a {}",
	"xargs --max-args=1 grep a",
	"nice -5 grep a",
	"env -i -C /tmp grep a",
	"env -S 'grep a'",
	"timeout -s KILL --foreground 5s grep a",
	"strace -f -e trace=open grep a",
	"command grep a",
	"time grep a",
	"exec grep a",
	"bash -eo pipefail -c 'grep a'",
	"sh -c \"sh -c 'find .'\"",
	"eval 'grep a'",
	"fd -HX grep a",
	"fd x -x echo \\; --exec grep a",
	"x=$(grep a f)",
	`echo \${x:-$(grep a f)}`,
	"echo $(( $(grep -c a f) + 1 ))",
	"[[ -n $(find .) ]]",
	"cat < <(find .)",
	"case a in a) grep a;; esac",
	"while ! grep -q a f; do :; done",
	"f() { grep a; }",
	"ls && { true; find .; } > out",
])("blocks %s", (command) => {
	expect(reason(command)).toMatch(/^Blocked/);
});

test.each([
	"git grep a",
	"git -C x grep a",
	"xargs git grep a",
	"rg find",
	"echo grep",
	"command -v find",
	"type grep",
	"sudo -l grep",
	"xargs -I grep echo grep",
	"env grep=1 ls",
	"timeout 5 echo grep",
	"bash script.sh -c grep",
	"bash -c 'echo $1' grep",
	"fd grep -x echo find",
	"constructor grep",
	"grep 'a",
	"bash -c 'grep a; if'",
	"ls # find",
	"npm run grep",
])("passes %s", (command) => {
	expect(reason(command)).toBeUndefined();
});

test("find's own commands count even where find is allowed", () => {
	expect(reason("find . -ok grep a {} +", { substitutions: { grep: "rg" } })).toContain("`grep` (use `rg` instead).");
});

test("a pipe filter may pass, and a grep that reads files may not", () => {
	const passes = (command) => reason(command, { allowPipeFilters: true }) === undefined;
	expect(["ls | grep -v a", "ls | sudo grep -e a -A 2 | wc", "ls | (grep a)"].filter(passes)).toHaveLength(3);
	expect(
		[
			"grep a | wc",
			"ls | grep a f",
			"ls | grep -rn a",
			"ls | xargs grep a",
			"ls | echo $(grep a)",
			"ls | find .",
		].filter(passes),
	).toEqual([]);
});

test("the reason names each command once, a way that works, and the tools for a symbol", () => {
	vi.stubEnv("PATH", "");
	const text = reason("grep -rn 'function isFunction' . ; find . -exec grep TODO {} +");
	vi.unstubAllEnvs();
	expect(text).toMatch(
		/^Blocked: this command uses disallowed command\(s\): `grep` \(use `rg` instead\), `find` \(use `fd` instead\)\. /,
	);
	expect(text).toMatch(/ripgrep\S*\/rg(\.exe)?'?` in its place.* --files .*`isFunction`, find_symbol/);
	expect(reason("grep TODO f")).not.toContain("find_symbol");
});

test("a huge or deeply nested command is passed", () => {
	const commands = [
		`${"echo $(".repeat(500)}grep a${")".repeat(500)}`,
		"grep a f;".repeat(50_000),
		`${"sudo ".repeat(7000)}grep a`,
	];
	expect(commands.map((command) => reason(command))).toEqual([undefined, undefined, undefined]);
});

test("no text makes it throw", async () => {
	const pieces = fc.constantFrom(
		"grep",
		"sudo",
		"bash",
		"-c",
		"env",
		"-S",
		" ",
		"'",
		'"',
		"$(",
		")",
		"`",
		"|",
		";",
		"\n",
		"<<A",
		"${",
		"}",
		"\\",
	);
	const property = fc.property(fc.array(pieces, { maxLength: 14 }), (parts) =>
		/^Blocked/.test(reason(parts.join("")) ?? "Blocked"),
	);
	await fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("in real Pi it blocks, and follows the config from one call to the next", async () => {
	const made = project();
	const pi = made.pi();
	await pi.refused("bash", { command: "touch ran; grep a f" }, /^Blocked/);
	made.configure({ guard: { substitutions: { grep: false, cat: "bat" } } });
	expect((await pi.ok("bash", { command: "echo a | grep a" })).text).toContain("a");
	await pi.refused("bash", { command: "cat f" }, /`cat` \(use `bat` instead\)/);
});
