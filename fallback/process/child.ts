// The child's side: answers one request at a time, and ends when its input closes.
import { useGrammars } from "../syntax/grammar-modules.ts";
import { onLines, type Reply } from "./messages.ts";
import { type RequestKind, requests } from "./requests.ts";

useGrammars(JSON.parse(process.argv[2] ?? "{}"));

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

let last = Promise.resolve();
onLines(process.stdin, (line) => {
	last = last.then(async () => {
		const reply = await answer(line);
		// If the next request kills this process, that one is to take the blame.
		await new Promise((written) => process.stdout.write(`${reply}\n`, written));
	});
});
process.stdin.on("close", () => process.exit());
