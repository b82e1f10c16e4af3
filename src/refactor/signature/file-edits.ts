import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Place, Source } from "../../code/source.ts";
import { Unwritable } from "./binding.ts";
import { bodyEdits } from "./bodies.ts";
import { type Declared, parametersFor } from "./declarations.ts";
import { printList, Rewriter } from "./lists.ts";
import { type Context, type FunctionUse, rewriteUse } from "./sites.ts";
import { textIn } from "./slots.ts";

interface FileTargets {
	source: Source;
	declarations: Declared[];
	uses: FunctionUse[];
}

interface FileEdits {
	splices: Splice[];
	/** Uses that may behave differently afterwards. */
	cautions: Gap[];
	unwritable: Gap[];
	/** The arguments that the change removes. */
	dropped: Span[];
}

interface Step {
	/** Where its edit begins. */
	start: number;
	/** What is reported if it cannot be written. */
	place: Place;
	run(): void;
}

export async function rewriteFile(
	context: Context,
	targets: FileTargets,
	{ returns, force = false }: { returns?: string; force?: boolean },
): Promise<FileEdits> {
	const results = targets.declarations.flatMap((each) => newResult(context, each, returns));
	// Calls come first, because a parameter that is only handed on, to a call that loses it too, is not in use.
	const withoutBodies = editFile(context, targets, results);
	const inBodies: Splice[] = [];
	for (const each of targets.declarations)
		inBodies.push(...(await bodyEdits(context.view, context.change, each, withoutBodies.dropped, force)));
	return inBodies.length > 0 ? editFile(context, targets, [...inBodies, ...results]) : withoutBodies;
}

function editFile(context: Context, { source, declarations, uses }: FileTargets, splices: Splice[]): FileEdits {
	const file = new Rewriter(source);
	const cautions: Gap[] = [];
	const dropped: Span[] = [];
	const spliceStep = (splice: Splice): Step => ({
		start: splice.start,
		place: { source, ...splice },
		run: () => file.replace(splice, splice.text),
	});
	const useStep = (use: FunctionUse): Step => ({
		start: (use.call?.list ?? use.site.whole).start,
		place: use.site,
		run() {
			const result = rewriteUse(context, use, file);
			if (result.caution) cautions.push(gapAt(use.site, result.caution));
			dropped.push(...(result.dropped ?? []));
		},
	});
	const declarationStep = (declaration: Declared): Step => ({
		start: declaration.signature.parameters.start,
		place: declaration,
		run: () => rewriteParameters(context, declaration, file),
	});
	const unwritable = runBackwards([
		...splices.map(spliceStep),
		...uses.map(useStep),
		...declarations.map(declarationStep),
	]);
	return { splices: file.splices, cautions, unwritable, dropped };
}

/** Returns a gap for each step that cannot be written. */
function runBackwards(steps: Step[]): Gap[] {
	const unwritable: Gap[] = [];
	for (const { place, run } of steps.toSorted((a, b) => b.start - a.start)) {
		try {
			run();
		} catch (error) {
			if (!(error instanceof Unwritable)) throw error;
			unwritable.push(gapAt(place, error.message));
		}
	}
	return unwritable;
}

function rewriteParameters({ view, change, declarations }: Context, declaration: Declared, file: Rewriter): void {
	const { source } = declaration;
	const { parameters } = declaration.signature;
	const entries = parametersFor(change, declaration, declarations);
	if (entries.length + parameters.items.length === 0) return;
	const none = change.rules.noParameters?.(view.languageId(source));
	file.replace(parameters, printList(source, parameters, entries.length === 0 && none ? [{ text: none }] : entries));
}

/** A declaration whose result differs from the target's keeps its own. */
function newResult(
	{ change, declarations }: Context,
	{ source, signature }: Declared,
	type: string | undefined,
): Splice[] {
	const home = declarations[0] as Declared;
	const { returns, parameters } = signature;
	const own = textIn(source, returns);
	const target = textIn(home.source, home.signature.returns);
	if (!type || own.replace(/\s/g, "") !== target.replace(/\s/g, "")) return [];
	// In `char *name`, no blank parts the type from the name.
	if (returns)
		return [{ ...returns, text: /^\w\w$/.test(type.slice(-1) + source.text.charAt(returns.end)) ? `${type} ` : type }];
	return parameters.isBare
		? []
		: [{ start: parameters.end, end: parameters.end, text: change.rules.returnsMark + type }];
}
