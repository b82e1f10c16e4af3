// Rewrites the matches of one file. A match whose replacement would lose code, or change other code, is left as it is.
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import type { Ancestry } from "../../../fallback/syntax/ancestry.ts";
import { spanOf } from "../../../fallback/syntax/node.ts";
import { isBlank } from "../../../text/indentation.ts";
import { applySplices, type Splice } from "../../../text/splices.ts";
import { askGrammar, extentsIn, withText } from "../../code/shapes.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { align, trimmedCaptures } from "./alignment.ts";
import { Merge, Unmergeable, wouldDrop } from "./merge.ts";
import { keepPrecedence } from "./parentheses.ts";
import { type Fragment, NO_LITERALS, type Replacement, type Rule } from "./replacement.ts";
import { spreadsIn, whySpreadIsMisused } from "./spreads.ts";
import { type Merged, type Rewritten, rewrite, TooLarge } from "./template.ts";

interface Candidate extends Merged {
	shape: Shape;
	rule: Rule;
}

/** Matches that cannot be rewritten, and why. */
type Faults = Map<Merged, string>;

const CHANGES_NEIGHBOUR = "the replacement would change how the code around it is read";

export async function rewriteFile(view: View, source: Source, shapes: readonly Shape[], replacement: Replacement) {
	const literals = (await askGrammar(view, source, "literals")) ?? NO_LITERALS;
	const separators = await askGrammar(view, source, "separators", shapes.map(spanOf));
	const spreads = await spreadsIn(view, source, shapes);
	const left = new Map<Shape, string>();
	let candidates: Candidate[] = [];
	let outerEnd = 0;
	for (const [index, shape] of shapes.entries()) {
		const captures = trimmedCaptures(source.text, shape, literals);
		const rule = await replacement.ruleFor(source, captures);
		try {
			const misuse = whySpreadIsMisused(source, captures, rule, spreads);
			if (misuse) throw new Unmergeable(misuse);
			const alignment = align(source.text, { ...shape, captures }, rule.pattern.tokens, literals);
			if (!alignment) throw new Unmergeable("it is not written as the pattern is, so code might be lost");
			const pieces = new Merge(source, rule, alignment).pieces();
			const separator = (shape.start >= outerEnd && separators?.[index]) || "";
			candidates.push({ ...spanOf(shape), pieces, separator, shape, rule });
			outerEnd = Math.max(outerEnd, shape.end);
		} catch (error) {
			if (!(error instanceof Unmergeable)) throw error;
			left.set(shape, error.message);
		}
	}
	// Each round but the last leaves out at least one more match.
	for (;;) {
		const { splices, faults } = await attemptRewrite(view, source, candidates, literals.strings);
		if (faults.size === 0) return { splices: splices.map((splice) => withoutEmptyLine(source, splice)), left };
		for (const each of candidates) if (faults.has(each)) left.set(each.shape, faults.get(each) as string);
		candidates = candidates.filter((each) => !faults.has(each));
	}
}

async function attemptRewrite(
	view: View,
	source: Source,
	candidates: readonly Candidate[],
	strings: Fragment["strings"],
): Promise<{ splices: Splice[]; faults: Faults }> {
	const rewritten = rewriteOrRefuse(view, source, candidates, strings);
	const after = withText(source, applySplices(source.text, rewritten.splices));
	const faults: Faults = new Map([
		...(await displacedCode(view, source, after, rewritten)),
		...(await splitStatements(view, source, after, rewritten)),
	]);
	if (faults.size > 0) return { splices: [], faults };

	// Precedence is judged with every separator in place. Those that are needed come back with the other repairs.
	const outermost = new Map(candidates.toReversed().map((each) => [each.start, each]));
	const separated = await keepPrecedence(view, source, rewritten.splices, rewritten.slots);
	const changes = separated
		.map((splice) => ({ ...splice, text: splice.text.slice(outermost.get(splice.start)?.separator.length) }))
		.filter(({ start, end, text }) => text !== source.text.slice(start, end));
	const { splices = changes, harmful = [] } = (await askGrammar(view, source, "neighbours", changes)) ?? {};
	for (const index of harmful) faults.set(outermost.get(changes[index]?.start ?? 0) as Merged, CHANGES_NEIGHBOUR);
	return { splices, faults };
}

