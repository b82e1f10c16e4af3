// The random refactorings. Each gives a call and a test that it did its job, or nothing if it does not suit the declaration.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { randomConcept } from "./concepts.mjs";
import { randomEdit } from "./verdicts.mjs";

const LONGEST_RUN = 6;

/** Park and Miller's generator. */
export function picker(seed) {
	let state = 1 + ((seed * 7919) % 2147483646);
	return (items) => {
		state = (state * 48271) % 2147483647;
		return items[state % items.length];
	};
}

const mentions = ({ root }, file, name) =>
	readFileSync(join(root, file), "utf8").split(new RegExp(`\\b${name}\\b`)).length - 1;
const asked = new WeakMap();

function isRepeated(subject, key) {
	const keys = asked.get(subject) ?? new Set();
	asked.set(subject, keys);
	return keys.size === keys.add(key).size;
}

const qualified = ({ owner, name }) => (owner ? `${owner}.${name}` : name);
const named = (subject, file, symbol) => subject.declarations(file).filter((each) => qualified(each) === symbol);

export const OPERATIONS = {
	rename({ subject, file, declaration, serial }) {
		const newName = `${declaration.name}${serial}x`;
		return {
			call: ["rename_symbol", { file, symbol: qualified(declaration), line: declaration.line, newName }],
			isDone: () => named(subject, file, qualified({ ...declaration, name: newName })).length > 0,
		};
	},

	move({ subject, file, declaration: { owner, name, line }, serial, pick }) {
		if (owner) return undefined;
		const fresh = join(dirname(file), `part${serial}${extname(file)}`);
		const neighbours = subject.files().filter((other) => other !== file && dirname(other) === dirname(file));
		const to = pick([fresh, pick(neighbours) ?? fresh]);
		return {
			call: ["move_symbol", { symbol: name, from: file, to, line }],
			isDone: () => named(subject, to, name).length > 0 && named(subject, file, name).length === 0,
		};
	},

	signature({ subject, file, declaration, serial, pick }) {
		const symbol = qualified(declaration);
		const old = declaration.parameters;
		if (!old || named(subject, file, symbol).length > 1) return undefined;
		// The body does not read it, which some projects allow only under such a name.
		const added = `_extra${serial}`;
		const kept = old.map(({ name }) => ({ code: name, name }));
		const { required, optional } = subject.parameter(added);
		const parameters = pick([
			[{ code: required, name: added, value: "1" }, ...kept],
			[...kept, { code: optional, name: added, value: "2" }],
			...(old[1]?.isRequired ? [[kept[1], kept[0], ...kept.slice(2)]] : []),
		]);
		const namesOf = (list) => list?.map(({ name }) => name).join();
		// A function may leave out the last parameters of its type. It has to name them once a new one follows.
		const isOfType = ({ name }) =>
			declaration.hasDeclaredType && name !== added && !old.some((each) => each.name === name);
		const written = () => named(subject, file, symbol)[0]?.parameters?.filter((each) => !isOfType(each));
		return {
			call: [
				"change_signature",
				{ file, symbol, line: declaration.line, parameters: parameters.map(({ name: _, ...rest }) => rest) },
			],
			isDone: () => namesOf(written()) === namesOf(parameters),
		};
	},

	file({ subject, file, serial, pick }) {
		const folder = dirname(file);
		const fresh = `part${serial}`;
		const exists = (path) => existsSync(join(subject.root, path));
		const [from, to] = pick([
			[file, join(folder, fresh + extname(file))],
			[file, join(folder, fresh, basename(file))],
			[file, join(dirname(pick(subject.files())), basename(file))],
			[folder, join(dirname(folder), fresh)],
		]);
		// The judges look in the top folder.
		if (exists(to) || dirname(from) === ".") return undefined;
		return { call: ["move_file", { from, to }], isDone: () => exists(to) && !exists(from) };
	},

	extract({ subject, file, serial, pick }) {
		const block = pick(subject.bodies(file).blocks.flatMap((statements) => statements.map(() => statements)));
		if (!block) return undefined;
		const first = pick([...block.keys()]);
		const [, endLine] = pick(block.slice(first, first + LONGEST_RUN));
		const name = `part${serial}`;
		return {
			call: ["extract_function", { file, line: block[first][0], endLine, name }],
			isDone: () => mentions(subject, file, name) === 2,
		};
	},

	inline({ subject, file, pick }) {
		const { name, line } = pick(subject.bodies(file).inlinable) ?? {};
		// One that was refused is still there.
		if (!name || isRepeated(subject, `${file} ${name}`)) return undefined;
		const declared = () => subject.bodies(file).inlinable.filter((each) => each.name === name).length;
		const before = declared();
		return { call: ["inline_symbol", { file, symbol: name, line }], isDone: () => declared() < before };
	},

	concept: randomConcept,
	edit: randomEdit,
};
