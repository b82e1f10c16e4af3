// Seeded refactorings of published packages through real Pi, one on top of another, each judged by compiler, run and linter.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { differences, snapshotOf } from "../../test/support/snapshot.ts";
import { scratch } from "../downloads.mjs";
import { addedLines, sourcesOf } from "./added-lines.mjs";
import { CODEBASES } from "./codebases.mjs";
import { OPERATIONS } from "./operations.mjs";
import { wrongVerdict } from "./verdicts.mjs";

const SEED = Number(process.env.SEED ?? 1);
const KINDS = process.env.KINDS?.split(",") ?? Object.keys(OPERATIONS);
const COUNT = process.env.COUNT && Number(process.env.COUNT);
const ADDED = "lines beyond imports";
const OUTCOMES = ["applied", "applied with gaps", "refused", "failed, and warned", "broken"];

/** Park and Miller's generator. */
function picker(seed) {
	let state = 1 + ((seed * 7919) % 2147483646);
	return (items) => {
		state = (state * 48271) % 2147483647;
		return items[state % items.length];
	};
}

/** Names and lines change, so complaints are counted by their rule. Each is its text and its rule. */
function addedComplaint(before, after) {
	const [old, fresh] = [before, after].map((all) => Map.groupBy(all, ([, rule]) => rule));
	const [, grown = []] = [...fresh].find(([rule, all]) => all.length > (old.get(rule)?.length ?? 0)) ?? [];
	const wording = ([text]) => text.replace(/\d+/g, "");
	return (grown.find((each) => !before.some((other) => wording(other) === wording(each))) ?? grown[0])?.[0];
}

function stateOf(subject) {
	const errors = subject.compile();
	const { status, stdout, stderr } = subject.run();
	return { errors, lint: subject.lint(), printed: stdout, crash: status === 0 ? undefined : stderr.trim().slice(-400) };
}

/** `after` is the state to go on from. An edit has none, as it is meant to break the package and is taken back. */
function judge(subject, before, operation, data) {
	if (operation.isEdit) {
		const why = wrongVerdict(subject.root, before.errors, subject.compile(), data);
		return { outcome: why ? "broken" : "applied", why };
	}
	const after = stateOf(subject);
	const [outcome, why] = judgeRefactoring(before, after, operation.isDone(), data);
	return { outcome, why, after };
}

/** Only a failure at run time can be excused by a gap: the compiler and the linter see what we could have seen. */
function judgeRefactoring(before, after, isDone, { complete }) {
	const certain = isDone
		? (addedComplaint(before.errors, after.errors) ?? addedComplaint(before.lint, after.lint))
		: "it was not done";
	if (certain) return ["broken", certain];
	const atRunTime = after.crash ?? (after.printed === before.printed ? undefined : "the program prints something else");
	if (atRunTime) return [complete === false ? "failed, and warned" : "broken", atRunTime];
	return [complete === false ? "applied with gaps" : "applied"];
}

async function trial({ name, count, prepare }, record) {
	const subject = prepare();
	const pick = picker(SEED);
	let state = stateOf(subject);
	if (state.crash) throw new Error(`${name} does not run: ${state.crash}`);
	const original = snapshotOf(subject.root);
	const pi = new ScriptedPi({ cwd: subject.root, agentDir: mkdtempSync(join(scratch, "agent-")), args: ["--approve"] });
	const undo = (file) => pi.call("undo_file", { file, allFiles: true });
	const kept = [];
	try {
		for (let serial = 0; serial < (COUNT ?? count) * KINDS.length; ) {
			const kind = KINDS[serial % KINDS.length];
			const file = pick(subject.files());
			const declaration = pick(subject.declarations(file));
			const operation = declaration && OPERATIONS[kind]({ subject, file, declaration, serial, pick });
			if (!operation) continue;
			serial++;
			const before = kind === "move" && sourcesOf(subject);
			const { text, data, isError } = await pi.call(...operation.call);
			const { outcome, why, after } = isError
				? { outcome: "refused", why: text }
				: judge(subject, state, operation, data);
			const added = before ? addedLines(subject, before, sourcesOf(subject)) : [];
			record(kind, outcome, added.length);
			if (added.length > 0)
				console.error([`${name}: added by ${JSON.stringify(operation.call)}`, ...added].join("\n  "));
			if (why)
				console.error(
					`${name}: ${outcome}: ${JSON.stringify(operation.call)}\n  ${why.slice(0, 600).replaceAll("\n", "\n  ")}`,
				);
			if (after && !why) {
				state = after;
				kept.push(file);
			} else if (!isError) await undo(file);
		}
		for (const file of kept.toReversed()) await undo(file);
		const left = differences(original, snapshotOf(subject.root));
		if (left.length > 0) throw new Error(`Undoing all of ${name} left changes in ${left.join(", ")}`);
	} finally {
		await pi.close();
	}
}

const words = process.argv.slice(2);
const table = {};
for (const codebase of CODEBASES.filter(
	({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
)) {
	await trial(codebase, (kind, outcome, addedCount) => {
		for (const row of [`${codebase.name} ${codebase.version}`, `all: ${kind}`]) {
			table[row] ??= Object.fromEntries([...OUTCOMES, ADDED].map((each) => [each, 0]));
			table[row][outcome]++;
			table[row][ADDED] += addedCount;
		}
		if (outcome === "broken") process.exitCode = 1;
	});
}
console.table(
	Object.fromEntries(Object.entries(table).sort(([a], [b]) => a.startsWith("all:") - b.startsWith("all:"))),
);
