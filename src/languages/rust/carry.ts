// The stages of any move: paths are rewritten, the code is moved, and then names are bound and made visible again.
import { listedInline } from "../../../text/lists.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import { cratesAround } from "./crates.ts";
import { docTestsOf } from "./doc-tests.ts";
import { rewriteMentions } from "./mentions.ts";
import { dropOrphans } from "./orphans.ts";
import { pairsOf } from "./pairs.ts";
import { rebind } from "./rebind.ts";
import { rewritePaths } from "./rewrite-paths.ts";
import { Edits, nameOf, type Transfer } from "./transfer.ts";
import { refuseChangedMeanings, unreadUses } from "./verify.ts";
import { widenItems, widenMembers } from "./visibility.ts";

/** An import of a macro shows what its body needs, and one of a glob what that hides. */
const MOST_ROUNDS = 4;

/** `move` is given the edits to the old text, and makes them with its own. The gaps are places in that text. */
export async function carry(
	transfer: Transfer,
	draft: Draft,
	force: boolean,
	move: (edits: Edits) => Promise<void>,
): Promise<Gap[]> {
	const { view, crates, origin, ids } = transfer;
	const words = [...[...ids].flat().map(nameOf), "*"];
	const first = new Edits();
	const docTests = await docTestsOf(view, crates, words);
	rewritePaths(transfer, docTests, first);
	await rewriteMentions(transfer, first);
	const { names, exposed } = await widenMembers(transfer, first);
	await move(first);

	const now = () => cratesAround(draft.view, origin);
	const bindNames = async () => {
		for (let round = 0; round < MOST_ROUNDS; round++) {
			const { all } = await rebind(transfer, await now());
			if (all.length === 0) break;
			draft.editAll(all);
		}
	};
	await bindNames();
	draft.editAll((await dropOrphans(transfer, await now())).all);
	await bindNames();
	const shown = pairsOf(transfer, await now()).flatMap(([old, site]) => (exposed.has(old) ? site : []));
	draft.editAll(widenItems(await now(), shown, names).all);

	const after = await now();
	if (!force)
		refuseChangedMeanings(
			transfer,
			[...crates, ...docTests],
			[...after, ...(await docTestsOf(draft.view, after, words))],
		);
	if (names.size > 0) view.call.notes.add(`Now \`pub(crate)\`: ${listedInline([...names], 12)}.`);
	const kept = [...transfer.aliased].map(nameOf);
	if (kept.length > 0) view.call.notes.add(`A re-export keeps the old path of ${listedInline(kept, 12)}.`);
	return unreadUses(transfer, docTests);
}
