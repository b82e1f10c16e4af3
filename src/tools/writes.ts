// The tools that change files by a plan, and so can be steps.

import { changeSignature } from "./change-signature.ts";
import { applyAction } from "./code-action.ts";
import type { ToolName } from "./definitions.ts";
import { deleteFile } from "./delete-file.ts";
import { deleteSymbol } from "./delete-symbol.ts";
import { extractFunction } from "./extract-function.ts";
import { replaceMatches } from "./find-replace.ts";
import { inlineSymbol } from "./inline-symbol.ts";
import { insertSymbol } from "./insert-symbol.ts";
import { moveFile } from "./move-file.ts";
import { moveSymbol } from "./move-symbol.ts";
import { renameConcept } from "./rename-concept.ts";
import { renameSymbol } from "./rename-symbol.ts";
import { replaceFunction } from "./replace-function.ts";
import { replaceInSymbol } from "./replace-in-symbol.ts";
import { rewriteShapes } from "./structural-replace.ts";
import type { WriteTool } from "./write-tool.ts";

export const WRITES = {
	find_replace: replaceMatches,
	structural_replace: rewriteShapes,
	replace_in_symbol: replaceInSymbol,
	replace_function: replaceFunction,
	insert_symbol: insertSymbol,
	delete_symbol: deleteSymbol,
	delete_file: deleteFile,
	rename_symbol: renameSymbol,
	rename_concept: renameConcept,
	change_signature: changeSignature,
	extract_function: extractFunction,
	inline_symbol: inlineSymbol,
	code_action: applyAction,
	move_symbol: moveSymbol,
	move_file: moveFile,
} satisfies { [Name in ToolName]?: WriteTool<Name> };

export type WriteName = keyof typeof WRITES;
