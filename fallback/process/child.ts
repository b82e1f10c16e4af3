// The child's side: answers one request at a time, and ends when its input closes.
import { onLines, type Reply } from "./messages.ts";
import { type RequestKind, requests } from "./requests.ts";

async function answer(line: string): Promise<string> {
	try {
		const [kind, ...inputs] = JSON.parse(line) as [RequestKind, ...unknown[]];
		const result = await (requests[kind] as (...inputs: unknown[]) => Promise<unknown>)(...inputs);
		return JSON.stringify({ result } satisfies Reply);
	} catch (cause) {
		// A trap leaves the WebAssembly heap in an unknown state.
		const isFatal = cause instanceof Error && (cause.name === "RuntimeError" || cause instanceof RangeError);
		return JSON.stringify({ error: cause instanceof Error ? cause.message : String(cause), isFatal } satisfies Reply);
	}
}

onLines(process.stdin, async (line) => process.stdout.write(`${await answer(line)}\n`));
process.stdin.on("close", () => process.exit());
