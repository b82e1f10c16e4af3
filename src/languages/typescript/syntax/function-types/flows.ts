// Follows the values of a function type through some files: which functions have it, what calls them, and where they leave it.
import type TS from "typescript";
import type { Crossing, FunctionFlows } from "../../../../refactor/signature/function-types/rules.ts";
import { ts } from "../compiler.ts";
import { nodesIn } from "../member-links/gates.ts";
import { programOf } from "../member-links/program.ts";
import { flowsAt, mayHoldObject } from "../member-links/receivers.ts";
import { TypeSearch } from "../member-links/type-search.ts";
import type { Overlay } from "../resolution.ts";
import { mayCall, useOf } from "./callers.ts";
import { Family } from "./family.ts";
import { type Meeting, Meetings } from "./meetings.ts";
import { anchorExtentOf, arityOf, type Extent, extentOf, nameOfFunction } from "./nodes.ts";
import {
	contextlessFlowsAt,
	isUntypedAccess,
	leadingMemberNames,
	readsOfRest,
	type TypedFlow,
} from "./unseen-flows.ts";
import { comparesValues, wrappingOf } from "./wrapping.ts";

interface Question {
	/** The type's declaration, and then the functions that are known to change with it. */
	family: Extent[];
	/** The files to look in, all of one project. */
	paths: string[];
	/** A function that takes at most this many arguments needs no change. */
	keptCount: number;
}

/** `unread` are the files that the compiler does not take, or that know the type only from a build's declarations. */
export function functionFlows(question: Question, globals: string[], overlay: Overlay) {
	const { paths, keptCount } = question;
	const program = programOf([...new Set([...paths, ...globals])], overlay);
	// To make the checker gives each node its parent.
	program.getTypeChecker();
	const [type, ...functions] = question.family.map((extent) => declarationAt(program, extent));
	if (!type) return { implementations: [], callees: [], crossings: [], comparesValues: false, unread: paths };
	const files = paths.flatMap((path) => program.getSourceFile(path) ?? []);
	const unread = paths.filter((path) => !program.getSourceFile(path));
	// Inner nodes come first, so that a name is wrapped before the object around it is judged.
	const nodes = files.flatMap((file) => nodesIn(file).reverse());
	for (let members = new Set([type, ...functions.filter((each) => each !== undefined)]); ; ) {
		const pass = new Pass(new Family(program, members), type, keptCount);
		const flows = pass.run(nodes);
		if (pass.joining.isSubsetOf(members)) return { ...flows, unread };
		members = members.union(pass.joining);
	}
}

function declarationAt(program: TS.Program, { path, start }: Extent): TS.SignatureDeclaration | undefined {
	const file = program.getSourceFile(path);
	return (file ? nodesIn(file) : []).filter(ts.isFunctionLike).find((node) => anchorExtentOf(node).start === start);
}

/** One look at every node. Its answer holds only if no function has joined the family meanwhile. */
class Pass {
	readonly joining = new Set<TS.SignatureDeclaration>();
	readonly #family: Family;
	readonly #checker: TS.TypeChecker;
	readonly #meetings: Meetings;
	readonly #type: TS.SignatureDeclaration;
	readonly #keptCount: number;
	readonly #callees: Extent[] = [];
	readonly #crossings: Crossing<Extent>[] = [];
	/** The names that are to be wrapped, with their types. */
	readonly #wrapped = new Map<TS.Node, TS.Type>();

	constructor(family: Family, type: TS.SignatureDeclaration, keptCount: number) {
		this.#family = family;
		this.#checker = family.checker;
		this.#meetings = new Meetings(family);
		this.#type = type;
		this.#keptCount = keptCount;
	}

