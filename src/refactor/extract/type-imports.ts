// A type that was only inferred may have a name that its file has not imported.
import type { Span } from "../../../text/lines.ts";
import type { Draft } from "../../changes/draft.ts";
import { serverFor } from "../../code/server-link.ts";
import type { Place, Source } from "../../code/source.ts";
import { Refusal } from "../../refusal.ts";
import { contains, flowOf, stepsAt } from "../flow/flow.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import { importScopesOf } from "../imports/orphans.ts";
import type { ImportScope, Offer } from "../imports/rules.ts";

/**
 * Imports the types that are named in `span` of the draft's file and mean nothing there. `origins` gives the declarations
 * that the types may have. Returns the names that nothing offers.
 */
export async function importTypes(
	draft: Draft,
	path: string,
	span: Span,
	origins: () => Promise<Place[]>,
): Promise<string[]> {
	const source = draft.read(path);
	const missing = await missingTypesIn(draft, source, span);
	const [scope] = missing.length > 0 ? await importScopesOf(draft.view, source) : [];
	if (!scope) return missing;
	const declarations = await origins();
	const imports = new ImportEdits(scope.section);
	const unoffered: string[] = [];
	for (const name of missing) {
		const newImport = await (await offerOf(draft, scope, name, declarations))?.newImport();
		if (!newImport) unoffered.push(name);
		else imports.add({ ...newImport, entries: newImport.entries.map((entry) => ({ ...entry, isType: true })) });
	}
	draft.edit(path, imports.render().splices);
	return unoffered;
}

async function missingTypesIn({ view }: Draft, source: Source, span: Span): Promise<string[]> {
	const flow = await flowOf(view, source);
	const isUndeclared = stepsAt(flow ?? fail(), span).filter(
		(step) => step.isType && !step.variable && contains(span, step),
	);
	const link = isUndeclared.length > 0 ? await serverFor(view, source) : undefined;
	const byName = new Map(isUndeclared.map((step) => [step.name as string, step]));
	const missing = [...byName].map(async ([name, { start, end }]) => {
		const found = await link?.definitions({ source, start, end });
		return found && found.places.length + found.unreadable.length === 0 ? name : [];
	});
	return (await Promise.all(missing)).flat();
}

const fail = (): never => {
	throw new Refusal("The new function could not be parsed.");
};

async function offerOf({ view }: Draft, scope: ImportScope, name: string, declarations: readonly Place[]) {
	const offers: Offer[] = await scope.offersOf(name, undefined, name);
	const homes = declarations
		.filter(({ source, start, end }) => source.text.slice(start, end).includes(name))
		.map(({ source }) => view.display(source.path));
	const isHome = ({ origin }: Offer) => homes.some((home) => home === origin || home.includes(`/${origin}/`));
	return offers.find(isHome) ?? offers[0];
}
