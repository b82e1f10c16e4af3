import { count } from "../../text/lists.ts";
import type { EditedFile } from "../changes/draft.ts";
import { distinctGaps } from "../code/gaps.ts";
import type { View } from "../code/view.ts";
import { addImports } from "../refactor/imports/named-imports.ts";
import { planAsync } from "../refactor/signature/async/make-async.ts";
import { planChangeSignature, type SignatureRequest } from "../refactor/signature/change-signature.ts";
import { restyle } from "../refactor/style/style.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { changedLines } from "./diff.ts";
import type { ToolPlan } from "./write-tool.ts";

type Retry = Pick<SignatureRequest, "rejectedIn">;

export async function changeSignature(
	view: View,
	args: Arguments<"change_signature">,
	retry?: Retry,
): Promise<ToolPlan> {
	const plan = await planAll(view, { ...args, ...retry });
	await addImports(plan.draft, args.imports ?? [], args.force, restyle);
	for (const { name, request, home } of plan.imports) {
		// A caller that does not come to name the type may have another of that name.
		const needsIt = ({ after, splices }: EditedFile) =>
			after.path !== home && splices.some(({ text }) => text.includes(name));
		await addImports(plan.draft, [request], args.force, restyle, needsIt);
	}
	await restyle(plan.draft);
	const { symbol, draft, declarations, calls, handedOnIn } = plan;
	if (draft.files.length === 0)
		return { ...plan, headline: `Nothing changed: ${symbol.qualifiedName} has that signature.` };
	const reached = `${count(declarations, "declaration")} and ${count(calls, "call")}`;
	const headline = `${args.dryRun ? "Would change" : "Changed"} the signature of ${symbol.qualifiedName}: ${reached}.`;
	const retries: ToolPlan["retries"] = (_checked, errors) => {
		const rejectedIn = errors.map(({ file }) => file);
		// Two wrappers would differ from each other, so that a listener which one use adds could not be removed by the other.
		const mayWrap = handedOnIn.filter((file) => rejectedIn.includes(file)).length === 1;
		return mayWrap ? [(fresh) => changeSignature(fresh, args, { rejectedIn })] : [];
	};
	return { ...plan, headline, details: [() => changedLines(draft)], retries };
}

async function planAll(view: View, args: Arguments<"change_signature"> & Retry) {
	const changesMore = args.parameters !== undefined || args.returns !== undefined;
	if (!args.async && !changesMore) throw new Refusal("Give `parameters`, `returns` or `async: true`.");
	if (!args.async) return planChangeSignature(view, args);
	const first = await planAsync(view, args);
	if (!changesMore) return { ...first, imports: [], handedOnIn: [] };
	const second = await planChangeSignature(first.draft.view, { ...args, returns: first.returns });
	// Making functions async adds no lines, so the gaps of both plans count in the lines of the first one's base.
	const gaps = distinctGaps([first, second].flatMap(({ reach }) => reach?.gaps ?? []));
	return {
		...first,
		imports: second.imports,
		handedOnIn: second.handedOnIn,
		draft: first.draft.append(second.draft),
		reach: { complete: gaps.length === 0, gaps },
		declarations: Math.max(first.declarations, second.declarations),
		calls: Math.max(first.calls, second.calls),
	};
}
