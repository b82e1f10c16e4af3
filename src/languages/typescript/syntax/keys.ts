// What stands around the name of a property: its siblings, and where its object goes.
import type TS from "typescript";
import type { Span } from "../../../../text/lines.ts";
import { ts } from "./compiler.ts";
import { spanOf } from "./imports.ts";

export interface KeyFacts {
	/** What the name is an entry of. */
	holder?: "object" | "pattern" | "type" | "class";
	/** The other names there. */
	siblings: string[];
	/** The name of the type or class. */
	owner?: Span;
	/** A value may lack it and still fit. */
	isOptional?: boolean;
	/** Where an object goes: to a call, through a cast, nowhere but to reads of its members, or anywhere else. */
	flow?: "argument" | "cast" | "kept" | "passed";
	/** The name of the type that it is cast to. */
	castTo?: Span;
	/** For a string that is a call's second argument: the first, and that without its casts. */
	receiver?: { whole: Span; bare: Span };
}

const isCast = (node: TS.Node) => ts.isAsExpression(node) || ts.isTypeAssertionExpression(node);
const isWrapper = (node: TS.Node) =>
	isCast(node) || ts.isParenthesizedExpression(node) || ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node);
export const bare = (node: TS.Node): TS.Node => (isWrapper(node) ? bare(node.expression) : node);

export function nameOf(entry: TS.Node): string | undefined {
	const name = (ts.isBindingElement(entry) && entry.propertyName) || (entry as TS.NamedDeclaration).name;
	return name && (ts.isIdentifier(name) || ts.isStringLiteralLike(name)) ? name.text : undefined;
}

/** One for each offset, which is in a name. */
export function keyFacts(path: string, text: string, offsets: number[]): KeyFacts[] {
	const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
	const file = ts.createSourceFile(path, text, options, true);
	const tokens = new Map<number, TS.Node>();
	const handedOn = new Set<string>();
	const pending: TS.Node[] = [file];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (ts.isStringLiteralLike(node)) tokens.set(node.getStart() + 1, node);
		else if (ts.isIdentifier(node)) {
			tokens.set(node.getStart(), node);
			if (isHandedOn(node)) handedOn.add(node.text);
		} else ts.forEachChild(node, (child) => void pending.push(child));
	}
	return offsets.map((offset) => {
		const token = tokens.get(offset);
		return token ? factsOf(token, handedOn) : { siblings: [] };
	});
}

function isHandedOn(name: TS.Identifier): boolean {
	const { parent } = name;
	if (ts.isPropertyAccessExpression(parent)) return false;
	if (!ts.isVariableDeclaration(parent)) return true;
	if (parent.name === name) return Boolean(ts.getCombinedModifierFlags(parent) & ts.ModifierFlags.Export);
	return !ts.isObjectBindingPattern(parent.name) || parent.name.elements.some((each) => each.dotDotDotToken);
}

function factsOf(token: TS.Node, handedOn: ReadonlySet<string>): KeyFacts {
	const entry = token.parent;
	const first = ts.isCallExpression(entry) && entry.arguments[1] === token && entry.arguments[0];
	if (first) return { siblings: [], receiver: { whole: spanOf(first), bare: spanOf(bare(first)) } };
	const key = (ts.isBindingElement(entry) && entry.propertyName) || (entry as TS.NamedDeclaration).name;
	if (key !== token) return { siblings: [] };
	const holder =
		ts.isParameter(entry) && ts.isConstructorDeclaration(entry.parent) ? entry.parent.parent : entry.parent;
	const others = (entries: readonly TS.Node[]) => entries.flatMap((each) => (each !== entry && nameOf(each)) || []);
	if (ts.isObjectBindingPattern(holder)) return { holder: "pattern", siblings: others(holder.elements) };
	if (ts.isObjectLiteralExpression(holder))
		return { holder: "object", siblings: others(holder.properties), ...flowOf(holder, handedOn) };
	if (!ts.isClassLike(holder) && !ts.isInterfaceDeclaration(holder) && !ts.isTypeLiteralNode(holder))
		return { siblings: [] };
	const members = [...holder.members].flatMap((each): readonly TS.Node[] =>
		ts.isConstructorDeclaration(each) ? each.parameters : [each],
	);
	const { name } = (ts.isTypeAliasDeclaration(holder.parent) ? holder.parent : holder) as TS.NamedDeclaration;
	return {
		holder: ts.isClassLike(holder) ? "class" : "type",
		siblings: others(members),
		owner: name && spanOf(name),
		isOptional: (entry as TS.PropertySignature).questionToken !== undefined,
	};
}

function flowOf(object: TS.Node, handedOn: ReadonlySet<string>): Pick<KeyFacts, "flow" | "castTo"> {
	let value = object;
	let type: TS.TypeNode | undefined;
	for (; isWrapper(value.parent); value = value.parent)
		if (isCast(value.parent) && !ts.isConstTypeReference(value.parent.type)) type = value.parent.type;
	if (type) {
		const name = ts.isTypeReferenceNode(type) ? type.typeName : undefined;
		return { flow: "cast", castTo: name && spanOf(ts.isQualifiedName(name) ? name.right : name) };
	}
	const { parent } = value;
	if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) return { flow: "argument" };
	if (ts.isVariableDeclaration(parent)) {
		if (parent.type?.kind === ts.SyntaxKind.AnyKeyword) return { flow: "cast" };
		return { flow: handedOn.has(parent.name.getText()) ? "passed" : "kept" };
	}
	const outer = ts.isArrayLiteralExpression(parent) ? parent : ts.isPropertyAssignment(parent) && parent.parent;
	const flow = outer && flowOf(outer, handedOn).flow;
	// A read of the outer object's member hands this one on.
	return { flow: flow && flow !== "kept" ? flow : "passed" };
}

/** The `name: ` of each `name: name`, in an object or a pattern, that has one of its sides at one of the offsets. */
export function longhandsAt(path: string, text: string, offsets: number[]): Span[] {
	const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
	const wanted = new Set(offsets);
	const spans: Span[] = [];
	const pending: TS.Node[] = [file];
	for (let node = pending.pop(); node; node = pending.pop()) {
		ts.forEachChild(node, (child) => void pending.push(child));
		const [key, value] = sidesOf(node);
		if (!key || !value || !ts.isIdentifier(key) || !ts.isIdentifier(value) || key.text !== value.text) continue;
		const start = key.getStart();
		const end = value.getStart();
		const hasComment = text.slice(key.end, end).trim() !== ":";
		// Only the long form of `__proto__` sets the prototype.
		if ((wanted.has(start) || wanted.has(end)) && !hasComment && key.text !== "__proto__") spans.push({ start, end });
	}
	return spans;
}

function sidesOf(entry: TS.Node): [key?: TS.Node, value?: TS.Node] {
	if (ts.isPropertyAssignment(entry)) return [entry.name, entry.initializer];
	return ts.isBindingElement(entry) ? [entry.propertyName, entry.name] : [];
}
