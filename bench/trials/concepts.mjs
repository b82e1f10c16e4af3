// Renames a random word that several declarations share.
import { sep } from "node:path";
import { split } from "change-case";
import pluralize from "pluralize";

const SHORTEST_WORD = 4;
const FEWEST_NAMES = 3;

const wordsOf = (name) => split(name).map((word) => word.toLowerCase());

/** The distinct names that hold the word. */
function namesWith(subject, word) {
	const names = subject.files().flatMap((file) => subject.declarations(file).map(({ name }) => name));
	return new Set(names.filter((name) => wordsOf(name).includes(word)));
}

export function randomConcept({ subject, file, declaration, serial, pick }) {
	const from = pick(wordsOf(declaration.name));
	if (!from || from.length < SHORTEST_WORD || namesWith(subject, from).size < FEWEST_NAMES) return undefined;
	// The judges look in the top folder, which would be renamed too.
	const [top] = file.split(sep);
	if (wordsOf(top).includes(from)) return undefined;
	const word = `novel${[...String(serial)].map((digit) => "abcdefghij"[digit]).join("")}t`;
	const to = pluralize.isSingular(from) ? word : pluralize(word);
	return { call: ["rename_concept", { from, to }], isDone: () => namesWith(subject, to).size > 0 };
}
