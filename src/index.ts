import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerCommand } from "./hosts/pi/command.ts";
import { registerEditCheck } from "./hosts/pi/edit-check.ts";
import { registerGuard } from "./hosts/pi/guard.ts";
import { Runner } from "./hosts/pi/runner.ts";
import { registerTools } from "./hosts/pi/tools.ts";
import { registerWarmUp } from "./hosts/pi/warm-up.ts";

export default function refactor(pi: ExtensionAPI): void {
	const runner = new Runner();
	registerTools(pi, runner);
	registerGuard(pi, runner);
	registerEditCheck(pi, runner);
	registerWarmUp(pi, runner);
	registerCommand(pi, runner);
	// The tools' code loads while the model writes its first answer, when nobody waits for this process.
	pi.on("message_start", ({ message }) => {
		if (message.role === "assistant") runner.load("host").catch(() => {});
	});
	pi.on("session_shutdown", () => runner.stop());
}
