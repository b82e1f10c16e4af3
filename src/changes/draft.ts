// The workspace with changes laid over it. Nothing here writes, and a draft can lie over another's view.

import { countBefore } from "../../text/spans.ts";
import { applySplices, composeSplices, offsetMapper, type Splice } from "../../text/splices.ts";
import { createSource, emptySource, type Place, type Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { type Mark, Marks } from "./marks.ts";
import { afterMoves, beforeMoves } from "./store/paths.ts";

export interface Move {
	from: string;
	to: string;
}

export interface FileEdit {
	source: Source;
	splices: Splice[];
}

/** A file that is edited, created, moved or removed. The texts of one that only moves or goes are read only if it is code. */
export interface ChangedFile {
	/** Its path in the base; absent if it is new. */
	from?: string | undefined;
	/** Its path now; absent if it is removed. */
	to?: string | undefined;
	before?: Source | undefined;
	after?: Source | undefined;
	/** All its edits, as changes to the text that it has in the base. */
	splices: readonly Splice[];
	/** From an offset in that text to one in the new. */
	map(offset: number): number;
}

/** A file that gets new text. If it is new, `before` is empty. */
export interface EditedFile extends ChangedFile {
	before: Source;
	after: Source;
}

interface FileRecord {
	from: string | undefined;
	to: string | undefined;
	splices: readonly Splice[];
	/** Checks see it, and it is not written. */
	isAssumed?: boolean;
}

export class Draft {
	readonly base: View;
	/** In the order that they were made. */
	readonly moves: Move[] = [];
	/** By their paths in the base. */
	readonly removedFolders: string[] = [];
	readonly marks = new Marks();
	readonly #files: Map<string, Source | undefined>;
	readonly #origins: Map<string, string>;
	readonly #goneFolders: string[];
	readonly #changes = new Set<FileRecord>();
	readonly #byPath = new Map<string, FileRecord>();
	readonly #log: ((draft: Draft) => void)[] = [];
	#current: { view?: View; files?: Map<FileRecord, ChangedFile>; byOrigin?: Map<string | undefined, ChangedFile> };

	constructor(base: View) {
		this.base = base;
		this.#current = { view: base };
		this.#files = new Map(base.overlay.files);
		this.#origins = new Map(base.overlay.origins);
		this.#goneFolders = [...base.overlay.goneFolders];
	}

	/** With all the changes so far. It stays as it is when more are made. */
	get view(): View {
		this.#current.view ??= this.base.withOverlay({
			files: new Map(this.#files),
			origins: new Map(this.#origins),
			goneFolders: [...this.#goneFolders],
		});
		return this.#current.view;
	}

	/** Empty if there is no such file. */
	read(path: string): Source {
		return this.#tryRead(path) ?? emptySource(path);
	}

	/** Creates the file if it is missing. Returns the mapping of offsets. */
	edit(path: string, splices: readonly Splice[], isAssumed = false): (offset: number) => number {
		const old = this.#tryRead(path);
		const { text, encoding } = old ?? emptySource(path);
		if (old && splices.length === 0) return (offset) => offset;
		const change = old ? this.#changeAt(path) : this.#add({ from: undefined, to: path, splices: [] });
		this.#files.set(path, createSource(path, applySplices(text, splices), encoding, true));
		change.isAssumed = isAssumed && (change.isAssumed || change.splices.length === 0);
		change.splices = composeSplices(change.splices, text, splices);
		this.marks.followEdit(path, splices);
		this.#record((draft) => draft.edit(path, splices, isAssumed));
		return offsetMapper(splices);
	}

	/** Each is of a file as it is now. */
	editAll(edits: readonly FileEdit[]): this {
		for (const { source, splices } of edits) this.edit(source.path, splices);
		return this;
	}

	/** Each is of a file as the base has it, at a place that is not yet edited. */
	editBase(edits: readonly FileEdit[]): void {
		const mapped = edits.map(({ source: { path }, splices }) => {
			const map = this.changeOf(path)?.map ?? ((offset: number) => offset);
			const moved = splices.map(({ start, end, text }) => ({ start: map(start), end: map(start) + end - start, text }));
			return [this.pathAfter(path), moved] as const;
		});
		for (const [path, splices] of mapped) this.edit(path, splices);
	}

	/** Whether a place in the base is changed or gone. */
	isEdited({ source, start, end }: Place): boolean {
		const file = this.changeOf(source.path);
		if (!file) return false;
		return !file.to || (file.splices[countBefore(file.splices, end) - 1]?.end ?? 0) > start;
	}

	/** For build output: what the next build will make of it. */
	assume(path: string, splices: readonly Splice[]): void {
		this.edit(path, splices, true);
	}

	isAssumed(path: string): boolean {
		return this.#byPath.get(path)?.isAssumed === true;
	}

	/** Of a file, a link or a folder. Nothing may be at `to`. */
	move(from: string, to: string): void {
		for (const [path, change] of this.#vacate(from)) {
			const target = to + path.slice(from.length);
			const source = this.#files.get(path);
			const origin = this.#origins.get(path) ?? (source && "problem" in this.base.onDisk(path) ? undefined : path);
			if (source) this.#files.set(target, createSource(target, source.text, source.encoding, true));
			else this.#files.delete(target);
			if (origin !== undefined && origin !== target) this.#origins.set(target, origin);
			this.#forget(path);
			change.to = target;
			this.#byPath.set(target, change);
		}
		this.moves.push({ from, to });
		this.marks.followMove(from, to);
		this.#record((draft) => draft.move(from, to));
	}

	/** Of a file or a folder. */
	remove(path: string): void {
		this.removedFolders.push(...this.view.foldersIn(path).map((folder) => this.pathBefore(folder)));
		for (const [file, change] of this.#vacate(path)) {
			this.#forget(file);
			change.to = undefined;
			if (change.from === undefined) this.#changes.delete(change);
		}
		this.marks.followMove(path);
		this.#record((draft) => draft.remove(path));
	}

	/** Each is at a place in the draft as it is now. */
	mark(marks: readonly Mark[]): void {
		this.marks.add(marks);
		this.#log.push((draft) => draft.mark(marks));
	}

	/** Makes the changes of a draft whose base is this one's view. */
	append(later: Draft): this {
		for (const replay of later.#log) replay(this);
		// What is known about the later view holds for this one.
		if (later.#log.length > 0) this.#current = { view: later.view };
		return this;
	}

	/** A copy that can go its own way. */
	fork(): Draft {
		return new Draft(this.base).append(this);
	}

	/** Makes the changes that a fork has had since. */
	catchUp(fork: Draft): void {
		const later = fork.#log.slice(this.#log.length);
		for (const replay of later) replay(this);
		if (later.length > 0) this.#current = { view: fork.view };
	}

	/** All that would be written, by path. */
	get files(): ChangedFile[] {
		const isChanged = ({ from, to, before, after }: ChangedFile) => from !== to || before?.text !== after?.text;
		return [...this.#described()]
			.flatMap(([{ isAssumed }, file]) => (isChanged(file) && !isAssumed ? [file] : []))
			.sort((a, b) => ((a.to ?? a.from ?? "") < (b.to ?? b.from ?? "") ? -1 : 1));
	}

	get edits(): EditedFile[] {
		return this.files.flatMap(({ before, after, ...file }) =>
			after && before?.text !== after.text ? [{ ...file, before: before ?? emptySource(after.path), after }] : [],
		);
	}

	/** The paths in the base of the touched files that are still there, under whatever name. */
	get keptPaths(): string[] {
		return [...this.#changes].flatMap(({ from, to }) => (from && to ? [from] : []));
	}

	/** By its path in the base. */
	changeOf(path: string): ChangedFile | undefined {
		this.#current.byOrigin ??= new Map([...this.#described().values()].map((file) => [file.from, file]));
		return this.#current.byOrigin.get(path);
	}

	/** By its path now. */
	changeTo(path: string): ChangedFile | undefined {
		const change = this.#byPath.get(path);
		return change && this.#described().get(change);
	}

	/** Where a file or folder of the base is now. */
	pathAfter(path: string): string {
		return afterMoves(path, this.moves);
	}

	/** Where a file or folder would have to be in the base, to end up at this path. */
	pathBefore(path: string): string {
		return beforeMoves(path, this.moves);
	}

	/** Where the start of a place in the base ends up. */
	follow({ source, start }: Place, length: number): Place {
		const file = this.changeOf(source.path);
		const moved = file?.map(start) ?? start;
		return { source: (file?.to && this.view.tryRead(file.to)) || source, start: moved, end: moved + length };
	}

	/** Where a line of the base ends up. */
	followLine<Item extends { path: string; line: number }>(item: Item): Item {
		const { before, after, map } = this.changeOf(item.path) ?? {};
		const line = before && after && map ? after.lines.lineAt(map(before.lines.startOf(item.line))) : item.line;
		return { ...item, path: this.pathAfter(item.path), line };
	}

	#described(): Map<FileRecord, ChangedFile> {
		const describe = ({ from, to, splices }: FileRecord): ChangedFile => {
			const isRead = splices.length > 0 || !from || this.base.languageId({ path: to ?? from }) !== undefined;
			const read = (view: View, path?: string) =>
				isRead && path && !view.isLink(path) ? view.tryRead(path) : undefined;
			return {
				from,
				to,
				before: read(this.base, from),
				after: read(this.view, to),
				splices,
				map: offsetMapper(splices),
			};
		};
		this.#current.files ??= new Map([...this.#changes].map((change) => [change, describe(change)]));
		return this.#current.files;
	}

	/** Spares a view for each of many edits. */
	#tryRead(path: string): Source | undefined {
		if (this.#files.has(path)) return this.#files.get(path);
		const from = this.#byPath.get(path)?.from ?? path;
		const source = this.base.tryRead(from);
		return source && from !== path ? createSource(path, source.text, source.encoding, true) : source;
	}

	#changeAt(path: string): FileRecord {
		return this.#byPath.get(path) ?? this.#add({ from: path, to: path, splices: [] });
	}

	#add(change: FileRecord & { to: string }): FileRecord {
		this.#changes.add(change);
		this.#byPath.set(change.to, change);
		return change;
	}

	#vacate(path: string): [string, FileRecord][] {
		const { view } = this;
		if (view.isFolder(path) && !view.isLink(path)) this.#goneFolders.push(path);
		return view.filesIn(path).map((file) => [file, this.#changeAt(file)]);
	}

	#forget(path: string): void {
		this.#files.set(path, undefined);
		this.#origins.delete(path);
		this.#byPath.delete(path);
	}

	#record(replay: (draft: Draft) => void): void {
		this.#log.push(replay);
		this.#current = {};
	}
}
