// The `imports` argument: the names that new code needs are imported in the changed files that lack them.
//     imports: ["tax"]     total = tax(1)   →   from shop.rates import tax
//                                               total = tax(1)

import { isFunctionKind } from "../../../fallback/declarations.ts";
import { listedInline } from "../../../text/lists.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import { type Hit, hitsIn } from "../../code/hits.ts";
import { lineOf, type Source } from "../../code/source.ts";
import { extentOf, symbolsAround } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import { type Objection, postpone } from "../objections.ts";
import { Graph } from "./graph.ts";
import { ImportEdits } from "./import-edits.ts";
import { moduleOf } from "./modules.ts";
import { importScopesOf } from "./orphans.ts";
import type { ImportScope, Offer } from "./rules.ts";

interface NameRequest {
	/** As its module exports it; `*` is the module itself. */
	name: string;
	/** As the code spells it. */
	local: string;
	/** A file or a library. */
	from: string | undefined;
}

const REQUEST =
	/^(?:type\s+)?([\p{ID_Start}_$][\p{ID_Continue}$]*|\*(?=\s+as\s.*\sfrom\s))(?:\s+as\s+([\p{ID_Start}_$][\p{ID_Continue}$]*))?(?:\s+from\s+["']?([^"'\r\n\\`]+?)["']?)?$/u;

type Polish = (draft: Draft) => Promise<void>;

/**
 * Each request is `name` or `name as alias`, and may go on with `from` a file or a library.
 * `polish` is for an import that waits for a later step, and so is not in `draft`.
 */
export async function addImports(
	draft: Draft,
	requests: readonly string[],
	force = false,
	polish?: Polish,
	concerns: (file: EditedFile) => boolean = () => true,
): Promise<void> {
	const loadingMore = new Set<string>();
	for (const request of requests.map(parseRequest)) {
		const { view, edits } = draft;
		const files = edits.filter(({ after }) => view.languageOf(after).imports);
		if (files.length === 0 && edits.length > 0)
			throw new WriteRefusal("imports cannot be added in this language. Leave `imports` out.");
		for (const file of files.filter(concerns)) {
			if (!force) await refuseCapture(view, file, request.local);
			const { path } = file.after;
			const later = importLater(path, request, force, polish);
			if (namesMissingFile(view, request) && postpone(draft.base, later)) continue;
			try {
				if (await addImport(draft, view, file.after, request)) loadingMore.add(path);
			} catch (error) {
				// A later step may declare the name, or remove the one that is in its way.
				const isPostponed = error instanceof Refusal && postpone(draft.base, later);
				if (!isPostponed) throw error;
			}
		}
	}
	if (!force) await refuseLoadFailure(draft, [...loadingMore]);
}

/** Until the last step it is open whether a name such as `chart.js` is a library's, or that of a file to come. */
const namesMissingFile = (view: View, { from }: NameRequest): boolean =>
	from !== undefined && view.languageId({ path: from }) !== undefined && !view.isFile(view.resolve(from));

/** `view` has the file as the draft does. Returns whether the file comes to load another of the project's. */
async function addImport(draft: Draft, view: View, source: Source, request: NameRequest): Promise<boolean> {
	const splices: Splice[] = [];
	let loadsMore = false;
	for (const scope of await importScopesOf(view, source)) {
		const offer = await offerToImport(view, scope, request);
		if (!offer) continue;
		const newImport = await offer.newImport();
		const imports = new ImportEdits(offer.section ?? scope.section);
		imports.add(newImport);
		splices.push(...imports.render().splices);
		loadsMore ||= !newImport.isLibrary;
	}
	draft.edit(source.path, splices);
	return loadsMore;
}

