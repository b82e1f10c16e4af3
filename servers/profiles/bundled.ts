// Finds the servers that are our own dependencies.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Environment, NO_NODE } from "../../system/environment.ts";
import { ServerFailure } from "../failure.ts";

/** By package path, because the two TypeScript packages both claim `.bin/tsc`. */
export function packageFile(server: string, name: string, file: string, from: string = import.meta.url): string {
	try {
		return join(dirname(createRequire(from).resolve(`${name}/package.json`)), file);
	} catch {
		throw new ServerFailure(server, `is not installed (the package ${name} is missing; reinstall pi-refactor)`);
	}
}

export function nodeFor(server: string, environment: Environment): string {
	const node = environment.findNode();
	if (!node) throw new ServerFailure(server, `cannot run (${NO_NODE})`);
	return node;
}
