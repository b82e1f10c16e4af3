// One JSON value per line, in both directions. Node's own IPC channel would tie the host to Node.
import type { Readable } from "node:stream";

export type Reply = { result: unknown } | { error: string; isFatal: boolean };

/** Not `readline`, which also breaks lines at U+2028 and U+2029; JSON leaves those unescaped. */
export function onLines(stream: Readable, handle: (line: string) => void): void {
	let pending = "";
	stream.setEncoding("utf8").on("data", (chunk: string) => {
		const lines = chunk.split("\n");
		lines[0] = pending + lines[0];
		pending = lines.pop() ?? "";
		for (const line of lines) handle(line);
	});
}
