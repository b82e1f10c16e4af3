import { isDocument, isHistory, isLeftByBuild, isWrittenByProgram } from "../../fallback/heuristics/files.ts";
import { pathFrom } from "../../system/paths.ts";
import type { View } from "./view.ts";

/** A `record` tells of the past or was written by a program, and is never rewritten. `config` is all that is no other kind. */
export type TextKind = "code" | "config" | "docs" | "record";

export function textKindOf(view: View, file: { path: string; text?: string }): TextKind {
	const path = pathFrom(view.workspace.root, file.path);
	if (isWrittenByProgram(path)) return "record";
	const { isData, isScript, occurrences } = view.languageOf(file).syntax;
	if ((view.languageId(file) || occurrences) && !isData && !isScript) return "code";
	return isHistory(path) || isLeftByBuild(path) ? "record" : isDocument(path) ? "docs" : "config";
}
