// What the model is told about each tool. The host loads this at start, and the rest only when a tool is called.

import type { Definition } from "./definitions/definition.ts";
import { EDITS } from "./definitions/edits.ts";
import { HISTORY } from "./definitions/history.ts";
import { LOOKUPS } from "./definitions/lookups.ts";
import { REFACTORINGS } from "./definitions/refactorings.ts";
import type { ValueOf } from "./schema.ts";

export const DEFINITIONS = { ...LOOKUPS, ...EDITS, ...REFACTORINGS, ...HISTORY };

/** When the tools beat the shell. Pi's prompt, the MCP server's instructions and the skill all give this advice. */
export const GUIDELINES = Object.values<Definition>(DEFINITIONS).flatMap(({ guideline }) => guideline ?? []);

export type ToolName = keyof typeof DEFINITIONS;
export type Arguments<Name extends ToolName> = ValueOf<(typeof DEFINITIONS)[Name]["parameters"]>;
