// The names that Python's own modules have taken, from the stubs that pyright ships.
import { packageFile } from "../../../servers/profiles/bundled.ts";
import { readIfPresent } from "../../../system/paths.ts";

let names: Set<string> | undefined;

/** Why no top-level module should have the name. A module whose range of versions has an end is gone. */
export function standardNameClash(name: string): string | undefined {
	names ??= new Set(
		readIfPresent(packageFile("pyright", "pyright", "dist/typeshed-fallback/stdlib/VERSIONS"))?.match(
			/^\w+(?=: [\d.]+-(?!\d))/gm,
		),
	);
	return names.has(name) ? `\`${name}\` is a module of the standard library, and one would hide the other` : undefined;
}
