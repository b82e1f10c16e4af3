import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
	type ExtensionContext,
	hasTrustRequiringProjectResources,
	ProjectTrustStore,
	parseArgs,
} from "@earendil-works/pi-coding-agent";
import { attempt } from "../../../system/attempt.ts";
import { findFile } from "../../config/file.ts";
import { OUR_ANSWERS, PI_ANSWERS, readAnswers } from "../trust-files.ts";

export interface TrustKeeper {
	/** Never throws: what cannot be read is not trusted. */
	isTrusted(ctx: ExtensionContext): boolean;
	/** Prompts only with a UI and no decision yet, and once per process. Resolves to whether the project is trusted. */
	ask(ctx: ExtensionContext, why: string): Promise<boolean>;
}

/** Undefined is "nobody has decided". */
type Decision = boolean | undefined;

interface Project {
	folder: string;
	/** Pi reports a folder as trusted when it saw nothing there to ask about. Such a yes is nobody's decision. */
	piHadToDecide: boolean;
	/** What `/trust` had saved when we first looked, which Pi's own answer already takes into account. */
	savedAtFirst?: { decision: Decision };
	stored?: { stamp: string; saved: Decision; ours: Decision };
	/** An answer that could not be written down holds for this process. */
	unsaved?: boolean;
	prompt?: Promise<void>;
}

const YES = "Trust it for pi-refactor";
const NO = "Do not trust it";
const PROMPT_TIMEOUT_MS = 120_000;

export function trustKeeper(agentDir: string): TrustKeeper {
	const answersPath = join(agentDir, OUR_ANSWERS);
	const projects = new Map<string, Project>();

	function projectAt(cwd: string): Project {
		const folder = () => attempt(() => realpathSync(cwd)) ?? resolve(cwd);
		const project = projects.get(cwd) ?? { folder: folder(), piHadToDecide: hasTrustRequiringProjectResources(cwd) };
		projects.set(cwd, project);
		return project;
	}

	function storedFor(project: Project): { saved: Decision; ours: Decision } {
		const stamp = [join(agentDir, PI_ANSWERS), answersPath].map((path) => findFile([path])?.stamp);
		if (project.stored?.stamp !== stamp.join()) {
			// Pi's store takes a lock, and makes the agent folder for it, even to read.
			const saved = stamp[0] ? (new ProjectTrustStore(agentDir).get(project.folder) ?? undefined) : undefined;
			project.stored = { stamp: stamp.join(), saved, ours: readAnswers(answersPath).get(project.folder) };
		}
		return project.stored;
	}

	function decide(ctx: ExtensionContext): Decision {
		try {
			const project = projectAt(ctx.cwd);
			const { saved, ours } = storedFor(project);
			project.savedAtFirst ??= { decision: saved };
			if (saved !== undefined && saved !== project.savedAtFirst.decision) return saved;
			if (!ctx.isProjectTrusted()) return false;
			if (project.piHadToDecide || APPROVED) return true;
			return saved ?? project.unsaved ?? ours;
		} catch {
			return false;
		}
	}

	async function prompt(ctx: ExtensionContext, project: Project, why: string): Promise<void> {
		const title = [
			"Let pi-refactor run this project's code?",
			project.folder,
			"",
			why,
			"A yes lets the project choose language servers and run their plugins and build steps.",
			"Pi's own trust stays as it is. The answer is remembered; /trust overrules it.",
		].join("\n");
		// Not `confirm`, which gives the same answer for "no" and for a dialog that was dismissed.
		const choice = await ctx.ui.select(title, [NO, YES], { timeout: PROMPT_TIMEOUT_MS, signal: ctx.signal });
		if (choice !== YES && choice !== NO) return;
		if (!saveAnswer(answersPath, project.folder, choice === YES)) project.unsaved = choice === YES;
	}

	// Looks now, as Pi just did: a `.pi/settings.json` that arrives later must not pass for something the user approved.
	attempt(() => projectAt(process.cwd()));

	return {
		isTrusted: (ctx) => decide(ctx) === true,
		async ask(ctx, why) {
			if (decide(ctx) === undefined && ctx.hasUI) {
				const project = projectAt(ctx.cwd);
				project.prompt ??= prompt(ctx, project, why).catch(() => {});
				await project.prompt;
			}
			return decide(ctx) === true;
		},
	};
}

/** Pi keeps no record of this flag. Its short form is not taken, as a program that embeds Pi may mean something else by it. */
const APPROVED = process.argv.includes("--approve") && parseArgs(process.argv.slice(2)).projectTrustOverride === true;

function saveAnswer(path: string, folder: string, isTrusted: boolean): boolean {
	const draft = `${path}.${process.pid}`;
	try {
		mkdirSync(dirname(path), { recursive: true });
		const answers = Object.fromEntries(readAnswers(path).set(folder, isTrusted));
		writeFileSync(draft, `${JSON.stringify(answers, null, "\t")}\n`, { mode: 0o600 });
		renameSync(draft, path);
		return true;
	} catch {
		attempt(() => rmSync(draft, { force: true }));
		return false;
	}
}
