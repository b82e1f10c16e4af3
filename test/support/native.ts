// Programs in the languages whose servers the user installs.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { PROFILES } from "../../servers/profiles/index.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { compileAndRun } from "./javac.ts";
import type { Project } from "./project.ts";

/** A test is skipped where its server or program is missing, unless that is among REQUIRE_SERVERS, separated by spaces. */
export function skipIfMissing(context, name: string): void {
	const profile = PROFILES.find((each) => each.name === name);
	if (profile ? profile.program(USER_ENVIRONMENT) : USER_ENVIRONMENT.find(name)) return;
	if (process.env.REQUIRE_SERVERS?.split(" ").includes(name))
		throw new Error(`${name} is required, and is not on PATH`);
	context.skip(`${name} is not on PATH${profile ? `; get it with: ${profile.install}` : ""}`);
}

// Nobody debugs these programs, and writing what a debugger needs takes much of a build's time.
const CARGO_SETTINGS = { CARGO_PROFILE_DEV_DEBUG: "0", CARGO_PROFILE_DEV_STRIP: "debuginfo", CARGO_INCREMENTAL: "0" };

// These builds are too small to gain from more threads or from collecting garbage.
const GO_SETTINGS = { GOPROXY: "off", GOGC: "off", GOMAXPROCS: "1" };

/** The first build would write Cargo's lock file, and rust-analyzer is started again when one appears. */
export function prepareToRun(made: Project): void {
	if (made.exists("Cargo.toml") && !made.exists("Cargo.lock"))
		spawnSync("cargo", ["generate-lockfile", "--offline"], { cwd: made.root });
}

const lastRuns = new WeakMap<Project, { files: ReturnType<Project["snapshot"]>; printed: string }>();

/** What one call leaves is what the next one starts from, and is built once. */
export async function buildAndRun(made: Project): Promise<string> {
	const last = lastRuns.get(made);
	if (last && made.changedSince(last.files).length === 0) return last.printed;
	const printed = await printedBy(made);
	lastRuns.set(made, { files: made.snapshot(), printed });
	return printed;
}

/** Builds the project outside its folder, tests too, and gives what it prints. Java starts at the class `Main`. */
async function printedBy(made: Project): Promise<string> {
	const files = [...made.snapshot().keys()];
	const out = join(made.home, "out");
	const ending = (...endings: string[]) => files.filter((file) => endings.some((each) => file.endsWith(each)));
	const run = (command: string, ...args: string[]) => {
		const env = { ...process.env, ...CARGO_SETTINGS, ...GO_SETTINGS, CARGO_TARGET_DIR: out };
		const { error, status, stdout, stderr } = spawnSync(command, args, { cwd: made.root, env, encoding: "utf8" });
		expect(status, `${command} ${args.join(" ")} failed: ${error ?? stdout + stderr}`).toBe(0);
		return stdout;
	};
	if (made.exists("go.mod")) return run("go", "vet", "./...") + run("go", "run", ".");
	if (made.exists("Cargo.toml"))
		return run("cargo", "check", "-q", "--offline", "--all-targets") + run("cargo", "run", "-q", "--offline");
	rmSync(out, { recursive: true, force: true });
	if (ending(".java").length === 0)
		return run(ending(".cpp").length > 0 ? "c++" : "cc", ...ending(".c", ".cpp"), "-o", out) + run(out);
	const main = files.find((file) => basename(file) === "Main.java");
	const prefix = /^package (.+);/m.exec(made.read(main))?.[1];
	const sources = ending(".java").map((file) => made.path(file));
	const mainClass = prefix ? `${prefix}.Main` : "Main";
	const { status, printed } = await compileAndRun(mainClass, out, "-cp", made.root, "-d", out, ...sources);
	expect(status, `the Java program failed: ${printed}`).toBe(0);
	return printed;
}
