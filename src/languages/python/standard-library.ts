// The names that Python's own modules have taken, from the stubs that pyright ships.
import { join } from "node:path";
import { packageFile } from "../../../servers/profiles/bundled.ts";
import { readIfPresent } from "../../../system/paths.ts";

export const stubsFolder = (): string => packageFile("pyright", "pyright", "dist/typeshed-fallback/stdlib");

let names: Set<string> | undefined;

/** A module whose range of versions has an end is gone. */
export function isStandardName(name: string): boolean {
	names ??= new Set(readIfPresent(join(stubsFolder(), "VERSIONS"))?.match(/^\w+(?=: [\d.]+-(?!\d))/gm));
	return names.has(name);
}

/** Why no top-level module should have the name. */
export function standardNameClash(name: string): string | undefined {
	return isStandardName(name)
		? `\`${name}\` is a module of the standard library, and one would hide the other`
		: undefined;
}
