import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerCommand } from "./pi/command.ts";
import { registerGuard } from "./pi/guard.ts";
import { Runner } from "./pi/runner.ts";
import { registerTools } from "./pi/tools.ts";

export default function refactor(pi: ExtensionAPI): void {
	const runner = new Runner();
	registerTools(pi, runner);
	registerGuard(pi, runner);
	registerCommand(pi, runner);
	pi.on("session_shutdown", () => runner.stop());
}
