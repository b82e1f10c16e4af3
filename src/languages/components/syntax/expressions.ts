// The names in a template's expression. Each framework has syntax of its own there, so it is scanned and not parsed.
import type { Access } from "../../../../fallback/syntax/modules/facts.ts";

export interface TemplateName extends Access {
	/** Empty where members are taken from something with no name: `list[0].total`. */
	name: string;
}

const WORD = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const NAME = new RegExp(WORD, "uy");
const MEMBER = new RegExp(String.raw`!?\s*\??\.\s*(${WORD})|(?:\?\.)?\[["'](${WORD})["']\]`, "uy");
// An expression may hold markup. There, a quote after a letter or a tag is an apostrophe, and `//` may be text.
const STRING = /(?<!\w|[^=\s]>)(["'])(?:\\.|(?!\1)[^\\\n])*\1/;
const COMMENT = /\/\*[\s\S]*?\*\/|(?<=[\s{])\/\/[^{\n]*$/;
const REGEX = /(?<=[(,=] ?)\/(?!>)(?:\\.|\[[^\]\n]*\]|[^\\/[\n])+\//;
const SKIPPED = new RegExp([STRING, COMMENT, REGEX, /\.\.\.|\\.|\d\w*/].map(({ source }) => source).join("|"), "my");

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
	pattern.lastIndex = at;
	return pattern.exec(text);
}

/** Adds the names from `start` up to `end`, or else up to the brace that closes it. Returns the offset after that. */
export function readExpression(whole: string, start: number, end: number | undefined, names: TemplateName[]): number {
	const text = whole.slice(0, end);
	const open: string[] = [];
	let at = start;
	while (at < text.length) {
		const character = text[at] as string;
		if (open.at(-1) === "`") {
			if (character === "`") open.pop();
			else if (text.startsWith("${", at)) open.push("{");
			at += character === "\\" || text.startsWith("${", at) ? 2 : 1;
			continue;
		}
		const skipped = matchAt(SKIPPED, text, at)?.[0];
		const name = skipped ? undefined : matchAt(NAME, text, at)?.[0];
		if (skipped) at += skipped.length;
		else if (name || (character === "." && matchAt(MEMBER, text, at))) at = readChain(text, at, name ?? "", names);
		else {
			at++;
			if (character === "{" || character === "`") open.push(character);
			else if (character === "}" && !open.pop() && end === undefined) break;
		}
	}
	return at;
}

function readChain(text: string, start: number, name: string, names: TemplateName[]): number {
	let at = start + name.length;
	const chain: TemplateName = { name, path: [], start, ends: [at] };
	for (let member = matchAt(MEMBER, text, at); member; member = matchAt(MEMBER, text, at)) {
		at += member[0].length;
		chain.path.push(member[1] ?? member[2] ?? "");
		chain.ends.push(at);
	}
	names.push(chain);
	return at;
}
