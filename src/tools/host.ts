// Runs tools for any host. What a host must supply is passed in.

import { SearchFailure } from "../../fallback/search/finder.ts";
import { ServerFailure } from "../../servers/failure.ts";
import { remedies } from "../../system/remedies.ts";
import { CallContext } from "../changes/context.ts";
import { Mutex } from "../changes/mutex.ts";
import { Store, type StoreOptions } from "../changes/store/store.ts";
import { type Call, displayPath } from "../code/view.ts";
import { type Location, Workspace } from "../code/workspace.ts";
import { GRAMMARS, LANGUAGES } from "../languages/index.ts";
import { NOTHING_WRITTEN, Refusal } from "../refusal.ts";
import { applySteps } from "./apply-steps.ts";
import { noteUnknownArguments } from "./arguments.ts";
import { checkFiles } from "./check-files.ts";
import { clipboard } from "./clipboard.ts";
import { listOrApplyAction } from "./code-action.ts";
import { COMMANDS } from "./commands.ts";
import { type Arguments, DEFINITIONS, type ToolName } from "./definitions.ts";
import { EditWatch } from "./edit-watch.ts";
import { fileOutline } from "./file-outline.ts";
import { findReferences } from "./find-references.ts";
import { findOrReplace } from "./find-replace.ts";
import { findSymbol } from "./find-symbol.ts";
import { listUnused } from "./find-unused.ts";
import { inspectSymbol } from "./inspect-symbol.ts";
import { showOrReplaceFunction } from "./replace-function.ts";
import { cut, LONGEST_BODY, LONGEST_REPLY, type Reply } from "./reply.ts";
import { findOrRewrite } from "./structural-replace.ts";
import { redoFile, undoFile } from "./undo-file.ts";
import { warmUp } from "./warm-up.ts";
import { otherWorkTreesOf } from "./work-trees.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";
import { WRITES, type WriteName } from "./writes.ts";

type Tools = { [Name in ToolName]: (context: CallContext, args: Arguments<Name>) => Promise<Reply> };

const writes = Object.entries(WRITES).map(([name, tool]) => [name, runWrite(tool as WriteTool<ToolName>)]);

const TOOLS: Tools = {
	...(Object.fromEntries(writes) as Pick<Tools, WriteName>),
	apply_steps: runWrite<"apply_steps">(applySteps),
	find_replace: findOrReplace,
	structural_replace: findOrRewrite,
	code_action: listOrApplyAction,
	replace_function: showOrReplaceFunction,
	find_symbol: findSymbol,
	file_outline: fileOutline,
	find_references: findReferences,
	find_unused: listUnused,
	inspect_symbol: inspectSymbol,
	check_files: checkFiles,
	clipboard,
	undo_file: undoFile,
	redo_file: redoFile,
};

export interface HostOptions extends Location {
	withFileQueue: StoreOptions["withFileQueue"];
}

export interface CallOptions {
	trusted: boolean;
	/** Whether another work tree of the repository is trusted. By default it is not. */
	trusts?(folder: string): boolean;
	/** Asks the user to trust the project; resolves to whether it is trusted now. */
	askForTrust?(why: string): Promise<boolean>;
	/** Tells the user, as well as the model, of a bad config. */
	warn?(message: string): void;
	progress?(message: string): void;
	signal?: AbortSignal | undefined;
}

export interface Answer {
	text: string;
	isError: boolean;
	data: Record<string, unknown>;
	diff?: (() => string) | undefined;
	/** What became of an interrupted change, where `text` is code that nothing may be added to. Hosts show it apart. */
	notice?: string | undefined;
}

export const createHost = (options: HostOptions): Host => new Host(options);

export class Host {
	readonly workspace: Workspace;
	readonly store: Store;
	readonly edits = new EditWatch();
	readonly #options: HostOptions;
	readonly #mutex: Mutex;
	/** For the other work trees that calls have named, by their roots. */
	readonly #siblings: Map<string, Host>;
	#warmingUp = new AbortController();
	readonly #stopping = new AbortController();
	#reportedProblems = "";
	/** Notes that an exact reply had no room for. */
	readonly #heldNotes: string[] = [];

	/** With `shared`, it uses the servers and caches of that host, which has the same root. */
	constructor(options: HostOptions, shared?: Host) {
		const { agentDir, withFileQueue } = options;
		const workspace = new Workspace(options, GRAMMARS, shared?.workspace);
		this.#options = options;
		this.#mutex = shared ? shared.#mutex : new Mutex();
		this.#siblings = shared ? shared.#siblings : new Map();
		this.workspace = workspace;
		this.store = new Store({
			root: workspace.root,
			agentDir,
			withFileQueue,
			display: (path) => displayPath(workspace, path),
		});
	}

