// The names that inlined code takes from around its declaration, as one file has to spell and import them.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { WriteRefusal } from "../../refusal.ts";
import { isReassigned } from "../flow/behaviour.ts";
import { contains, type Flow, isPrinted, type Step, stepsAt } from "../flow/flow.ts";
import { variableAt } from "../flow/substitution.ts";
import { type Graph, scopeOf } from "../imports/graph.ts";
import type { ImportEdits } from "../imports/import-edits.ts";
import type { Module } from "../imports/module-system.ts";
import {
	describesGlobal,
	exportedNames,
	importsBinding,
	isForTypes,
	readsGlobal,
	usesOfName,
} from "../imports/modules.ts";
import type { Imported } from "../imports/rules.ts";
import { Uninlinable } from "./code.ts";
import type { Definition } from "./definition.ts";
import { namespaceOf } from "./namespaces.ts";
import type { InliningRules } from "./rules.ts";

/** A top-level name of the declaration's module, which the file has to import. */
interface Need {
	name: string;
	local: string;
	isValue: boolean;
}

/** The edit that gives a mention another name. */
export function renaming(mention: Step, fresh: string): Splice {
	const { start, end, name, isShorthand } = mention;
	if (isPrinted(mention)) throw new Uninlinable(`a string prints the name \`${name}\`, which would have to change`);
	return { start, end, text: isShorthand ? `${name}: ${fresh}` : fresh };
}

export function freeName(name: string, isFree: (name: string) => boolean): string {
	let candidate = name;
	for (let count = 2; !isFree(candidate); count++) candidate = `${name}${count}`;
	return candidate;
}

export class OuterNames {
	/** The top-level names of the declaration's module whose values this file comes to read through an import. */
	readonly borrowed = new Set<string>();
	/** This file's names for those of them that get another value as the program runs. */
	readonly changing = new Set<string>();
	readonly #definition: Definition;
	readonly #rules: InliningRules;
	readonly #draft: Draft;
	readonly #graph: Graph;
	readonly #home: Module;
	readonly #user: Module;
	readonly #needs = new Map<string, Need>();
	/** The file as it is now, and the uses that are left in it. */
	#flow: Flow;
	#uses: readonly Step[] = [];

	/** The modules are those of the draft's base. */
	constructor(definition: Definition, rules: InliningRules, draft: Draft, graph: Graph, home: Module, user: Module) {
		this.#definition = definition;
		this.#rules = rules;
		this.#draft = draft;
		this.#graph = graph;
		this.#home = home;
		this.#user = user;
		this.#flow = definition.code.flow;
	}

	get isHome(): boolean {
		return this.#user.source.path === this.#home.source.path;
	}

