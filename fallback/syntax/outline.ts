// Runs a grammar's rules over a tree and gathers what they find into symbols.
import type { Declaration, Kind } from "../declarations.ts";
import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "./grammar.ts";
import { field, type Node, namedChildren, spanOf } from "./node.ts";
import { partOf, statementOf } from "./part.ts";

const TYPES: readonly Kind[] = ["class", "interface", "enum", "type"];
const DATA: readonly Kind[] = ["variable", "constant", "property"];
/** Of a symbol's parts, the kind that comes first here names the whole; otherwise the first part's does. */
const LEADING: readonly Kind[] = ["class", "enum", "function", "method"];
/** Each declaration lists its containers, so unlimited nesting would cost quadratic space. */
const MAX_NESTING = 100;

interface Entry {
	declaration: Declaration;
	latest: FoundDeclaration;
}

/** What the walk has found so far. */
interface Findings {
	declarations: Set<Declaration>;
	/** Namesakes can join within one scope or, for locals, one block. */
	byName: Map<Scope | Node | undefined, Map<string, Entry>>;
	/** Nodes that start a scope, and that the walk has yet to reach. */
	scopes: Map<Node, Scope>;
}

export function declarationsOf(tree: Tree): Declaration[] {
	const { grammar, root } = tree;
	const rules = new Map(Object.entries(grammar.declarations));
	const transparent = new Set(["ERROR", ...(grammar.transparent ?? []), ...(grammar.wrappers ?? [])]);
	const top: Scope = { container: [], isLocal: false, isMember: true };
	const findings: Findings = { declarations: new Set(), byName: new Map(), scopes: new Map([[root, top]]) };
	const pending: [Node, Scope][] = [[root, top]];
	for (let next = pending.pop(); next; next = pending.pop()) {
		const [node, scope] = next;
		const rule = rules.get(node.type);
		if (rule && scope.container.length < MAX_NESTING) {
			for (const found of apply(rule, node, scope, tree)) record(found, node, scope, tree, findings);
		}
		const keepsScope = !scope.isMember || transparent.has(node.type);
		const inner = findings.scopes.get(node) ?? (keepsScope ? scope : { ...scope, isLocal: true, isMember: false });
		for (let index = node.children.length - 1; index >= 0; index--) {
			const child = node.children[index] as Node;
			if (child.isNamed) pending.push([child, inner]);
		}
	}
	return [...findings.declarations].sort((a, b) => (a.parts[0]?.start ?? 0) - (b.parts[0]?.start ?? 0));
}

/** What a bare kind stands for as a rule. Other rules can build on it. */
export function byFields(node: Node, kind: Kind, more?: Partial<FoundDeclaration>): Candidate {
	const parameters = field(node, "parameters");
	const parameterCount = parameters && namedChildren(parameters).length;
	return { kind, name: field(node, "name"), body: field(node, "body"), parameterCount, ...more };
}

/** For a constructor's parameter that is also a property: the members of its type. */
export const amongMembers = (scope: Scope): Scope => ({
	...scope,
	isMember: true,
	isLocal: scope.outer?.isLocal ?? false,
});

function apply(rule: Rule, node: Node, scope: Scope, tree: Tree): FoundDeclaration[] {
	const found = typeof rule === "string" ? byFields(node, rule) : rule(node, scope, tree);
	return [found ?? []]
		.flat()
		.filter((one): one is FoundDeclaration => one.name !== undefined && one.name.end > one.name.start);
}

function record(found: FoundDeclaration, matched: Node, standsIn: Scope, tree: Tree, findings: Findings): void {
	const scope = found.scope ?? standsIn;
	if (DATA.includes(found.kind) && !scope.isMember && !found.isLocal) return;
	const node = found.node ?? matched;
	const name = found.label ?? tree.textOf(found.name);
	const container = found.qualifier ? [...scope.container, ...found.qualifier] : scope.container;
	const isLocal = scope.isLocal || found.isLocal === true;

	const inside = { container: [...container, name], owner: found, outer: scope };
	const members = found.members ?? (TYPES.includes(found.kind) || found.kind === "module" ? found.body : undefined);
	const local = { ...inside, isLocal: true, isMember: false };
	for (const holder of [matched, ...(found.locals ?? [])]) findings.scopes.set(holder, local);
	if (members) findings.scopes.set(members, { ...inside, isLocal, isMember: true });
	if (found.isContainerOnly) return;

	const place = scope.isMember ? scope : statementOf(node, tree.grammar).parent;
	const namesakes = findings.byName.get(place) ?? new Map<string, Entry>();
	findings.byName.set(place, namesakes);
	const key = [...(found.qualifier ?? []), name].join("\n");
	const earlier = namesakes.get(key);
	const givesWay = earlier?.latest.isAssignment && earlier.latest.isLocal && !found.isLocal;
	if (earlier && found.isAssignment && !givesWay) return;
	if (givesWay) findings.declarations.delete(earlier.declaration);

	const isMethod =
		found.kind === "function" && !found.value && scope.isMember && TYPES.some((kind) => kind === scope.owner?.kind);
	const declaration: Declaration = {
		name,
		container,
		kind: isMethod ? "method" : found.kind,
		parts: [partOf(found, node, tree)],
		bases: found.bases?.length ? found.bases.map(spanOf) : undefined,
		isLocal: isLocal || undefined,
	};
	if (earlier && !earlier.latest.isAssignment && tree.grammar.joins?.(earlier.latest, found)) {
		join(earlier.declaration, declaration);
		earlier.latest = found;
	} else {
		findings.declarations.add(declaration);
		namesakes.set(key, { declaration, latest: found });
	}
}

function join(whole: Declaration, addition: Declaration): void {
	if (LEADING.includes(addition.kind) && !LEADING.includes(whole.kind)) {
		for (const part of whole.parts) part.kind ??= whole.kind;
		whole.kind = addition.kind;
	}
	for (const part of addition.parts)
		whole.parts.push(addition.kind === whole.kind ? part : { ...part, kind: addition.kind });
	if (addition.bases) whole.bases = [...(whole.bases ?? []), ...addition.bases];
}
