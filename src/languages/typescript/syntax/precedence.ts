// How tightly the operators of JavaScript and TypeScript bind.
import { field, type Node } from "../../../../fallback/syntax/node.ts";

/** From the loosest. */
export const LEVELS = [
	"sequence_expression",
	"assignment_expression augmented_assignment_expression arrow_function yield_expression",
	"ternary_expression",
	...["??", "||", "&&", "|", "^", "&", "== != === !=="],
	"< > <= >= in instanceof as_expression satisfies_expression",
	...["<< >> >>>", "+ -", "* / %", "**"],
	"unary_expression await_expression type_assertion",
	"update_expression",
].map((level) => level.split(" "));

export const CASTS = ["as_expression", "satisfies_expression"];

const LEVEL_BY_OPERATOR = new Map(LEVELS.flatMap((names, level) => names.map((name) => [name, level])));

export const operatorOf = (node: Node): string =>
	node.type === "binary_expression" ? (field(node, "operator")?.type ?? "") : node.type;

/** What has no operator, such as a name or a call, binds tighter than any. */
export const levelOf = (node: Node): number =>
	(node.isNamed ? LEVEL_BY_OPERATOR.get(operatorOf(node)) : undefined) ?? LEVELS.length;
