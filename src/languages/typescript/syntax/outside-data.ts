// Where data from outside the program is taken to have one of the project's types. Nothing checks that it has the members.
//
//     const order = (await response.json()) as Order;
//     const login: Login = request.body;
//     const page = await client.get<Page>("/orders");
import { resolve } from "node:path";
import type TS from "typescript";
import type { Spot } from "../../../code/uses/shapes.ts";
import { ts } from "./compiler.ts";
import { nodesIn } from "./member-links/gates.ts";
import { declarationsOf } from "./member-links/links.ts";
import { programOf } from "./member-links/program.ts";
import { isInLibrary, TypeSearch } from "./member-links/type-search.ts";
import type { Overlay } from "./resolution.ts";

/** The methods that turn text into data, as in `JSON.parse`, `response.json` and `yaml.load`. */
const PARSERS = ["parse", "json", "load"];
/** What a server's handler usually calls its request, and the parts of that which the client fills. */
const REQUESTS = ["req", "request", "ctx"];
const REQUEST_PARTS = ["body", "query", "params"];
const OTHER_INPUTS = ["env", "data"];

export interface DataQuestion {
	name: string;
	/** The places of one member, among which are its declarations. */
	places: Spot[];
}

const methodOf = (node: TS.Node | undefined) =>
	node && ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression) ? node.expression.name.text : "";

/** What has only just been turned into text is a copy, and has the new names. */
const mayParse = (call: TS.CallExpression) =>
	PARSERS.includes(methodOf(call)) && methodOf(call.arguments[0]) !== "stringify";

/** A call that is told the type of its result. One that takes a function gets the result from that. */
function mayRequest({ typeArguments, arguments: given, parent }: TS.CallExpression): boolean {
	const isResultTaken =
		ts.isAwaitExpression(parent) ||
		ts.isReturnStatement(parent) ||
		ts.isArrowFunction(parent) ||
		ts.isPropertyAccessExpression(parent);
	return typeArguments !== undefined && isResultTaken && !given.some(ts.isFunctionLike);
}

/** As `request.body` is, and `process.env` or `event.data` where the code states a type for it. */
function mayBeInput({ expression, name, parent }: TS.PropertyAccessExpression): boolean {
	const holder = ts.isPropertyAccessExpression(expression) ? expression.name : expression;
	if (REQUEST_PARTS.includes(name.text)) return ts.isIdentifier(holder) && REQUESTS.includes(holder.text);
	const isGivenType =
		ts.isAssertionExpression(parent) || (ts.isVariableDeclaration(parent) && parent.type !== undefined);
	return isGivenType && OTHER_INPUTS.includes(name.text);
}

type Candidate = TS.CallExpression | TS.PropertyAccessExpression;

const isCandidate = (node: TS.Node): node is Candidate =>
	ts.isCallExpression(node)
		? mayParse(node) || mayRequest(node)
		: ts.isPropertyAccessExpression(node) && mayBeInput(node);

const candidatesIn = (file: TS.SourceFile) => nodesIn(file).filter(isCandidate);

/** Judged by syntax alone, so that most renames need no checker. */
export const mayTakeData = (path: string, text: string): boolean =>
	candidatesIn(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)).length > 0;

/** For each question, the places in `paths` whose data is taken to have that member. */
export function dataEntries(questions: DataQuestion[], paths: string[], globals: string[], overlay: Overlay): Spot[][] {
	const program = programOf([...new Set([...paths, ...globals])], overlay);
	// A node knows its parent only once the checker has bound its file.
	program.getTypeChecker();
	const candidates = paths.flatMap((path) => program.getSourceFile(path) ?? []).flatMap(candidatesIn);
	const entries = candidates.map((node) => ({
		node,
		types: ts.isCallExpression(node) ? typesOfData(node, program) : typesOfInput(node, program),
	}));
	const keyOf = ({ path, start }: Spot) => `${start} ${path}`;
	return questions.map(({ name, places }) => {
		const keys = new Set(places.map(keyOf));
		const hasMember = (type: TS.Type) => declarationsOf(type.getProperty(name)).some((spot) => keys.has(keyOf(spot)));
		const search = new TypeSearch(program, hasMember);
		return entries
			.filter(({ types }) => types.some((type) => type.getCallSignatures().length === 0 && search.holds(type)))
			.map(({ node }) => ({ path: resolve(node.getSourceFile().fileName), start: node.getStart() }));
	});
}

const isUntyped = (type: TS.Type | undefined) =>
	Boolean(type && type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown));

