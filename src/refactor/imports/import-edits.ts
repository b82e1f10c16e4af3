// The changes to one module's imports and exports, gathered first and then written in its own style.
import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { isSame, placeStatements, type Request, type Where } from "./import-placement.ts";
import { editList } from "./lists.ts";
import type { Entry, Module, ModuleSystem, NewImport } from "./module-system.ts";
import { importsBinding } from "./modules.ts";

export class ImportEdits {
	readonly module: Module;
	readonly #system: ModuleSystem;
	readonly #styles: Module[];
	readonly #removed = new Set<Span>();
	readonly #requests: Request[] = [];
	readonly #splices: Splice[] = [];

	/** `model` gives the style where the module has none of its own. */
	constructor(system: ModuleSystem, module: Module, model: Module) {
		this.#system = system;
		this.module = module;
		this.#styles = [module, model];
	}

	/** A binding, or a statement that has none. */
	remove(item: ImportBinding | Import): void {
		this.#removed.add(item);
	}

	isRemoved(item: ImportBinding | Import): boolean {
		return this.#removed.has(item);
	}

	splice(...splices: Splice[]): void {
		const isKnown = ({ start, end, text }: Splice) =>
			this.#splices.some((old) => old.start === start && old.end === end && old.text === text);
		this.#splices.push(...splices.filter((splice) => !isKnown(splice)));
	}

	add(newImport: NewImport, given: Where = "imports"): void {
		const where = given === "typing" && !this.#system.typeGuard ? "imports" : given;
		if (newImport.entries.length > 1)
			return void newImport.entries.map((entry) => this.add({ ...newImport, entries: [entry] }, where));
		const [entry] = newImport.entries;
		const isListable = (each: NewImport) =>
			each.entries.length > 0 &&
			each.entries.every((one) => one.imported !== "*" && !this.#system.standsAlone?.(one, each.form));
		const placeOf = (each: Where) => (typeof each === "string" ? each : "beside" in each ? each.beside : each.above);
		const alike = this.#requests.filter(
			(other) =>
				other.form === newImport.form && other.module === newImport.module && placeOf(other.where) === placeOf(where),
		);
		if (
			alike.some((other) =>
				entry
					? other.entries.some((each) => isSame(each, entry))
					: other.entries.length === 0 && other.isStar === newImport.isStar,
			)
		)
			return;
		const group =
			isListable(newImport) &&
			alike.find((other) => isListable(other) && Boolean(other.entries[0]?.isType) === Boolean(entry?.isType));
		if (group && entry) group.entries.push(entry);
		else this.#requests.push({ ...newImport, entries: [...newImport.entries], where });
	}

	/** How much text `splice` puts in just before an offset. */
	insertedAt(offset: number): number {
		return this.#splices.find(({ start, end }) => start === offset && end === offset)?.text.length ?? 0;
	}

	get wantsTyping(): boolean {
		return this.#requests.some(({ where }) => where === "typing");
	}

	/** `atEnd` is what belongs below all the module's code, to be added once that is in place. */
	render(commentStarts: ReadonlyMap<number, number> = new Map()): { splices: Splice[]; atEnd: string } {
		const { source, facts } = this.module;
		const all = [...facts.imports.filter(({ isExpression }) => !isExpression), ...facts.exports];
		const guard = this.wantsTyping && !all.some(({ level }) => level === "typing") && this.#system.typeGuard;
		if (guard && importsBinding(this.module, guard.name).length === 0) {
			const entries = [{ imported: guard.name, local: guard.name }];
			this.add({ form: "import", module: guard.module, isLibrary: true, entries });
		}
		const joined = new Map<Import, string[]>();
		const fresh = this.#requests.flatMap((request) => {
			const isRestated = this.#replacesRestated(request);
			const entries = request.entries
				.map((entry) => (isRestated ? { ...entry, isRestated } : entry))
				.filter((entry) => !this.#join(entry, request, all, joined));
			return entries.length > 0 || request.entries.length === 0 ? [{ ...request, entries }] : [];
		});

