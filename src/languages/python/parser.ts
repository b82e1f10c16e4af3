// Runs this language's code under `syntax/` in the parser's process.
import { parserFor } from "../../code/parser.ts";

export const ask = parserFor<typeof import("./syntax/requests.ts")>(new URL("./syntax/requests.ts", import.meta.url));
