// inline_symbol: each use of a function, a method or a variable gives way to its code, and the declaration goes.
//     const gross = (net) => net + RATE;
//     show(gross(price) * 3);                →   show((price + RATE) * 3);
//
// Uses are first replaced by a mark, which goes along with the code around it until its turn comes.
import { listed } from "../../../text/lists.ts";
import type { Plan } from "../../changes/plan.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import { startServerFor } from "../../code/server-start.ts";
import { lineOf, type Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { inlineByServer } from "../code-action/by-server.ts";
import { stepsIn } from "../flow/flow.ts";
import { listProse } from "../prose.ts";
import { refuseForeignFile } from "../refusals.ts";
import { planSteps } from "../steps.ts";
import { type Attempt, expandUses } from "./attempts.ts";
import { Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import type { Stuck } from "./expand.ts";
import { updateImports } from "./imports.ts";
import type { Retry } from "./retries.ts";
import { declarationOf, definitionOf, isExported, removalOfDeclaration } from "./target.ts";
import { hazardsOf, usageOf, usesIn } from "./usage.ts";
import { canBeExpression } from "./whole-function.ts";

const MOST_LISTED = 15;

interface InlineOptions extends Retry {
	force?: boolean | undefined;
	/** The plan is one way among others to inline a function, so a use that is stuck ends it. */
	isNested?: boolean | undefined;
}

export interface InlineRequest extends InlineOptions {
	file: string;
	symbol: string;
	line?: number | undefined;
}

export interface InlinePlan extends Plan {
	inlined: { name: string; uses: number }[];
}

export async function planInline(view: View, request: InlineRequest): Promise<InlinePlan> {
	const { symbol, line, ...options } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const names = [...new Set(symbol.split(",").flatMap((name) => name.trim() || []))];
	if (names.length <= 1) return planOne(view, await locateTarget(view, source, names[0] ?? symbol, line), options);

	const earlier: InlinePlan[] = [];
	const steps = names.map((name) => ({
		name,
		async plan(after: View) {
			// The line need only pick among the namesakes of those names that have some.
			const locate = (at?: number) => locateTarget(view, source, name, at);
			const { places } = await locate().catch((error) => (line === undefined ? Promise.reject(error) : locate(line)));
			const place = earlier.reduce((at, { draft }) => draft.follow(at, 0), places[0] as Place);
			earlier.push(
				await planOne(after, await locateTarget(after, after.read(source.path), name, lineOf(place)), options),
			);
			return earlier.at(-1) as InlinePlan;
		},
	}));
	return { ...(await planSteps(view, steps)), inlined: earlier.flatMap(({ inlined }) => inlined) };
}

async function planOne(view: View, target: Target, options: InlineOptions): Promise<InlinePlan> {
	const name = target.symbol?.qualifiedName ?? target.name;
	if (!view.languageOf((target.places[0] as Place).source).functions?.inlining)
		return inlineByServer(view, target, options.force ?? false);
	try {
		return await planUses(view, target, name, options);
	} catch (error) {
		throw error instanceof Uninlinable ? new WriteRefusal(`\`${name}\` cannot be inlined: ${error.message}.`) : error;
	}
}

async function planUses(view: View, target: Target, name: string, options: InlineOptions): Promise<InlinePlan> {
	const { force = false } = options;
	const declared = await declarationOf(view, target);
	const definition = await definitionOf(declared);
	const removal = removalOfDeclaration(declared, definition);
	const usage = await usageOf(declared, definition, force);
	await declared.judge.imports.loadFor([definition.root]);
	await declared.judge.projectMethods.findIn(view, [declared.code.flow.root]);
	if (definition.kind === "value") declared.judge.itemReads.keepTo(definition.assignment);
	await declared.judge.itemReads.findIn(view, [declared.code.flow.root]);
	// Other modules are read only where what they do could decide.
	let hazards = await hazardsOf(declared, definition, usage);
	if (hazards.length > 0) {
		const { root } = definition;
		await declared.judge.summaries.follow(root.owner.kind === "function" ? root.owner : root);
		if (root.kind === "function") await declared.judge.callbacks.follow(declared.variable?.mentions ?? []);
		hazards = await hazardsOf(declared, definition, usage);
	}
	refuseStuck(view, name, [...usage.stuck, ...hazards]);
	const uses = usesIn(usage).length;
	if (uses === 0) throw new Uninlinable("nothing uses it. Delete it instead");

	let attempt = await expandUses(declared, definition, usage, options);
	if (definition.kind === "function" && attempt.stuck.length > 0) {
		const lacksRoom = attempt.stuck.every(({ remedy }) => remedy === "expression");
		const shortened = lacksRoom && (await planWithoutLocals(view, target, definition, options));
		if (shortened) return shortened;
		if (canBeExpression(definition.facts, declared.rules) && !options.isNested) {
			const failures = attempt.stuck.map(({ source, line }) => ({ file: view.display(source.path), line }));
			const staysWholeAt = [...(options.staysWholeAt ?? []), ...failures];
			attempt = await expandUses(declared, definition, usage, { ...options, staysWholeAt });
		}
	}
	const { draft, files, stuck } = attempt;
	refuseStuck(view, name, stuck);
	noteWholeFunctions(view, name, files);

	const { home } = declared;
	draft.editBase([{ source: home.source, splices: removal }]);
	await updateImports(draft, home, files, usage.users, force);
	const described = usage.described.filter((place) => !draft.isEdited(place));
	listProse(draft, "Comments and docs still name it", described);
	return {
		label: `inlining ${name}`,
		inlined: [{ name, uses }],
		draft,
		backEnd: declared.variable?.isTopLevel === false && !isExported(declared.variable) ? "syntax" : "server",
		reach: { complete: usage.gaps.length === 0, gaps: usage.gaps },
		newErrors: "refuse",
	};
}

/** A function whose own variables are inlined first may be one expression, which fits anywhere. */
async function planWithoutLocals(view: View, target: Target, definition: FunctionDefinition, options: InlineOptions) {
	const { statements, code } = definition;
	const writes = stepsIn(statements.slice(0, 1), false).filter(({ kind }) => kind === "write");
	const [write] = writes;
	if (!write?.name || !write.value || writes.length > 1 || code.hasComment(definition.extent)) return undefined;
	const { source } = code;
	try {
		const local = await planOne(
			view,
			{ name: write.name, places: [{ source, start: write.start, end: write.end }] },
			options,
		);
		const after = local.draft.view;
		const line = lineOf(local.draft.follow(target.places[0] as Place, 0));
		const plan = await planOne(after, await locateTarget(after, after.read(source.path), target.name, line), {
			...options,
			isNested: true,
		});
		if (local.reach?.gaps.length) return undefined;
		const gaps = plan.reach?.gaps.map((gap) => plan.draft.followLine(gap)) ?? [];
		return {
			...plan,
			draft: local.draft.append(plan.draft),
			reach: { complete: gaps.length === 0, gaps, isAfter: true },
		};
	} catch (error) {
		// The refusal of the function as it is written names lines that the reader can find.
		if (error instanceof Refusal) return undefined;
		throw error;
	}
}

function noteWholeFunctions(view: View, name: string, files: Attempt["files"]): void {
	const paths = files.flatMap(({ user, wholeLines }) => (wholeLines.length > 0 ? view.display(user.source.path) : []));
	if (paths.length > 0)
		view.call.notes.add(
			`Where its statements could not stand alone, ${name} is written whole and called in place: ${paths.join(", ")}.`,
		);
}

function refuseStuck(view: View, name: string, stuck: readonly Stuck[]): void {
	if (stuck.length === 0) return;
	const rows = new Set(stuck.map(({ source, line, reason }) => `${view.display(source.path)}:${line}: ${reason}`));
	throw new WriteRefusal(`\`${name}\` cannot be inlined:\n${listed([...rows], MOST_LISTED)}`);
}
