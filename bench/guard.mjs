// The guard's time on commands built to be slow: node bench/guard.mjs
import { judge } from "../src/guard/guard.ts";

const nested = (open, close, depth) => `${open.repeat(depth)}grep a${close.repeat(depth)}`;
const COMMANDS = {
	ordinary: "cd src && grep -rn total . | head",
	"1 MB": "grep a f; ".repeat(100_000),
	"just under the limit on brackets": "echo $(a b) c; ".repeat(590),
	"just under the size limit": "a b | c; ".repeat(4400),
	"5,000 substitutions deep": nested("echo $(", ")", 5000),
	"quoted substitutions at the depth limit": `${nested('echo "$(', ')"', 23)};`.repeat(26),
	"arithmetic at the depth limit": `${nested("$((", ") )", 12)};`.repeat(24),
	"2,000 ifs deep": nested("if ", "; then :; fi", 2000),
	"7,000 wrappers": nested("sudo ", "", 7000),
	"7,000 evals": nested("eval ", "", 7000),
	"unclosed brackets": `grep ${"a[".repeat(19_000)}`,
};
const settings = { enabled: true, allowPipeFilters: false, substitutions: { grep: "rg" } };
for (const [title, command] of Object.entries(COMMANDS)) {
	const started = performance.now();
	const verdict = judge(command, settings, ".") ? "blocked" : "passed";
	console.log(`${title}: ${verdict} in ${(performance.now() - started).toFixed(1)} ms`);
}
