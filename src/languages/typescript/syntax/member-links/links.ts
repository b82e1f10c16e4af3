// The places that must keep one name between them, because a value passes from the type of one to the type of another.
//
//     const rows = names.map((name) => ({ label: name }));
//     show(rows); // Links that `label` to `Row.label`, as `show` takes `Row[]`.
import { resolve } from "node:path";
import type TS from "typescript";
import { wordOffsets } from "../../../../../text/words.ts";
import type { LibraryLinks, MemberLink, Spot } from "../../../../code/uses/shapes.ts";
import { ts } from "../compiler.ts";
import { bare, nameOf } from "../keys.ts";
import type { Overlay } from "../resolution.ts";
import { assertedMember, comparedTypeOf } from "./assertions.ts";
import { Matcher } from "./matching.ts";
import { isOptional } from "./pairs.ts";
import { programOf } from "./program.ts";
import { reachTest } from "./reach.ts";
import { flowsAt, mayHoldObject } from "./receivers.ts";
import { realTextOf } from "./stand-ins.ts";
import { isInLibrary } from "./type-search.ts";

export interface Question {
	name: string;
	/** The members that are not known to be the one that is looked for. */
	namesakes: Spot[];
	/** The files to look in, all of one project. */
	paths: string[];
	toLibraries?: LibraryLinks | undefined;
}

/** `globals` are the project's files that may declare some. One program answers all, so no type is worked out twice. */
export function memberLinks(questions: Question[], globals: string[], overlay: Overlay): MemberLink[][] {
	const program = programOf([...new Set([...questions.flatMap(({ paths }) => paths), ...globals])], overlay);
	return questions.map((question) => answer(program, question));
}

/** It goes by the libraries' text, which spares the checker most names. */
function mayMeetLibrary(program: TS.Program, { name, namesakes, toLibraries }: Question): boolean {
	const isMarkedOptional = (text: string | undefined, start: number) => text?.[start + name.length] === "?";
	const isAnyWanted =
		toLibraries === "all" ||
		namesakes.some(({ path, start }) => isMarkedOptional(program.getSourceFile(path)?.text, start));
	const texts = program
		.getSourceFiles()
		.filter((file) => isInLibrary(file, program))
		.map(realTextOf);
	return texts.some((text) => wordOffsets(text, name).some((start) => isAnyWanted || isMarkedOptional(text, start)));
}

function answer(program: TS.Program, question: Question): MemberLink[] {
	const { name, namesakes, paths, toLibraries } = question;
	if (toLibraries && !mayMeetLibrary(program, question)) return [];
	const keyOf = ({ path, start }: Spot) => `${start} ${path}`;
	const keys = new Set(namesakes.map(keyOf));
	const hasNamesake = (type: TS.Type) => declarationsOf(type.getProperty(name)).some((spot) => keys.has(keyOf(spot)));
	const declaring = new Set(namesakes.flatMap(({ path }) => program.getSourceFile(path) ?? []));
	const files = paths.flatMap((path) => program.getSourceFile(path) ?? []);
	const matcher = new Matcher(program, name);
	const holdsName = (type: TS.Type) => matcher.holdsName(type);
	return files
		.filter(reachTest(program, { name, declaring, isIn: hasNamesake, holdsName }))
		.flatMap((file) => linksIn(file, name, program, matcher));
}

function spotOf(node: TS.Node): Spot {
	const name = ts.isComputedPropertyName(node) ? node.expression : node;
	const quote = ts.isStringLiteralLike(name) ? 1 : 0;
	return { path: resolve(name.getSourceFile().fileName), start: name.getStart() + quote };
}

export function declarationsOf(member: TS.Symbol | undefined): Spot[] {
	return (member?.declarations ?? []).flatMap((each) => ts.getNameOfDeclaration(each) ?? []).map(spotOf);
}

