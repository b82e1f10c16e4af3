// What an import statement takes and binds, as a module's interface lists it.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import type { InterfaceImport } from "../../../../fallback/syntax/modules/interface.ts";
import { childOfType, field, type Node } from "../../../../fallback/syntax/node.ts";
import { enclosingScope } from "./scopes.ts";

export function importsOf(node: Node, tree: Tree): InterfaceImport[] {
	const isModuleLevel = enclosingScope(node) === undefined;
	const bind = (local: string) => ({ local, exportedAs: isModuleLevel ? local : undefined });
	const entries = node.children
		.filter((child) => child.field === "name")
		.map((entry) => ({
			name: tree.textOf(field(entry, "name") ?? entry).replace(/\s/g, ""),
			alias: tree.textOf(field(entry, "alias")),
		}));
	if (node.type === "import_statement")
		return entries.flatMap(({ name, alias }): InterfaceImport[] => {
			const root = name.split(".")[0] as string;
			const bound: InterfaceImport = { specifier: alias ? name : root, takes: "module", ...bind(alias || root) };
			return [bound, { specifier: name, takes: "effect" }];
		});

	const specifier = tree.textOf(field(node, "module_name") ?? node.children[1]).replace(/\s/g, "");
	if (childOfType(node, "wildcard_import")) return [{ specifier, takes: "star" }];
	return entries.flatMap(({ name, alias }): InterfaceImport[] => [
		{ specifier, takes: "name", imported: name, ...bind(alias || name) },
		{
			specifier: specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`,
			takes: "module",
			...bind(alias || name),
		},
	]);
}

/** An import of a submodule also changes what its package has, and in that package it binds the submodule's name. */
export function namesBoundBy({ specifier, takes, exportedAs }: InterfaceImport, isPackage: boolean): string[] {
	const [first = "", second = ""] = specifier.split(".");
	return [exportedAs, takes === "effect" && first, isPackage && first === "" && second].flatMap((name) => name || []);
}
