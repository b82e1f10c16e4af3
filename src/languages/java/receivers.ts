// What a word may mean by the declared types around it. A server resolves nothing inside a lambda that is passed to a
// library which it cannot find, and most tests are written so.

import { holds } from "../../../text/spans.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Declaration, fileOf, type JavaFile } from "./files.ts";
import { type Meaning, meaningsOf, supertypesOf } from "./scope.ts";
import type { Local } from "./syntax/names.ts";

const ANYTHING = "Object|Comparable|Serializable|Constable|ConstantDesc";
const TAKES_STRING = new RegExp(`^(String|CharSequence|${ANYTHING})$`);
const TAKES_PRIMITIVE = new RegExp(
	`^([a-z]+|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Number|${ANYTHING})$`,
);
/** An array is declared with the type of its elements, and has these of its own. */
const OF_ARRAYS = ["length", "clone"];

/** A type of the workspace, one of a library, or undefined if it is unknown. */
type Type = Declaration | "library" | undefined;

async function meaningAt(view: View, file: JavaFile, start: number): Promise<Meaning | undefined> {
	const name = file.names.find((each) => holds(each, { start }));
	const length = (name?.words.findIndex((word) => word.start === start) ?? -1) + 1;
	return name && (await meaningsOf(view, file, name)).find((each) => each.length === length);
}

const asType = (meaning: Meaning | undefined): Type =>
	meaning?.kind === "type" ? (meaning.declaration ?? (meaning.via === "local" ? undefined : "library")) : undefined;

async function typeWrittenAt(view: View, file: JavaFile, start: number | undefined): Promise<Type> {
	const last = file.names.find((each) => each.start === start)?.words.at(-1);
	return last && asType(await meaningAt(view, file, last.start));
}

/** The local variable that a name begins with. */
export function variableAt({ names, locals }: JavaFile, start: number): Local | undefined {
	const word = names.find((name) => name.start === start && name.kind === "value")?.words[0]?.text;
	return locals.findLast((each) => each.name === word && !each.isType && holds(each, { start }));
}

async function typeOfWord(view: View, file: JavaFile, start: number): Promise<Type> {
	const meaning = await meaningAt(view, file, start);
	if (meaning?.kind === "type") return asType(meaning);
	if (meaning?.via === "local" && meaning.length === 1)
		return typeWrittenAt(view, file, variableAt(file, start)?.typeStart);
	const members = (await membersAt(view, file, start)) ?? [];
	const types = await Promise.all(members.map((each) => typeWrittenAt(view, each.file, each.headStart)));
	return new Set(types).size === 1 ? types[0] : undefined;
}

const wordAt = ({ source }: JavaFile, start: number) =>
	/^[\p{ID_Continue}$]*/u.exec(source.text.slice(start, start + 300))?.[0] ?? "";

async function isInPackageName(view: View, file: JavaFile, start: number): Promise<boolean> {
	const name = file.names.find((each) => holds(each, { start }));
	const [head] = name ? await meaningsOf(view, file, name) : [];
	return head?.via === "full name" && start < (name?.words[head.length - 1]?.start ?? 0);
}

async function membersAt(view: View, file: JavaFile, start: number): Promise<Declaration[] | undefined> {
	const word = wordAt(file, start);
	const meaning = await meaningAt(view, file, start);
	if (meaning?.declaration && meaning.kind !== "method") return [meaning.declaration];
	if (meaning?.kind === "type" || (await isInPackageName(view, file, start))) return [];
	const selection = file.selections.find(({ member }) => member === start);
	const isKnown = selection && !OF_ARRAYS.includes(word);
	const type = meaning?.declaration?.owner ?? (isKnown ? await typeOfWord(view, file, selection.receiver) : undefined);
	if (typeof type !== "object") return type && [];
	const isMeant = ({ kind, keyword }: Declaration) =>
		keyword === "component" || kind === (selection?.isMethod === false ? "field" : "method");
	const members = [type, ...(await supertypesOf(view, type)).types]
		.flatMap((each) => each.members)
		.filter((each) => each.name.text === word && isMeant(each));
	return selection?.isMethod === false ? members.slice(0, 1) : members;
}

function mayTake(method: Declaration, literals: readonly string[]): boolean {
	const { parameters, isVariadic, file, name } = method;
	if (isVariadic ? literals.length < parameters.length - 1 : literals.length !== parameters.length) return false;
	return literals.every((literal, index) => {
		const type = parameters[index] ?? parameters.at(-1) ?? "";
		if (file.locals.some((each) => each.isType && each.name === type && holds(each, name))) return true;
		if (/^"[^"]*"$/.test(literal)) return TAKES_STRING.test(type);
		return !/^(-?\d[\w.]*|'.'|true|false)$/.test(literal) || TAKES_PRIMITIVE.test(type);
	});
}

/** The workspace's declarations that a word may stand for. Undefined if its receiver's type is not written down. */
export async function possibleMeanings(view: View, place: Place): Promise<Declaration[] | undefined> {
	const members = await membersAt(view, await fileOf(view, place.source), place.start);
	return members?.some(({ kind }) => kind === "method") ? fitting(view, place, members) : members;
}

/** The constructors that a call may run, by its arguments. */
export const possibleConstructors = (view: View, place: Place, { members }: Declaration): Promise<Declaration[]> =>
	fitting(
		view,
		place,
		members.filter(({ kind }) => kind === "constructor"),
	);

async function fitting(view: View, place: Place, overloads: Declaration[]): Promise<Declaration[]> {
	const [site] = await sitesAt(view, [place]);
	const given = site?.call?.items.map(({ start, end }) => place.source.text.slice(start, end));
	return given ? overloads.filter((each) => mayTake(each, given)) : overloads;
}
