// The grammar lets TypeScript's own suffixes take in too much of what stands before them. It reports no error there.
//
//     await load<T>(path)    is read as   (await load)<T>(path)
//     ready && ref!.size                  (ready && ref)!.size
//     value as a.b.C                      (value as a.b).C
import { field, findAll, type Node } from "../../../../fallback/syntax/node.ts";
import { positionOf, putAt, rotateIntoHead } from "../../../../fallback/syntax/regroup.ts";
import { CASTS, LEVELS, levelOf, operatorOf } from "./precedence.ts";

/** The expressions that start with another. */
const CONTINUING = new Set([
	...["call_expression", "member_expression", "subscript_expression", "non_null_expression"],
	...["instantiation_expression", "update_expression", "binary_expression", "ternary_expression"],
	...["assignment_expression", "augmented_assignment_expression", ...CASTS],
]);
const RIGHT_ASSOCIATIVE = ["**", "ternary_expression", "assignment_expression", "augmented_assignment_expression"];

/** Gives each suffix to the operand before it. */
export function regroup(root: Node): void {
	const innermostFirst = findAll(root, ({ type }) => CONTINUING.has(type)).reverse();
	for (const node of innermostFirst) while (isMisgrouped(node)) descend(node);
}

function isMisgrouped(node: Node): boolean {
	const head = node.children[0];
	const operand = head?.children.at(-1);
	if (!head || !operand?.isNamed || !node.parent) return false;
	if (CASTS.includes(head.type)) return node.type === "member_expression" || node.type === "instantiation_expression";
	if (head.type === "new_expression") return !field(head, "arguments") && levelOf(node) === LEVELS.length;
	const isAlike = levelOf(head) === levelOf(node) && RIGHT_ASSOCIATIVE.includes(operatorOf(node));
	return isAlike || levelOf(head) < levelOf(node);
}

function descend(node: Node): void {
	const head = node.children[0] as Node;
	if (head.type === "new_expression" && node.type === "call_expression") giveArguments(node, head);
	else rotateIntoHead(node);
	if (CASTS.includes(head.type)) readAsType(node);
}

/** In `new Socket!(url)`, what looks like a call of the object holds the constructor's arguments. */
function giveArguments(call: Node, construction: Node): void {
	putAt(construction, positionOf(call));
	construction.end = call.end;
	for (const each of call.children.splice(0).slice(1))
		putAt(each, { parent: construction, index: construction.children.length, field: each.field });
}

function readAsType(node: Node): void {
	const [owner, , name] = node.children as [Node, Node, Node | undefined];
	if (node.type === "instantiation_expression") {
		node.type = "generic_type";
		owner.field = "name";
		return;
	}
	node.type = "nested_type_identifier";
	owner.field = "module";
	if (name) Object.assign(name, { type: "type_identifier", field: "name" });
	if (owner.type !== "nested_type_identifier") return;
	// What was taken for the type is a namespace.
	const [object, , property] = owner.children as [Node, Node, Node];
	owner.type = "nested_identifier";
	object.field = "object";
	Object.assign(property, { type: "property_identifier", field: "property" });
}
