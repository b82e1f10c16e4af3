// A Pi extension that takes the model's place, so that real Pi runs with no API key and no network.
// Each prompt is JSON: the tool calls that the "model" makes in its next message.
import { fauxAssistantMessage, fauxProvider, fauxToolCall } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

type ScriptedCall = { id: string; name: string; args: Parameters<typeof fauxToolCall>[1] };

const WHOLE_MESSAGE = 1_000_000;

export default function scriptedModel(pi: ExtensionAPI): void {
	const { provider, setResponses } = fauxProvider({
		provider: "script",
		// So large that Pi never compacts, which would ask the model for a summary.
		models: [{ id: "no-model", contextWindow: 2 ** 30 }],
		tokenSize: { min: WHOLE_MESSAGE, max: WHOLE_MESSAGE },
	});
	pi.registerProvider(provider);
	pi.on("before_agent_start", ({ prompt }) => {
		const script: ScriptedCall[] = JSON.parse(prompt);
		const calls = script.map(({ id, name, args }) => fauxToolCall(name, args, { id }));
		setResponses([fauxAssistantMessage(calls, { stopReason: "toolUse" }), fauxAssistantMessage("End of script.")]);
	});
}
