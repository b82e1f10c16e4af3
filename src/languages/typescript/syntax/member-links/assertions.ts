// What a test expects has to have the members of the value that it is compared with. No matcher's type says so.
//
//     expect(report).toEqual({ formatter: "biome" }); // Links that `formatter` to the one in the type of `report`.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { bare, nameOf } from "../keys.ts";
import { isInLibrary } from "./type-search.ts";

type Subject = "value" | "item" | "arguments" | "later arguments" | "result";

const each = (subject: Subject, names: string) => names.split(" ").map((name) => [name, subject] as const);

/** The matchers of Jest, Vitest, Jasmine and Chai, and what of the value in `expect(...)` each compares. */
const MATCHERS = new Map<string, Subject>([
	...each("value", "toEqual toStrictEqual toMatchObject eql eqls equal equals"),
	...each("item", "toContainEqual"),
	...each("arguments", "toHaveBeenCalledWith toBeCalledWith toHaveBeenLastCalledWith"),
	...each("arguments", "toHaveBeenCalledOnceWith toHaveBeenCalledExactlyOnceWith"),
	...each("later arguments", "toHaveBeenNthCalledWith"),
	...each("result", "toHaveReturnedWith toHaveLastReturnedWith"),
]);
/** These take the actual value and then the expected one. */
const COMPARISONS = new Set(["deepEqual", "deepStrictEqual", "partialDeepStrictEqual", "assertEquals"]);
/** These stand for any value that has what their argument has. */
const PATTERNS = new Set(["objectContaining", "arrayContaining"]);

/** The type of what a test compares the expression with, or the part of it that stands where the expression does. */
export function comparedTypeOf(value: TS.Node, program: TS.Program): TS.Type | undefined {
	const { parent } = value;
	if (ts.isCallExpression(parent))
		return comparedByCall(parent, parent.arguments.indexOf(value as TS.Expression), program);
	if (ts.isArrayLiteralExpression(parent)) return itemOf(comparedTypeOf(parent, program), program);
	if (ts.isPropertyAssignment(parent) && parent.initializer === value) {
		const member = comparedTypeOf(parent.parent, program)?.getProperty(nameOf(parent) ?? "");
		return member && program.getTypeChecker().getTypeOfSymbol(member).getNonNullableType();
	}
	return parent !== value && bare(parent) === bare(value) ? comparedTypeOf(parent, program) : undefined;
}

/** `index` is the place of the expected value among the arguments. */
function comparedByCall(call: TS.CallExpression, index: number, program: TS.Program): TS.Type | undefined {
	const callee = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
	if (index < 0 || !ts.isIdentifier(callee)) return undefined;
	const subject = MATCHERS.get(callee.text);
	const isKnown = subject || COMPARISONS.has(callee.text) || PATTERNS.has(callee.text);
	if (!isKnown || isOwnFunction(call, program)) return undefined;
	if (PATTERNS.has(callee.text)) return comparedTypeOf(call, program);
	const checker = program.getTypeChecker();
	const actual = subject ? valueInExpect(call) : index === 1 && call.arguments[0];
	const type = actual && checker.getAwaitedType(checker.getTypeAtLocation(actual))?.getNonNullableType();
	if (!type) return undefined;
	if (!subject || subject === "value") return type;
	if (subject === "item") return itemOf(type, program);
	const signature = type.getCallSignatures().at(-1);
	if (subject === "result") return signature?.getReturnType();
	const position = subject === "arguments" ? index : index - 1;
	return position < 0 ? undefined : signature?.getTypeParameterAtPosition(position).getNonNullableType();
}

function isOwnFunction(call: TS.CallExpression, program: TS.Program): boolean {
	const declaration = program.getTypeChecker().getResolvedSignature(call)?.declaration;
	return declaration !== undefined && !isInLibrary(declaration, program);
}

/** The `report` of `expect(report).not.toEqual(...)`. */
function valueInExpect(matcher: TS.CallExpression): TS.Expression | undefined {
	let owner: TS.Expression = matcher.expression;
	while (ts.isPropertyAccessExpression(owner)) owner = owner.expression;
	return ts.isCallExpression(owner) ? owner.arguments[0] : undefined;
}

const itemOf = (list: TS.Type | undefined, program: TS.Program) =>
	list && program.getTypeChecker().isArrayLikeType(list) ? list.getNumberIndexType()?.getNonNullableType() : undefined;

/** The member that `expect(report).toHaveProperty("formatter")` names. */
export function assertedMember(name: TS.StringLiteralLike, program: TS.Program): TS.Symbol | undefined {
	const call = name.parent;
	if (!ts.isCallExpression(call) || call.arguments[0] !== name) return undefined;
	const isTest = ts.isPropertyAccessExpression(call.expression) && call.expression.name.text === "toHaveProperty";
	const actual = isTest && !isOwnFunction(call, program) && valueInExpect(call);
	if (!actual) return undefined;
	const checker = program.getTypeChecker();
	return checker.getAwaitedType(checker.getTypeAtLocation(actual))?.getNonNullableType().getProperty(name.text);
}
