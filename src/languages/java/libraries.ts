import { ServerRejection } from "../../../servers/failure.ts";
import { type ServerLink, serverFor } from "../../code/server-link.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

/** For a name that has no definition. What is compiled has no place to show, and the server still describes it. */
export async function isLibrarys(view: View, { source, start }: Place): Promise<boolean> {
	const link = await serverFor(view, source);
	const position = source.lines.positionAt(start);
	const hover = await link?.server
		.requestAt<{ contents?: unknown } | null>("textDocument/hover", link.document(source), position, {}, view.signal)
		.catch((error) => (error instanceof ServerRejection ? undefined : Promise.reject(error)));
	return [hover?.contents ?? []].flat().some(Boolean);
}

/** A server shows no way from a method to the compiled one that it overrides, and names that as why it will not rename it. */
export const overridesCompiled = (link: ServerLink, method: Place): Promise<boolean> =>
	link.rename(method, `${textOf(method)}_`).then(
		() => false,
		(error) => (error instanceof ServerRejection ? /\bbinary\b/.test(error.said) : Promise.reject(error)),
	);
