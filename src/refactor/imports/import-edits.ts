// The changes to one module's imports and exports, gathered first and then written in its own style.
import type { Binding, Import } from "../../../fallback/modules/facts.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { endsLine, inlineRemoval, mergeRemovals, removalOf, startsLine } from "../layout/blocks.ts";
import { indentUnit, splitLines } from "../layout/indentation.ts";
import { headerEnd } from "../layout/margins.ts";
import { editList } from "./lists.ts";
import { importsBinding, isModuleLevel } from "./modules.ts";
import type { Entry, Module, Speller, Wanted } from "./speller.ts";

/** Beside an import, above the statement at an offset, at the end, for the type checker alone, or first of all. */
export type Where = { beside: Import } | { above: number } | "imports" | "end" | "typing" | "first";

interface Request extends Wanted {
	where: Where;
}

const isSame = (a: Entry, b: Entry) => a.imported === b.imported && a.local === b.local;

export class ImportEdits {
	readonly module: Module;
	readonly #speller: Speller;
	readonly #styles: Module[];
	readonly #removed = new Set<Span>();
	readonly #requests: Request[] = [];
	readonly #splices: Splice[] = [];

	/** `model` gives the style where the module has none of its own. */
	constructor(speller: Speller, module: Module, model: Module) {
		this.#speller = speller;
		this.module = module;
		this.#styles = [module, model];
	}

	/** A binding, or a statement that has none. */
	remove(item: Binding | Import): void {
		this.#removed.add(item);
	}

	isRemoved(item: Binding | Import): boolean {
		return this.#removed.has(item);
	}

