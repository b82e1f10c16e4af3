// `go test` finds what it runs by the names of the functions in a test file.
import type { Uses } from "../../code/uses.ts";
import { testPrefixOf } from "./names.ts";
import { isTest } from "./packages.ts";

/** What `go test` takes a function of this name for. */
function roleOf(name: string): string | undefined {
	if (name === "TestMain") return "the entry point of the package's tests";
	const prefix = testPrefixOf(name);
	return prefix && `one of its \`${prefix}\` functions`;
}

export function whyRunsOtherwise({ target: { symbol } }: Uses, newName: string): string | undefined {
	if (symbol?.kind !== "function" || symbol.isLocal || !isTest(symbol.source.path)) return undefined;
	const role = roleOf(symbol.name);
	const newRole = roleOf(newName);
	if (role === newRole) return undefined;
	return role
		? `is run by \`go test\` as ${role}, which \`${newName}\` would not be`
		: `would be run by \`go test\` as ${newRole} under the name \`${newName}\``;
}
