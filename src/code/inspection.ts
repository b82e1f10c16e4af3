// What there is to know about a symbol without reading its users.
import type { Hover } from "vscode-languageserver-protocol";
import { unlessRejected } from "../../servers/failure.ts";
import type { Target } from "./locate.ts";
import { type ReferenceGroup, referencesTo } from "./references.ts";
import type { ServerLink } from "./server-link.ts";
import { serverFor, unlessServerFails } from "./server-start.ts";
import { keyOf, type Place } from "./source.ts";
import { type CodeSymbol, firstPart, symbolsAround } from "./symbols.ts";
import type { View } from "./view.ts";

export interface Inspection {
	group: ReferenceGroup;
	/** Its type and its docs. */
	description: string;
	definitions: Place[];
	implementations: Place[];
	callers: { place: Place; caller: CodeSymbol | undefined }[];
}

// Naming a caller takes a parse of its file, and a reply has room for no more than this.
const MOST_NAMED_CALLERS = 150;

export async function inspect(view: View, target: Target): Promise<Inspection> {
	const at = target.places[0] as Place;
	const group = await referencesTo(view, target);
	const ask = async () => askServer(view, (await serverFor(view, at.source)) as ServerLink, at);
	const answered = group.backEnd === "server" ? await unlessServerFails(view, ask) : undefined;
	const { symbol, places, dependency } = group.target;
	const own = new Set([...places, ...target.places].map(keyOf));

	// Without the server's word, the other declarations among the uses are overrides, and uses as a base are subtypes.
	const related: Place[] = [];
	for (const reference of answered?.implementations ? [] : group.references) {
		if (reference.kind === "definition") related.push(reference);
		else if (reference.kind !== "import" && ["class", "interface"].includes(symbol?.kind ?? "")) {
			const isDerived = ({ bases }: CodeSymbol) => bases?.some(({ start }) => start === reference.start);
			if ((await symbolsAround(view, reference)).some(isDerived)) related.push(reference);
		}
	}
	const calls = group.references.filter(({ kind }) => kind === "call");
	const callers = calls.map(async (place, index) => {
		const around = index < MOST_NAMED_CALLERS ? await symbolsAround(view, place) : [];
		return { place, caller: around.findLast(({ isLocal }) => !isLocal) };
	});
	const definitions = symbol || !answered?.definitions.length ? places.slice(0, 1) : answered.definitions;
	return {
		group,
		description: answered?.hover || (symbol ? describeBySyntax(view, symbol) : ""),
		definitions: dependency ? [dependency] : definitions,
		implementations: (answered?.implementations ?? related).filter((place) => !own.has(keyOf(place))),
		callers: await Promise.all(callers),
	};
}

/** What the server shows of a name, as Markdown. */
async function markdownAt(view: View, link: ServerLink, { source, start }: Place): Promise<string> {
	const position = source.lines.positionAt(start);
	const hover = await link.server
		.requestAt<Hover | null>("textDocument/hover", link.document(source), position, {}, view.signal)
		.catch(unlessRejected);
	return [hover?.contents ?? []]
		.flat()
		.map((piece) => (typeof piece === "string" ? piece : piece.value))
		.join("\n");
}

/** The declaration that the server shows for a name, without its docs. */
export async function shownCodeAt(view: View, link: ServerLink, place: Place): Promise<string> {
	const markdown = await markdownAt(view, link, place);
	return (/^```\w*\r?\n(.*?)^```/ms.exec(markdown)?.[1] ?? markdown.split("\n\n")[0] ?? "").trim();
}

/** What the server shows of a name, as plain text. */
export async function hoverAt(view: View, link: ServerLink, place: Place): Promise<string> {
	return (await markdownAt(view, link, place))
		.replace(/^(```\w*|---)\s*$/gm, "")
		.replace(/&nbsp;/g, " ")
		.replace(/\n{2,}/g, "\n")
		.trim();
}

async function askServer(view: View, link: ServerLink, at: Place) {
	const [hover, definitions, implementations] = await Promise.all([
		hoverAt(view, link, at),
		link.definitions(at),
		link.server.capabilities.implementationProvider ? link.implementations(at).catch(unlessRejected) : undefined,
	]);
	return { hover, definitions: definitions.places, implementations: implementations?.places };
}

function describeBySyntax(view: View, symbol: CodeSymbol): string {
	const { text } = symbol.source;
	const { commentStart, start, signature, body } = firstPart(symbol);
	const docstring = body && view.languageOf(symbol.source).syntax.docstringIn?.(text.slice(body.start, body.end));
	return [`${symbol.kind} ${signature}`, text.slice(commentStart, start).trim(), docstring?.trim()]
		.filter(Boolean)
		.join("\n");
}
