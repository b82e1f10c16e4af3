// Strings that name a member because a generic type takes them as keys of another of its arguments.
//
//     type Without<Whole, Key extends keyof Whole> = …;
//     type Draft = Without<Invoice, "id">; // Names `Invoice.id`, wherever that is declared.
import type TS from "typescript";
import type { Spot } from "../../../code/uses/shapes.ts";
import { ts } from "./compiler.ts";
import { declarationsOf } from "./member-links/links.ts";
import { programOf } from "./member-links/program.ts";
import type { Overlay } from "./resolution.ts";

/** For the text of each string, the names in the declarations of its member. All the files are of one project. */
export function keyedMembers(strings: Spot[], globals: string[], overlay: Overlay): Spot[][] {
	const program = programOf([...new Set(strings.map(({ path }) => path)), ...globals], overlay);
	return strings.map(({ path, start }) => {
		const file = program.getSourceFile(path);
		const literal = file && innermostAt(file, start);
		const members = literal && ts.isStringLiteralLike(literal) ? membersNamedBy(literal, program.getTypeChecker()) : [];
		return members.flatMap(declarationsOf);
	});
}

function innermostAt(node: TS.Node, offset: number): TS.Node {
	const child = ts.forEachChild(node, (each) => (each.pos <= offset && offset < each.end ? each : undefined));
	return child ? innermostAt(child, offset) : node;
}

function membersNamedBy(literal: TS.StringLiteralLike, checker: TS.TypeChecker): TS.Symbol[] {
	let argument = literal.parent;
	while (ts.isUnionTypeNode(argument.parent) || ts.isParenthesizedTypeNode(argument.parent)) argument = argument.parent;
	const reference = argument.parent;
	if (!ts.isTypeReferenceNode(reference) && !ts.isExpressionWithTypeArguments(reference)) return [];
	const given: readonly TS.Node[] = reference.typeArguments ?? [];
	const symbol = checker.getSymbolAtLocation(
		ts.isTypeReferenceNode(reference) ? reference.typeName : reference.expression,
	);
	const generic = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
	const declaration = generic?.declarations?.find((each) => "typeParameters" in each) as
		| TS.TypeAliasDeclaration
		| undefined;
	const owners = ownersOfKey(declaration?.typeParameters ?? [], given.indexOf(argument));
	return owners
		.flatMap((index) => given[index] ?? [])
		.flatMap((owner) => checker.getTypeAtLocation(owner).getProperty(literal.text) ?? []);
}

/** The positions of the parameters whose keys the one at `index` takes. */
function ownersOfKey(parameters: readonly TS.TypeParameterDeclaration[], index: number): number[] {
	const owners: number[] = [];
	const visit = (node: TS.Node) => {
		if (!ts.isTypeOperatorNode(node) || node.operator !== ts.SyntaxKind.KeyOfKeyword)
			return void ts.forEachChild(node, visit);
		// As in `Omit`, a parameter that takes any key at all follows the type that it is about.
		const takesAnyKey = node.type.kind === ts.SyntaxKind.AnyKeyword;
		owners.push(takesAnyKey ? index - 1 : parameters.findIndex(({ name }) => name.text === node.type.getText()));
	};
	const constraint = parameters[index]?.constraint;
	if (constraint) visit(constraint);
	return owners;
}