/** Code that is deleted takes its lines along, if nothing else is on them. */
function withoutEmptyLine({ text, lines }: Source, splice: Splice): Splice {
	if (splice.text !== "") return splice;
	const start = lines.startOf(lines.lineAt(splice.start));
	const end = lines.startOf(lines.lastLineOf(splice) + 1);
	const isAlone = isBlank(text.slice(start, splice.start)) && isBlank(text.slice(splice.end, end));
	return isAlone ? { start, end, text: "" } : splice;
}

function rewriteOrRefuse(view: View, source: Source, matches: readonly Merged[], strings: Fragment["strings"]) {
	try {
		return rewrite(source, matches, strings);
	} catch (error) {
		if (!(error instanceof TooLarge || error instanceof RangeError)) throw error;
		const fault = error instanceof TooLarge ? error.message : "be nested too deeply";
		throw new WriteRefusal(`in ${view.display(source.path)} the replacement would ${fault}.`);
	}
}

/** Code that the pattern does not spell has to belong to the same construct as before: an `else` to the same `if`. */
async function displacedCode(view: View, before: Source, after: Source, { kept }: Rewritten): Promise<Faults> {
	const faults: Faults = new Map();
	if (kept.length === 0) return faults;
	const oldParts = kept.map(({ origin, match }) => ({ ...spanOf(origin), whole: spanOf(match) }));
	const newParts = kept.map((code) => ({ ...spanOf(code), whole: code.whole }));
	const olds = await askGrammar(view, before, "ancestries", oldParts);
	const news = await askGrammar(view, after, "ancestries", newParts);
	for (const [index, { origin, match }] of kept.entries()) {
		const { rule } = match as Candidate;
		const was = olds?.[index];
		const now = news?.[index];
		const isInPlace = was && now ? isSameAncestry(was, now, rule) : hasSameMarks(rule);
		if (!isInPlace) faults.set(match, wouldDrop(before, origin));
	}
	return faults;
}

function isSameAncestry(was: Ancestry, now: Ancestry, { pattern, template }: Rule): boolean {
	// With one `if` more or less, there is no telling which of them an `else` is meant for.
	const count = ({ tokens }: Fragment, word: string) => tokens.filter(({ text }) => text === word).length;
	return (
		was.head === now.head &&
		was.keywords.every((word) => count(pattern, word) === count(template, word)) &&
		was.paths.every((path, index) => now.paths[index]?.startsWith(path))
	);
}

/** Without a grammar, only a replacement that changes nothing but words is known to keep the structure. */
function hasSameMarks({ pattern, template }: Rule): boolean {
	const marksOf = ({ text }: Fragment) => text.replace(/[\p{L}\p{N}_\s-]+/gu, "");
	return marksOf(pattern) === marksOf(template);
}

/** A statement that a placeholder stands for must stay whole: as an `if`, it could take an `else` of the replacement. */
async function splitStatements(view: View, before: Source, after: Source, { slots }: Rewritten): Promise<Faults> {
	const holes = slots.filter(({ isWhole, origin, start, end }) => {
		return !isWhole && before.text.slice(origin.start, origin.end) === after.text.slice(start, end);
	});
	const olds = await extentsIn(
		view,
		before,
		holes.map(({ origin }) => origin),
	);
	const statements = holes.filter((_, index) => olds?.[index]?.type.endsWith("statement"));
	const news = statements.length > 0 ? await extentsIn(view, after, statements) : [];
	const split = statements.filter((_, index) => news?.[index] === null);
	return new Map(split.map(({ match }) => [match, "a statement in it would be read differently in the replacement"]));
}