function linksIn(file: TS.SourceFile, name: string, program: TS.Program, matcher: Matcher): MemberLink[] {
	const checker = program.getTypeChecker();
	const links: MemberLink[] = [];
	const flow = (value: TS.Node, receiver: TS.Type) => {
		if (!matcher.holdsName(receiver)) return;
		matcher.match(typeOfValue(value, checker), receiver, (given, wanted, isGuess) => {
			const link = { at: spotOf(value), members: [...declarationsOf(given), ...declarationsOf(wanted)] };
			if (!isGuess) links.push({ ...link, kind: isOptional(wanted) ? "optional flow" : "flow" });
			// The compiler reports a required member that a value has lost.
			else if (isOptional(wanted)) links.push({ ...link, kind: "possible flow" });
		});
	};

	const pending: TS.Node[] = [file];
	for (let node = pending.pop(); node; node = pending.pop()) {
		ts.forEachChild(node, (child) => void pending.push(child));
		if ((ts.isIdentifier(node) || ts.isStringLiteralLike(node)) && node.text === name) {
			const asserted = ts.isIdentifier(node) ? undefined : assertedMember(node, program);
			const members = declarationsOf(asserted ?? memberNamedBy(node, checker));
			if (members.length > 0) links.push({ kind: "use", at: spotOf(node), members });
		}
		if (ts.isObjectLiteralExpression(node)) links.push(...overwritesIn(node, name, checker));
		for (const { value, receiver } of flowsAt(node, checker)) flow(value, receiver);
		const compared = mayHoldObject(node) && comparedTypeOf(node, program);
		if (compared) flow(node, compared);
		// The type that a guard proves has to fit its parameter.
		if (ts.isTypePredicateNode(node) && node.type) {
			const parameter = checker.getSymbolAtLocation(node.parameterName);
			if (parameter) flow(node.type, checker.getTypeOfSymbol(parameter));
		}
	}
	return links;
}

/** A cast to `any` or `unknown` hides a value's type, and leaves it its members. */
function typeOfValue(value: TS.Node, checker: TS.TypeChecker): TS.Type {
	const type = checker.getTypeAtLocation(value);
	const isHidden = (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
	return isHidden ? checker.getTypeAtLocation(bare(value)) : type;
}

/** The member that a name reads or writes. Undefined for a variable, and for a key, which is its own declaration. */
function memberNamedBy(name: TS.Identifier | TS.StringLiteralLike, checker: TS.TypeChecker): TS.Symbol | undefined {
	const { parent } = name;
	if (ts.isBindingElement(parent)) {
		const isKey = ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === name;
		if (!isKey || parent.dotDotDotToken) return undefined;
		return checker.getTypeAtLocation(parent.parent).getNonNullableType().getProperty(name.text);
	}
	const isAccess =
		(ts.isPropertyAccessExpression(parent) && parent.name === name) ||
		(ts.isQualifiedName(parent) && parent.right === name) ||
		(ts.isStringLiteralLike(name) && (ts.isElementAccessExpression(parent) || ts.isLiteralTypeNode(parent)));
	return isAccess ? checker.getSymbolAtLocation(name) : undefined;
}

/** In `{ ...row, label: "" }`, the key goes on overwriting the row's only if both are renamed. */
function overwritesIn(object: TS.ObjectLiteralExpression, name: string, checker: TS.TypeChecker): MemberLink[] {
	if (!object.properties.some(ts.isSpreadAssignment)) return [];
	const declared = object.properties.map((entry) => {
		if (!ts.isSpreadAssignment(entry)) return nameOf(entry) === name ? [spotOf(entry.name)] : [];
		return declarationsOf(checker.getTypeAtLocation(entry.expression).getNonNullableType().getProperty(name));
	});
	const [first = [], ...later] = declared.filter((spots) => spots.length > 0);
	return later.flat().map((spot) => ({ kind: "overwrite", at: spotOf(object), members: [...first, spot] }));
}
