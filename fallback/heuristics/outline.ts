// Walks the statements of a masked text once, and nests the declarations among them.
import type { Declaration, Kind, Part } from "../declarations.ts";
import { isFunctionKind } from "../declarations.ts";
import { type Extent, extentOf, holdsValue, pairEnds } from "./boundaries.ts";
import { type HeadKind, kindOfKeyword } from "./dialect.ts";
import { type Head, headAt, type Nesting } from "./heads.ts";
import { basesOf, endWithInnerComments, partOf } from "./parts.ts";
import { indentAt, lineFrom, type Source, skipSpace, startsLine, trimBack } from "./source.ts";

/** Each declaration lists its containers, so unlimited nesting would cost quadratic space. */
const MAX_NESTING = 50;
const TYPES: readonly HeadKind[] = ["class", "interface", "enum", "type"];
const FUNCTION_VALUE = /^(?:: [^=]+)? ?= ?(?:async ?)?(?:function\b|\w+ ?=>|(?:<[^()]*>)?\()/;
const OLD_PARAMETER = /^\s+(?!where\b)[A-Za-z]\w*[ *]+\w/;

interface Scope {
	end: number;
	/** Where statements inside begin. */
	from: number;
	container: string[];
	place: Nesting;
	isLocal: boolean;
	/** The bracket that its members stand directly in, or -1. */
	bracket: number;
	/** In a group or a section, the kind of a bare name. */
	group?: HeadKind;
	section?: { kind: HeadKind; indent: number };
	/** Of the first statement inside. */
	indent?: number;
	names: Set<string>;
	latest?: Declaration;
}

export function declarationsOf(source: Source): Declaration[] {
	const { code, after, dialect } = source;
	const declarations: Declaration[] = [];
	const end = code.length + 1;
	const scopes: Scope[] = [
		{ end, from: 0, container: [], place: "top", isLocal: false, bracket: -1, names: new Set() },
	];
	const brackets: number[] = [];
	let pairs: Map<number, number> | undefined;
	const closers = () => (pairs ??= pairEnds(source));
	let isStart = true;
	let resumeAt = 0;

	const visit = (at: number) => {
		while ((scopes.at(-1) as Scope).end <= at) scopes.pop();
		const scope = scopes.at(-1) as Scope;
		const bracket = brackets.at(-1) ?? -1;
		if (at < scope.from || scopes.length > MAX_NESTING) return;
		if (bracket !== scope.bracket && (dialect.blocks === "indent" || code[bracket] === "[")) return;
		if (bracket !== scope.bracket && dialect.blocks === "braces" && code[bracket] === "(") return;
		const place = bracket === scope.bracket && isMemberLine(source, scope, at) ? scope.place : "local";
		const group = place === "local" && !scope.section ? undefined : (scope.group ?? sectionAt(source, scope, at));
		const [head, next] = headAt(source, at, group ? scope.place : place, group);
		resumeAt = next;
		if (!head) return;
		const stands = group ? scope.place : place;
		if (stands === "local" && holdsValue(head) && head.kind !== "type" && !hasFunctionValue(source, head)) return;
		const extent = extentOf(source, head, closers);
		if (!extent || source.budget <= 0 || extent.end < head.end || extent.end > scope.end) return;
		if (!isPlausible(source, head, extent, scope)) return;
		scopes.push(record(source, head, extent, scope, stands, bracket, declarations));
	};

	for (let at = 0; at < code.length && source.budget > 0; at++) {
		const character = code[at] as string;
		if (character === " " || character === "\t") continue;
		while (brackets.length > 0 && (after[brackets.at(-1) as number] as number) <= at) brackets.pop();
		const parts = character === "\n" || (dialect.blocks === "braces" && ";{}".includes(character));
		if (isStart && !parts && at >= resumeAt) visit(at);
		isStart = parts;
		if (after[at]) brackets.push(at);
	}
	return declarations;
}

/** Without braces, only indentation tells a member from a statement in some block that declares nothing. */
function isMemberLine(source: Source, scope: Scope, at: number): boolean {
	const { blocks, hasClauses, hasSections, continues } = source.dialect;
	if (blocks === "braces") return true;
	const indent = indentAt(source, at);
	scope.indent ??= indent;
	// In Python and its kin, an `if` or a `try` opens no scope.
	const isLikePython = blocks === "indent" && !hasClauses && !continues && !hasSections;
	if (indent <= scope.indent || isLikePython) return true;
	return blocks === "end" && /^(?:\w+ )?(?:def\w*|function!?|class|module|procedure) /.test(lineFrom(source, at));
}

/** Notes a line such as `const`, and gives its kind for the lines directly under it. */
function sectionAt(source: Source, scope: Scope, at: number): HeadKind | undefined {
	if (!source.dialect.hasSections || scope.place !== "top") return undefined;
	const word = /^(type|const|var|let)\s*$/i.exec(lineFrom(source, at))?.[1];
	const indent = indentAt(source, at);
	if (scope.section && indent > scope.section.indent) return scope.section.kind;
	scope.section = word && indent <= (scope.indent ?? 0) ? { kind: kindOfKeyword(word), indent } : undefined;
	return undefined;
}

function hasFunctionValue(source: Source, { name }: Head): boolean {
	const value = FUNCTION_VALUE.exec(lineFrom(source, name.end))?.[0];
	if (!value?.endsWith("(")) return value !== undefined;
	const end = source.after[name.end + value.length - 1];
	return !!end && /^(?:: [^=;]+)? ?=>/.test(lineFrom(source, end));
}

/** Tells a declaration from a call, or a sentence, that begins like one. */
function isPlausible(source: Source, head: Head, { body }: Extent, scope: Scope): boolean {
	const { code, after, text } = source;
	const name = text.slice(head.name.start, head.name.end);
	if (head.rule.isAssignment && scope.names.has(name)) return false;
	if (holdsValue(head) && /^ ?= ?require\b/.test(lineFrom(source, head.end))) return false;
	if (body && head.kind === "function" && source.dialect.overrun?.test(text.slice(body.start, body.end))) return false;
	if (head.kind === "class" && /^(?:extends|implements)$/.test(name)) return false;
	const close = after[skipSpace(source, head.end)];
	// Old C lists parameter types after the parentheses, so the first `;` is not the end. Nor is `MACRO(name) (…)` a name.
	const follows = close && head.rule.place === "member" ? code.slice(close, close + 40) : "";
	const isMacroOrOldC = /^ ?\(/.test(follows) || (!body && OLD_PARAMETER.test(follows));
	if (isMacroOrOldC && source.dialect.literals.includes("#if")) return false;
	if (!head.rule.isBare) return true;
	if (scope.place === "type" && name.replace("~", "") === scope.container.at(-1)) return true;
	if (!body || !close || body.start < close) return false;
	// `plugin("a") { … }` is a call with a block.
	if (/^\s*\(\s*["\d]/.test(code.slice(head.end, head.end + 40))) return false;
	return scope.place !== "type" || !/^[A-Z_]+$/.test(name);
}

function record(
	source: Source,
	head: Head,
	extent: Extent,
	scope: Scope,
	place: Nesting,
	bracket: number,
	declarations: Declaration[],
): Scope {
	const { code, text, dialect } = source;
	if (head.kind === "type" && extent.body && code.startsWith("typedef", head.headStart))
		nameAfterBody(source, head, extent);
	const name = text.slice(head.name.start, head.name.end);
	const container = [...scope.container, ...head.owner];
	const isLocal = scope.isLocal || place === "local";
	const isFunctionValue = holdsValue(head) && head.kind !== "type" && hasFunctionValue(source, head);
	const isData = holdsValue(head) && !isFunctionValue && head.kind !== "type";
	if (dialect.blocks === "indent" && extent.body) {
		extent.end = extent.body.end = Math.min(scope.end, endWithInnerComments(source, head.start, extent.end));
	}
	const inner: Scope = {
		end: extent.end,
		from: head.kind === "group" || isData ? head.end : (extent.body?.start ?? head.end),
		container: name === "" ? container : [...container, name],
		place: placeInside(source, head, extent, name, scope.place),
		isLocal,
		bracket: openerOf(source, head, extent) ?? bracket,
		group: head.kind === "group" ? kindOfKeyword(head.keyword ?? "") : undefined,
		names: new Set(),
	};
	if (head.kind === "type" && /^type\b/.test(lineFrom(source, head.headStart)) && dialect.blocks === "braces")
		inner.from = extent.end;
	inner.isLocal ||= inner.place === "local";
	if (head.kind === "scope" || head.kind === "group") return inner;

	const kind = kindOf(head.kind, name, place, isFunctionValue);
	const isCallable = isFunctionKind(kind);
	const part = partOf(source, head, isData ? { ...extent, body: undefined } : extent, isCallable);
	const { latest } = scope;
	scope.names.add(name);
	if (latest?.name === name && join(source, latest, part, kind)) return inner;
	const bases = kind === "class" || kind === "interface" ? basesOf(source, head, extent) : undefined;
	scope.latest = { name, container, kind, parts: [part], bases, isLocal: isLocal || undefined };
	declarations.push(scope.latest);
	return inner;
}

/** Where the statements inside a declaration stand. */
function placeInside(source: Source, { kind, end }: Head, { body }: Extent, name: string, outside: Nesting): Nesting {
	const hasContents = body || kind === "group" || /[:=]/.test(lineFrom(source, end));
	if (!hasContents) return "local";
	if (kind === "module" || kind === "group") return name === "" ? outside : "top";
	if (kind === "scope") return name === "" ? outside : "type";
	if (kind === "type" && source.dialect.hasClauses) return "local";
	return TYPES.includes(kind) ? "type" : "local";
}

/** The bracket that a declaration's members stand in, if it has one. */
function openerOf(source: Source, head: Head, { body }: Extent): number | undefined {
	if (head.kind === "group") return skipSpace(source, head.end);
	return body && source.dialect.blocks === "braces" && source.code[body.start] === "{" ? body.start : undefined;
}

function kindOf(kind: Kind, name: string, place: Nesting, isFunctionValue: boolean): Kind {
	if (isFunctionValue || kind === "function") return place === "type" ? "method" : "function";
	if (kind !== "variable" && kind !== "constant") return kind;
	if (/^[A-Z][A-Z\d_]+$/.test(name)) return "constant";
	return place === "type" ? "property" : kind;
}

/** `typedef struct { … } Name;` */
function nameAfterBody(source: Source, head: Head, { body, end }: Extent): void {
	const start = skipSpace(source, body?.end ?? end);
	const word = /^(\**)(\w+)/.exec(source.code.slice(start, end));
	if (word) head.name = { start: start + (word[1]?.length ?? 0), end: start + word[0].length };
}

/** Clauses become one part; overload signatures and their implementation, several parts of one symbol. */
function join(source: Source, whole: Declaration, part: Part, kind: Kind): boolean {
	const last = whole.parts.at(-1) as Part;
	if (whole.kind !== kind || (kind !== "function" && kind !== "method")) return false;
	if (trimBack(source, part.start) > last.end || !startsLine(source, part.start)) return false;
	if (source.dialect.hasClauses) {
		if (source.dialect.blocks === "end" && last.parameterCount !== part.parameterCount) return false;
		last.end = part.end;
		last.body = undefined;
		return true;
	}
	const isOverload = source.code.slice(last.start, last.headStart).includes("overload");
	const isSignature = !last.body && /^(?:async )?function\b/.test(lineFrom(source, last.headStart));
	const joins = isOverload || (isSignature && source.dialect.blocks === "braces");
	if (joins) whole.parts.push(part);
	return joins;
}