		const splices: Splice[] = [];
		const gone: Import[] = [];
		// One statement may import several modules.
		for (const together of Map.groupBy(all, ({ start }) => start).values()) {
			const statement = together[0] as Import;
			const bindings = together.flatMap((each) => each.bindings);
			const kept = bindings.filter((binding) => !this.isRemoved(binding));
			const added = joined.get(statement) ?? [];
			if (this.isRemoved(statement) || (bindings.length > 0 && kept.length + added.length === 0)) gone.push(statement);
			else if (kept.length < bindings.length || added.length > 0)
				splices.push(...this.#edited(statement, bindings, kept, added));
		}
		const spell = (newImport: NewImport) => this.#system.statement(newImport, this.#styles);
		const layout = { module: this.module, all, commentStarts, spell, system: this.#system };
		const placed = fresh.filter(({ where }) => where !== "end");
		splices.push(...placeStatements(layout, placed, gone));
		// Last, so that a new modifier stays with its declaration where an import goes in at the same place.
		splices.push(...this.#splices);
		const atEnd = fresh.filter(({ where }) => where === "end").map(spell);
		const breakAt = (offset: number) =>
			(source.text === "" ? (this.#styles[1] ?? this.module) : this.module).source.lines.breakOf(
				source.lines.lineAt(offset),
			);
		return {
			splices: splices.map((splice) => ({ ...splice, text: withLineBreak(splice.text, breakAt(splice.start)) })),
			atEnd: atEnd.join("\n"),
		};
	}

	/** What takes the place of `a as a` is passed on as well. */
	#replacesRestated({ where }: Request): boolean {
		const beside = typeof where === "object" && "beside" in where ? where.beside.bindings : [];
		return beside.some((binding) => binding.isRestated && this.isRemoved(binding));
	}

	/** Puts an entry into a statement that is there already, if one will take it. */
	#join(
		entry: Entry,
		{ form, module, where }: Request,
		all: readonly Import[],
		joined: Map<Import, string[]>,
	): boolean {
		const { resolved } = this.module;
		const beside = typeof where === "object" && "beside" in where ? where.beside : undefined;
		const level = where === "typing" ? "typing" : (beside?.level ?? "top");
		if (
			(typeof where === "object" && !beside) ||
			(where === "end" && module !== "") ||
			level === "nested" ||
			level === "conditional"
		)
			return false;
		const isOfModule = (other: Import) =>
			other.module === module || (resolved.has(module) && resolved.get(module) === resolved.get(other.module));
		// Where imports run in order, one further down comes too late.
		const isInTime = (other: Import) =>
			other.form === "export" ||
			module === "" ||
			!this.module.facts.statements.some(
				(statement) => statement.start < other.start && statement.uses.some(({ name }) => name === entry.local),
			);
		const candidates = all
			.filter(({ block }) => !beside || block === beside.block)
			.filter(
				(other) =>
					other.form === form &&
					isOfModule(other) &&
					other.level === level &&
					isInTime(other) &&
					!this.isRemoved(other),
			);
		if (
			candidates.some((other) =>
				other.bindings.some(
					(binding) =>
						isSame(binding, entry) && !this.isRemoved(binding) && (entry.isType || !(other.isType || binding.isType)),
				),
			)
		)
			return true;
		for (const other of candidates.toSorted((a, b) => Number(Boolean(b.isType)) - Number(Boolean(a.isType)))) {
			const text = other.bindings.some(({ isListed }) => isListed) && this.#system.entry(entry, other, this.#styles);
			if (!text) continue;
			joined.set(other, [...(joined.get(other) ?? []), text]);
			return true;
		}
		return false;
	}

	#edited(statement: Import, bindings: ImportBinding[], kept: ImportBinding[], added: string[]): Splice[] {
		const { source } = this.module;
		const listed = bindings.filter(({ isListed }) => isListed);
		const [first, second] = bindings as [ImportBinding, ImportBinding | undefined];
		const rest = statement.list ?? second;
		// One binding may stand before the list.
		const dropsFirst =
			rest && !listed.includes(first) && this.isRemoved(first)
				? [{ start: first.start, end: rest.start, text: "" }]
				: [];
		if (rest && !listed.includes(first) && kept.length === 1 && kept[0] === first && added.length === 0)
			return [{ start: first.end, end: rest.end, text: "" }];
		if (listed.length === 0) return dropsFirst;
		return [
			...dropsFirst,
			...editList(source, listed, (entry) => this.#removed.has(entry), added, statement.list !== undefined),
		];
	}
}
