import { extname } from "node:path";
import { parserFor } from "../../code/parser.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { PreprocessorFacts } from "./syntax/facts.ts";

const ask = parserFor<typeof import("./syntax/facts.ts")>(new URL("./syntax/facts.ts", import.meta.url));

/** A file that is compiled by itself, as opposed to one that is included. */
export const isUnit = (path: string): boolean => /^\.(c|cc|cpp|cxx|c\+\+)$/i.test(extname(path));

export const factsOf = (view: View, { path, text }: Source): Promise<PreprocessorFacts> =>
	view.memo(`preprocessor ${path}`, () => ask(view, "preprocessorFacts", text));