/** The code that needs the name may have moved by then, so the later steps' files that lack it get it too. */
function importLater(path: string, request: NameRequest, force: boolean, polish?: Polish): Objection {
	return async ({ later, tidying }) => {
		const { view } = later;
		const own = view.tryRead(later.pathAfter(path));
		const files = own ? [own] : [];
		for (const { after } of later.edits.filter(({ to }) => to !== own?.path)) {
			const scopes = await importScopesOf(view, after);
			const statuses = await Promise.all(scopes.map((scope) => scope.statusOf(request.local)));
			if (statuses.includes("missing")) files.push(after);
		}
		const loadingMore: string[] = [];
		for (const file of files) if (await addImport(tidying, view, file, request)) loadingMore.push(file.path);
		if (!force) await refuseLoadFailure(tidying, loadingMore);
		await polish?.(tidying);
	};
}

function parseRequest(request: string): NameRequest {
	const [, name, alias, from] = REQUEST.exec(request.trim()) ?? [];
	if (!name) throw new Refusal(`\`${request}\` in \`imports\` is neither a name nor "name [as alias] from module".`);
	return { name, local: alias ?? name, from };
}

/** Undefined if the scope needs no import. A name that it has already must mean what was asked for. */
async function offerToImport(
	view: View,
	scope: ImportScope,
	{ name, local, from }: NameRequest,
): Promise<Offer | undefined> {
	const status = await scope.statusOf(local);
	if (status === "unmentioned" || (status === "bound" && from === undefined)) return undefined;
	const offer = onlyOffer(await scope.offersOf(name, from, local), name);
	if (status === "missing") return offer;
	if (await offer.isInScope()) return undefined;
	const file = view.display(scope.section.source.path);
	throw new WriteRefusal(
		`${file} already has another \`${local}\`. Import it under an alias: "${name} as <alias> from ${from}".`,
	);
}

function onlyOffer(offers: readonly Offer[], name: string): Offer {
	if (offers.length === 1) return offers[0] as Offer;
	const origins = offers.map(({ origin }) => origin);
	const cause =
		offers.length > 0
			? `\`${name}\` is offered by ${listedInline(origins, 8)}`
			: `No declaration or import in the workspace offers \`${name}\``;
	throw new Refusal(`Nothing was written. ${cause}. Say where it comes from: "${name} from <file or library>".`);
}

/** Where new code names the import, an old local of that name would take its place with no error. */
async function refuseCapture(view: View, { after, splices, map }: EditedFile, name: string): Promise<void> {
	const written = splices.map(({ end, text }) => ({ start: map(end) - text.length, end: map(end) }));
	const { fresh = [], old = [] } = Object.groupBy(await hitsIn(view, [after], name), (hit) =>
		written.some((span) => holds(span, hit)) ? "fresh" : "old",
	);
	const locals = old.filter(({ binding }) => binding);
	if (locals.length === 0) return;
	for (const use of fresh.filter(({ role }) => role === "plain")) {
		const scope = await localScopeOf(view, use);
		if (locals.some((local) => holds(scope, local)))
			throw new WriteRefusal(
				`at ${view.display(after.path)}:${lineOf(use)}, \`${name}\` would mean a local, and not the import. Rename that first.`,
			);
	}
}

/** The function around a use, or else the statement of a module that holds it. */
async function localScopeOf(view: View, use: Hit) {
	const around = (await symbolsAround(view, use)).find(({ kind }) => isFunctionKind(kind));
	if (around) return extentOf(around);
	const system = view.languageOf(use.source).modules;
	return system && (await moduleOf(view, system, use.source)).facts.statements.find((each) => holds(each, use));
}

/** Where imports run, a new one may close a cycle in which a name is read before it is set. */
async function refuseLoadFailure({ base, view }: Draft, paths: readonly string[]): Promise<void> {
	for (const [system, own] of Map.groupBy(paths, (path) => view.languageOf(view.read(path)).modules)) {
		const failure = system && (await addedLoadFailure(new Graph(base, system), view, own));
		if (failure?.need.isCertain) throw new WriteRefusal(`${describeFailure(base, failure)}.`);
	}
}
