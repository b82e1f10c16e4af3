import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { foldersAbove, realPath } from "../../system/paths.ts";

/** A launcher from Conda finds itself, and its Java, only in an activated environment. */
export function condaEnvironment(program: string): Record<string, string> | undefined {
	const path = realPath(program);
	const prefix = foldersAbove(path, parse(path).root).find((folder) => existsSync(join(folder, "conda-meta")));
	const java = prefix && join(prefix, "lib", "jvm");
	return prefix && java && existsSync(java) ? { CONDA_PREFIX: prefix, JAVA_HOME: java } : undefined;
}
