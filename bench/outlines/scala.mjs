// Outlines against Scalameta: node bench/outlines/scala.mjs FOLDER PATH_OF_THE_scalameta-parsers_PACKAGE

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compare, filesOf } from "./compare.mjs";

const [folder, scalameta] = process.argv.slice(2);
const { parseSource } = createRequire(import.meta.url)(resolve(scalameta));

function* declarations(node, lineAt) {
	const at = (name) => ({
		name: name.value ?? "this",
		line: lineAt(name.pos.start),
		endLine: lineAt(node.pos.end - 1),
	});
	if (node.type === "Term.Param") yield at(node.name);
	else if (node.pats) yield* node.pats.flatMap(variables).map(at);
	else if (node.cases && node.type === "Defn.RepeatedEnumCase") yield* node.cases.map(at);
	else if (/^(Defn\.|Decl\.|Ctor\.Secondary|Pkg\.Object)/.test(node.type) && node.name && node.name.value !== "") {
		yield at(node.name);
	}
	const isCase = node.type === "Defn.Class" && node.mods.some(({ type }) => type === "Mod.Case");
	const fields = (node.ctor?.paramClauses ?? []).flatMap(({ values }, index) =>
		values.filter(({ mods }) => (isCase && index === 0) || mods.some(({ type }) => /^Mod\.Va[lr]Param$/.test(type))),
	);
	const holder = node.templ ?? (/^(Source|Pkg|Defn\.ExtensionGroup)$/.test(node.type) ? node : {});
	for (const member of [...fields, ...(holder.body?.stats ?? holder.stats ?? [])]) yield* declarations(member, lineAt);
}

function variables(pattern) {
	if (pattern?.type === "Pat.Var") return [pattern.name];
	return pattern && typeof pattern === "object" ? Object.values(pattern).flatMap(variables) : [];
}

const byFile = new Map();
for (const file of filesOf(folder, "scala")) {
	const text = readFileSync(file, "utf8");
	const older = parseSource(text, { dialect: "Scala213" });
	const tree = older.error ? parseSource(text, { dialect: "Scala3" }) : older;
	if (!tree.error) byFile.set(file, [...declarations(tree, (offset) => text.slice(0, offset).split("\n").length)]);
}
await compare([...byFile.keys()], (file) => byFile.get(file));
