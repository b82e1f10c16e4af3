import type { Hit } from "./hits.ts";
import type { View } from "./view.ts";
import { pathFrom } from "./written-paths.ts";

/** A `record` tells of the past or was written by a program, and is never rewritten. `config` is all that is no other kind. */
export type TextKind = "code" | "config" | "docs" | "record";

const HISTORY =
	/(^|\/)(change-?logs?|changes|history|news|releases?|release[-_]?notes|whats-?new|\.changeset)(?![a-z])/i;
const DOCS = /\.(mdx?|markdown|rst|adoc|asciidoc|org|tex|txt)$|(^|\/)(readme|contributing)$/i;
const SETTINGS_AS_TEXT = /(^|\/)(cmakelists|requirements[^/]*|entry_points)\.txt$/i;
const WRITTEN_BY_PROGRAM =
	/[.-]lock(\.json|\.yaml|b)?$|shrinkwrap\.json$|\.(sum|log|map|patch|diff|pot?|tsbuildinfo|min\.\w+)$|(^|\/)(dist|_build|[^/]*\.egg-info)\//;

export function textKindOf(view: View, file: { path: string; text?: string }): TextKind {
	const path = pathFrom(view.workspace.root, file.path);
	if (WRITTEN_BY_PROGRAM.test(path)) return "record";
	const { isData, isScript, occurrences } = view.languageOf(file);
	if ((view.languageId(file) || occurrences) && !isData && !isScript) return "code";
	const isDocs = DOCS.test(path) && !SETTINGS_AS_TEXT.test(path);
	if ((isDocs || !/\.[^/]*$/.test(path)) && HISTORY.test(path)) return "record";
	return isDocs ? "docs" : "config";
}

/** Only people read it. */
export const isForReaders = (view: View, { source, role, isDocstring }: Hit): boolean =>
	textKindOf(view, source) === "docs" || role === "comment" || isDocstring === true;
