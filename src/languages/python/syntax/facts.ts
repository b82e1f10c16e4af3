import { suppressionOn } from "../../../../fallback/heuristics/directives.ts";
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { type Member, markAfterConstruction } from "../../../../fallback/syntax/modules/construction.ts";
import {
	commentStartOf,
	distinctUses,
	type Import,
	type ModuleFacts,
	type Statement,
} from "../../../../fallback/syntax/modules/facts.ts";
import {
	childOfType,
	field,
	findAll,
	type Node,
	namedChildren,
	spanOf,
	walk,
} from "../../../../fallback/syntax/node.ts";
import { annotationsIn } from "./annotations.ts";
import { argumentChangeDepth, forwardingOf } from "./forwarding.ts";
import { bindingsOf, IMPORTS, type Mention, mentionsIn, opensScope } from "./scopes.ts";

export function pythonFacts(tree: Tree): ModuleFacts {
	const nodes = namedChildren(tree.root);
	const hasLazyAnnotations = nodes.some(
		(node) => node.type === "future_import_statement" && /\bannotations\b/.test(tree.textOf(node)),
	);
	const mentions = nodes.map((node) => mentionsIn(node, tree, hasLazyAnnotations));
	const byName = Map.groupBy(mentions.flat(), ({ use }) => use.name);
	const facts: ModuleFacts = { statements: [], imports: [], exports: [], quotedNames: [] };
	for (const [index, top] of nodes.entries()) {
		const imports: Import[] = [];
		const getters: string[] = [];
		walk(top, (node) => {
			if (IMPORTS.includes(node.type)) imports.push(...importsOf(node, top, tree, byName));
			// Any decorator may make a property of a method.
			if (node.type === "decorated_definition" && node.parent?.parent?.type === "class_definition")
				getters.push(tree.textOf(field(field(node, "definition"), "name")));
			const text = node.type === "string_content" ? tree.textOf(node) : "";
			if (/^\w+([.:]\w+)+$/.test(text)) facts.quotedNames.push({ start: node.start, text });
			return !IMPORTS.includes(node.type);
		});
		facts.imports.push(...imports);
		facts.statements.push({ ...statementOf(top, tree, mentions[index] ?? [], imports), getters });
		const text = tree.textOf(top);
		if (/^__all__\b/.test(text))
			facts.publicNames = [
				...(facts.publicNames ?? []),
				...[...text.matchAll(/["'](\w+)["']/g)].map((match) => match[1] as string),
			];
	}
	return facts;
}

const conditionOf = (node: Node | undefined, tree: Tree) =>
	node?.type === "if_statement" ? tree.textOf(field(node, "condition")) : "";

/** Whether a condition holds for a type checker alone. */
function needsChecker(condition: Node | undefined, tree: Tree): boolean {
	if (!condition) return false;
	if (field(condition, "operator")?.type === "and")
		return ["left", "right"].some((side) => needsChecker(field(condition, side), tree));
	return tree.textOf(field(condition, "attribute") ?? condition) === "TYPE_CHECKING";
}

/** The block of a statement that never runs. */
function typingBlockOf(node: Node, tree: Tree): Node | undefined {
	const condition = node.type === "if_statement" ? field(node, "condition") : undefined;
	if (condition?.type !== "not_operator") return needsChecker(condition, tree) ? field(node, "consequence") : undefined;
	const isFlag = needsChecker(field(condition, "argument"), tree);
	return isFlag ? field(childOfType(node, "else_clause"), "body") : undefined;
}

function statementOf(node: Node, tree: Tree, mentions: readonly Mention[], imports: readonly Import[]): Statement {
	const isMainOnly = /^__name__\s*==|==\s*__name__$/.test(conditionOf(node, tree));
	const imported = new Set(
		imports
			.filter(({ level }) => level === "top" || level === "typing")
			.flatMap(({ bindings }) => bindings.map(({ local }) => local)),
	);
	const typing = typingBlockOf(node, tree);
	const running = typing && node.children.filter((child) => child !== typing && child !== typing.parent);
	const values = running && new Set(running.flatMap((child) => [...bindingsOf(child, tree, true).names]));
	// A name that a checker is told to import, and that another branch really binds, is this module's own.
	const names = [...bindingsOf(node, tree, true).names].filter((name) => !imported.has(name) || values?.has(name));
	// What a script binds for itself is no part of the module that others import.
	const declares = isMainOnly
		? []
		: names.map((name) => ({ name, exportedAs: name, ...(values && !values.has(name) && { isType: true }) }));
	const uses = mentions
		.filter(({ scope, use }) => !scope && !(isMainOnly && names.includes(use.name)))
		.map(({ use }) => use);
	const inner = node.type === "expression_statement" ? node.children[0] : undefined;
	const construction = markAfterConstruction(membersOf(field(node, "definition") ?? node, tree), uses);
	const augments = augmentedBy(node, inner, tree);
	return {
		...spanOf(node),
		commentStart: commentStartOf(tree.text, tree.comments, node.start),
		isDefinition: node.type.endsWith("_definition"),
		isClass: (field(node, "definition") ?? node).type === "class_definition",
		annotations: annotationsIn(node, tree),
		declares,
		uses: distinctUses(uses),
		guarded: guardedBy(node, tree),
		isMainOnly,
		hasEffect: inner?.type === "call",
		...(augments && { augments }),
		...(names.length > 0 && { value: heldBy(node, inner) }),
		isStateless: isStateless(inner ?? node),
		construction,
		forwarding: forwardingOf(node, tree, mentions),
		argumentChangeDepth: argumentChangeDepth(tree, mentions),
		watchesSubclasses: watchesSubclasses(field(node, "definition") ?? node, tree),
	};
}

/** Each member's span starts with the comments above it. */
function guardedBy(node: Node, tree: Tree): Statement["guarded"] {
	const block = typingBlockOf(node, tree);
	const colon = childOfType(node, ":");
	if (!block || !colon || field(node, "alternative")) return undefined;
	const members = namedChildren(block).map(({ start, end }) => ({
		start: commentStartOf(tree.text, tree.comments, start),
		end,
	}));
	return { opener: { start: node.start, end: colon.end }, members };
}

const CONSTRUCTING = /^__(init|new|post_init|attrs_post_init|setattr|getattr|getattribute|hash|eq|del)__$/;

const isDottedName = (node: Node | undefined): boolean =>
	node?.type === "identifier" || (node?.type === "attribute" && isDottedName(field(node, "object")));

/** Undefined for a class with a metaclass, or with a base or a decorator that has no name, since that may call any of them. */
function membersOf(node: Node, tree: Tree): Member[] | undefined {
	if (node.type !== "class_definition") return undefined;
	const bases = namedChildren(field(node, "superclasses")).map((base) =>
		base.type === "subscript" ? field(base, "value") : base,
	);
	const decorators = namedChildren(node.parent?.type === "decorated_definition" ? node.parent : undefined)
		.flatMap((each) => (each.type === "decorator" ? namedChildren(each) : []))
		.map((each) => field(each, "function") ?? each);
	if (![...bases, ...decorators].every(isDottedName)) return undefined;
	return namedChildren(field(node, "body")).map((member) => {
		const method = field(member, "definition") ?? member;
		const name = method.type === "function_definition" ? tree.textOf(field(method, "name")) : "";
		const receiver = /^\w*/.exec(tree.textOf(namedChildren(field(method, "parameters"))[0]))?.[0];
		const words = findAll(field(method, "body") ?? method, ({ type }) => type === "identifier");
		return {
			...spanOf(member),
			name,
			constructs: name === "" || CONSTRUCTING.test(name),
			mentions: words.filter((word) => name === "" || word.field === "attribute").map((word) => tree.textOf(word)),
			handsOnReceiver: words.some((word) => tree.textOf(word) === receiver && word.field !== "object"),
		};
	});
}

function augmentedBy(statement: Node, inner: Node | undefined, tree: Tree): string | undefined {
	const [deleted] = statement.type === "delete_statement" ? namedChildren(statement) : [];
	if (deleted?.type === "identifier") return tree.textOf(deleted);
	return inner?.type === "assignment" ? /^(\w+)(\.\w+)+$/.exec(tree.textOf(field(inner, "left")))?.[1] : undefined;
}

function heldBy(statement: Node, inner: Node | undefined): Statement["value"] {
	const type = (inner && field(inner, "right")?.type) ?? statement.type;
	if (["identifier", "attribute", "subscript", "for_statement", "with_statement"].includes(type)) return "alias";
	return ["call", "dictionary", "list", "set"].includes(type) || type.endsWith("_comprehension") ? "state" : undefined;
}

const LITERALS = ["string", "concatenated_string", "integer", "float", "true", "false", "none", "comment"];
const COMPOUNDS = ["tuple", "parenthesized_expression", "unary_operator", "binary_operator"];

const isLiteral = (node: Node): boolean =>
	COMPOUNDS.includes(node.type)
		? namedChildren(node).every(isLiteral)
		: LITERALS.includes(node.type) && findAll(node, ({ type }) => type === "interpolation").length === 0;

function isStateless(node: Node): boolean {
	const isFixed = (value: Node | undefined) => value !== undefined && (value.type === "identifier" || isLiteral(value));
	if (node.type === "assignment") return field(node, "left")?.type === "identifier" && isFixed(field(node, "right"));
	if (node.type !== "function_definition") return false;
	// A default is made once, and lasts from call to call.
	return namedChildren(field(node, "parameters"))
		.flatMap((parameter) => field(parameter, "value") ?? [])
		.every(isFixed);
}

const watchesSubclasses = (node: Node, tree: Tree) =>
	node.type === "class_definition" &&
	namedChildren(field(node, "body")).some(
		(member) => tree.textOf(field(field(member, "definition") ?? member, "name")) === "__init_subclass__",
	);

function importsOf(node: Node, top: Node, tree: Tree, byName: Map<string, Mention[]>): Import[] {
	let scope = node.parent;
	while (scope && !opensScope(scope)) scope = scope.parent;
	const isTyping = node.parent !== undefined && node.parent === typingBlockOf(top, tree);
	const isInScript = /__name__/.test(conditionOf(top, tree));
	const level = node === top ? "top" : isTyping ? "typing" : scope || isInScript ? "nested" : "conditional";
	const holdsOnlyImports =
		isTyping && !field(top, "alternative") && namedChildren(node.parent).every(({ type }) => IMPORTS.includes(type));
	const common = {
		...spanOf(node),
		form: "import",
		level,
		isReexported: true,
		suppression: suppressionOn(tree.text, node.start),
		...(holdsOnlyImports && { guard: spanOf(top) }),
	} as const;
	const accessesOf = (local: string) =>
		(byName.get(local) ?? [])
			.filter((mention) => mention.scope === scope && (!isInScript || mention.use.start > top.start))
			.map(({ use, ends, isAssigned }) => ({ path: use.path, start: use.start, ends, isWrite: isAssigned }));
	const entries = node.children
		.filter((child) => child.field === "name")
		.map((entry) => ({ entry, name: field(entry, "name") ?? entry, alias: tree.textOf(field(entry, "alias")) }));

	if (node.type === "import_statement") {
		return entries.map(({ entry, name, alias }) => {
			const local = alias || tree.textOf(name.children[0]);
			return {
				...common,
				module: tree.textOf(name),
				specifier: spanOf(name),
				bindings: [
					{
						...spanOf(entry),
						imported: "*",
						local,
						isListed: true,
						isRoot: !alias,
						...(alias === tree.textOf(name) && { isRestated: true }),
						accesses: accessesOf(local),
					},
				],
			};
		});
	}
	const specifier = spanOf(field(node, "module_name") ?? (node.children[1] as Node));
	const open = childOfType(node, "(");
	const close = childOfType(node, ")");
	const bindings = entries.map(({ entry, name, alias }) => {
		const local = alias || tree.textOf(name);
		const imported = tree.textOf(name);
		return {
			...spanOf(entry),
			imported,
			local,
			isListed: true,
			...(alias === imported && { isRestated: true }),
			accesses: accessesOf(local),
		};
	});
	const isStar = childOfType(node, "wildcard_import") !== undefined;
	return [
		{
			...common,
			module: tree.textOf(specifier).replace(/\s/g, ""),
			specifier,
			bindings,
			isStar,
			isDirective: node.type === "future_import_statement",
			...(open && close && { list: { start: open.start, end: close.end } }),
		},
	];
}
