// What the calls of test runners, bundlers and the runtime do with the strings that they are given.
import type { Quoted } from "../../../fallback/syntax/modules/facts.ts";

/** They replace a module, by a factory or by themselves. */
const MOCKS = /^(vi|vitest|jest)\.(mock|doMock|setMock|unstable_mockModule)$|(^|\.)mock\.module$/;
const TAKES_SPECIFIER =
	/^(vi|vitest|jest)\.(unmock|doUnmock|dontMock|unstable_unmockModule|createMockFromModule|(import|require)(Actual|Mock))$|^(require|import\.meta)\.resolve$|^(declare module|import type)$/;
const TAKES_PATH = /^(reference|new URL\(import\.meta\.url\)|require\.context)$/;
const TAKES_GLOB = /^import\.meta\.glob(Eager)?$/;
/** Fits every text that has one of the above or a `require`, but for those that begin with `import`. */
export const MAY_TAKE_PATH = /\b(vi|vitest|jest|mock|require)\s*[(.<?/]|\bmodule\s*["'/]|<reference\s+path|@import/;
/** They take an object and the name of a member. */
const TAKES_MEMBER =
	/(^|\.)(spyOn|spyOnProperty|replaceProperty|mock\.(method|getter|setter|property))$|^(sinon|sandbox|cy|td)\.(stub|spy|replace|replaceGetter|replaceSetter)$|^(Reflect\.(get|set|has|deleteProperty|defineProperty)|Object\.(hasOwn|defineProperty|getOwnPropertyDescriptor))$/;
/** The options of a mock that hold its exports. */
const EXPORT_OPTIONS = ["namedExports", "exports"];

export const MOCK_FOLDER = "__mocks__";
export const SNAPSHOT_FOLDER = "__snapshots__";
export const SNAPSHOT_EXTENSION = ".snap";
/** How the names end of the matchers that take a snapshot as a string. */
export const TAKES_SNAPSHOT = "InlineSnapshot";

export const takesMember = (callee: string): boolean => TAKES_MEMBER.test(callee);
export const isMock = ({ taker, receiver, isPrefix }: Quoted): boolean => !receiver && !isPrefix && MOCKS.test(taker);

/** A `pattern` is a glob, or the fixed start of a path. */
export function meaningOf(quoted: Quoted): "specifier" | "path" | "pattern" | undefined {
	const { taker, isPrefix, receiver } = quoted;
	if (receiver) return undefined;
	if (TAKES_GLOB.test(taker)) return "pattern";
	if (isPrefix) return TAKES_PATH.test(taker) || ["import", "require"].includes(taker) ? "pattern" : undefined;
	return TAKES_PATH.test(taker) ? "path" : isMock(quoted) || TAKES_SPECIFIER.test(taker) ? "specifier" : undefined;
}

/** What a mock offers in the module's place; an entry with no name may be anything. Undefined if it mimics the module. */
export function entriesOfMock({ factory, taker }: Quoted) {
	if (!factory?.isOptions) return factory?.entries;
	return taker.endsWith(".module")
		? factory.entries.filter(({ under = "" }) => EXPORT_OPTIONS.includes(under))
		: undefined;
}
