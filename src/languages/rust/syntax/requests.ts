// What the parser's process can be asked about a Rust file.
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";
import { castWords } from "./casts.ts";
import { rustFacts } from "./items.ts";
import { storedAs } from "./serde.ts";

export const facts = async (text: string) => rustFacts(await parse("rust", text));
export const casts = async (text: string) => castWords(await parse("rust", text));
export const stored = async (text: string, name: Span) => storedAs(await parse("rust", text), name);
