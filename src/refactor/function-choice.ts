// Which function a call means, and which of its parts.

import type { Part } from "../../fallback/declarations.ts";
import { isFunctionKind } from "../../fallback/declarations.ts";
import { holdsFunction } from "../../fallback/heuristics/snippets.ts";
import { holds } from "../../text/spans.ts";
import { ambiguous, checkQuery, narrow, notFound, symbolsNamed } from "../code/locate.ts";
import { describeSymbol, entryOf } from "../code/naming.ts";
import type { Source } from "../code/source.ts";
import { type CodeSymbol, outlineOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { blocksOf } from "./layout/blocks.ts";
import { layoutOf } from "./layout/layout.ts";

export interface FunctionQuery {
	name: string;
	params_num?: number;
	line?: number;
}

const isCallable = (kind: string) => isFunctionKind(kind);

/** By name, then by the number of parameters, then by line. A type of the same name is left out of its parts. */
export async function chooseFunction(view: View, source: Source, query: FunctionQuery): Promise<CodeSymbol> {
	const { name, line } = query;
	checkQuery(view, source, name, line);
	const { symbols } = await outlineOf(view, source);
	const named = symbolsNamed(symbols, name);
	const having = (test: (symbol: CodeSymbol, part: Part) => boolean) =>
		named
			.map((symbol) => ({ ...symbol, parts: symbol.parts.filter((part) => test(symbol, part)) }))
			.filter(({ parts }) => parts.length > 0);
	const plain = having((symbol, part) => isCallable(part.kind ?? symbol.kind));
	// Such as `const f = memo(() => {})`.
	const wraps = (symbol: CodeSymbol, part: Part) =>
		["constant", "variable", "property"].includes(part.kind ?? symbol.kind) &&
		holdsFunction(source.text.slice(part.start, part.end));
	const functions = plain.length > 0 ? plain : having(wraps);
	const [other] = named;
	if (functions.length === 0 && other) {
		throw new Refusal(
			`\`${name}\` is not a function (${describeSymbol(view, other)}). Use replace_in_symbol to edit it.`,
		);
	}
	// A model that must give every argument sends 0 for one that it does not mean.
	const takesNone = functions.some(({ parts }) => parts.some(({ parameterCount }) => parameterCount === 0));
	const params_num = query.params_num === 0 && !takesNone ? undefined : query.params_num;
	const counted = functions.filter(
		({ parts }) => params_num === undefined || parts.some(({ parameterCount }) => parameterCount === params_num),
	);
	if (counted.length === 0 && functions.length > 0) {
		const list = functions.map((symbol) => describeSymbol(view, symbol)).join("\n");
		throw new Refusal(
			`No \`${name}\` takes ${params_num} parameters, not counting self, this or a receiver. There are:\n${list}`,
			{ candidates: functions.map((symbol) => entryOf(view, symbol)) },
		);
	}
	const matches = narrow(counted, name, line);
	const [only] = matches;
	// A signature that several names share, as in `f, g :: Int`, belongs to none of them alone.
	const own = only?.parts.filter(({ declarator }) => !declarator) ?? [];
	if (only && matches.length === 1) return own.length > 0 ? { ...only, parts: own } : only;
	throw matches.length > 1 ? ambiguous(view, name, matches) : notFound(view, source, name, symbols, counted, line);
}

const spansLine = ({ lines }: Source, part: Part, line: number | undefined) =>
	line !== undefined && lines.lineAt(part.commentStart) <= line && line <= lines.lastLineOf(part);

/** The parts that stand together. A prototype far above its definition is left out, unless `line` picks it. */
export function setOf(view: View, symbol: CodeSymbol, { name, line, params_num }: FunctionQuery): Part[] {
	const sets = blocksOf(symbol).map((block) => symbol.parts.filter(({ start }) => holds(block, { start })));
	const tests = [
		(part: Part) => spansLine(symbol.source, part, line),
		(part: Part) => part.body !== undefined && (params_num ?? part.parameterCount) === part.parameterCount,
		(part: Part) => part.body !== undefined && params_num === 0,
	];
	const chosen = tests.map((test) => sets.filter((parts) => parts.some(test))).find((some) => some.length > 0) ?? sets;
	if (chosen.length === 1) return chosen[0] as Part[];
	const candidates = chosen.map((parts) => ({ ...symbol, parts }));
	throw ambiguous(view, name, candidates);
}

/** What a lone declaration replaces in a set: the implementation, the matching accessor, or the signature at `line`. */
export function partsReplacedBy(view: View, symbol: CodeSymbol, set: Part[], lone: Part, query: FunctionQuery): Part[] {
	if (set.length === 1) return set;
	const picked = set.find((part) => spansLine(symbol.source, part, query.line));
	const isSignature = (part: Part, text = symbol.source.text) =>
		!part.body || layoutOf(view, symbol.source).signatureDecorator?.test(text.slice(part.start, part.headStart));
	const bodies = set.filter((part) => !isSignature(part));
	const isAccessor = new Set(bodies.map(({ parameterCount }) => parameterCount)).size > 1;
	if (picked && (isAccessor || (isSignature(picked) && Boolean(lone.body) === Boolean(picked.body)))) return [picked];
	const alike = isAccessor ? bodies.filter(({ parameterCount }) => parameterCount === lone.parameterCount) : bodies;
	if (lone.body && alike.length > 0 && !(isAccessor && alike.length > 1)) return alike;
	const candidates = set.map((part) => ({ ...symbol, parts: [part] }));
	throw ambiguous(view, query.name, candidates);
}
