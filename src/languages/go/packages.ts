// Go's files, packages and modules as a view has them.
import { basename, dirname, join } from "node:path";
import { pathFrom, withSlashes } from "../../../system/paths.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { parserFor } from "../../code/parser.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { refuseIncompleteSearch } from "../../refactor/refusals.ts";
import { WriteRefusal } from "../../refusal.ts";
import { invalidName, usualName } from "./names.ts";
import type { DataFacts } from "./syntax/data.ts";
import type { GoFacts, ImportSpec, TopLevel } from "./syntax/facts.ts";

const ask = parserFor<typeof import("./syntax/requests.ts")>(new URL("./syntax/requests.ts", import.meta.url));

export interface GoFile extends Omit<GoFacts, "locals"> {
	locals: Map<string, Span[]>;
	source: Source;
	imports: ImportSpec[];
}

export interface Package {
	folder: string;
	name: string;
	/** Undefined outside a module, and for tests that stand outside their package. */
	path: string | undefined;
	/** For every platform, with the tests that share its name. */
	files: GoFile[];
	/** Its top-level names, each with the files that declare it. */
	declared: Map<string, GoFile[]>;
}

const known = new WeakMap<Source, GoFile>();

export const isGo = (path: string): boolean => path.endsWith(".go");
export const isTest = (path: string): boolean => path.endsWith("_test.go");
/** Such a file is a program of its own, whatever stands beside it. */
const standsAlone = ({ constraint }: GoFile) => constraint === "ignore";

export async function fileOf(view: View, source: Source): Promise<GoFile> {
	if (known.has(source)) return known.get(source) as GoFile;
	const facts = await byGrammar(view, source, () => ask(view, "facts", source.text));
	if (!facts) throw new WriteRefusal(`${view.display(source.path)} could not be parsed.`);
	if (!known.has(source))
		known.set(source, {
			...facts,
			source,
			locals: new Map(facts.locals),
			imports: facts.importBlocks.flatMap(({ specs }) => specs),
		});
	return known.get(source) as GoFile;
}

export function dataFactsOf(view: View, source: Source): Promise<DataFacts> {
	return view.memo(`go data ${source.path}`, async () => {
		const facts = await byGrammar(view, source, () => ask(view, "data", source.text));
		return facts ?? { fields: [], declarations: [], calls: [] };
	});
}

export async function misplacedFlagsIn(view: View, source: Source, name: string): Promise<Splice[]> {
	return (await byGrammar(view, source, () => ask(view, "flags", source.text, name))) ?? [];
}

const filesAt = (view: View, paths: string[]) =>
	Promise.all(paths.flatMap((path) => (isGo(path) && view.tryRead(path)) || []).map((source) => fileOf(view, source)));

export function filesIn(view: View, folder: string): Promise<GoFile[]> {
	return view.memo(`go files ${folder}`, () => {
		const names = view.entriesOf(folder).flatMap(({ name }) => (/^[._]/.test(name) ? [] : name));
		return filesAt(
			view,
			names.sort().map((name) => join(folder, name)),
		);
	});
}

/** The names that it puts in its package's scope. */
export const namesOf = ({ names, receiver }: TopLevel): string[] =>
	receiver ? [] : names.map(({ text }) => text).filter((name) => name !== "_" && name !== "init");

/** The declarations that share its parentheses, itself too. */
export const groupOf = ({ declarations }: GoFile, { group }: TopLevel): TopLevel[] =>
	group ? declarations.filter((each) => each.group?.start === group.start) : [];

function packageFrom(view: View, folder: string, name: string, files: GoFile[]): Package {
	const declared = new Map<string, GoFile[]>();
	for (const file of files)
		for (const each of file.declarations.flatMap(namesOf)) declared.set(each, [...(declared.get(each) ?? []), file]);
	return { folder, name, files, declared, path: name.endsWith("_test") ? undefined : importPathOf(view, folder) };
}

export function packageNamed(view: View, folder: string, name: string): Promise<Package> {
	return view.memo(`go package ${name} ${folder}`, async () => {
		const files = (await filesIn(view, folder)).filter((file) => file.name?.text === name && !standsAlone(file));
		return packageFrom(view, folder, name, files);
	});
}

export async function packageOf(view: View, file: GoFile): Promise<Package> {
	const folder = dirname(file.source.path);
	const name = file.name?.text ?? "";
	if (standsAlone(file) && name === "main")
		return view.memo(`go program ${file.source.path}`, () => packageFrom(view, folder, name, [file]));
	return packageNamed(view, folder, name);
}

