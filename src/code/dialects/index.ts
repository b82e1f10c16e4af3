import type { Source } from "../source.ts";
import type { View } from "../view.ts";
import type { Dialect } from "./dialect.ts";
import { python } from "./python.ts";
import { typescript } from "./typescript.ts";

const DIALECTS: Record<string, Dialect> = { typescript, tsx: typescript, javascript: typescript, python };

export function dialectOf(view: View, source: Source): Dialect {
	return DIALECTS[view.languageOf(source) ?? ""] ?? {};
}
