// Java's files and packages as a view has them.
import { basename, dirname, join, relative, sep } from "node:path";
import { foldersAbove, isInside, withSlashes } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { parserFor } from "../../code/parser.ts";
import type { Place, Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { refuseIncompleteSearch } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import { invalidName } from "./names.ts";
import type { Declared, JavaFacts } from "./syntax/facts.ts";

const ask = parserFor<typeof import("./syntax/requests.ts")>(new URL("./syntax/requests.ts", import.meta.url));

export interface JavaFile extends Omit<JavaFacts, "declarations"> {
	source: Source;
	/** Empty for the default package. */
	package: string;
	declarations: Declaration[];
}

export interface Declaration extends Omit<Declared, "owner"> {
	file: JavaFile;
	owner: Declaration | undefined;
	members: Declaration[];
	/** With its package and its outer types. */
	fullName: string;
}

const known = new WeakMap<Source, Promise<JavaFile>>();

export const isJava = (path: string): boolean => path.endsWith(".java");
export const dotted = (...parts: string[]): string => parts.filter(Boolean).join(".");
export const lastOf = (fullName: string): string => fullName.slice(fullName.lastIndexOf(".") + 1);
export const qualifierOf = (fullName: string): string => fullName.slice(0, Math.max(0, fullName.lastIndexOf(".")));
export const placeOf = ({ file, name }: Declaration): Place => ({
	source: file.source,
	start: name.start,
	end: name.end,
});
export const topTypes = ({ declarations }: JavaFile): Declaration[] =>
	declarations.filter(({ kind, owner, isLocal }) => kind === "type" && !owner && !isLocal);

/** Without its package. */
export const labelOf = ({ fullName, file }: Declaration): string =>
	fullName.slice((file.package && file.package.length + 1) || 0);

/** Innermost first. A type's own members are not in scope in its header. */
export const typesAround = ({ declarations }: JavaFile, at: { start: number }): Declaration[] =>
	declarations.filter(({ kind, body }) => kind === "type" && body && holds(body, at)).reverse();

async function parse(view: View, source: Source): Promise<JavaFile> {
	const facts = await byGrammar(view, source, () => ask(view, "facts", source.text));
	if (!facts) throw new WriteRefusal(`${view.display(source.path)} could not be parsed.`);
	const file: JavaFile = { ...facts, source, package: facts.clause?.name.text ?? "", declarations: [] };
	for (const each of facts.declarations) {
		const owner = file.declarations[each.owner ?? -1];
		const fullName = dotted(owner?.fullName ?? file.package, each.isLocal ? "<local>" : "", each.name.text);
		const declaration = { ...each, file, owner, members: [], fullName };
		owner?.members.push(declaration);
		file.declarations.push(declaration);
	}
	return file;
}

export function fileOf(view: View, source: Source): Promise<JavaFile> {
	const file = known.get(source) ?? parse(view, source);
	known.set(source, file);
	file.catch(() => known.delete(source));
	return file;
}

export async function declarationAt(view: View, { source, start }: Place): Promise<Declaration | undefined> {
	if (!isJava(source.path)) return undefined;
	return (await fileOf(view, source)).declarations.find(({ name }) => holds(name, { start }));
}

export const filesAt = (view: View, paths: Iterable<string>): Promise<JavaFile[]> =>
	Promise.all(
		[...paths].flatMap((path) => (isJava(path) && view.tryRead(path)) || []).map((each) => fileOf(view, each)),
	);

export async function filesNaming(view: View, words: readonly string[]): Promise<JavaFile[]> {
	if (words.length === 0) return [];
	const found = await view.containing([...new Set(words)]);
	refuseIncompleteSearch(found.incomplete);
	const [unread] = [...found.oversized, ...found.unreadable].filter(isJava);
	refuseIncompleteSearch(unread && `${view.display(unread)} could not be read.`);
	return filesAt(view, found.paths);
}

const folderFor = (name: string) => sep + name.replaceAll(".", sep);

const pathsByFolder = (view: View) =>
	view.memo("java folders", async () => Map.groupBy((await view.files()).filter(isJava), dirname));

/** In every source folder. A file that is not in the folder of its package is found only from `beside` it. */
export function filesOfPackage(view: View, name: string, beside: JavaFile): Promise<JavaFile[]> {
	const own = name === beside.package ? dirname(beside.source.path) : undefined;
	return view.memo(`java package ${name} ${own}`, async () => {
		const folders = [...(await pathsByFolder(view))].filter(
			([folder]) => folder === own || (name ? folder.endsWith(folderFor(name)) : basename(folder) === "java"),
		);
		const paths = folders.flatMap(([, some]) => some);
		return (await filesAt(view, paths)).filter((file) => file.package === name);
	});
}

/** Where its packages begin. Undefined if its folder is not named after its package. */
export function sourceFolderOf({ source, package: name }: JavaFile): string | undefined {
	const folder = dirname(source.path);
	return !name ? folder : folder.endsWith(folderFor(name)) ? folder.slice(0, -folderFor(name).length) : undefined;
}

/** The package of a file at `path`, by its neighbours, by the source folder that it is in, or by convention. */
export async function packageAt(view: View, path: string, from?: JavaFile): Promise<string> {
	const folder = dirname(path);
	if (from && folder === dirname(from.source.path)) return from.package;
	const byFolder = await pathsByFolder(view);
	const [neighbour] = await filesAt(view, byFolder.get(folder)?.slice(0, 1) ?? []);
	if (neighbour) return neighbour.package;
	const above = foldersAbove(path, view.workspace.root);
	const samples = [...byFolder].filter(([other]) => above.includes(other) || isInside(dirname(folder), other));
	const others = await filesAt(
		view,
		samples.flatMap(([, paths]) => paths.slice(0, 1)),
	);
	const root = [
		above.find((each) => basename(each) === "java" && basename(dirname(dirname(each))) === "src"),
		...[from ?? [], others].flat().map(sourceFolderOf),
	].find((each) => each !== undefined && isInside(each, folder));
	if (root === undefined)
		throw new WriteRefusal(`${view.display(folder)} is in no source folder, so it has no package.`);
	const parts = relative(root, folder).split(sep).filter(Boolean);
	const bad = parts.find((part) => invalidName(part));
	if (bad) throw new WriteRefusal(`\`${bad}\` cannot be part of a package's name. Choose another folder.`);
	return parts.join(".");
}

export const isTest = (view: View, path: string): boolean =>
	/(^|\/)src\/(test\w*|\w+Test)\//.test(withSlashes(relative(view.workspace.root, path)));

/** The folder of the Maven or Gradle module that builds a file. */
export const moduleOf = (view: View, path: string): string | undefined =>
	foldersAbove(path, view.workspace.root).find((folder) =>
		["pom.xml", "build.gradle", "build.gradle.kts"].some((name) => view.isFile(join(folder, name))),
	);
