// Which declarations use which, and so what is alive.

import { holds } from "../../../text/spans.ts";
import type { Place, Source } from "../../code/source.ts";
import { type CodeSymbol, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { isTestFile, outsideUsersOf } from "./rules.ts";

/** What is alive in any case. `outsiders` are other projects and tools, which may call any public method that they reach. */
export type Root = "program" | "tests" | "outsiders";
export type User = CodeSymbol | Root;

/** A declaration, and the one whose text holds it. */
type Owners = Map<CodeSymbol, CodeSymbol | undefined>;

/**
 * The declarations of a file that are judged. Any other counts as part of the code around it. That goes for fields, which
 * are also read by whatever prints, copies or compares their object.
 */
async function judgedIn(view: View, source: Source): Promise<Owners> {
	const owners: Owners = new Map();
	if (!outsideUsersOf(view, source)) return owners;
	const symbols = (await outlineOf(view, source)).symbols.filter(({ isLocal }) => !isLocal);
	const byName = Map.groupBy(symbols, ({ qualifiedName }) => qualifiedName);
	for (const symbol of symbols) {
		const { kind, container, qualifiedName } = symbol;
		if (kind === "module" || byName.get(qualifiedName)?.length !== 1) continue;
		const [type] = byName.get(container.join(".")) ?? [];
		const owner = type?.parts.some((part) => holds(part, firstPart(symbol))) ? type : undefined;
		const isMethod = kind === "method" && (owner ? owner.kind === "class" : !view.languageOf(source).modules);
		const isMember = isMethod || (owner?.kind === "enum" && view.languageOf(source).names.hasExportLists);
		if (container.length === 0 || (isMember && (!owner || owners.has(owner)))) owners.set(symbol, owner);
	}
	return owners;
}

export class UsageGraph {
	readonly view: View;
	readonly #owners: Owners = new Map();
	readonly #members = new Map<CodeSymbol, CodeSymbol[]>();
	readonly #byFile = new Map<string, Map<string, CodeSymbol>>();
	readonly #holders = new Map<Source, (CodeSymbol | undefined)[]>();
	readonly #used = new Map<User, Set<CodeSymbol>>();
	/** Namesakes are used as one, since a use of each by each user would take quadratic time. */
	readonly #usedNamesakes = new Map<User, Set<readonly CodeSymbol[]>>();
	readonly #namesakes = new Map<CodeSymbol, readonly CodeSymbol[]>();

	constructor(view: View) {
		this.view = view;
	}

	async declare(source: Source): Promise<void> {
		const owners = await judgedIn(this.view, source);
		for (const [symbol, owner] of owners) {
			this.#owners.set(symbol, owner);
			this.#members.set(symbol, []);
			if (owner) this.#members.get(owner)?.push(symbol);
		}
		this.#byFile.set(source.path, new Map(owners.keys().map((symbol) => [symbol.qualifiedName, symbol])));
	}

	get symbols(): CodeSymbol[] {
		return [...this.#owners.keys()];
	}

	symbolsIn({ path }: Source): CodeSymbol[] {
		return [...(this.#byFile.get(path)?.values() ?? [])];
	}

	named({ path }: Source, qualifiedName: string): CodeSymbol | undefined {
		return this.#byFile.get(path)?.get(qualifiedName);
	}

	ownerOf(symbol: CodeSymbol): CodeSymbol | undefined {
		return this.#owners.get(symbol);
	}

	membersOf(symbol: CodeSymbol): CodeSymbol[] {
		return this.#members.get(symbol) ?? [];
	}

	rootOf(source: Source): Root {
		return isTestFile(this.view, source) ? "tests" : "program";
	}

	/** The innermost declaration that holds a place, or else the root of its file. */
	userAt({ source, start }: Pick<Place, "source" | "start">): User {
		const holders = this.#holders.get(source) ?? this.#holdersByLine(source);
		const isAround = (symbol: CodeSymbol) => symbol.parts.some((part) => holds(part.declarator ?? part, { start }));
		const likeliest = holders[source.lines.lineAt(start)];
		if (!likeliest) return this.rootOf(source);
		if (isAround(likeliest)) return likeliest;
		return this.symbolsIn(source).findLast(isAround) ?? this.rootOf(source);
	}

	#holdersByLine(source: Source): (CodeSymbol | undefined)[] {
		const { lines } = source;
		const holders = new Array<CodeSymbol | undefined>(lines.count + 1);
		for (const symbol of this.symbolsIn(source))
			for (const part of symbol.parts) holders.fill(symbol, lines.lineAt(part.start), lines.lastLineOf(part) + 1);
		this.#holders.set(source, holders);
		return holders;
	}

	addUse(user: User, used: CodeSymbol | undefined): void {
		if (used) this.#used.set(user, (this.#used.get(user) ?? new Set()).add(used));
	}

	/** Each declaration may be in one list of namesakes. */
	addUseOfAny(user: User, namesakes: readonly CodeSymbol[]): void {
		const isNew = !this.#namesakes.has(namesakes[0] as CodeSymbol);
		if (isNew) for (const symbol of namesakes) this.#namesakes.set(symbol, namesakes);
		this.#usedNamesakes.set(user, (this.#usedNamesakes.get(user) ?? new Set()).add(namesakes));
	}

	/** What finds a class by a string is written for any class, and so may call any of its public methods. */
	addLookup(user: User, used: CodeSymbol): void {
		const isPublic = (member: CodeSymbol) => !outsideUsersOf(this.view, member.source)?.isPrivate(member);
		for (const each of [used, ...this.membersOf(used).filter(isPublic)]) this.addUse(user, each);
	}

	/** Makes it live for as long as what holds it does. */
	keep(symbol: CodeSymbol): void {
		this.addUse(this.ownerOf(symbol) ?? this.rootOf(symbol.source), symbol);
	}

	uses(user: User, symbol: CodeSymbol): boolean {
		if (this.#used.get(user)?.has(symbol)) return true;
		const namesakes = this.#namesakes.get(symbol);
		return Boolean(namesakes && this.#usedNamesakes.get(user)?.has(namesakes));
	}

	/** What the roots lead to, other than through `removed`. A member lives only if its owner does too. */
	reachedFrom(roots: readonly Root[], removed: ReadonlySet<CodeSymbol>): Set<CodeSymbol> {
		const reached = new Set<CodeSymbol>();
		const wanted = new Set<CodeSymbol>();
		const followed = new Set<readonly CodeSymbol[]>();
		const usedBy = (user: User) => {
			const fresh = [...(this.#usedNamesakes.get(user) ?? [])].filter((namesakes) => !followed.has(namesakes));
			for (const namesakes of fresh) followed.add(namesakes);
			return [...(this.#used.get(user) ?? []), ...fresh.flat()];
		};
		for (const root of roots.toSorted((a, b) => Number(b === "outsiders") - Number(a === "outsiders"))) {
			const pending = usedBy(root);
			const isOffered = (member: CodeSymbol) =>
				root === "outsiders" && !outsideUsersOf(this.view, member.source)?.isPrivate(member);
			for (let symbol = pending.pop(); symbol; symbol = pending.pop()) {
				wanted.add(symbol);
				const owner = this.ownerOf(symbol);
				if (reached.has(symbol) || removed.has(symbol) || (owner && !reached.has(owner))) continue;
				reached.add(symbol);
				pending.push(...usedBy(symbol));
				pending.push(...this.membersOf(symbol).filter((member) => wanted.has(member) || isOffered(member)));
			}
		}
		return reached;
	}
}
