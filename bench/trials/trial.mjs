// Seeded refactorings of one codebase through real Pi, one on top of another, each judged by compiler, run and linter.
// It runs in a process of its own, and sends each outcome to `main.mjs`.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { differences, snapshotOf } from "../../test/support/snapshot.ts";
import { scratch } from "../downloads.mjs";
import { addedLines, sourcesOf } from "./added-lines.mjs";
import { chosenCodebases } from "./codebases.mjs";
import { OPERATIONS, picker } from "./operations.mjs";
import { deleteUnused } from "./unused.mjs";
import { wrongVerdict } from "./verdicts.mjs";

const SEED = Number(process.env.SEED ?? 1);
const ASKED = process.env.KINDS?.split(",") ?? [...Object.keys(OPERATIONS).filter((kind) => kind !== "edit"), "unused"];
const KINDS = ASKED.filter((kind) => kind !== "unused");
const COUNT = process.env.COUNT && Number(process.env.COUNT);
const BATCH = Number(process.env.BATCH ?? 14);
const MOST_MISSES = 100;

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

/** Why the package is no longer as it was, and whether a compiler or a linter could tell. */
function faultOf(before, after) {
	const certain = addedComplaint(before.errors, after.errors) ?? addedComplaint(before.lint, after.lint);
	if (certain) return { why: certain, isCertain: true };
	const why =
		after.crash ?? (after.printed === before.printed ? undefined : `the program prints ${after.printed.slice(-200)}`);
	return why && { why, isCertain: false };
}

class Trial {
	/** The operations that were applied and judged, and those that are yet to be judged. */
	kept = [];
	pending = [];

	constructor({ name, prepare }, record) {
		this.name = name;
		this.record = record;
		this.subject = prepare();
		this.state = stateOf(this.subject);
		if (this.state.crash) throw new Error(`${name} does not run: ${this.state.crash}`);
		const agentDir = mkdtempSync(join(scratch, "agent-"));
		this.pi = new ScriptedPi({ cwd: this.subject.root, agentDir, args: ["--approve"] });
	}

	undo({ changed }) {
		return this.pi.call("undo_file", { file: changed, allFiles: true });
	}

	report({ kind, call, added = [] }, outcome, why) {
		this.record(kind, outcome, added.length);
		const about = JSON.stringify(call);
		if (added.length > 0) console.error([`${this.name}: added by ${about}`, ...added].join("\n  "));
		if (why) console.error(`${this.name}: ${outcome}: ${about}\n  ${why.slice(0, 600).replaceAll("\n", "\n  ")}`);
	}

	/** An edit is meant to break the package, so it is judged by itself and taken back. */
	async edit(operation) {
		await this.judge();
		const { text, data, isError } = await this.pi.call(...operation.call);
		if (isError) return this.report(operation, "refused", text);
		const why = wrongVerdict(this.subject.root, this.state.errors, this.subject.compile(), data);
		this.report(operation, why ? "broken" : "applied", why);
		await this.undo({ changed: data.changed[0].file });
	}

	async refactor(operation) {
		const before = operation.kind === "move" && sourcesOf(this.subject);
		const { text, data, isError } = await this.pi.call(...operation.call);
		if (isError) return this.report(operation, "refused", text);
		const added = before ? addedLines(this.subject, before, sourcesOf(this.subject)) : [];
		const applied = { ...operation, added, changed: data.changed[0]?.file, hasGaps: data.complete === false };
		if (operation.isDone()) return this.pending.push(applied);
		this.report(applied, "broken", "it was not done");
		if (applied.changed) await this.undo(applied);
	}

	/** Judges the pending operations together. If they fail, they are taken back, and made and judged one by one. */
	async judge() {
		const batch = this.pending.splice(0);
		if (batch.length === 0) return;
		const after = stateOf(this.subject);
		const fault = faultOf(this.state, after);
		if (!fault) {
			for (const each of batch) this.report(each, each.hasGaps ? "applied with gaps" : "applied");
			this.kept.push(...batch);
			this.state = after;
			return;
		}
		for (const each of batch.toReversed()) await this.undo(each);
		// Only a failure at run time can be excused by a gap: the compiler and the linter see what we could have seen.
		const [only] = batch;
		if (batch.length === 1)
			return this.report(only, only.hasGaps && !fault.isCertain ? "failed, and warned" : "broken", fault.why);
		for (const each of batch) {
			const keptCount = this.kept.length;
			await this.refactor(each);
			await this.judge();
			// The later ones were chosen on top of this one.
			if (this.kept.length === keptCount) return;
		}
	}
}

async function run(codebase, record) {
	let done = 0;
	const trial = new Trial(codebase, (...outcome) => {
		done++;
		record(...outcome);
	});
	const { subject } = trial;
	const pick = picker(SEED);
	const original = snapshotOf(subject.root);
	const total = (COUNT ?? codebase.count) * KINDS.length;
	try {
		for (let serial = 0, misses = 0; done < total; ) {
			// A kind that has run out of places gives its turn to the next.
			const kind = KINDS[(done + trial.pending.length + Math.floor(misses++ / MOST_MISSES)) % KINDS.length];
			if (misses > MOST_MISSES * KINDS.length) break;
			const file = pick(subject.files());
			const declaration = pick(subject.declarations(file));
			const operation = declaration && OPERATIONS[kind]({ subject, file, declaration, serial, pick });
			if (!operation) continue;
			serial++;
			misses = 0;
			await (operation.isEdit ? trial.edit({ ...operation, kind }) : trial.refactor({ ...operation, kind }));
			if (trial.pending.length >= BATCH || done + trial.pending.length >= total) await trial.judge();
		}
		await trial.judge();
		if (ASKED.includes("unused")) await deleteUnused(trial);
		for (const each of trial.kept.toReversed()) await trial.undo(each);
		const isWrittenByJudge = (path) => path.startsWith("node_modules") || path.endsWith(".tsbuildinfo");
		const left = differences(original, snapshotOf(subject.root)).filter((path) => !isWrittenByJudge(path));
		if (left.length > 0) throw new Error(`Undoing all of ${codebase.name} left changes in ${left.join(", ")}`);
	} finally {
		await trial.pi.close();
	}
}

const [codebase] = chosenCodebases([process.argv[2]]);
await run(codebase, (kind, outcome, addedCount) => process.send({ kind, outcome, addedCount }));
process.disconnect();