	/** The names that the declaration's module has to export for this file. */
	get unexported(): string[] {
		const isUnexported = (name: string) =>
			importsBinding(this.#home, name).length === 0 && exportedNames(this.#home, name).length === 0;
		return [...this.#needs.keys()].filter(isUnexported);
	}

	get importsHome(): boolean {
		return [...this.#needs.keys()].some((name) => importsBinding(this.#home, name).length === 0);
	}

	get needsImports(): boolean {
		return this.#needs.size > 0;
	}

	startRound(flow: Flow, uses: readonly Step[]): void {
		this.#flow = flow;
		this.#uses = uses;
	}

	/** The reads in a span of the declaration's file, such as a type. */
	mentionsIn(span: Span): Step[] {
		return stepsAt(this.#definition.code.flow, span).filter((step) => step.kind === "read" && contains(span, step));
	}

	editsFor(mentions: readonly Step[], use: Step): Splice[] {
		return mentions.flatMap((mention) => {
			const local = this.#spell(mention, use);
			return local === mention.name ? [] : renaming(mention, local);
		});
	}

	#spell(mention: Step, use: Step): string {
		const { name = "", variable, isType, kind } = mention;
		// A type may name a value, as in `typeof name`.
		const namesType = isType && !["variable", "constant", "parameter", "function"].includes(variable?.kind ?? "");
		const there = variableAt(this.#flow, name, use, namesType);
		const hidden = new Uninlinable(`it uses \`${name}\`, which means something else there`);
		if (!variable) {
			if (!this.isHome && this.#rules.moduleNames.includes(name)) throw hidden;
			if (there) throw hidden;
			return name;
		}
		if (!variable.isTopLevel) {
			const map = this.#draft.changeOf(this.#home.source.path)?.map ?? ((offset: number) => offset);
			if (this.isHome && there?.declaration.start === map(variable.declaration.start)) return name;
			const namespace = namespaceOf(this.#definition.code.flow, variable);
			if (!namespace) throw hidden;
			return `${this.#spell(namespace, use)}.${name}`;
		}
		if (this.isHome && there?.isTopLevel) return name;
		if (this.isHome && importsBinding(this.#home, name).length === 0) throw hidden;
		if (readsGlobal(this.#home, name)) {
			if (there && !(there.isTopLevel && describesGlobal(this.#user, name))) throw hidden;
			return name;
		}
		const isAssigned = variable.kind === "variable" && isReassigned(variable);
		if (kind === "write" || (isAssigned && !this.#followsWrites(name)))
			throw new Uninlinable(`it uses \`${name}\`, which its module assigns, and an import would not follow that`);
		if (!isType) this.borrowed.add(name);
		const local = this.#localFor(name, !isType);
		if (isAssigned || this.#definition.judge.imports.mayChange(mention)) this.changing.add(local);
		return local;
	}

	/** An export under another name, such as the default one, may hold only the value that the variable had as it loaded. */
	#followsWrites(name: string): boolean {
		const areLive = [this.#home, this.#user].every((module) => this.#rules.hasLiveImports?.(module));
		const imports = [...scopeOf(this.#user).imported].filter(([local]) => this.#means(local, name));
		const bindings = imports.flatMap(([, imported]) => imported.map(({ binding }) => binding.imported));
		return areLive && [...exportedNames(this.#home, name), ...bindings].every((each) => each === name);
	}

	#localFor(name: string, isValue: boolean): string {
		const isVisible = (local: string) =>
			this.#uses.every((use) => variableAt(this.#flow, local, use, !isValue)?.isTopLevel ?? true);
		const known = this.#needs.get(name);
		if (known) {
			if (!isVisible(known.local)) throw new Uninlinable(`it uses \`${name}\`, which means something else there`);
			known.isValue ||= isValue;
			return known.local;
		}
		const { declared, imported } = scopeOf(this.#user);
		const existing = [name, ...imported.keys()].find((local) => this.#means(local, name) && isVisible(local));
		const bindings = existing === undefined ? [] : importsBinding(this.#user, existing);
		const isTooWeak = isValue && bindings.length > 0 && bindings.every(isForTypes);
		if (existing !== undefined && !isTooWeak) return existing;
		const isFree = (local: string) =>
			isVisible(local) &&
			!declared.has(local) &&
			!imported.has(local) &&
			usesOfName(this.#user.facts.statements, local).length === 0 &&
			![...this.#needs.values()].some((need) => need.local === local);
		const origins = importsBinding(this.#home, name);
		// `import a.b` and `import a.c` bind the same name, and neither can have another.
		const isRoot = origins.some(({ binding }) => binding.isRoot);
		const sharesRoot =
			isRoot && isVisible(name) && imported.get(name)?.every(({ binding }) => binding.imported === "*");
		const local = existing ?? (sharesRoot ? name : freeName(name, isFree));
		const isOwnModule = origins.some(({ entry }) => this.#home.resolved.get(entry.module) === this.#user.source.path);
		if ((local !== name && origins.some(({ entry }) => isRoot && entry.module !== name)) || isOwnModule)
			throw new Uninlinable(`it uses \`${name}\`, which cannot be imported there`);
		this.#needs.set(name, { name, local, isValue });
		return local;
	}

	/** Whether `local` in this file is what `name` is in the declaration's. */
	#means(local: string, name: string): boolean {
		const wanted = this.#graph.originOf(this.#home, name);
		const found = this.#graph.originOf(this.#user, local);
		if (wanted && found) return wanted.module.source.path === found.module.source.path && wanted.name === found.name;
		const keyOf = (module: Module, { entry, binding }: Imported) =>
			`${binding.imported} ${module.resolved.get(entry.module) ?? entry.module}`;
		const present = importsBinding(this.#user, local).map((each) => keyOf(this.#user, each));
		const needed = importsBinding(this.#home, name).map((each) => keyOf(this.#home, each));
		return needed.length > 0 && needed.every((key) => present.includes(key));
	}

	/** `user` is the file as the draft has it. */
	async addImports(edits: ImportEdits, user: Module): Promise<void> {
		const { system } = this.#graph;
		const form = system.importForm?.(user) ?? "import";
		for (const { name, local, isValue } of this.#needs.values()) {
			for (const old of importsBinding(user, local)) if (isForTypes(old)) edits.remove(old.binding);
			const isType = !isValue && !system.typeGuard;
			const origins = importsBinding(this.#home, name);
			for (const { entry, binding } of origins) {
				const isLibrary = system.isLibrary(this.#home, entry);
				const module = system.relocated(this.#draft.base, entry.module, this.#home.source.path, user.source.path);
				const entries = [{ imported: binding.imported, local, isType }];
				const where = entry.level === "typing" ? "typing" : "imports";
				edits.add({ form, module, entries, isLibrary, manner: entry.manner }, where);
			}
			if (origins.length > 0) continue;
			const names = exportedNames(this.#home, name);
			const imported = names.includes(name) ? name : (names[0] ?? name);
			edits.add({ form, module: await this.#specifierOfHome(), entries: [{ imported, local, isType }] });
		}
	}

	async #specifierOfHome(): Promise<string> {
		const { view, system } = this.#graph;
		const { path } = this.#home.source;
		const samples = [this.#user, this.#home].flatMap(({ facts, resolved }) =>
			facts.imports.map(({ module }) => ({ specifier: module, path: resolved.get(module) ?? "" })),
		);
		const model = samples.find((each) => each.path === path) ?? samples.find((each) => view.isOurs(each.path));
		const specifier = await system.specifierFor(view, this.#user, path, model);
		if (specifier !== undefined) return specifier;
		const user = view.display(this.#user.source.path);
		throw new WriteRefusal(`${user} would have to import ${view.display(path)}, and has no name for it.`);
	}
}
