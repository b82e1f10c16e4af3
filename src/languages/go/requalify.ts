// When code changes file or package: each name gets the qualifier, and each file the imports, that it then needs.
//     money.Tax(1)    becomes    rates.Tax(1), or Tax(1) in package rates

import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { View } from "../../code/view.ts";
import { listPlaces } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type ImportChanges, importSplices } from "./import-section.ts";
import { usualName } from "./names.ts";
import { type GoFile, importedNames, importersOf, type Package, packageOf } from "./packages.ts";
import { isField, type Reference, referencesIn } from "./references.ts";
import type { ImportSpec } from "./syntax/facts.ts";
import { isBound } from "./syntax/scopes.ts";

export interface Transfer {
	view: View;
	from: Package;
	to: Package;
	/** The file that gets the code; if a whole file moves, that one. */
	target: GoFile;
	/** The top-level names that leave their package. */
	names: Set<string>;
	/** The files that code leaves. */
	sources: GoFile[];
	isMoved(file: GoFile, span: Span): boolean;
	/** Imports that are only there for their effect, and go along. */
	blanks: ImportSpec[];
}

/** A reference as it will be. */
export interface Link extends Reference {
	/** The file and the package that it will stand in. */
	user: GoFile;
	home: Package;
	/** Set if it means a name of one of the two packages. */
	owner?: Package | undefined;
}

export async function linksOf(transfer: Transfer): Promise<Link[]> {
	const { view, from, to, target, names, sources, isMoved } = transfer;
	const users = from === to ? [] : [...from.files, ...(await importersOf(view, [from.path]))];
	const links: Link[] = [];
	for (const file of new Set([...sources, target, ...users])) {
		const own = await packageOf(view, file);
		for (const reference of (await referencesIn(view, file)).references) {
			const { via, name } = reference;
			const [user, home] = isMoved(file, reference) ? [target, to] : [file, own];
			const was = via ? [from, to].find(({ path }) => path === via.path) : own;
			const owner = was === from && names.has(name) ? to : was;
			const changes = (owner === home) !== (was === own) || owner !== was;
			if (!changes || !(await isField(view, reference))) links.push({ ...reference, user, home, owner });
		}
	}
	return links;
}

/** By file as it is now. Moved code is rewritten where it stands. */
export async function requalify(transfer: Transfer, links: readonly Link[]): Promise<Map<GoFile, Splice[]>> {
	const { view, target, sources } = transfer;
	const edits = new Map<GoFile, Splice[]>();
	const splicesOf = (file: GoFile) => edits.get(file) ?? (edits.set(file, []).get(file) as Splice[]);
	const qualify = ({ file, start, end, name, written }: Link, qualifier: string) => {
		const isQualified = end > written.end;
		if (qualifier === (isQualified ? written.text : ".")) return;
		splicesOf(file).push({ start, end, text: qualifier === "." ? name : `${qualifier}.${name}` });
	};
	const byUser = Map.groupBy(links, ({ user }) => user);
	for (const user of new Set([...sources, target, ...byUser.keys()])) {
		const { near = [], far = [] } = Object.groupBy(byUser.get(user) ?? [], ({ owner, home }) =>
			owner === home ? "near" : "far",
		);
		const hidden = near.filter(({ via, file, name, start }) => via && isBound(file.locals, name, start));
		if (hidden.length > 0)
			throw new WriteRefusal(
				`without its qualifier, \`${hidden[0]?.name}\` would mean a local:\n${listPlaces(view, hidden)}\nRename that first.`,
			);
		for (const link of near) qualify(link, ".");
		const changes = await importsFor(transfer, user, far, qualify);
		splicesOf(user).push(...(await importSplices(view, user, changes)));
	}
	return edits;
}

const pathOf = ({ owner, via }: Link) => (owner?.path ?? via?.path) as string;

async function importsFor(
	transfer: Transfer,
	user: GoFile,
	links: Link[],
	qualify: (link: Link, name: string) => void,
) {
	const { view, from, to, target, names, blanks } = transfer;
	const imported = await importedNames(view, user);
	const { references, predeclared } = await referencesIn(view, user);
	const { same = [], other = [] } = Object.groupBy(links, (link) =>
		link.file === user && link.via?.path === pathOf(link) ? "same" : "other",
	);
	const wanted = Map.groupBy(other, pathOf);
	const used = new Set(same.map(({ via }) => via));
	const orphans = new Set(references.flatMap(({ via }) => (via && !used.has(via) ? via : [])));
	const home = user === target ? to : await packageOf(view, user);
	const changes: ImportChanges = { added: [], changed: new Map() };
	const isHidden = (name: string, sites: Link[]) => sites.some(({ file, start }) => isBound(file.locals, name, start));
	const reused = [...wanted].filter(([path, sites]) => {
		const found = [...imported].find(([name, spec]) => spec.path === path && !isHidden(name, sites));
		const dot = user.imports.find(
			(spec) => spec.path === path && spec.alias === "." && sites.every(({ via }) => via?.alias === "."),
		);
		const [name, spec] = found ?? [".", dot];
		if (spec) orphans.delete(spec);
		for (const site of spec ? sites : []) qualify(site, name);
		return spec;
	});
	for (const [path] of reused) wanted.delete(path);

	const taken = new Set([
		...[...imported].flatMap(([name, spec]) => (orphans.has(spec) ? [] : name)),
		...[...home.declared.keys()].filter((name) => home !== from || !names.has(name)),
		...(home === to ? names : []),
		...predeclared.map(({ text }) => text),
	]);
	for (const [path, sites] of wanted) {
		const { via, owner, written } = sites[0] as Link;
		const alias = via?.path === path ? via.alias : undefined;
		const plain = via?.path === path ? (alias ?? written.text) : (owner as Package).name;
		let name = plain;
		for (let count = 1; name !== "." && (taken.has(name) || isHidden(name, sites)); count++)
			name = `${plain}pkg${count > 1 ? count : ""}`;
		taken.add(name);
		changes.added.push({
			path,
			alias: alias || name !== plain || (via?.path !== path && name !== usualName(path)) ? name : undefined,
		});
		for (const site of sites) qualify(site, name);
	}
	for (const spec of orphans) changes.changed.set(spec, undefined);
	const isImported = (path: string) =>
		[...changes.added, ...user.imports.filter((spec) => !orphans.has(spec))].some((each) => each.path === path);
	for (const { path } of user === target ? blanks : [])
		if (path !== to.path && !isImported(path)) changes.added.push({ path, alias: "_" });
	return changes;
}