function typesOfData(call: TS.CallExpression, program: TS.Program): TS.Type[] {
	const checker = program.getTypeChecker();
	const result = checker.getTypeAtLocation(call);
	const awaited = checker.getAwaitedType(result);
	if (mayParse(call) && isUntyped(awaited)) return typesReceiving(call, program);
	const declaration = checker.getResolvedSignature(call)?.declaration;
	// The standard library's generic functions, such as `Promise.resolve`, only pass on what they are given.
	const isStandard = declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile());
	const isRequest = mayRequest(call) && awaited !== result && !isStandard;
	return isRequest ? (call.typeArguments ?? []).map((each) => checker.getTypeFromTypeNode(each)) : [];
}

/** A library fills it, with a type that it was told or with none. */
function typesOfInput(input: TS.PropertyAccessExpression, program: TS.Program): TS.Type[] {
	const checker = program.getTypeChecker();
	const declarations = checker.getSymbolAtLocation(input.name)?.declarations ?? [];
	if (!declarations.every((each) => isInLibrary(each, program))) return [];
	const told = REQUEST_PARTS.includes(input.name.text) ? [checker.getTypeAtLocation(input)] : [];
	return [...told, ...typesReceiving(input, program)];
}

/** Follows parsed data through its file for as long as it has no type, and gives the types that it then gets. */
function typesReceiving(parsed: TS.Expression, program: TS.Program): TS.Type[] {
	const checker = program.getTypeChecker();
	const types: TS.Type[] = [];
	const values = new Set<TS.Expression>([parsed]);
	const follow = (value: TS.Expression) => {
		const type = checker.getTypeAtLocation(value);
		if (isUntyped(checker.getAwaitedType(type))) values.add(value);
		else types.push(type);
	};
	const followVariable = ({ name, parent }: TS.VariableDeclaration | TS.ParameterDeclaration) => {
		const symbol = checker.getSymbolAtLocation(name);
		const scope = ts.findAncestor(parent, ts.isFunctionLike) ?? parent.getSourceFile();
		const isUse = (word: TS.Identifier) =>
			word !== name && word.text === symbol?.name && checker.getSymbolAtLocation(word) === symbol;
		for (const use of nodesIn(scope).filter(ts.isIdentifier).filter(isUse)) follow(use);
	};
	for (const value of values) {
		const { parent } = value;
		types.push(...[checker.getContextualType(value) ?? []].flat());
		types.push(...mergedWith(value).map((other) => checker.getTypeAtLocation(other)));
		const callback = methodOf(parent.parent) === "then" && (parent.parent as TS.CallExpression).arguments[0];
		if (callback && ts.isPropertyAccessExpression(parent)) {
			const [signature] = checker.getTypeAtLocation(callback).getCallSignatures();
			if (signature?.parameters.length) types.push(signature.getTypeParameterAtPosition(0));
			if (ts.isFunctionLike(callback) && callback.parameters[0]) followVariable(callback.parameters[0]);
		} else if (ts.isVariableDeclaration(parent) && isUntyped(checker.getTypeAtLocation(parent.name)))
			followVariable(parent);
		else if (ts.isArrowFunction(parent) && methodOf(parent.parent) === "then")
			follow(parent.parent as TS.CallExpression);
		else if (ts.isSpreadAssignment(parent)) follow(parent.parent);
		else if (passesOn(parent, value, program)) follow(parent);
	}
	return types;
}

/** The objects whose members the data overwrites, as in `{ ...defaults, ...data }` or `Object.assign(settings, data)`. */
function mergedWith(value: TS.Expression): TS.Expression[] {
	const { parent } = value;
	const spread = ts.isSpreadAssignment(parent) ? parent.parent.properties.filter(ts.isSpreadAssignment) : [];
	const assigned = methodOf(parent) === "assign" ? (parent as TS.CallExpression).arguments : [];
	return [...spread.map(({ expression }) => expression), ...assigned].filter(({ end }) => end <= value.pos);
}

/** Whether the expression gives the data or a part of it. A library that is handed data, as a schema is, keeps its keys. */
function passesOn(outer: TS.Node, value: TS.Expression, program: TS.Program): outer is TS.Expression {
	if (ts.isCallExpression(outer)) {
		const declaration = program.getTypeChecker().getResolvedSignature(outer)?.declaration;
		return outer.expression !== value && declaration !== undefined && isInLibrary(declaration, program);
	}
	return (
		ts.isAwaitExpression(outer) ||
		ts.isParenthesizedExpression(outer) ||
		ts.isAssertionExpression(outer) ||
		ts.isNonNullExpression(outer) ||
		ts.isPropertyAccessExpression(outer) ||
		(ts.isConditionalExpression(outer) && outer.condition !== value) ||
		(ts.isBinaryExpression(outer) && outer.operatorToken.kind === ts.SyntaxKind.QuestionQuestionToken)
	);
}