	run(nodes: readonly TS.Node[]): FunctionFlows<Extent> {
		const family = this.#family;
		const checker = this.#checker;
		for (const node of nodes) if (family.isContextFor(node)) this.joining.add(node);
		const names = leadingMemberNames(nodes, family);
		for (const node of nodes) {
			this.#noteCall(node);
			for (const flow of [...flowsAt(node, checker), ...contextlessFlowsAt(node, checker)]) this.#noteFlow(flow);
			if (isUntypedAccess(node, names, checker)) this.#leave(node);
		}
		const functions = [...(family.members as Set<TS.SignatureDeclaration>)].filter((each) => "body" in each);
		for (const each of functions) for (const read of readsOfRest(each, this.#type, family)) this.#leave(read);
		return {
			implementations: functions.map((each) => {
				const name = nameOfFunction(each);
				return { at: anchorExtentOf(each), name: name && extentOf(name), isContextual: family.isContextFor(each) };
			}),
			callees: this.#callees,
			crossings: this.#crossings,
			comparesValues: this.#wrapped.size > 0 && nodes.some((node) => comparesValues(node, family)),
		};
	}

	#leave(node: TS.Node, isName = false): void {
		this.#crossings.push({ at: extentOf(node), direction: "out", arity: undefined, isName });
	}

	#noteCall(node: TS.Node): void {
		const family = this.#family;
		const use = useOf(node);
		const choices = use ? family.choicesOf(this.#checker.getTypeAtLocation(use.callee)) : [];
		const own = choices.find(family.has);
		if (!use || !own) return;
		const isOverloaded = ts.isCallExpression(node) && own.getCallSignatures().length > 1;
		if (isOverloaded && !family.hasSignature(this.#checker.getResolvedSignature(node))) return;
		if (use.hasArguments) this.#callees.push(extentOf(use.callee));
		else this.#leave(use.callee, !ts.isPropertyAccessExpression(node) && ts.isIdentifier(use.callee));
		// One call serves every member of a union.
		for (const other of choices)
			for (const meeting of this.#meetings.between(other, own)) this.#noteMeeting(use.callee, meeting);
	}

	#noteFlow({ value, given, receiver }: TypedFlow): void {
		if (!mayCall(value, receiver, this.#family)) return;
		const type = given ?? this.#checker.getTypeAtLocation(value);
		for (const meeting of this.#meetings.between(type, receiver)) this.#noteMeeting(value, meeting);
	}

	#noteMeeting(value: TS.Node, { direction, other }: Meeting): void {
		const family = this.#family;
		const type = this.#checker.getTypeAtLocation(value);
		const arities = other.getCallSignatures().map(arityOf);
		const isBounded = arities.length > 0 && !arities.includes(undefined);
		const arity = isBounded ? Math.max(...(arities as number[])) : undefined;
		const crossing = { at: extentOf(value), direction, arity };
		if (direction === "out") {
			this.#crossings.push({ ...crossing, isName: ts.isIdentifier(value) && family.has(type) });
			return;
		}
		const fits = arity !== undefined && arity <= this.#keptCount;
		if (fits || this.#wrapped.has(value) || this.#isWrappedInside(value, other)) return;
		const candidate = family.candidateWith(other);
		const wrapping = other === type && arities.length > 0 ? wrappingOf(value, type, family) : undefined;
		// A function with other parameters than the type's has callers that count on those.
		if (candidate && (!wrapping || candidate.parameters.length === this.#type.parameters.length)) {
			this.joining.add(candidate);
			return;
		}
		if (wrapping) this.#wrapped.set(value, type);
		this.#crossings.push({ ...crossing, isName: wrapping !== undefined, wrapping });
	}

	/** Whether the function gets into the value, as into `{ format: trim }`, only by names that are wrapped. */
	#isWrappedInside(value: TS.Node, type: TS.Type): boolean {
		if (![...this.#wrapped.values()].includes(type)) return false;
		const search = new TypeSearch(this.#family.program, (each) => each === type);
		const names = nodesIn(value).filter((node) => ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword);
		const bringing = names.filter((name) => mayHoldObject(name) && search.holds(this.#checker.getTypeAtLocation(name)));
		return bringing.length > 0 && bringing.every((name) => this.#wrapped.has(name));
	}
}
