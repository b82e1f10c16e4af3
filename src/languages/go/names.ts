// What Go makes of a name.
const KEYWORDS = `break case chan const continue default defer else fallthrough for func go goto if import interface map
	package range return select struct switch type var`.split(/\s+/);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

export function invalidName(name: string): string | undefined {
	if (KEYWORDS.includes(name)) return "it is a keyword";
	return /^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name) && name !== "_" ? undefined : "it is not an identifier";
}

/** The name that a package at this import path has by convention: `yaml` for `gopkg.in/yaml.v3` or `x/go-yaml/v2`. */
export function usualName(path: string): string {
	const last =
		path
			.replace(/\/v\d+$/, "")
			.split("/")
			.at(-1) ?? "";
	return last.replace(/^go-|[.-]go$|\.v\d+$/g, "").replace(/[^\p{L}\p{Nd}_]/gu, "");
}

export const testPrefixOf = (name: string): string | undefined =>
	/^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u.exec(name)?.[0];

export const isTestFunction = (name: string): boolean => testPrefixOf(name) !== undefined;
