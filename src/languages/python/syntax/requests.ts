// What the parser's process can be asked about a Python module.
import { parse } from "../../../../fallback/syntax/parse.ts";
import { pythonFacts } from "./facts.ts";
import { pythonInterface } from "./interface.ts";

export const facts = async (text: string) => pythonFacts(await parse("python", text));
export const moduleInterface = async (text: string) => pythonInterface(await parse("python", text));
