// Outlines against line patterns, where no parser is cheap to have: node bench/outlines/lines.mjs swift|haskell FOLDER
import { compare, filesOf } from "./compare.mjs";

const blank = (text) => text.replace(/[^\n]/g, " ");

const SWIFT_DECLARATION =
	/^\s*(?:(?:@[\w.]+|[a-z]+)(?:\([^)]*\))? +)*?(?:(func|var|let|class(?! (?:func|var|let|override|final)\b)|struct|enum|protocol|actor|typealias|associatedtype|macro|case|extension) +(`[^`]+`|\w+|[^\s\w(]+)|(init|deinit|subscript)\b)/;

/** Declarations at the start of a line, where every open brace is a type's. One that opens a brace ends with it. */
function swift(text) {
	const code = text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|(#*)"""[\s\S]*?"""\1|(#+)".*?"\2|"(?:\\.|[^"\\\n])*"/g, blank);
	const found = [];
	const open = [];
	let latest;
	for (const [index, line] of code.split("\n").entries()) {
		const match = open.every((owner) => owner?.isType) && SWIFT_DECLARATION.exec(line);
		if (match) {
			const isType = /^(class|struct|enum|protocol|actor|extension)$/.test(match[1]);
			latest = { name: match[2] ?? match[3], line: index + 1, isType, isValue: /^(var|let)$/.test(match[1]) };
			if (match[1] !== "extension") found.push(latest);
		}
		for (const brace of line.match(/[{}]/g) ?? []) {
			if (brace === "{") {
				open.push(latest);
				latest = undefined;
				continue;
			}
			const owner = open.pop();
			if (owner && !owner.isValue) owner.endLine = index + 1;
		}
	}
	return found;
}

const HASKELL_TYPE = /^(?:data|newtype|type|class)\s+(?:family\s+)?(?!instance|role)(?:[^=]*=>\s*)?([A-Z][\w']*)/;
const HASKELL_KEYWORD =
	/^(module|import|instance|deriving|infix[lr]?|foreign|default|data|newtype|type|class|pattern|where)\b/;

/** What starts in the first column, with the indented lines below it. Equations of one name count once. */
function haskell(text) {
	const code = text.replace(
		/"(?:\\[\s\S]|[^"\\\n])*"|'\\?.'|\{-[\s\S]*?-\}|--(?![!#$%&*+./<=>?@^|~:]).*|^#.*/gm,
		(token) => (/^["']/.test(token) ? token.replace(/[^\n\\ ]/g, "0") : blank(token)),
	);
	const found = [];
	let line = 1;
	let previous;
	for (const block of code.split(/\n(?=\S)/)) {
		const place = { line, endLine: line + block.trimEnd().split("\n").length - 1 };
		line += block.split("\n").length;
		const { names, isEquation } = haskellNames(block);
		if (isEquation && previous?.name === names[0]) previous.endLine = place.endLine;
		else {
			found.push(...names.map((name) => ({ name, ...place })));
			previous = isEquation ? found.at(-1) : undefined;
		}
	}
	// A pragma about a function, directly below it, is part of it.
	const lines = text.split("\n");
	for (const item of found) {
		const isAbout = (row = "") =>
			row.startsWith("{-#") &&
			row
				.split(/[\s()]+/)
				.slice(2, 4)
				.includes(item.name);
		while (isAbout(lines[item.endLine])) item.endLine++;
	}
	return found;
}

function haskellNames(block) {
	if (HASKELL_KEYWORD.test(block)) return { names: HASKELL_TYPE.exec(block)?.slice(1) ?? [] };
	const signed = /^((?:(?:[a-z_][\w'#]*|\([^\w\s()]+\))\s*,\s*)*(?:[a-z_][\w'#]*|\([^\w\s()]+\)))\s*::/.exec(block);
	if (signed) return { names: signed[1].match(/[^\s,()]+/g) };
	const head = /^([\s\S]*?)(?<=[\s)\w])[=|]\s/.exec(block)?.[1] ?? "";
	let flat = head;
	while (/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/.test(flat)) flat = flat.replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "P");
	const name =
		/^\(([^\w\s()]+)\)/.exec(head) ??
		/`([\w']+)`/.exec(flat) ??
		/\s([^\w\s]+)\s/.exec(flat) ??
		/^([a-z_][\w'#]*)/.exec(flat);
	return name ? { names: [name[1]], isEquation: true } : { names: [] };
}

const [language, folder] = process.argv.slice(2);
await compare(
	filesOf(folder, language),
	(_file, text) => ({ swift, haskell })[language](text),
	({ container }) => language === "swift" || container.length === 0,
);
