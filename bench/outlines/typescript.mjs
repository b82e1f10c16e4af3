// Outlines against the TypeScript compiler's parser: node bench/outlines/typescript.mjs FOLDER
import ts from "typescript";
import { compare, filesOf } from "./compare.mjs";

function declarationsOf(file, text) {
	const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
	const lineAt = (offset) => source.getLineAndCharacterOfPosition(offset).line + 1;
	const found = [];
	const add = (name, node, whole = node) =>
		found.push({ name, line: lineAt((node.name ?? node).getStart()), endLine: lineAt(whole.end - 1) });
	const bind = (node, statement) => {
		if (ts.isIdentifier(node.name)) add(node.name.text, node, statement);
		else for (const element of node.name.elements.filter(ts.isBindingElement)) bind(element, statement);
	};
	const visit = (node) => {
		if (ts.isVariableStatement(node)) for (const one of node.declarationList.declarations) bind(one, node);
		else if (ts.isConstructorDeclaration(node)) {
			add("constructor", node);
			for (const one of node.parameters) if (ts.isParameterPropertyDeclaration(one, node)) add(one.name.text, one);
		} else if (node.name && !ts.isImportEqualsDeclaration(node)) add(node.name.text ?? node.name.getText(), node);
		const holder = ts.isModuleDeclaration(node) ? node.body : ts.isTypeAliasDeclaration(node) ? node.type : node;
		const isList = holder && (ts.isSourceFile(holder) || ts.isModuleBlock(holder));
		for (const member of (isList ? holder.statements : holder?.members) ?? []) visit(member);
	};
	visit(source);
	return found;
}

await compare(filesOf(process.argv[2], "typescript,tsx,javascript"), declarationsOf);
