import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { attempt } from "../../system/attempt.ts";
import { isExecutable } from "../../system/environment.ts";
import type { SearchSettings } from "./types.ts";

const PROGRAM = process.platform === "win32" ? "rg.exe" : "rg";

let bundled: string | undefined;

/** The ripgrep that a search tries first. */
export function findRipgrep(settings: SearchSettings): string | undefined {
	return ripgrepPaths(settings).next().value;
}

/** Each ripgrep that the tier allows, best first. A later one is looked for only when it is asked for. */
export function* ripgrepPaths({ tier, agentDir, environment }: SearchSettings): Generator<string> {
	if (tier === "auto" || tier === "bundled") {
		bundled ??= attempt(findBundled);
		if (bundled) yield bundled;
	}
	if (tier !== "auto" && tier !== "system") return;
	const chosen = process.env.PI_FIND_REPLACE_RG;
	yield* [...(chosen ? [resolve(chosen)] : []), join(agentDir, "bin", PROGRAM)].filter((path) =>
		environment.mayRun(path),
	);
	const onPath = environment.find("rg");
	if (onPath) yield onPath;
}

function findBundled(): string | undefined {
	const wrapper = createRequire(import.meta.url).resolve("@vscode/ripgrep");
	const path = createRequire(wrapper).resolve(`@vscode/ripgrep-${process.platform}-${process.arch}/bin/${PROGRAM}`);
	return isExecutable(path) ? path : undefined;
}
