// An example that imports a symbol is code, and follows a rename or a move as code does.
//
//     import { RATE, tax } from "shop";   →   import { RATE, levy } from "shop";
//     tax(RATE);                              levy(RATE);
import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../changes/draft.ts";
import { type Hit, hitsIn, isCode, isDeclaration } from "../../code/hits.ts";
import { type Source, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { importsOf, sectionOfModule } from "../imports/modules.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { type Example, examplesIn, inDocument } from "./examples.ts";

const isBinder = (hit: Hit) => isDeclaration(hit) || (hit.role === "import" && hit.alias?.side !== "original");

interface Renaming {
	uses: Uses;
	system: ModuleSystem;
	newName: string;
}

export async function renamedInExamples(uses: Uses, newName: string): Promise<Replacement[]> {
	const { view, home, mentions, isLocal, isMember } = uses;
	const system = view.languageOf(home.source).modules;
	if (!system || isLocal || isMember) return [];
	const inEach = mentions.sources.map((document) => renamedInDocument({ uses, system, newName }, document));
	return (await Promise.all(inEach)).flat();
}

async function renamedInDocument(renaming: Renaming, document: Source): Promise<Replacement[]> {
	const { uses, system, newName } = renaming;
	const { view, home, target } = uses;
	const replacements: Replacement[] = [];
	// The examples of a document build on each other, so one may use what an earlier one imported.
	let importer: Example | undefined;
	for (const example of await examplesIn(view, system, document, [target.name], home.source)) {
		const { module } = example;
		// The new name would change what an example means that has a variable of that name. It is listed instead.
		if ((await hitsIn(view, [module.source], newName)).some(isBinder)) {
			importer = undefined;
			continue;
		}
		const hits = (await hitsIn(view, [module.source], target.name)).filter(isCode);
		const binders = hits.filter(isBinder);
		if (binders.length > 0)
			importer = binders.every((hit) => importsTarget(renaming, module, hit)) ? example : undefined;
		replacements.push(...hits.flatMap((hit) => renamedHit(renaming, example, importer, hit) ?? []));
	}
	return replacements;
}

/** Undefined if the hit does not mean the target. `importer` is the example whose import of it is in force. */
function renamedHit(renaming: Renaming, example: Example, importer: Example | undefined, hit: Hit) {
	const { uses, system, newName } = renaming;
	const { module } = example;
	const isVariable = isImportedVariable(example, importer, hit);
	const isOfModule = hit.role === "member" && offersTarget(uses, system, module, receiverOf(system, module, hit));
	if (!isVariable && !isOfModule && !importsTarget(renaming, module, hit)) return undefined;
	const keepsKey = isVariable && hit.isShorthand && !hit.exported;
	const text = keepsKey ? `${uses.target.name}: ${newName}` : newName;
	return inDocument(example, { start: hit.start, end: hit.end, text });
}

const importsTarget = ({ uses, system }: Renaming, module: Module, hit: Hit) =>
	hit.role === "import" && hit.alias?.side !== "alias" && offersTarget(uses, system, module, hit.module);

/** An earlier example's import counts for one with the same tag. Where there is no tag, it counts only for calls. */
function isImportedVariable(example: Example, importer: Example | undefined, hit: Hit): boolean {
	const isVariable = hit.role === "plain" || (hit.role === "key" && hit.isShorthand);
	const isImported = importer === example || (importer?.tag === example.tag && (example.tag || hit.isCall));
	return Boolean(isVariable && isImported);
}

/** The module has the target by its name. Where it only passes names on, no other declaration may have that name. */
function offersTarget(uses: Uses, system: ModuleSystem, { resolved }: Module, specifier: string | undefined): boolean {
	const { view, home, claims, namesakes } = uses;
	if (specifier === undefined) return false;
	const path = resolved.get(specifier);
	if (path && claims.touches(path)) return true;
	const isOwn = (path && view.isOurs(path)) || system.isPackageOf?.(view, specifier, home.source.path);
	return Boolean(isOwn) && !namesakes.some(({ role, binding }) => role === "declaration" && !binding);
}

/** The specifier of the module that a member is taken from, if an import binds its receiver. */
function receiverOf(system: ModuleSystem, { source, facts }: Module, { receiver }: Hit): string | undefined {
	const local = receiver && textOf({ source, ...receiver });
	for (const entry of facts.imports) {
		const binding = entry.bindings.find((each) => each.local === local);
		if (binding) return system.receiver(entry, binding, []);
	}
	return undefined;
}

interface Departure {
	system: ModuleSystem;
	from: Source;
	to: Source;
	/** As they were exported. */
	names: string[];
}

/** Points the examples in these files at the module that the names have moved to. */
export async function redirectExamples(draft: Draft, documents: readonly Source[], departure: Departure) {
	const { view } = draft;
	const { system, from, to, names } = departure;
	const redirect = async (example: Example) => {
		const edits = new ImportEdits(sectionOfModule(system, example.module));
		const follow = async (entry: Import, binding: ImportBinding) => {
			const like = { specifier: entry.module, path: from.path };
			const module = await system.specifierFor(view, example.module, to.path, like);
			if (module === undefined) return;
			const { imported, local, isType = entry.isType } = binding;
			edits.remove(binding);
			edits.add({ form: entry.form, module, entries: [{ imported, local, isType }] }, { beside: entry });
		};
		for (const entry of importsOf(example.module, from.path).filter(({ isExpression }) => !isExpression))
			for (const binding of entry.bindings) if (names.includes(binding.imported)) await follow(entry, binding);
		return edits.render().splices.map((splice) => inDocument(example, splice));
	};
	// The moved code may have examples in its own docs.
	const paths = new Set([...documents, to].map(({ path }) => path));
	const current = [...paths].flatMap((path) => view.tryRead(path) ?? []);
	const examples = await Promise.all(current.map((document) => examplesIn(view, system, document, names, from)));
	draft.editAll(editsOf((await Promise.all(examples.flat().map(redirect))).flat()));
}
