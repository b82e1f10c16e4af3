import { Lines } from "../../text/lines.ts";
import { count } from "../../text/lists.ts";
import { clearClipboard, readClipboard, writeClipboard } from "../changes/clipboard.ts";
import type { CallContext } from "../changes/context.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { describeAge, type Reply } from "./reply.ts";

const sizeOf = (text: string) => `${count(new Lines(text).count, "line")}, ${count(Buffer.byteLength(text), "byte")}`;

export function clipboard(context: CallContext, { action, text, consume }: Arguments<"clipboard">): Promise<Reply> {
	const { folder } = context.store;
	const say = (message: string): Reply => ({ text: message, data: {} });
	return context.exclusively(async () => {
		if (action === "store") {
			if (!text) throw new Refusal("`text` is empty. Give the text to store, or use the action `clear`.");
			writeClipboard(folder, text);
			return say(`Stored ${sizeOf(text)}.`);
		}
		if (action === "clear") {
			clearClipboard(folder);
			return say("The clipboard is now empty.");
		}
		const clip = readClipboard(folder);
		if (action === "status")
			return say(
				clip
					? `The clipboard holds ${sizeOf(clip.text)}, stored ${describeAge(clip.time)}.`
					: "The clipboard is empty.",
			);
		if (!clip) throw new Refusal("The clipboard is empty. `store` puts text in it.");
		if (consume) clearClipboard(folder);
		return { ...say(clip.text), isExact: true };
	});
}
