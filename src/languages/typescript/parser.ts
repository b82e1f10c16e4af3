// Runs this language's code under `syntax/` in the parser's process.

import { parserFor } from "../../code/parser.ts";
import type { Syntax } from "../../language.ts";

type Requests = typeof import("./syntax/requests.ts");

const REQUESTS = new URL("./syntax/requests.ts", import.meta.url);
const CHECKER_TIMEOUT_MS = 300_000;

export const ask = parserFor<Requests>(REQUESTS);

/** For a question about types, which may take as long as a run of the compiler. */
export const askChecker = parserFor<Requests>(REQUESTS, CHECKER_TIMEOUT_MS);

export const changeBeyondLayout: Syntax["changeBeyondLayout"] = (view, { path, text }, formatted) =>
	ask(view, "changeBeyondLayout", path, text, formatted);
