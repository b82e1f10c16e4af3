// What the parser's process can be asked about a Java file.
import { parse } from "../../../../fallback/syntax/parse.ts";
import { javaFacts } from "./facts.ts";

export const facts = async (text: string) => javaFacts(await parse("java", text));
