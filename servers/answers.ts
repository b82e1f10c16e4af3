// The protocol's many shapes of one answer, each reduced to one, with paths in place of URIs.
import type { Location, LocationLink, Range, TextEdit, WorkspaceEdit } from "vscode-languageserver-protocol";
import { pathOf } from "./uri.ts";

export interface FileRange {
	path: string;
	range: Range;
}

export interface ServerEdit {
	/** By the path that the file has before any move. */
	edits: Map<string, TextEdit[]>;
	moves: { from: string; to: string }[];
	created: string[];
	removed: string[];
}

export type Locations = Location | Location[] | LocationLink[] | null;

/** Throws unless it is a range. */
export function checked(range: Range): Range {
	const numbers = [range.start.line, range.start.character, range.end.line, range.end.character];
	if (!numbers.every((number) => Number.isInteger(number) && number >= 0)) throw new TypeError("not a range");
	return range;
}

export function fileRanges(answer: Locations): FileRange[] {
	const paths = new Map<string, string>();
	const path = (uri: string) => paths.get(uri) ?? (paths.set(uri, pathOf(uri)).get(uri) as string);
	return [answer ?? []]
		.flat()
		.map((entry) =>
			"targetUri" in entry
				? { path: path(entry.targetUri), range: checked(entry.targetSelectionRange) }
				: { path: path(entry.uri), range: checked(entry.range) },
		);
}

/** `mayCreate` also lets it remove files. */
export function serverEdit(
	answer: WorkspaceEdit | null,
	planned: Readonly<ServerEdit["moves"]> = [],
	mayCreate = false,
): ServerEdit {
	const result: ServerEdit = { edits: new Map(), moves: [], created: [], removed: [] };
	const add = (uri: string, edits: TextEdit[]) => {
		if (!edits.every(({ range, newText }) => checked(range) && typeof newText === "string"))
			throw new TypeError("not an edit");
		const named = pathOf(uri);
		const path = [...planned, ...result.moves].find(({ to }) => to === named)?.from ?? named;
		if (edits.length > 0) result.edits.set(path, [...(result.edits.get(path) ?? []), ...edits]);
	};
	for (const change of answer?.documentChanges ?? []) {
		if ("textDocument" in change) add(change.textDocument.uri, change.edits as TextEdit[]);
		else if (change.kind === "rename") result.moves.push({ from: pathOf(change.oldUri), to: pathOf(change.newUri) });
		else if (mayCreate) result[change.kind === "create" ? "created" : "removed"].push(pathOf(change.uri));
		else throw new TypeError("an operation that we did not offer");
	}
	if (!answer?.documentChanges?.length) {
		for (const [uri, edits] of Object.entries(answer?.changes ?? {})) add(uri, edits);
	}
	return result;
}
