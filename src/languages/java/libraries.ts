import { ServerRejection } from "../../../servers/failure.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

/** Whether a name with no definition belongs to a compiled library. The server has no place for it, but has a hover. */
export async function isLibrarys(view: View, { source, start }: Place): Promise<boolean> {
	const link = await serverFor(view, source);
	const position = source.lines.positionAt(start);
	const hover = await link?.server
		.requestAt<{ contents?: unknown } | null>("textDocument/hover", link.document(source), position, {}, view.signal)
		.catch((error) => (error instanceof ServerRejection ? undefined : Promise.reject(error)));
	return [hover?.contents ?? []].flat().some(Boolean);
}

/** The server does not lead from a method to a compiled one that it overrides, but its refusal to rename says so. */
export const overridesCompiled = (link: ServerLink, method: Place): Promise<boolean> =>
	link.rename(method, `${textOf(method)}_`).then(
		() => false,
		(error) => (error instanceof ServerRejection ? /\bbinary\b/.test(error.said) : Promise.reject(error)),
	);
