// The /refactor command.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Runner } from "./runner.ts";

const SUBCOMMANDS = {
	history: "List recent changes, or those of one file",
	undo: "Take back the latest change in all its files",
	restart: "Stop the language servers; the next call starts them",
	log: "Show what the language servers said",
};

export type Subcommand = keyof typeof SUBCOMMANDS;

export function registerCommand(pi: ExtensionAPI, runner: Runner): void {
	pi.registerCommand("refactor", {
		description: "Show which back end answers for each language; history, undo, restart, log",
		async getArgumentCompletions(prefix) {
			const [, word, start = ""] = /^(history|undo)\s+(.*)$/.exec(prefix) ?? [];
			const items = word
				? ((await runner.someHost?.changedFiles()) ?? [])
						.filter((file) => file.startsWith(start))
						.map((file) => ({ value: `${word} ${file}`, label: file }))
				: Object.entries(SUBCOMMANDS)
						.filter(([name]) => name.startsWith(prefix))
						.map(([name, description]) => ({ value: name, label: name, description }));
			return items.length > 0 ? items : null;
		},
		async handler(args, ctx) {
			const [, word = "", file] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(args) ?? [];
			if (word !== "" && !Object.hasOwn(SUBCOMMANDS, word)) {
				ctx.ui.notify(
					`/refactor has no "${word}". Try ${Object.keys(SUBCOMMANDS).join(", ")}, or nothing for the status.`,
					"error",
				);
				return;
			}
			const host = await runner.host(ctx);
			const subcommand = (word || "status") as Subcommand | "status";
			const { text, isError } = await host.command(subcommand, file || undefined, runner.options(ctx));
			ctx.ui.notify(text, isError ? "error" : "info");
			// The model still believes that its change is there.
			if (word === "undo" && !isError)
				pi.sendMessage(
					{ customType: "refactor", content: `The user ran /refactor undo. ${text}`, display: false },
					{ deliverAs: "nextTurn" },
				);
		},
	});
}
