// Widens the access of private and package-private declarations that a move separates from the code that uses them.

import { stemOf } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit, isCode, wordsIn } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import {
	type Declaration,
	declarationAt,
	filesNaming,
	type JavaFile,
	labelOf,
	topTypes,
	typesAround,
} from "./files.ts";
import { isLibrarys } from "./libraries.ts";
import { possibleMeanings } from "./receivers.ts";
import { meaningsOf, supertypesOf } from "./scope.ts";
import { subtypesOf } from "./subtypes.ts";
import type { Access } from "./syntax/facts.ts";

/** Where code stands, as far as access goes. */
export interface Home {
	package: string;
	/** The top-level type. */
	type: string;
	path: string;
	/** It leaves the classes around it, and so what they inherit. */
	isDetached?: boolean;
	/** The class that it goes into. */
	holder?: Declaration | undefined;
}

type At = { start: number };
export type HomeAfter = (file: JavaFile, at: At) => Home;

export const LEVELS: Access[] = ["private", "package", "protected", "public"];
export const rank = (access: Access) => LEVELS.indexOf(access);

export function homeOf(file: JavaFile, at: At): Home {
	const type = topTypes(file).find((each) => holds(each, at));
	return { package: file.package, type: type?.fullName ?? "", path: file.source.path };
}

const accessBetween = (a: Home, b: Home): Access =>
	a.package !== b.package ? "public" : a.type === b.type ? "private" : "package";

const isOverridable = ({ kind, isStatic, access }: Declaration) =>
	kind === "method" && !isStatic && access !== "private";

/** Whether two methods take the same parameters. A type variable may stand for anything. */
export function takesSame(base: Declaration, parameters: readonly string[]): boolean {
	const isVariable = (word: string) =>
		base.file.locals.some((each) => each.isType && each.name === word && holds(each, base.name));
	return (
		base.parameters.length === parameters.length &&
		base.parameters.every((word, index) => word === parameters[index] || isVariable(word))
	);
}

class Widening {
	readonly levels = new Map<Declaration, Access>();
	readonly gaps: Gap[] = [];
	readonly #view: View;
	readonly #after: HomeAfter;

	constructor(view: View, after: HomeAfter) {
		this.#view = view;
		this.#after = after;
	}

	levelOf(declaration: Declaration): Access {
		return this.levels.get(declaration) ?? declaration.access;
	}

	raise(declaration: Declaration, level: Access): void {
		if (rank(level) > rank(this.levelOf(declaration))) this.levels.set(declaration, level);
	}

	#needed(declaration: Declaration, file: JavaFile, at: At): Access {
		return accessBetween(this.#after(declaration.file, declaration.name), this.#after(file, at));
	}

