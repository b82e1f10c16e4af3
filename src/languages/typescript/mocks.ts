// A mock spells out the exports of the module that it replaces, and no compiler connects the two.

import { basename, dirname, join } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { type Hit, mentionsOf } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import { moduleOf, ownExports } from "../../refactor/imports/modules.ts";
import { mayLeadTo } from "../unresolved.ts";
import { entriesOfMock, isMock, MOCK_FOLDER } from "./libraries.ts";
import { modules } from "./modules.ts";
import { EXTENSIONS, resolveAll } from "./resolve.ts";

const scriptsAt = (view: View, folder: string, stem: string) =>
	EXTENSIONS.map((extension) => join(folder, stem + extension)).filter((path) => view.isFile(path));

/** The files that stand in for a module in tests. */
export const mockFilesOf = (view: View, path: string): string[] =>
	scriptsAt(view, join(dirname(path), MOCK_FOLDER), stemOf(path));

const moduleMockedBy = (view: View, path: string) =>
	basename(dirname(path)) === MOCK_FOLDER ? scriptsAt(view, dirname(dirname(path)), stemOf(path))[0] : undefined;

/** Whether a module exports by this name what `home` does, itself or as a barrel. */
async function offers(view: View, path: string, home: Source, name: string): Promise<boolean> {
	const own = await moduleOf(view, modules, home);
	if (path === home.path || !view.isOurs(path)) return path === home.path && ownExports(own).has(name);
	const graph = await view.memo(`graph from ${path}`, () => new Graph(view, modules).load([path]));
	const mocked = graph.modules.get(path);
	const theirs = mocked && graph.exported(mocked, name);
	const ours = graph.exported(own, name);
	return ours !== undefined && theirs?.module === ours.module && theirs.name === ours.name;
}

/** The files that stand in for a module that exports the symbol, or what holds it. */
export async function mockFilesOffering(view: View, { source, name, container }: CodeSymbol): Promise<string[]> {
	if (!(await view.files()).some((path) => path.includes(MOCK_FOLDER))) return [];
	const found: string[] = [];
	for (const { path } of (await mentionsOf(view, name)).sources) {
		const mocked = modules.isModulePath(path) && moduleMockedBy(view, path);
		if (mocked && (await offers(view, mocked, source, container[0] ?? name))) found.push(path);
	}
	return found;
}

/** For a key of a mock's factory, or of what a mock file exports. */
export async function mockVerdict(hit: Hit, { view, home, target, isMember }: Search): Promise<Verdict | undefined> {
	const { source, start, role, isShorthand, isDestructured } = hit;
	const isEntry = !isDestructured && (role === "key" || role === "declaration" || isShorthand);
	const exported = isMember ? target.symbol?.container[0] : target.name;
	if (!exported || !modules.isModulePath(source.path) || !modules.isModulePath(home.source.path)) return undefined;
	const ofMember = { gap: `a mock of ${exported} has a member of this name` };

	const mocked = moduleMockedBy(view, source.path);
	const isOffered = (hit.exported === "listed" && hit.alias?.side !== "original") || hit.isAssigned;
	if (mocked && (isEntry || isOffered) && (await offers(view, mocked, home.source, exported))) {
		if (isMember) return ofMember;
		// In `export { name }` the word also names what is exported.
		const isOnlyTheExport = isEntry || hit.isAssigned || hit.alias !== undefined;
		if (isOffered) return isOnlyTheExport ? "use" : { gap: "the mock exports something else by this name" };
	}

	if (!isEntry || !view.memo(`may mock ${source.path}`, () => /mock/i.test(source.text))) return undefined;
	const { quoted = [] } = (await moduleOf(view, modules, source)).facts;
	const mock = quoted.find((each) => isMock(each) && holds(each.whole, { start }));
	const entry = mock && entriesOfMock(mock)?.find((each) => holds(each, { start }));
	if (!mock || (isMember && entry?.name !== exported)) return undefined;
	const isKey = entry?.key !== undefined && holds(entry.key, { start });
	// Where the factory's result is built in a way that is not followed, any key in it may be an export.
	if (!isMember && !isKey && (entry?.name || hit.binding)) return undefined;
	const [path] = await resolveAll(view, source.path, [mock.text]);
	if (!path)
		return mayLeadTo(view, mock.text, home.source) ? { gap: `the mock of ${mock.text} does not resolve` } : undefined;
	if (!(await offers(view, path, home.source, exported))) return undefined;
	return isMember ? ofMember : isKey ? "use" : { gap: `the mock of ${mock.text} may export this key` };
}