	/** A host for a caller in another folder of the workspace, who has seen no earlier reply. Only this one has to be stopped. */
	startedIn(cwd: string): Host {
		return new Host({ ...this.#options, cwd }, this);
	}

	call<Name extends ToolName>(name: Name, args: Arguments<Name>, options: CallOptions): Promise<Answer> {
		const [root, ...others] = otherWorkTreesOf(this.workspace, args);
		if (root === undefined || others.length > 0) return this.#call(name, args, options);
		const first = this.#siblings.get(root) ?? new Host({ ...this.#options, root });
		this.#siblings.set(root, first);
		const sibling = first.workspace.cwd === this.workspace.cwd ? first : first.startedIn(this.workspace.cwd);
		const { askForTrust: _, ...rest } = options;
		return sibling.#call(name, args, { ...rest, trusted: options.trusts?.(root) ?? false });
	}

	/** Starts the file's server in the background, and gives way to the next call. False if it is no file of the workspace. */
	warmUp(file: string, trusted: boolean): boolean {
		const signal = AbortSignal.any([this.#stopping.signal, this.#warmingUp.signal]);
		const context = this.quietContext(trusted, signal);
		const view = context.viewWithoutServers();
		const path = view.resolve(file);
		if (view.isOurs(path) && view.languageId({ path })) warmUp(context, path).catch(() => {});
		return view.isOurs(path);
	}

	#call<Name extends ToolName>(name: Name, args: Arguments<Name>, options: CallOptions): Promise<Answer> {
		this.#warmingUp.abort();
		this.#warmingUp = new AbortController();
		return this.#answer((context) => {
			const note = noteUnknownArguments(DEFINITIONS[name], args);
			if (note) context.call.warnings.add(note);
			return TOOLS[name](context, args);
		}, options);
	}

	command(name: keyof typeof COMMANDS, file: string | undefined, options: CallOptions): Promise<Answer> {
		return this.#answer((context) => COMMANDS[name](context, file), options);
	}

	/** The files in the history, most recent first. */
	async changedFiles(): Promise<string[]> {
		const paths = (await this.store.list()).flatMap((operation) => operation.paths);
		return [...new Set(paths)].map((path) => displayPath(this.workspace, path));
	}

	/** The listener gets the names of the servers that are running. */
	onServersChange(listener: (names: string[]) => void): void {
		const { pool } = this.workspace;
		pool.onChange = () => {
			const running = pool.servers().filter(({ connection }) => !connection.failure);
			try {
				listener([...new Set(running.map(({ profile }) => profile.name))]);
			} catch {
				// The display that the listener draws on may be gone by the time that a server stops.
			}
		};
	}

	async #answer(run: (context: CallContext) => Promise<Reply>, options: CallOptions): Promise<Answer> {
		const warnings = new Set(this.#heldNotes.splice(0));
		const results = new Set<string>();
		const notices = await this.store.recover();
		let reply: Reply;
		let isError = false;
		try {
			reply = await run(await this.#open(options, { notes: results, warnings }));
		} catch (error) {
			reply = refusalOf(error, options.signal);
			isError = true;
		}
		notices.push(...(await this.store.recover()));
		const notes = [...warnings, ...(isError ? [] : results)];
		if (reply.isExact) this.#heldNotes.push(...notes);
		const ending = cut([...new Set([...notices, ...notes])].join("\n"), LONGEST_REPLY - LONGEST_BODY);
		const text = reply.isExact
			? reply.text
			: [cut(reply.text, LONGEST_REPLY - ending.length - 1), ending].filter(Boolean).join("\n");
		const notice = reply.isExact && notices.length > 0 ? notices.join("\n") : undefined;
		const data = { ...reply.data, text, ...(notice && { notice }) };
		return { text: text.toWellFormed(), isError, data, diff: reply.diff, notice };
	}

	/** For work that nobody asked for: it has no notes, asks nothing, and ends with the host. */
	quietContext(trusted: boolean, signal = this.#stopping.signal): CallContext {
		const { workspace } = this;
		const { config } = workspace.loadConfig(trusted);
		const quiet = {
			signal,
			notes: new Set<string>(),
			warnings: new Set<string>(),
			progress() {},
			startsOnlyBundled: true,
		};
		return new CallContext({ workspace, config, languages: LANGUAGES, trusted, ...quiet }, this.store, this.#mutex);
	}

	async stop(): Promise<void> {
		this.#stopping.abort();
		await Promise.all([this.workspace, ...this.#siblings.values()].map((each) => each.stop()));
	}

	async #open(
		{ trusted: wasTrusted, askForTrust, warn, progress = () => {}, signal }: CallOptions,
		{ notes, warnings }: Pick<Call, "notes" | "warnings">,
	) {
		const { workspace } = this;
		const wanted = workspace.loadConfig(wasTrusted).withheld;
		const trusted =
			wasTrusted ||
			(wanted.length > 0 && Boolean(await askForTrust?.(`Its .pi/refactor.json sets ${wanted.join(", ")}.`)));
		const { config, problems, withheld } = workspace.loadConfig(trusted);
		const untrusted =
			withheld.length > 0
				? [`.pi/refactor.json cannot set ${withheld.join(", ")} until the project is trusted (${remedies.trust}).`]
				: [];
		const report = [...problems, ...untrusted].join("\n");
		if (report !== this.#reportedProblems && report !== "") {
			warnings.add(report);
			warn?.(report);
		}
		this.#reportedProblems = report;
		const call: Call = { workspace, config, languages: LANGUAGES, trusted, signal, notes, warnings, progress };
		return new CallContext(call, this.store, this.#mutex);
	}
}

function refusalOf(error: unknown, signal: AbortSignal | undefined): Reply {
	if (error instanceof Refusal) return { text: error.message, data: error.data };
	if (error instanceof SearchFailure) return { text: error.message, data: {} };
	if (signal?.aborted) return { text: `Cancelled. ${NOTHING_WRITTEN}.`, data: {} };
	if (!(error instanceof ServerFailure)) throw error;
	return {
		text: `${NOTHING_WRITTEN}. ${error.message}. Without it the uses cannot be found or checked; fix it, or choose another server in refactor.json.`,
		data: {},
	};
}
