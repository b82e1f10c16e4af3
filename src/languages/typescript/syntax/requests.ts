// What the parser's process can be asked about a script. All of it is read by the compiler's own parser.
import { changeIn } from "../../../../fallback/formatting/compare.ts";
import { ecmascriptEssence } from "./formatting.ts";

export { promisesAllowed } from "./callbacks.ts";
export { typescriptFacts as facts } from "./facts.ts";
export { declaredFunctionType, mayHaveFunctionType } from "./function-types/declared.ts";
export { functionFlows } from "./function-types/flows.ts";
export { typescriptInterface as moduleInterface } from "./interface.ts";
export { keyedMembers } from "./key-arguments.ts";
export { keyFacts, longhandsAt } from "./keys.ts";
export { memberLinks } from "./member-links/links.ts";
export { keyDemands, objectLiterals } from "./objects.ts";
export { dataEntries, mayTakeData } from "./outside-data.ts";
export { tidyParentheses } from "./parentheses.ts";
export { keepsUnusedImports, resolveSpecifiers } from "./resolution.ts";
export { waitingFacts } from "./waiting.ts";

export function changeBeyondLayout(path: string, before: string, after: string) {
	return changeIn(ecmascriptEssence(path, before), ecmascriptEssence(path, after));
}
