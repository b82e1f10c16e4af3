// What the parser's process can be asked about a Go file.
import { parse } from "../../../../fallback/syntax/parse.ts";
import { dataFacts } from "./data.ts";
import { misplacedFlags } from "./early-returns.ts";
import { goFacts } from "./facts.ts";

export const facts = async (text: string) => goFacts(await parse("go", text));
export const data = async (text: string) => dataFacts(await parse("go", text));
export const flags = async (text: string, name: string) => misplacedFlags(await parse("go", text), name);
