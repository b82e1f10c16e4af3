import type { Control } from "./control.ts";
import type { Operators } from "./operators.ts";
import type { Version } from "./version.ts";

/** What the parts of a symbolic run share. */
export interface Run {
	version: Version;
	operators: Operators;
	/** What the imported names stand for. */
	imports: ReadonlyMap<string, string>;
	/** That of the function which is running. */
	control(): Control;
}
