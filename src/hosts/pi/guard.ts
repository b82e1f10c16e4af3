// Puts the bash guard in front of Pi's shell. Whatever goes wrong in here, the call runs.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runner } from "./runner.ts";

export function registerGuard(pi: ExtensionAPI, runner: Runner): void {
	const settings = (ctx: ExtensionContext) => {
		const { guard } = runner.config(ctx);
		return guard.enabled && Object.keys(guard.substitutions).length > 0 ? guard : undefined;
	};

	pi.on("tool_call", async ({ toolName, input }, ctx) => {
		try {
			const { command } = input as { command?: unknown };
			const guard = toolName === "bash" ? settings(ctx) : undefined;
			if (!guard || typeof command !== "string") return undefined;
			// Most commands name none of the programs, however they are quoted, and need no parse.
			const unquoted = command.replace(/\\\n|["'\\]/g, "");
			if (!command.includes("$'") && !Object.keys(guard.substitutions).some((name) => unquoted.includes(name)))
				return undefined;
			const { judge } = await runner.load("guard");
			const reason = judge(command, guard, runner.agentDir);
			return reason === undefined ? undefined : { block: true, reason };
		} catch {
			return undefined;
		}
	});

	// Pi's own prompt suggests `grep` and `find`.
	pi.on("before_agent_start", ({ systemPromptOptions }, ctx) => {
		const guard = settings(ctx);
		if (!guard || !pi.getActiveTools().includes("bash")) return;
		const byReplacement = Map.groupBy(Object.entries(guard.substitutions), ([, replacement]) => replacement);
		const pairs = [...byReplacement].map(
			([replacement, entries]) => `${replacement} instead of ${entries.map(([name]) => name).join("/")}`,
		);
		const guideline = `In bash, use ${pairs.join(", ")}: the others are blocked.`;
		if (!systemPromptOptions.promptGuidelines.includes(guideline)) systemPromptOptions.promptGuidelines.push(guideline);
	});
}
