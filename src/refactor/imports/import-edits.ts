// The one import editor. It gathers the changes to the imports of one scope, and then writes them in the file's style.
//     edits.add({ form: "import", module: "./a", entries: [levy] });
//     edits.remove(tax);
//     import { RATE, tax } from "./a";   →   import { RATE, levy } from "./a";
import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { placeStatements, type Request, type Where } from "./import-placement.ts";
import { editList } from "./lists.ts";
import type { Entry, NewImport } from "./module-system.ts";
import { type ImportSection, isSameEntry } from "./section.ts";
import { placeSorted } from "./sorted-placement.ts";

/** By each existing statement, the text of the entries that join its list. */
type Joined = Map<Import, string[]>;

const placeOf = (where: Where) => (typeof where === "string" ? where : "beside" in where ? where.beside : where.above);
const besideOf = (where: Where) => (typeof where === "object" && "beside" in where ? where.beside : undefined);
const prefixOf = ({ manner }: Pick<Import, "manner">) => manner?.prefix ?? "";

export class ImportEdits {
	readonly section: ImportSection;
	readonly #removed = new Set<Span>();
	readonly #requests: Request[] = [];
	readonly #splices: Splice[] = [];

	constructor(section: ImportSection) {
		this.section = section;
	}

	/** Removes a binding, or a whole statement. A statement also goes with the last of its bindings. */
	remove(item: ImportBinding | Import): void {
		this.#removed.add(item);
	}

	isRemoved(item: ImportBinding | Import): boolean {
		return this.#removed.has(item);
	}

	/** Adds edits of the file's other text, to be rendered with those of its imports. */
	splice(...splices: Splice[]): void {
		const isKnown = ({ start, end, text }: Splice) =>
			this.#splices.some((old) => old.start === start && old.end === end && old.text === text);
		this.#splices.push(...splices.filter((splice) => !isKnown(splice)));
	}

	/** Asks for an import. Nothing is written for one that the file has, or that was asked for already. */
	add(newImport: NewImport, given: Where = "imports"): void {
		const where = given === "typing" && !this.#typeGuard ? "imports" : given;
		if (newImport.entries.length === 0) this.#addBare(newImport, where);
		for (const entry of newImport.entries) this.#addEntry(newImport, entry, where);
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
		const { section } = this;
		const { order } = section;
		this.#importGuardName();
		const joined: Joined = new Map();
		const fresh = this.#requests.flatMap((request) => this.#withoutJoined(request, joined));
		for (const request of fresh) this.#takeInTypes(request, joined);
		const { gone, listEdits } = this.#editStatements(joined);
		const placed = fresh.filter(({ where }) => where !== "end");
		const splices =
			order.kind === "sorted"
				? placeSorted({ ...section, order }, placed, gone, listEdits)
				: [...listEdits, ...placeStatements({ ...section, order, commentStarts }, placed, gone)];
		const atEnd = fresh.filter(({ where }) => where === "end").map((request) => section.spell(request));
		// Other edits come last, so that a new modifier stays with its declaration where an import goes in at the same place.
		return {
			splices: [...splices, ...this.#splices].map((splice) => this.#withOwnBreaks(splice)),
			atEnd: atEnd.join("\n"),
		};
	}

	get #typeGuard() {
		const { order } = this.section;
		return order.kind === "run" ? order.typeGuard : undefined;
	}

