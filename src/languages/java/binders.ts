// Lambdas and record patterns take a signature's parameters by position, and never name what they depend on.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Draft } from "../../changes/draft.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { listPlaces } from "../../refactor/refusals.ts";
import { editsOf, type Replacement } from "../../refactor/server-edits.ts";
import { printList } from "../../refactor/signature/lists.ts";
import type { ParameterChange } from "../../refactor/signature/slots.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type Declaration, declarationAt, filesNaming, type JavaFile } from "./files.ts";
import { possibleMeanings } from "./receivers.ts";
import type { Binder } from "./syntax/forms.ts";

interface Bound {
	file: JavaFile;
	binder: Binder;
}

/** The server's list of implementations misses method references and some lambdas, so it is asked at each `::` and `->`. */
async function implementationsOf(view: View, methods: readonly Declaration[]) {
	const lambdas: Bound[] = [];
	const references: Place[] = [];
	const isOurs = async (place: Place) => {
		const [meant] = (await (await serverFor(view, place.source))?.definitions(place))?.places ?? [];
		return meant && methods.includes((await declarationAt(view, meant)) as Declaration);
	};
	for (const file of methods.length > 0 ? await filesNaming(view, ["->", "::"]) : []) {
		const within = ({ start, end }: Span) => ({ source: file.source, start: start + 1, end });
		for (const binder of file.binders)
			if (binder.kind === "lambda" && binder.items.length === methods[0]?.parameters.length)
				if (await isOurs(within(binder.mark))) lambdas.push({ file, binder });
		for (const place of file.references.map(within)) if (await isOurs(place)) references.push(place);
	}
	return { lambdas, references };
}

async function patternsOf(view: View, record: Declaration): Promise<Bound[]> {
	const found: Bound[] = [];
	for (const file of await filesNaming(view, [record.name.text]))
		for (const binder of file.binders.filter(({ kind }) => kind === "pattern"))
			if ((await possibleMeanings(view, { source: file.source, ...binder.mark }))?.includes(record))
				found.push({ file, binder });
	return found;
}

/** Undefined if it reads a name that goes. */
function listFor({ file, binder }: Bound, { old, fresh }: ParameterChange): string | undefined {
	const { source, locals, names, declarations } = file;
	const items = binder.items.map((item) => ({ ...item, commentStart: item.start }));
	const dropped = items.filter((_, index) => !fresh.some(({ was }) => was === old[index]));
	const isRead = locals.some(
		(local) =>
			dropped.some((item) => holds(item, local)) &&
			names.some((name) => name.kind === "value" && name.words[0]?.text === local.name && holds(local, name)),
	);
	if (isRead || items.length !== old.length) return undefined;
	const around = declarations.findLast((each) => holds(each, binder)) ?? binder;
	const taken = new Set([
		...names.filter((name) => holds(around, name)).map(({ words }) => words[0]?.text),
		...locals.filter((local) => holds(around, local)).map(({ name }) => name),
	]);
	const entries = fresh.map((slot) => {
		const item = slot.was && items[old.indexOf(slot.was)];
		if (item) return { text: textIn(source, item), item };
		let name = slot.label;
		for (let count = 2; taken.has(name); count++) name = slot.label + count;
		const type = { none: "", var: "var ", type: slot.text.slice(slot.start, slot.name?.start) }[binder.typing];
		return { text: type + name };
	});
	return printList(source, { ...binder, items, isBare: source.text[binder.start] !== "(" }, entries);
}

const isFunctional = ({ kind, owner, body }: Declaration) =>
	kind === "method" && !body && owner?.keyword === "interface" && owner.members.filter(isRequired).length === 1;

/** An interface may declare Object's methods again, and still be a lambda's type. */
const isRequired = ({ kind, body, name }: Declaration) =>
	kind === "method" && !body && !["equals", "hashCode", "toString"].includes(name.text);

/** Returns the files that have any, for the check: a new type breaks them too. */
export async function updateBinders(
	draft: Draft,
	declared: readonly Declaration[],
	change: ParameterChange,
	force: boolean,
): Promise<void> {
	const { base } = draft;
	const { old, fresh } = change;
	if (fresh.length === old.length && fresh.every(({ was }, index) => was === old[index])) return;
	const methods = declared.filter(isFunctional);
	const records = declared.filter(({ keyword }) => keyword === "record");
	const { lambdas, references } = await implementationsOf(base, methods);
	const bound = [...lambdas, ...(await Promise.all(records.map((record) => patternsOf(base, record)))).flat()];
	const edits: Replacement[] = [];
	const stuck = [...references];
	for (const each of bound) {
		const place = { source: each.file.source, start: each.binder.start, end: each.binder.end };
		const text = draft.isEdited(place) ? undefined : listFor(each, change);
		if (text === undefined) stuck.push(place);
		else edits.push({ ...place, text });
	}
	if (stuck.length > 0 && !force)
		throw new WriteRefusal(
			`these take the old parameters by position, and cannot be rewritten:\n${listPlaces(base, stuck)}\nMake a method reference a lambda, and stop reading a parameter that goes; or pass \`force\`.`,
		);
	draft.editBase(editsOf(edits));
}
