// A throwaway workspace with its own agent folder, and two ways to call tools in it: `host()` is quick, `pi()` is real Pi.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { checkout } from "../../scripts/setup.mjs";
import { typescriptNative } from "../../servers/profiles/typescript-native.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { PYTHON } from "./interpreter.ts";
import { descendantsOf } from "./processes.ts";
import { differences, type Snapshot, snapshotOf } from "./snapshot.ts";
import { WarmHome } from "./warm.ts";

/** An object is written as JSON. */
export type Files = Record<string, string | Buffer | object>;
export type Call = [name: string, args: object];

export interface Reply {
	text: string;
	isError: boolean;
	// biome-ignore lint/suspicious/noExplicitAny: tests reach into the structured result of every tool
	data: any;
}

export interface PiOptions {
	/** A folder inside the project to start in. */
	cwd?: string;
	args?: string[];
	env?: Record<string, string>;
	/** Loaded in place of this extension. */
	extensions?: string[];
	/** Returns the fields of the response, such as `{ value: request.options[0] }`. By default a dialog is dismissed. */
	onDialog?(request: { method: string; title: string; options: string[] }): object | undefined;
}

/** Spread into a project's files to make it a strict TypeScript package. Imports end in `.js`. */
export const TYPESCRIPT: Files = {
	"package.json": { name: "sample", private: true, type: "module" },
	"tsconfig.json": { compilerOptions: { strict: true, target: "es2022", module: "nodenext", noEmit: true } },
};

export const [TSC] = typescriptNative.launch().command;

/** A parser knows no workspace, so the hosts in this process share one, which ends with it. */
const analyzer = Object.assign(new Analyzer(GRAMMARS), { stop() {} });

const warmHome = new WarmHome();

export function lines(...texts: string[]): string {
	return texts.map((text) => `${text}\n`).join("");
}

/** Call it inside a test. Its first host finds the servers of earlier tests running. The files go when the test ends. */
export function project(files: Files = {}): Project {
	return forThisTest(new Project(warmHome.take() ? warmHome : undefined), files);
}

/** For a test of how servers start, stop or fail: each host has its own, which are stopped when the test ends. */
export function coldProject(files: Files = {}): Project {
	return forThisTest(new Project(), files);
}

function forThisTest(made: Project, files: Files): Project {
	onTestFinished(() => made.dispose());
	return made.write(files);
}

export class Project {
	/** Holds the workspace and the agent folder; the place for files outside both. */
	readonly home: string;
	readonly root: string;
	readonly agentDir: string;
	readonly #warmHome: WarmHome | undefined;
	readonly #closers: (() => Promise<unknown>)[] = [];

