// Whether the type that a function is handed to declares that it may return a promise.
import type TS from "typescript";
import type { Span } from "../../../../text/lines.ts";
import { ts } from "./compiler.ts";
import { programOf } from "./member-links/program.ts";
import type { Overlay } from "./resolution.ts";

/** Each place is an expression, or a method of an object. All are in one project. */
export function promisesAllowed(places: (Span & { path: string })[], overlay: Overlay): boolean[] {
	const program = programOf([...new Set(places.map(({ path }) => path))], overlay);
	const checker = program.getTypeChecker();
	return places.map((place) => {
		const file = program.getSourceFile(place.path);
		const node = file && nodeAt(file, place);
		const types = node ? expectedTypes(checker, node) : [];
		const signatures = types.flatMap(membersOf).flatMap((type) => type.getCallSignatures());
		return signatures.some(({ declaration }) => allowsPromise(checker, declaration?.type, new Set()));
	});
}

const membersOf = (type: TS.Type) => (type.isUnion() ? type.types : [type]);

function nodeAt(node: TS.Node, span: Span): TS.Node | undefined {
	if (node.end < span.end || node.getStart() > span.start) return undefined;
	if (node.getStart() === span.start && node.end === span.end && !ts.isSourceFile(node)) return node;
	return ts.forEachChild(node, (child) => nodeAt(child, span));
}

/** An async function may choose another overload than it does now, so those count too. */
function expectedTypes(checker: TS.TypeChecker, node: TS.Node): TS.Type[] {
	const { parent } = node;
	if (ts.isObjectLiteralElement(node) && ts.isObjectLiteralExpression(parent)) {
		const owners = expectedTypes(checker, parent).flatMap(membersOf);
		const members = owners.flatMap((owner) => owner.getProperty(node.name?.getText() ?? "") ?? []);
		return members.map((member) => checker.getTypeOfSymbol(member));
	}
	if (!ts.isExpression(node)) return [];
	const contextual = checker.getContextualType(node);
	if (!ts.isCallExpression(parent)) return contextual ? [contextual] : [];
	const index = parent.arguments.indexOf(node);
	const overloads = checker.getTypeAtLocation(parent.expression).getCallSignatures();
	const parameters = overloads.flatMap((overload) => overload.parameters[index] ?? []);
	return [...(contextual ? [contextual] : []), ...parameters.map((each) => checker.getTypeOfSymbol(each))];
}

/** It reads the type as written, since the checker reduces `any | Promise<any>` to `any`. */
function allowsPromise(checker: TS.TypeChecker, type: TS.Node | undefined, seen: Set<TS.Node>): boolean {
	if (!type || seen.has(type)) return false;
	seen.add(type);
	if (ts.isParenthesizedTypeNode(type)) return allowsPromise(checker, type.type, seen);
	if (ts.isUnionTypeNode(type)) return type.types.some((member) => allowsPromise(checker, member, seen));
	if (!ts.isTypeReferenceNode(type)) return false;
	if (membersOf(checker.getTypeFromTypeNode(type)).some((member) => member.getProperty("then"))) return true;
	const named = checker.getSymbolAtLocation(type.typeName);
	const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
	const aliases = symbol?.declarations?.filter(ts.isTypeAliasDeclaration) ?? [];
	return aliases.some((alias) => allowsPromise(checker, alias.type, seen));
}
