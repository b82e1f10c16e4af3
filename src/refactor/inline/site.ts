// A use that is being inlined, with all that is known about its file.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Step } from "../flow/flow.ts";
import type { Layout } from "../layout/layout.ts";
import type { Code } from "./code.ts";
import type { FileJudge } from "./judge.ts";
import type { OuterNames } from "./outer-names.ts";
import type { InliningRules, Writer } from "./rules.ts";

export interface Site {
	/** The read of the name, or the load of the member. */
	use: Step;
	/** Those that its call writes, or else those that the server infers, if it has been asked. */
	typeArguments: string[] | undefined;
	code: Code;
	judge: FileJudge;
	rules: InliningRules;
	writer: Writer;
	layout: Layout;
	outerNames: OuterNames;
	/** Each value is given the type of its parameter or variable, as the code did not compile with its own. */
	keepsTypes: boolean;
	/** The names that the function around it mentions, or has been given by other uses. */
	taken: ReadonlySet<string>;
}

export interface Expansion {
	/** Ready for the file. */
	edits: Splice[];
	/** No other use in this span can be inlined at the same time. */
	claim: Span;
	/** The variables that the function around the use gains. */
	declared: string[];
}
