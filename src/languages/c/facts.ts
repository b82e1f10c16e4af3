import { extname } from "node:path";
import type { PreprocessorFacts } from "../../../fallback/modules/c/facts.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

/** A file that is compiled by itself, as opposed to one that is included. */
export const isUnit = (path: string): boolean => /^\.(c|cc|cpp|cxx|c\+\+)$/i.test(extname(path));

export const factsOf = (view: View, { path, text }: Source): Promise<PreprocessorFacts> =>
	view.memo(`preprocessor ${path}`, () =>
		view.workspace.analyzer.request("preprocessorFacts", [text], { signal: view.signal }),
	);