/** The one that an import of the folder gives. */
export async function packageIn(view: View, folder: string): Promise<Package | undefined> {
	const name = (await filesIn(view, folder)).find((file) => file.name && !standsAlone(file))?.name?.text;
	return name === undefined ? undefined : packageNamed(view, folder, name.replace(/_test$/, ""));
}

/** The name of the package that a folder has, or is to have. */
export async function packageNameFor(view: View, folder: string, isProgram: boolean): Promise<string> {
	const name = (await packageIn(view, folder))?.name ?? (isProgram ? "main" : usualName(withSlashes(folder)));
	if (invalidName(name))
		throw new WriteRefusal(`\`${basename(folder)}\` gives no name for a package. Choose another folder.`);
	return name;
}

/** The package that code from `file` joins at `path`, which may be new. */
export async function packageFor(view: View, file: GoFile, path: string, isProgram: boolean): Promise<Package> {
	const folder = dirname(path);
	const own = file.name?.text ?? "";
	const isBeside = folder === dirname(file.source.path);
	if (isBeside && (isTest(path) || !own.endsWith("_test"))) return packageOf(view, file);
	const name = await packageNameFor(view, folder, isProgram);
	return packageNamed(view, folder, isTest(path) && own.endsWith("_test") ? `${name}_test` : name);
}

function moduleIn(view: View, folder: string): string | undefined {
	const read = () => /^\s*module\s+"?([^\s"]+)/m.exec(view.readText(join(folder, "go.mod")) ?? "")?.[1];
	return view.memo(`go module ${folder}`, read);
}

const foldersFrom = (folder: string): string[] =>
	dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];

export function importPathOf(view: View, folder: string): string | undefined {
	const root = foldersFrom(folder).find((each) => moduleIn(view, each));
	return root && [moduleIn(view, root), pathFrom(root, folder)].filter(Boolean).join("/");
}

/** Undefined for what is in none of the workspace's modules. */
export async function folderOf(view: View, path: string): Promise<string | undefined> {
	const roots = await view.memo("go modules", async () => [
		...(await view.files()).filter((each) => basename(each) === "go.mod").map(dirname),
		...foldersFrom(view.workspace.root).filter((each) => moduleIn(view, each)),
	]);
	return roots
		.filter((root) => `${path}/`.startsWith(`${moduleIn(view, root)}/`))
		.map((root) => join(root, path.slice(moduleIn(view, root)?.length)))
		.find((folder) => view.isFolder(folder) && importPathOf(view, folder) === path);
}

export async function packageAt(view: View, path: string): Promise<Package | undefined> {
	const folder = await folderOf(view, path);
	return folder === undefined ? undefined : packageIn(view, folder);
}

export async function importersOf(view: View, paths: readonly (string | undefined)[]): Promise<GoFile[]> {
	const wanted = new Set(paths.flatMap((path) => path ?? []));
	if (wanted.size === 0) return [];
	const found = await view.containing([...wanted].flatMap((path) => [`"${path}"`, `\`${path}\``]));
	refuseIncompleteSearch(found.incomplete);
	const [unread] = [...found.oversized, ...found.unreadable].filter(isGo);
	refuseIncompleteSearch(unread && `${view.display(unread)} could not be read.`);
	return (await filesAt(view, found.paths)).filter(({ imports }) => imports.some(({ path }) => wanted.has(path)));
}

/** A file's imports by the names that its code knows them by. A library's name is guessed, and then tried on the code. */
export function importedNames(view: View, file: GoFile): Promise<Map<string, ImportSpec>> {
	return view.memo(`go imports ${file.source.path}`, async () => {
		const qualifiers = new Set(file.free.flatMap(({ text, member }) => (member ? text : [])));
		const names = new Map<string, ImportSpec>();
		const doubtful: ImportSpec[] = [];
		for (const spec of file.imports.filter(({ alias }) => alias !== "_" && alias !== ".")) {
			const guess = spec.alias ?? usualName(spec.path);
			const name = spec.alias ?? (qualifiers.has(guess) ? guess : (await packageAt(view, spec.path))?.name);
			if (name) names.set(name, spec);
			else doubtful.push(spec);
		}
		for (const spec of doubtful) {
			const { declared } = await packageOf(view, file);
			const open = [...qualifiers].filter((name) => !names.has(name) && !declared.has(name));
			const fitting = open.find((name) => spec.path.replace(/\W/g, "").includes(name));
			names.set(
				fitting ?? (doubtful.length === 1 && open.length === 1 ? (open[0] as string) : usualName(spec.path)),
				spec,
			);
		}
		return names;
	});
}