	/** Whether code there could see it, and may no longer. */
	loses(declaration: Declaration, file: JavaFile, at: At): boolean {
		const { access } = declaration;
		const before = accessBetween(homeOf(declaration.file, declaration.name), homeOf(file, at));
		const wasInherited = access === "protected" && this.#after(file, at).isDetached;
		return (
			(rank(before) <= rank(access) || Boolean(wasInherited)) &&
			rank(this.#needed(declaration, file, at)) > rank(access)
		);
	}

	/** `isInherited`: it is reached as a subclass reaches it, with no other object. */
	async use(declaration: Declaration, file: JavaFile, at: At, isInherited: boolean): Promise<void> {
		if (!this.loses(declaration, file, at)) return;
		const needed = this.#needed(declaration, file, at);
		const { owner } = declaration;
		const subtypes =
			isInherited &&
			owner &&
			!this.#after(file, at).isDetached &&
			!this.#after(declaration.file, declaration.name).isDetached;
		const supertypeSets = await Promise.all(
			(subtypes ? typesAround(file, at) : []).map((type) => supertypesOf(this.#view, type)),
		);
		const isInSubtype = supertypeSets.some(({ types }) => types.includes(owner as Declaration));
		this.raise(declaration, needed === "public" && isInSubtype ? "protected" : needed);
	}

	/** The classes that will be around it, by which code has to name it. That code may never have seen a new one. */
	async useOwners(declaration: Declaration, file: JavaFile, at: At): Promise<void> {
		const { owner } = declaration;
		const { isDetached, holder } = this.#after(declaration.file, declaration.name);
		if (isDetached && !(owner && this.#after(owner.file, owner.name).isDetached)) {
			for (let outer = holder; outer; outer = outer.owner) this.raise(outer, this.#needed(outer, file, at));
		} else if (owner) {
			await this.use(owner, file, at, false);
			await this.useOwners(owner, file, at);
		}
	}

	/** Only a server knows the type of a receiver, and which overload is called. */
	async member(file: JavaFile, hit: Hit, candidates: Declaration[]): Promise<void> {
		const view = this.#view;
		const answer = await (await serverFor(view, hit.source))?.definitions(hit);
		const resolved = await Promise.all((answer?.places ?? []).map((place) => declarationAt(view, place)));
		const isUnknown = !answer || (resolved.length === 0 && !(await isLibrarys(view, hit)));
		const found = isUnknown ? ((await possibleMeanings(view, hit)) ?? []) : resolved;
		const word = hit.source.text.slice(hit.start, hit.end);
		const isInherited =
			word === "super" || (hit.role !== "member" && candidates[0]?.kind !== "constructor") || isOnSelf(hit);
		const meant = candidates.filter(
			(each) => found.includes(each) || (each.kind === "constructor" && found.includes(each.owner)),
		);
		for (const each of meant) await this.use(each, file, hit, isInherited);
		const isDoubtful = isUnknown && (found.length !== 1 || found[0]?.kind === "type");
		if (isDoubtful && candidates[0])
			this.gaps.push(gapAt(hit, `if this is \`${labelOf(candidates[0])}\`, that has to be made visible here`));
	}

	/** A method that is out of sight is not overridden, with no error; one that comes into sight is. */
	async overrides(method: Declaration, files: readonly JavaFile[]): Promise<Declaration[]> {
		const subtypes: Declaration[] = [];
		for (const other of files.flatMap(({ declarations }) => declarations)) {
			const isAlike =
				other.kind === "method" && other.name.text === method.name.text && takesSame(method, other.parameters);
			if (
				!isAlike ||
				!other.owner ||
				!(await supertypesOf(this.#view, other.owner)).types.includes(method.owner as Declaration)
			)
				continue;
			const isApart = this.#needed(method, other.file, other.name) === "public";
			if (method.access !== "private" && (method.access !== "package" || method.file.package === other.file.package)) {
				if (isApart) this.raise(method, "protected");
				subtypes.push(other);
			} else if (!method.isStatic && rank(this.levelOf(method)) >= rank(isApart ? "protected" : "package"))
				throw new WriteRefusal(
					`\`${labelOf(other)}\` would come to override \`${labelOf(method)}\`, which it cannot see now. Rename one of them first.`,
				);
		}
		return subtypes;
	}
}

const isOnSelf = ({ source, start }: Hit) => ["this.", "super."].some((word) => source.text.endsWith(word, start));

/** `files` hold all that may lose sight of each other. */
export async function widenings(view: View, files: readonly JavaFile[], after: HomeAfter) {
	const widening = new Widening(view, after);
	const hidden = files
		.flatMap(({ declarations }) => declarations)
		.filter(({ access, owner }) => access !== "public" && owner);
	const members = Map.groupBy(
		hidden.filter(({ kind, name }) => kind !== "type" && name.text),
		({ name }) => name.text,
	);
	const constructors = hidden.filter(({ kind }) => kind === "constructor");
	for (const file of files) {
		for (const name of file.names.filter(({ isInDoc }) => !isInDoc))
			for (const { kind, declaration, via } of await meaningsOf(view, file, name)) {
				if (!declaration || via === "local" || (kind !== "type" && !declaration.isStatic)) continue;
				if (kind === "type") await widening.use(declaration, file, name, via === "scope");
				const isParted = after(file, name).isDetached !== after(declaration.file, declaration.name).isDetached;
				if (via === "scope" && !isParted) continue;
				await widening.useOwners(declaration, file, name);
			}
		for (const type of file.declarations.filter(({ bases }) => bases.length > 0)) {
			const [base] = (await supertypesOf(view, type)).types;
			const implicit = constructors.find(({ owner, parameters }) => owner === base && parameters.length === 0);
			if (implicit && type.body) await widening.use(implicit, file, type.body, true);
		}
		for (const [word, declared] of [...members, ["super", constructors] as const]) {
			const lostAt = (at: At) => declared.filter((each) => widening.loses(each, file, at));
			const words = wordsIn(view, file.source, word).filter((at) => lostAt(at).length > 0);
			for (const hit of (await classify(view, words)).filter((each) => isCode(each) && each.role !== "declaration")) {
				const follows = (text: string) => file.source.text.startsWith(text, hit.end);
				const isCalled = hit.isCall || follows("(") || follows("::new") || file.source.text.endsWith("::", hit.start);
				const name = file.names.find((each) => each.start === hit.start);
				const [meaning] = name && name.kind !== "type" ? await meaningsOf(view, file, name) : [];
				const candidates = lostAt(hit).filter(({ kind }) =>
					hit.role === "import" ? kind !== "constructor" : (kind !== "field") === isCalled,
				);
				const at = follows("::new") ? { ...hit, start: hit.end + 2, end: hit.end + 5 } : hit;
				if (candidates.length > 0 && meaning?.via !== "local") await widening.member(file, at, candidates);
			}
		}
	}
	const hasMoved = ({ file, name }: Declaration) => after(file, name).package !== file.package;
	const movedBases = await Promise.all(
		files
			.flatMap(({ declarations }) => declarations)
			.filter((each) => each.kind === "type" && hasMoved(each))
			.map((type) => supertypesOf(view, type)),
	);
	const inherited = movedBases.flatMap(({ types }) => types).flatMap((type) => type.members);
	const methods = new Set([
		...[...hidden.filter(hasMoved), ...inherited].filter((each) => isOverridable(each) && each.access === "package"),
		...[...widening.levels.keys()].filter(({ kind }) => kind === "method"),
	]);
	const namesakes = await filesNaming(
		view,
		[...methods].map(({ name }) => name.text),
	);
	for (const method of methods)
		for (const subtype of await widening.overrides(method, namesakes))
			widening.raise(subtype, widening.levelOf(method));
	for (const [type, level] of widening.levels) {
		const { path, type: top } = after(type.file, type.name);
		const isMisnamed =
			!type.owner && level === "public" && top === type.fullName && stemOf(type.file.source.path) !== type.name.text;
		if (isMisnamed && stemOf(path) !== type.name.text)
			throw new WriteRefusal(
				`\`${type.name.text}\` would have to be public, which it cannot be in ${view.display(path)}. Move it to ${type.name.text}.java first, with move_symbol.`,
			);
	}
	return { levels: widening.levels, gaps: widening.gaps, touched: await touchedBy(view, [...widening.levels.keys()]) };
}

/** The files of the widened declarations, and those where a subclass inherits one in place of what its name meant. */
async function touchedBy(view: View, widened: readonly Declaration[]): Promise<JavaFile[]> {
	const files = widened.map(({ file }) => file);
	for (const [owner, members] of Map.groupBy(widened, (each) => each.owner)) {
		const isNamed = ({ names }: JavaFile) =>
			names.some(({ words }) => members.some(({ name }) => name.text === words[0]?.text));
		if (owner) files.push(...(await subtypesOf(view, owner)).map(({ file }) => file).filter(isNamed));
	}
	return files;
}
