// The members of classes and interfaces that lead to a namesake, and that code has to name in order to get there.
//
// Most files of an application take some central object, and nearly every type can be reached from that. But to pass the
// object on links nothing, as long as no other type has a member to set against the one that leads further.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { filesWith } from "./stand-ins.ts";
import { isNamedType } from "./type-search.ts";

const WORD = /^[#$_]?\p{L}/u;

type TypeTest = (type: TS.Type) => boolean;

/** Whether the file has the name as an identifier, or as a whole string. */
export const mentions = (file: TS.SourceFile, name: string): boolean =>
	(file as TS.SourceFile & { identifiers: Map<string, string> }).identifiers.has(name) || quotes(file, name);

const quotes = ({ text }: TS.SourceFile, name: string) => [...`"'\``].some((mark) => text.includes(mark + name + mark));

/** Each comes before those inside it. */
export function nodesIn(root: TS.Node): TS.Node[] {
	const nodes = [root];
	for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
	return nodes;
}

/** What it declares may get any type, from a type argument. */
const isGeneric = (node: TS.Node) => Boolean((node as TS.InterfaceDeclaration).typeParameters);

/** A module can be passed as an object, so what it declares counts as well. */
function mayDeclareMember(node: TS.Node): node is TS.NamedDeclaration {
	if (ts.isClassElement(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node)) return true;
	if (ts.isParameter(node)) return ts.isParameterPropertyDeclaration(node, node.parent);
	if (ts.isExportSpecifier(node) || ts.isNamespaceExport(node)) return true;
	const isVariable = ts.isVariableDeclaration(node) || ts.isBindingElement(node);
	const isValue = isVariable || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node);
	return isValue && (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;
}

/** A gate is such a member's name. It is open if a value can get through it in a file that does not mention it. */
export class Gates {
	readonly names = new Set<string>();
	readonly open = new Set<string>();
	readonly #checker: TS.TypeChecker;
	readonly #program: TS.Program;
	readonly #ownFiles: readonly TS.SourceFile[];
	readonly #holdsName: TypeTest;
	readonly #namedTypes = new Map<TS.SourceFile, TS.Type[]>();

	constructor(program: TS.Program, ownFiles: readonly TS.SourceFile[], holdsName: TypeTest) {
		this.#checker = program.getTypeChecker();
		this.#program = program;
		this.#ownFiles = ownFiles;
		this.#holdsName = holdsName;
	}

	/** A member whose key is a number or a symbol can be reached without its name. */
	isClosed = (member: TS.Symbol): boolean => !this.open.has(member.name) && WORD.test(member.name);

	/** Adds the gates of the types that the file declares. */
	addFrom(file: TS.SourceFile, holdsNamesake: TypeTest): void {
		for (const type of this.#namedTypesIn(file)) {
			const members = type.getProperties().filter(({ name }) => name !== "prototype");
			const gates = members.filter((member) => holdsNamesake(this.#checker.getTypeOfSymbol(member)));
			// A type whose members are all alike is a table, which a library may go through.
			const isTable = gates.length > 0 && members.every((each) => this.#holdsName(this.#checker.getTypeOfSymbol(each)));
			for (const gate of gates) {
				if (isTable || (!this.names.has(gate.name) && this.#hasCounterpart(gate))) this.open.add(gate.name);
				this.names.add(gate.name);
			}
		}
	}

	#namedTypesIn(file: TS.SourceFile): TS.Type[] {
		const checker = this.#checker;
		const typesOf = (node: TS.Node) => {
			const symbol =
				(ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) && checker.getTypeAtLocation(node).symbol;
			return symbol ? [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)] : [];
		};
		const types = this.#namedTypes.get(file) ?? nodesIn(file).flatMap(typesOf).filter(isNamedType);
		this.#namedTypes.set(file, types);
		return types;
	}

	/** Whether a member of the same name and another type could be matched with it. */
	#hasCounterpart(gate: TS.Symbol): boolean {
		const checker = this.#checker;
		const { name } = gate;
		// A string can be the key of a mapped type, or travel as a key to any other file. JavaScript declares by assigning.
		const mayHideMember = (file: TS.SourceFile) =>
			quotes(file, name) || (file.flags & ts.NodeFlags.JavaScriptFile && mentions(file, name));
		if (this.#ownFiles.some(mayHideMember)) return true;
		const ownType = checker.getTypeOfSymbol(gate).getNonNullableType();
		const isCounterpart = (node: TS.Node) => {
			if (!mayDeclareMember(node) || !node.name || (node.name as TS.Identifier).text !== name) return false;
			if (node !== gate.valueDeclaration && ts.findAncestor(node.parent, isGeneric)) return true;
			const type = checker.getTypeAtLocation(node.name).getNonNullableType();
			return type !== ownType && this.#holdsName(type);
		};
		return filesWith(this.#program, name).some((file) => mentions(file, name) && nodesIn(file).some(isCounterpart));
	}
}
