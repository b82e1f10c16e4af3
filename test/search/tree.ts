import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { Finder } from "../../fallback/search/finder.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { withSlashes } from "../../system/paths.ts";

export function finderFor(tier, settings = {}) {
	return new Finder(() => ({
		tier,
		timeoutSeconds: 30,
		agentDir: join(tmpdir(), "no-agent"),
		environment: USER_ENVIRONMENT,
		...settings,
	}));
}

/** A workspace inside a folder of its own, so that `../` is the test's too. */
export function tree(files = {}) {
	const outer = realpathSync.native(mkdtempSync(join(tmpdir(), "search-")));
	onTestFinished(() => rmSync(outer, { recursive: true, force: true }));
	const root = join(outer, "project");
	mkdirSync(root);
	const path = (name) => join(root, name);
	const write = (more) => {
		for (const [name, content] of Object.entries(more)) {
			mkdirSync(dirname(path(name)), { recursive: true });
			writeFileSync(path(name), content);
		}
	};
	const git = (...args) => execFileSync("git", args, { cwd: root, stdio: "pipe" }).toString();
	write(files);
	return {
		root,
		path,
		write,
		git,
		track(...names) {
			git("init", "-q");
			git("add", "-f", "--", ...names);
		},
		select: (selection = {}) => ({ root, cwd: root, ...selection }),
		names: (paths) => paths.map((found) => withSlashes(relative(root, found))),
	};
}

/** Files that all hold the word "needle". */
export function needles(...names) {
	return Object.fromEntries(names.map((name) => [name, "needle\n"]));
}