	constructor(warmHome?: WarmHome) {
		this.#warmHome = warmHome;
		this.home = warmHome?.path ?? fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "pi-refactor-test-")));
		this.root = join(this.home, "project");
		this.agentDir = join(this.home, "agent");
		for (const folder of [this.root, this.agentDir]) fs.mkdirSync(folder, { recursive: true });
	}

	path(file: string): string {
		return join(this.root, file);
	}

	write(files: Files): this {
		for (const [file, content] of Object.entries(files)) writeFile(this.path(file), content);
		return this;
	}

	/** Writes the user's config file. */
	configure(config: Files[string]): this {
		writeFile(join(this.agentDir, "refactor.json"), config);
		return this;
	}

	remove(file: string): this {
		fs.rmSync(this.path(file), { recursive: true });
		return this;
	}

	/** Makes the workspace a git work tree that tracks its present files. */
	git(): this {
		for (const args of [["init"], ["add", "."]]) this.#mustRun("git", args);
		return this;
	}

	read(file: string): string {
		return this.bytes(file).toString();
	}

	bytes(file: string): Buffer {
		return fs.readFileSync(this.path(file));
	}

	exists(file: string): boolean {
		return fs.existsSync(this.path(file));
	}

	snapshot(): Snapshot {
		return snapshotOf(this.root);
	}

	changedSince(snapshot: Snapshot): string[] {
		return differences(snapshot, this.snapshot());
	}

	/** The compiler's error lines, from a run of its own on a tsconfig, or on files that have none. */
	tscErrors(target: string | string[] = "tsconfig.json"): string[] {
		const input = Array.isArray(target) ? [...target, "--allowJs", "--strict", "false"] : ["-p", target];
		const args = [...input, "--noEmit", "--skipDefaultLibCheck", "--pretty", "false"];
		// On a project this small, more threads and the collection of garbage would only add a third to the work.
		const native = this.#run(TSC, [...args, "--singleThreaded"], { GOGC: "off" });
		// TS5102: an option that only the older compiler has, such as baseUrl.
		const older = [join(checkout, "node_modules/typescript/bin/tsc"), ...args, "--ignoreDeprecations", "6.0"];
		const { status, output } = native.output.includes("TS5102") ? this.#run(process.execPath, older) : native;
		const errors = output.split(/\r?\n/).filter((line) => /\berror TS\d+/.test(line));
		if (status !== 0 && errors.length === 0) throw new Error(`tsc failed: ${output}`);
		return errors;
	}

	/** What Python prints for these arguments. Fails the test if it exits with an error. */
	python(...args: string[]): string {
		return this.#mustRun(PYTHON, ["-B", ...args]);
	}

	/** The same for Node. */
	node(...args: string[]): string {
		return this.#mustRun(process.execPath, args);
	}

	/** The tools in this process, without Pi. */
	host({ cwd = ".", trusted = false } = {}) {
		// Imported on use, so that a test of files alone does not load the product.
		const started = import("../../src/tools/host.ts").then(async ({ createHost }) => {
			const host = createHost({ cwd: this.path(cwd), agentDir: this.agentDir, withFileQueue: (_path, run) => run() });
			Object.assign(host.workspace, { analyzer });
			const pool = await this.#warmHome?.lendPool(host.workspace.root);
			if (pool) Object.assign(host.workspace, { pool, stop: async () => {} });
			return host;
		});
		const call = async ([name, args]: Call): Promise<Reply> => (await started).call(name, args, { trusted });
		const caller = this.#caller(
			(calls) => Promise.all(calls.map(call)),
			async () => (await started).stop(),
		);
		return { ...caller, servers: async () => (await started).workspace.pool.servers() };
	}

	/** Real Pi in a process of its own. */
	pi({ cwd = ".", ...options }: PiOptions = {}) {
		const rpc = new ScriptedPi({ ...options, cwd: this.path(cwd), agentDir: this.agentDir });
		const caller = this.#caller(
			(calls) => rpc.batch(calls),
			() => rpc.close(),
		);
		return { ...caller, rpc, kill: (signal?: string) => rpc.kill(signal), children: () => descendantsOf(rpc.pid) };
	}

	async dispose(): Promise<void> {
		try {
			await Promise.all(this.#closers.map((close) => close()));
		} finally {
			if (this.#warmHome) await this.#warmHome.giveBack();
			else fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
		}
	}

	#caller(batch: (calls: Call[]) => Promise<Reply[]>, stop: () => Promise<unknown>) {
		let closing: Promise<unknown> | undefined;
		const close = () => (closing ??= stop());
		this.#closers.push(close);
		const call = async (name: string, args: object) => (await batch([[name, args]]))[0];
		return {
			batch,
			call,
			close,
			ok: async (name: string, args: object) => {
				const reply = await call(name, args);
				expect(reply.isError, `${name} failed: ${reply.text}`).toBe(false);
				return reply;
			},
			/** Also asserts that no file changed. */
			refused: async (name: string, args: object, pattern: RegExp | string) => {
				const before = this.snapshot();
				const reply = await call(name, args);
				expect(reply.isError, `${name} was not refused: ${reply.text}`).toBe(true);
				expect(reply.text).toMatch(pattern);
				expect(this.changedSince(before), `${name} was refused, yet files changed`).toEqual([]);
				return reply;
			},
		};
	}

	#run(command: string, args: string[], variables = {}) {
		const { error, status, stdout, stderr } = spawnSync(command, args, {
			cwd: this.root,
			env: { ...process.env, ...variables },
			encoding: "utf8",
			timeout: 60_000,
		});
		if (error) throw new Error(`Could not run ${command}: ${error.message}`);
		return { status, stdout, output: stdout + stderr };
	}

	#mustRun(command: string, args: string[]): string {
		const { status, stdout, output } = this.#run(command, args);
		expect(status, `${command} ${args.join(" ")} failed: ${output}`).toBe(0);
		return stdout;
	}
}

function writeFile(path: string, content: Files[string]): void {
	fs.mkdirSync(dirname(path), { recursive: true });
	const isRaw = typeof content === "string" || Buffer.isBuffer(content);
	fs.writeFileSync(path, isRaw ? content : `${JSON.stringify(content, null, "\t")}\n`);
}
