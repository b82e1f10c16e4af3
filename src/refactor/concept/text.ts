// Once names and files are renamed: comments and docs follow, and all else that has the old words is a leftover.
import indefinite from "indefinite";
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { stemOf } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, isCode, isForReaders } from "../../code/hits.ts";
import { lineOf, type Place, textOf } from "../../code/source.ts";
import { type CodeSymbol, outlineOf } from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { isInUrl } from "../../code/written-paths.ts";
import { isMarkedAsCode, isToolsWord, markAt } from "../prose.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { type Concept, type Occurrence, occurrencesOf } from "./occurrences.ts";
import { inSentence } from "./wording.ts";

/** What the prose may be speaking of. */
interface Names {
	/** The new name for each old one. */
	renamed: ReadonlyMap<string, string>;
	/** The places outside prose that keep an old name, by that name. */
	standing: ReadonlyMap<string, Hit[]>;
}

export async function planText(view: View, concept: Concept, renamed: ReadonlyMap<string, string>): Promise<Plan> {
	const listed = new Set(await view.files());
	const all = (await occurrencesOf(view, concept.wording)).filter(({ hit }) => listed.has(hit.source.path));
	const { read = [], other = [] } = Object.groupBy(all, ({ hit }) => (isForReaders(view, hit) ? "read" : "other"));
	const prose = read.filter(({ hit }) => !isToolsWord(hit));
	const kept = other.map(({ hit }) => hit);
	const names = { renamed, standing: Map.groupBy(kept, textOf) };
	const edits = await Promise.all(prose.map((occurrence) => editsFor(view, concept, names, occurrence)));
	const draft = new Draft(view).editAll(editsOf(edits.flat()));

	const inCode = "Names that stay";
	draft.mark(kept.filter(isCode).map((hit) => markAt(draft, hit, { heading: inCode, name: textOf(hit) })));
	const inStrings = kept.filter((hit) => !isCode(hit));
	draft.mark(inStrings.map((hit) => markAt(draft, hit, { heading: "Strings and config keep the old words" })));
	const unedited = prose.filter((_, index) => edits[index]?.length === 0);
	draft.mark(unedited.map(({ hit }) => markAt(draft, hit, { heading: "Comments and docs keep the old words" })));
	const isNamed = (path: string) => concept.wording.phrasesIn(stemOf(path)).length > 0;
	const files = [...listed].filter((path) => isNamed(path) && textKindOf(view, { path }) !== "record");
	draft.mark(files.map((path) => ({ path, leftover: { heading: "Files that are named after it" } })));
	const gaps = await runTimeNameGaps(view, inStrings, renamed);
	return {
		label: "rewording comments and docs",
		draft,
		newErrors: "refuse",
		reach: { complete: gaps.length === 0, gaps },
	};
}

/** A function or a class knows its own name, so a string beside it that is just that name may be compared with it. */
async function runTimeNameGaps(view: View, inStrings: readonly Hit[], renamed: Names["renamed"]): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const hit of inStrings.filter((each) => each.isQuoted && renamed.has(textOf(each)))) {
		const { symbols } = await outlineOf(view, hit.source);
		const wasNamedSo = ({ name, kind }: CodeSymbol) =>
			name === renamed.get(textOf(hit)) && (isFunctionKind(kind) || kind === "class");
		if (symbols.some(wasNamedSo)) gaps.push(gapAt(hit, "it is the old name of a function or a class in this file"));
	}
	return gaps;
}

async function editsFor(
	view: View,
	concept: Concept,
	names: Names,
	{ hit, phrases, isName }: Occurrence,
): Promise<Replacement[]> {
	const { source } = hit;
	const text = textOf(hit);
	if (concept.except.has(text) || isInUrl(hit)) return [];
	const fresh = names.renamed.get(text);
	const isWords = phrases.length === 1 && phrases[0]?.start === hit.start && phrases[0].end === hit.end;
	const isCompound = isName && (!isWords || phrases[0]?.words.length !== 1);
	if (isCompound || isWrittenAsCode(hit)) {
		return fresh && !mayMeanWhatStays(view, hit, names) ? withArticle({ ...hit, text: fresh }) : [];
	}
	if (!concept.covers(source.path)) return [];
	// Within a sentence, a capital shows that a type is meant.
	const isTypeName = /^\p{Lu}/u.test(text) && /[\p{Ll},{<|] ?$/u.test(textBefore(hit));
	if (fresh && (isTypeName || (await opensCommentOf(view, hit, fresh)))) return withArticle({ ...hit, text: fresh });
	return phrases.flatMap((phrase) =>
		withArticle({ source, start: phrase.start, end: phrase.end, text: inSentence(phrase) }),
	);
}

/** A declaration's comment may begin with its name. */
async function opensCommentOf(view: View, hit: Hit, name: string): Promise<boolean> {
	const { source, start, role } = hit;
	const margin = source.text.slice(source.lines.startOf(lineOf(hit)), start);
	if (role !== "comment" || /\p{L}/u.test(margin)) return false;
	const named = (await outlineOf(view, source)).symbols.filter((symbol) => symbol.name === name);
	return named.some(({ parts }) => parts.some((part) => holds({ start: part.commentStart, end: part.start }, hit)));
}

const textBefore = ({ source, start }: Place) => source.text.slice(Math.max(0, start - 8), start);

/** A path, an option or a quoted word is as exact as code is. */
function isWrittenAsCode(hit: Hit): boolean {
	const after = hit.source.text.slice(hit.end, hit.end + 2);
	const before = textBefore(hit);
	const isQuoted = /(?<!["'])["']$/.test(before) && /^["']/.test(after);
	return isMarkedAsCode(hit) || isQuoted || /(?:[/@$]|--)$/.test(before) || /^(?:[/=]|\.\w)/.test(after);
}

/** In a comment, a bare name is most often about the code beside it. Docs may be about anything. */
function mayMeanWhatStays(view: View, hit: Hit, { standing }: Names): boolean {
	const rivals = standing.get(textOf(hit)) ?? [];
	const isQualified = /[./"'-]$/.test(textBefore(hit));
	if (isQualified || textKindOf(view, hit.source) !== "code")
		return rivals.some((rival) => rival.role !== "string" || isExact(view, rival));
	return rivals.some((rival) => rival.source === hit.source && isCode(rival) && rival.role !== "member");
}

/** A word within a message names nothing. */
const isExact = (view: View, hit: Hit) => Boolean(hit.isQuoted) || textKindOf(view, hit.source) === "config";

/** `an invoice` becomes `a bill`. */
function withArticle(edit: Replacement): Replacement[] {
	const { source, start, end, text } = edit;
	const swap = { source, start, end, text };
	const found = /(?<![\p{L}\p{N}_.-])(an?)( `*)$/iu.exec(textBefore(edit));
	if (!found) return [swap];
	const [whole, old = ""] = found;
	const article = indefinite(text, { articleOnly: true, capitalize: old.startsWith("A") });
	const at = start - whole.length;
	return article === old ? [swap] : [{ source, start: at, end: at + old.length, text: article }, swap];
}
