// Runs this language's code under `syntax/` in the parser's process.

import { parserFor } from "../../code/parser.ts";
import type { Syntax } from "../../language.ts";

export const ask = parserFor<typeof import("./syntax/requests.ts")>(new URL("./syntax/requests.ts", import.meta.url));

export const changeBeyondLayout: Syntax["changeBeyondLayout"] = (view, { path, text }, formatted) =>
	ask(view, "changeBeyondLayout", path, text, formatted);