	splice(...splices: Splice[]): void {
		this.#splices.push(
			...splices.filter(
				(splice) =>
					!this.#splices.some(
						({ start, end, text }) => start === splice.start && end === splice.end && text === splice.text,
					),
			),
		);
	}

	add(wanted: Wanted, where: Where = "imports"): void {
		if (wanted.entries.length > 1)
			return void wanted.entries.map((entry) => this.add({ ...wanted, entries: [entry] }, where));
		const [entry] = wanted.entries;
		const isListable = (each: Wanted) =>
			each.entries.length > 0 &&
			each.entries.every(({ imported }) => imported !== "*" && (imported !== "default" || each.form !== "import"));
		const placeOf = (each: Where) => (typeof each === "string" ? each : "beside" in each ? each.beside : each.above);
		const alike = this.#requests.filter(
			(other) =>
				other.form === wanted.form && other.module === wanted.module && placeOf(other.where) === placeOf(where),
		);
		if (
			alike.some((other) =>
				entry
					? other.entries.some((each) => isSame(each, entry))
					: other.entries.length === 0 && other.isStar === wanted.isStar,
			)
		)
			return;
		const group =
			isListable(wanted) &&
			alike.find((other) => isListable(other) && Boolean(other.entries[0]?.isType) === Boolean(entry?.isType));
		if (group && entry) group.entries.push(entry);
		else this.#requests.push({ ...wanted, entries: [...wanted.entries], where });
	}

	get wantsTyping(): boolean {
		return this.#requests.some(({ where }) => where === "typing");
	}

	/** `atEnd` is what belongs below all the module's code, to be added once that is in place. */
	render(): { splices: Splice[]; atEnd: string } {
		const { source, facts } = this.module;
		const all = [...facts.imports.filter(({ isExpression }) => !isExpression), ...facts.exports];
		if (
			this.wantsTyping &&
			!all.some(({ level }) => level === "typing") &&
			importsBinding(this.module, "TYPE_CHECKING").length === 0
		) {
			this.add({ form: "import", module: "typing", entries: [{ imported: "TYPE_CHECKING", local: "TYPE_CHECKING" }] });
		}
		const joined = new Map<Import, string[]>();
		const fresh = this.#requests.flatMap((request) => {
			const entries = request.entries.filter((entry) => !this.#join(entry, request, all, joined));
			return entries.length > 0 || request.entries.length === 0 ? [{ ...request, entries }] : [];
		});

		const splices = [...this.#splices];
		const gone: Import[] = [];
		// Python's `import a, b` is one statement with two imports.
		for (const together of Map.groupBy(all, ({ start }) => start).values()) {
			const statement = together[0] as Import;
			const bindings = together.flatMap((each) => each.bindings);
			const [kept, added] = [bindings.filter((binding) => !this.isRemoved(binding)), joined.get(statement) ?? []];
			if (this.isRemoved(statement) || (bindings.length > 0 && kept.length + added.length === 0)) gone.push(statement);
			else if (kept.length < bindings.length || added.length > 0)
				splices.push(...this.#edited(statement, bindings, kept, added));
		}
		splices.push(
			...this.#placed(
				fresh.filter(({ where }) => where !== "end"),
				gone,
				all,
			),
		);
		const atEnd = fresh
			.filter(({ where }) => where === "end")
			.map((request) => this.#speller.statement(request, this.#styles));
		const breakAt = (offset: number) =>
			(source.text === "" ? (this.#styles[1] ?? this.module) : this.module).source.lines.breakOf(
				source.lines.lineAt(offset),
			);
		return {
			splices: splices.map((splice) => ({ ...splice, text: withLineBreak(splice.text, breakAt(splice.start)) })),
			atEnd: atEnd.join("\n"),
		};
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
		const candidates = all.filter(
			(other) =>
				other.form === form && isOfModule(other) && other.level === level && isInTime(other) && !this.isRemoved(other),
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
			const text = other.bindings.some(({ isListed }) => isListed) && this.#speller.entry(entry, other, this.#styles);
			if (!text) continue;
			joined.set(other, [...(joined.get(other) ?? []), text]);
			return true;
		}
		return false;
	}

	#edited(statement: Import, bindings: Binding[], kept: Binding[], added: string[]): Splice[] {
		const { source } = this.module;
		const listed = bindings.filter(({ isListed }) => isListed || this.#speller.exportsEverything);
		const [first, second] = bindings as [Binding, Binding | undefined];
		const rest = statement.list ?? second;
		// What stands before the list is a default import.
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

	#placed(requests: readonly Request[], gone: Import[], all: readonly Import[]): Splice[] {
		const { source, facts } = this.module;
		const { lines, text } = source;
		const firstCode =
			facts.statements.find((statement) => statement.declares.length > 0 || statement.hasEffect || statement.isMainOnly)
				?.start ?? text.length;
		const leading = all.filter((each) => isModuleLevel(each) && each.module !== "" && each.start < firstCode);
		const [lastImport, lastTyping] = [
			leading.findLast(({ level, form }) => level === "top" && form !== "export"),
			all.findLast(({ level }) => level === "typing"),
		];
		const anchorOf = ({ where }: Request) =>
			typeof where === "object"
				? "beside" in where
					? all.find(({ start }) => start === where.beside.start)
					: where.above
				: where === "imports"
					? (lastImport ?? "header")
					: where === "typing" && lastTyping
						? lastTyping
						: where;
		const unit = indentUnit(splitLines(text)) ?? "    ";
		const order = ["first", "header", "typing"];
		const groups = [...Map.groupBy(requests, anchorOf)].sort(
			([a], [b]) => order.indexOf(a as string) - order.indexOf(b as string),
		);
		const header = lines.startOf(headerEnd(source, lines.lineAt(firstCode) + (firstCode === text.length ? 2 : 0)) + 1);
		const insert = (at: number, block: string) => ({
			start: at,
			end: at,
			text: at === text.length && /[^\r\n]$/.test(text) ? `\n${block}` : `${block}\n`,
		});

		const splices: Splice[] = [];
		const atHeader: string[] = [];
		for (const [anchor, group] of groups) {
			const spelt = (indent: string, some = group) =>
				some.map((request) => this.#speller.statement(request, this.#styles).replace(/^/gm, indent)).join("\n");
			if (anchor === "first" && leading[0])
				splices.push(
					insert(lines.startOf(lines.lineAt(leading[0].guard?.start ?? leading[0].start)), `${spelt("")}\n`),
				);
			else if (anchor === "first" || anchor === "header") atHeader.push(spelt(""));
			else if (anchor === "typing") atHeader.push(`if TYPE_CHECKING:\n${spelt(unit)}`);
			else if (typeof anchor === "number") {
				const line = lines.lineAt(anchor);
				splices.push(
					startsLine(source, anchor)
						? insert(lines.startOf(line), spelt(lines.indentOf(line)))
						: { start: anchor, end: anchor, text: `${spelt("").replaceAll("\n", "; ")}; ` },
				);
			} else if (typeof anchor === "object") {
				const indent = lines.indentOf(lines.lineAt(anchor.start));
				const isGone = gone.includes(anchor);
				if (isGone) gone.splice(gone.indexOf(anchor), 1);
				const [only] = group as [Request];
				const keepsShape =
					group.length === 1 &&
					only.form === anchor.form &&
					!only.isStar &&
					!anchor.isStar &&
					only.entries.length === anchor.bindings.length &&
					anchor.bindings.length > 0 &&
					anchor.bindings.every((binding, index) => isSame(binding, only.entries[index] as Entry));
				if (isGone && keepsShape && anchor.module !== "") splices.push({ ...anchor.specifier, text: only.module });
				else if (isGone) splices.push({ start: anchor.start, end: anchor.end, text: spelt(indent).trimStart() });
				else if (endsLine(source, anchor) && startsLine(source, anchor.start))
					splices.push(insert(lines.startOf(lines.lastLineOf(anchor) + 1), spelt(indent)));
				else
					splices.push({
						start: anchor.end,
						end: anchor.end,
						text: `${text[anchor.end - 1] === ";" ? "" : ";"} ${spelt("").replaceAll("\n", "; ")}`,
					});
			}
		}
		if (atHeader.length > 0) {
			const isApart = header === text.length || lines.textOf(lines.lineAt(header)).trim() === "";
			const below = isApart
				? ""
				: this.#speller.exportsEverything && /^(@|def |class |async def )/.test(text.slice(header))
					? "\n\n"
					: "\n";
			splices.push(insert(header, `${header > 0 ? "\n" : ""}${atHeader.join("\n\n")}${below}`));
		}
		return [...splices, ...this.#removals(gone, all, splices)];
	}

	#removals(gone: readonly Import[], all: readonly Import[], others: readonly Splice[]): Splice[] {
		const { source } = this.module;
		const emptiesGuard = ({ guard }: Import) =>
			guard &&
			all.every((other) => other.guard?.start !== guard.start || gone.some(({ start }) => start === other.start));
		const runs: Span[] = [];
		for (const { start, end } of gone
			.map((each) => (emptiesGuard(each) ? (each.guard as Span) : each))
			.sort((a, b) => a.start - b.start)) {
			const last = runs.at(-1);
			if (last && source.text.slice(last.end, Math.max(last.end, start)).trim() === "")
				last.end = Math.max(last.end, end);
			else runs.push({ start, end });
		}
		const isIndented = this.#speller.exportsEverything;
		return mergeRemovals(
			runs.flatMap((run) => {
				if (!startsLine(source, run.start) || !endsLine(source, run)) return inlineRemoval(source, run, isIndented);
				const tidy = removalOf(source, run, isIndented);
				const bare = {
					start: source.lines.startOf(source.lines.lineAt(run.start)),
					end: source.lines.startOf(source.lines.lastLineOf(run) + 1),
					text: "",
				};
				// Blank lines stay where something new is put among them.
				const isDisturbed = others.some(({ start }) =>
					tidy.some((splice) => splice.start <= start && start <= splice.end && start !== bare.start),
				);
				return isDisturbed ? bare : tidy;
			}),
		);
	}
}
