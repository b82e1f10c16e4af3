// A Pi extension whose one tool reports what the trust keeper says.
import { type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { trustKeeper } from "../../src/hosts/pi/trust.ts";

export default function trustProbe(pi: ExtensionAPI): void {
	const keeper = trustKeeper(getAgentDir());
	pi.registerTool({
		name: "trust",
		label: "trust",
		description: "Says whether the project is trusted",
		parameters: Type.Object({ ask: Type.Boolean() }),
		async execute(_id, { ask }, _signal, _onUpdate, ctx) {
			const isTrusted = ask ? await keeper.ask(ctx, "It names a server.") : keeper.isTrusted(ctx);
			return { content: [{ type: "text", text: String(isTrusted) }], details: {} };
		},
	});
}
