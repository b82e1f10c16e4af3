// What each occurrence of a word is doing, judged by its neighbours.

import type { Span } from "../../text/lines.ts";
import type { Occurrence } from "../declarations.ts";
import { covering } from "../syntax/node.ts";
import { declarationsOf } from "./outline.ts";
import { type Source, WINDOW } from "./source.ts";

const IMPORT =
	/^[ \t]*(?:(?:pub |public |static )?(?:import|use|using|open|include|require|require_relative|library(?=\()|Imports|Import-Module|uses)\b(?! ?[=.:])(?! \(| var\b)|from [\w.]+ import\b|export (?:type )?[{*]|(?:const|let|var|local) [\w{}, :]{1,200}= ?require\b)/gm;
const DECLARES = /(?:^|[^\w.$])(?:let|var|val|const|local|my|our|dim|mut)[ \t]+[$@%]?$/i;
const CONTEXT = 60;

export function occurrencesOf(source: Source, spans: Span[]): Occurrence[] {
	const { plain, code, comments, quoted } = source;
	const names = new Set(declarationsOf(source).flatMap(({ parts }) => parts.map(({ name }) => name.start)));
	const imports = importsOf(source);
	return spans.map(({ start, end }): Occurrence => {
		if (names.has(start)) return { role: "declaration", isCall: false };
		if (covering(comments, { start, end: start + 1 })) return { role: "comment", isCall: false };
		if (covering(quoted, { start, end: start + 1 })) return { role: "string", isCall: false };
		const statement = covering(imports, { start, end: start + 1 });
		if (statement) return { role: "import", isCall: false, module: statement.module };

		// Interpolations and directives are blank in the masked code.
		const around = code[start] === plain[start] ? code : plain;
		const before = around.slice(Math.max(0, start - CONTEXT), start);
		const isCall = /^(?:!|\?\.|(?:::)?<[\w, .<>[\]]*>)?[ \t]*\(/.test(around.slice(end, end + CONTEXT));
		const access = /(?:(?<!\.)\??\.|->|::)$/.exec(before) ?? (isCall ? /(?<=\w):$/.exec(before) : null);
		if (access) {
			const receiver = /[\w$]*$/.exec(before.slice(0, access.index))?.[0] ?? "";
			const stop = start - access[0].length;
			return { role: "member", isCall, receiver: receiver ? { start: stop - receiver.length, end: stop } : undefined };
		}
		if (DECLARES.test(before)) return { role: "declaration", isCall: false };
		return { role: "plain", isCall: isCall || /\bnew $/.test(before) };
	});
}

function importsOf({ code, plain, after }: Source): (Span & { module?: string })[] {
	const imports: (Span & { module?: string })[] = [];
	for (const { index: start } of code.matchAll(IMPORT)) {
		if (start < (imports.at(-1)?.end ?? 0)) continue;
		let end = start;
		while (end < code.length && code[end] !== "\n" && code[end] !== ";") end = after[end] || end + 1;
		const from = /^\s*from ([\w.]+)/.exec(code.slice(start, start + WINDOW));
		const path = /["']([^"'\n]+)["']\)?\s*$/.exec(plain.slice(Math.max(start, end - WINDOW), end));
		imports.push({ start, end, module: (from ?? path)?.[1] });
	}
	return imports;
}