	#requestsLike(newImport: NewImport, where: Where): Request[] {
		return this.#requests.filter(
			(other) =>
				other.form === newImport.form &&
				other.module === newImport.module &&
				prefixOf(other) === prefixOf(newImport) &&
				placeOf(other.where) === placeOf(where),
		);
	}

	#addBare(newImport: NewImport, where: Where): void {
		const isKnown = this.#requestsLike(newImport, where).some(
			(other) => other.entries.length === 0 && other.isStar === newImport.isStar,
		);
		if (!isKnown) this.#requests.push({ ...newImport, entries: [], where });
	}

	#addEntry(newImport: NewImport, entry: Entry, where: Where): void {
		const { section } = this;
		const alike = this.#requestsLike(newImport, where);
		if (alike.some((other) => other.entries.some((each) => isSameEntry(each, entry)))) return;
		const sharesList = (each: Entry) =>
			section.spellEntry !== undefined &&
			each.imported !== "*" &&
			!section.standsAlone?.(each, newImport.form) &&
			(section.mixesTypes || Boolean(each.isType) === Boolean(entry.isType));
		const list = sharesList(entry) && alike.find(({ entries }) => entries.length > 0 && entries.every(sharesList));
		if (list) list.entries.push(entry);
		else this.#requests.push({ ...newImport, entries: [entry], where });
	}

	/** A new block of imports for the type checker needs the name that its condition tests. */
	#importGuardName(): void {
		const guard = this.#typeGuard;
		const { statements } = this.section;
		if (!guard || !this.wantsTyping || statements.some(({ level }) => level === "typing")) return;
		const isImported = statements.some(
			({ level, form, bindings }) =>
				level === "top" && form !== "export" && bindings.some(({ local }) => local === guard.name),
		);
		const entries = [{ imported: guard.name, local: guard.name }];
		if (!isImported) this.add({ form: "import", module: guard.module, isLibrary: true, entries });
	}

	/** Returns what is left of a request once existing statements have taken the entries that they can. */
	#withoutJoined(request: Request, joined: Joined): Request[] {
		// What takes the place of `a as a` is passed on as well.
		const isRestated = besideOf(request.where)?.bindings.some((each) => each.isRestated && this.isRemoved(each));
		const entries = request.entries
			.map((entry) => (isRestated ? { ...entry, isRestated } : entry))
			.filter((entry) => !this.#join(entry, request, joined));
		return entries.length > 0 || request.entries.length === 0 ? [{ ...request, entries }] : [];
	}

	/** Where types stand among values, a new statement takes the place of one that has only types from its module. */
	#takeInTypes(request: Request, joined: Joined): void {
		const { section } = this;
		const isListed = (entry: Entry) => entry.imported !== "*" && !section.standsAlone?.(entry, request.form);
		const value = request.entries.find(({ isType }) => !isType);
		if (!section.mixesTypes || !value || !request.entries.every(isListed)) return;
		const types = this.#statementsFor(value, request).find((each) => each.isType && each.bindings.every(isListed));
		// One that runs over several lines may hold comments.
		if (
			!types ||
			joined.has(types) ||
			section.source.lines.lastLineOf(types) > section.source.lines.lineAt(types.start)
		)
			return;
		const kept = types.bindings.filter((binding) => !this.isRemoved(binding));
		request.entries.unshift(...kept.map(({ imported, local }) => ({ imported, local, isType: true })));
		this.remove(types);
	}

	/** Returns whether an existing statement has the entry already, or takes it into its list. */
	#join(entry: Entry, request: Request, joined: Joined): boolean {
		const { section } = this;
		const candidates = this.#statementsFor(entry, request);
		const provides = (statement: Import, binding: ImportBinding) =>
			isSameEntry(binding, entry) &&
			!this.isRemoved(binding) &&
			(entry.isType || !(statement.isType || binding.isType));
		if (candidates.some((each) => each.bindings.some((binding) => provides(each, binding)))) return true;
		for (const statement of candidates.toSorted((a, b) => Number(Boolean(b.isType)) - Number(Boolean(a.isType)))) {
			const hasList = statement.bindings.some(({ isListed }) => isListed);
			const isNested = section.spellWithOnly && statement.bindings.some(({ isListed }) => !isListed);
			const isWrittenAnew = isNested && statement.bindings.some((each) => this.isRemoved(each));
			const text = hasList && !isWrittenAnew && section.spellEntry?.(entry, statement);
			if (!text) continue;
			joined.set(statement, [...(joined.get(statement) ?? []), text]);
			return true;
		}
		return false;
	}

	/** The existing statements that would give the entry the meaning that the request asks for. */
	#statementsFor(entry: Entry, request: Request): Import[] {
		const { section } = this;
		const { form, module, where } = request;
		const beside = besideOf(where);
		const level = where === "typing" ? "typing" : (beside?.level ?? "top");
		const hasOwnPlace = (typeof where === "object" && !beside) || (where === "end" && module !== "");
		if (hasOwnPlace || level === "nested" || level === "conditional") return [];
		// Where imports run in order, one that stands below a use comes too late.
		const code = section.order.kind === "run" && form !== "export" && module !== "" ? section.order.code : [];
		const firstUse = code.find(({ uses }) => uses.some(({ name }) => name === entry.local));
		return section.statements.filter(
			(other) =>
				other.form === form &&
				other.level === level &&
				prefixOf(other) === prefixOf(request) &&
				(other.module === module || section.isSameModule?.(module, other.module)) &&
				(!beside || other.block === beside.block) &&
				(!firstUse || other.start <= firstUse.start) &&
				!this.isRemoved(other),
		);
	}

	/** Returns the statements that go as a whole, and the edits inside those that stay. */
	#editStatements(joined: Joined): { gone: Import[]; listEdits: Splice[] } {
		const gone: Import[] = [];
		const listEdits: Splice[] = [];
		// One statement may import several modules.
		for (const together of Map.groupBy(this.section.statements, ({ start }) => start).values()) {
			const statement = together[0] as Import;
			const bindings = together.flatMap((each) => each.bindings);
			const kept = bindings.filter((binding) => !this.isRemoved(binding));
			const added = joined.get(statement) ?? [];
			const isEmptied = bindings.length > 0 && kept.length + added.length === 0;
			if (this.isRemoved(statement) || isEmptied) gone.push(statement);
			else if (kept.length < bindings.length || added.length > 0)
				listEdits.push(...this.#editList(statement, bindings, kept, added));
		}
		return { gone, listEdits };
	}

	#editList(statement: Import, bindings: ImportBinding[], kept: ImportBinding[], added: string[]): Splice[] {
		const { source, order, spellWithOnly } = this.section;
		const listed = bindings.filter(({ isListed }) => isListed);
		const losesSome = kept.length < bindings.length;
		if (spellWithOnly && added.length === 0)
			return [{ start: statement.start, end: statement.end, text: spellWithOnly(statement, kept) }];
		if (!losesSome && order.kind === "sorted") return added.toSorted().map((text) => sortedEntry(listed, text));

		// One binding may stand before the list, as a default import does.
		const first = bindings[0] as ImportBinding;
		const rest = listed.includes(first) ? undefined : (statement.list ?? bindings[1]);
		const keepsOnlyFirst = kept.length === 1 && kept[0] === first && added.length === 0;
		if (rest && keepsOnlyFirst) return [{ start: first.end, end: rest.end, text: "" }];
		const dropsFirst = rest && this.isRemoved(first) ? [{ start: first.start, end: rest.start, text: "" }] : [];
		if (listed.length === 0) return dropsFirst;
		const isRemoved = (entry: Span) => this.#removed.has(entry);
		return [...dropsFirst, ...editList(source, listed, isRemoved, added, statement.list !== undefined)];
	}

	#withOwnBreaks(splice: Splice): Splice {
		const { source, model = source } = this.section;
		const { lines } = source.text === "" ? model : source;
		return { ...splice, text: withLineBreak(splice.text, lines.breakOf(source.lines.lineAt(splice.start))) };
	}
}

/** Inserts an entry before the first one that sorts after it. */
function sortedEntry(listed: readonly ImportBinding[], text: string): Splice {
	const next = listed.find(({ imported }) => imported > text);
	const at = next?.start ?? (listed.at(-1) as ImportBinding).end;
	return { start: at, end: at, text: next ? `${text}, ` : `, ${text}` };
}
