// rename_concept: every declaration, file and folder whose name holds some words gets other words, as one change.
//
//     // Loads an invoice.                     // Loads a bill.
//     def load_invoices(invoice_id): …    →    def load_bills(bill_id): …
import { basename } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { Draft, type Move } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { afterMoves } from "../../changes/store/paths.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { canMoveWithOthers, planMoves } from "../move-file/move-file.ts";
import { gapEntries, listGaps, refuseIncompleteSearch, refuseUnmatched } from "../refusals.ts";
import { planSteps } from "../steps.ts";
import { planNames } from "./names.ts";
import type { Concept } from "./occurrences.ts";
import { movesFor } from "./paths.ts";
import { planText } from "./text.ts";
import { Wording } from "./wording.ts";

/** Each move searches the workspace several times. */
const FEW_MOVES = 2;

export interface ConceptRequest {
	from: string;
	to: string;
	files?: string[];
	except?: string[];
	untyped?: boolean;
	force?: boolean;
}

export interface ConceptPlan extends Plan {
	/** Each old name with its new one, once. */
	renamed: [old: string, fresh: string][];
	/** The same for the last steps of paths. */
	renamedPaths: [old: string, fresh: string][];
}

export async function planConcept(view: View, request: ConceptRequest): Promise<ConceptPlan> {
	const { from, to, force = false } = request;
	const wording = new Wording(from, to);
	const covered = await coveredFiles(view, request.files);
	const options = { wording, except: new Set(request.except), untyped: request.untyped ?? false, force };
	const concept: Concept = { ...options, covers: (path) => covered.has(path) };
	const moves = await movesFor(view, concept);
	if (moves.length > FEW_MOVES) await view.expectManySearches();
	const names = await planNames(view, concept);
	if (names.renamed.length === 0 && moves.length === 0) {
		const none = `No declaration, file or folder that can be renamed has \`${from}\` in its name${request.files ? " in those `files`" : ""}.`;
		const kept = gapEntries(view, names.reach?.gaps ?? []);
		throw new Refusal(kept.length > 0 ? `${none}\n${listGaps(kept)}` : `${none} Whole words count, in any case style.`);
	}

	const moveStep = (batch: Move[]) => async (before: View) => {
		// A file may have gone along with its class or with another file.
		const left = batch.filter((move) => before.exists(move.from) || before.isLink(move.from));
		return left.length > 0 ? planMoves(before, left, { mentions: true, force, isInterim: true }) : nothing(before);
	};
	const allMoves = [...names.draft.moves, ...moves];
	const stems = allMoves.map((move) => [stemOf(move.from), stemOf(move.to)] as const);
	const coveredAfter = new Set([...covered].map((path) => afterMoves(path, allMoves)));
	const conceptAfter = { ...concept, covers: (path: string) => coveredAfter.has(path) };
	const textStep = (before: View) => planText(before, conceptAfter, new Map([...stems, ...names.renamed]));
	const steps = [
		{ name: "names", plan: async (): Promise<Plan> => names },
		...(await inBatches(view, moves)).map((batch) => ({ name: "files and folders", plan: moveStep(batch) })),
		{ name: "comments and docs", plan: textStep },
	];
	const plan = await planSteps<unknown>(view, steps, (error) => {
		throw error;
	});
	const renamedPaths = new Map(plan.draft.moves.map((move) => [basename(move.from), basename(move.to)]));
	return { ...plan, label: `renaming ${from} to ${to}`, renamed: names.renamed, renamedPaths: [...renamedPaths] };
}

/** The moves in their order, with those that follow each other and can be made at once in one batch. */
async function inBatches(view: View, moves: readonly Move[]): Promise<Move[][]> {
	const batches: Move[][] = [];
	let open: Move[] | undefined;
	for (const move of moves) {
		const canJoin = moves.length > 1 && (await canMoveWithOthers(view, move));
		const batch = (canJoin && open) || [];
		if (batch.length === 0) batches.push(batch);
		batch.push(move);
		open = canJoin ? batch : undefined;
	}
	return batches;
}

const nothing = (view: View): Plan => ({ label: "", draft: new Draft(view), newErrors: "refuse" });

async function coveredFiles(view: View, files: string[] | undefined): Promise<Set<string>> {
	if (files?.length === 0)
		throw new Refusal("`files` is empty. Give paths or globs, or leave it out for the whole workspace.");
	const found = await (files ? view.list(view.selection(files)) : view.listing());
	refuseUnmatched(found);
	refuseIncompleteSearch(found.incomplete);
	const isRecord = (path: string) => view.languageOf({ path }).unnamedUses?.isRecord?.(path);
	return new Set(found.paths.filter((path) => view.isOurs(path) && !isRecord(path)));
}
