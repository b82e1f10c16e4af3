// The builds that a file is part of, by its name and its `//go:build` line.
import { basename } from "node:path";

const SYSTEMS =
	"aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos";
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm";
const SUFFIX = new RegExp(
	`(?:_(${SYSTEMS.replaceAll(" ", "|")}))?(?:_(${PROCESSORS.replaceAll(" ", "|")}))?(?:_test)?\\.go$`,
);

/** All that must hold for the file to be built, in order. Empty if it always is. */
export function conditionsOf(path: string, constraint?: string): string[] {
	if (/^[._]/.test(basename(path))) return ["ignore"];
	const [, system, processor] = SUFFIX.exec(basename(path)) ?? [];
	const terms = constraint && /[|(]/.test(constraint) ? [constraint] : (constraint?.split("&&") ?? []);
	return [...new Set([system, processor, ...terms].flatMap((term) => term?.trim() ?? []))].sort();
}

export const expressionOf = (terms: readonly string[]): string =>
	terms.map((term) => (terms.length > 1 && term.includes("||") ? `(${term})` : term)).join(" && ");

export const describeBuilds = (terms: readonly string[]): string =>
	terms.length > 0 ? `only for \`${expressionOf(terms)}\`` : "always";
