import { join } from "node:path";
import { pathFrom } from "../../../system/paths.ts";
import { stringsIn } from "../../../system/typescript-layout.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import { exportedNames, moduleOf } from "../../refactor/imports/modules.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { loadEffect, numbering, registration, staticEffect } from "../unnamed-uses.ts";
import { frameworkConvention, frameworkOf, knownAs, whyFrameworkUses } from "./frameworks.ts";
import { modules } from "./modules.ts";
import { starIn, stemIn } from "./outputs.ts";
import { compilerOptionFor, manifestOf, packageOf } from "./packages.ts";
import { suffixOf } from "./specifiers.ts";
import { HOLDS_MODULES } from "./uses.ts";

const TEST_FILE = /(^|\/)(tests?|__tests__|__mocks__|e2e|spec)\/|[._-](test|spec|bench)(-d)?\.\w+$/;
/** Tools load these by their names, and a declaration file describes code that is elsewhere. */
const READ_BY_TOOLS =
	/[.-](config|conf|setup|workspace|d)\.\w+$|(^|\/)(\.|__mocks__\/|(gulp|grunt|knex|danger)file\.)/i;
/** Tools take settings, hooks or tasks from the exports of these files. */
const SETTINGS = /[.-](config|conf|setup)\.\w+$|(^|\/)(\.storybook\/|(gulp|knex)file\.)/i;
/** The methods that the runtime and its standard interfaces call on any object that has them. */
const PROTOCOL_METHODS =
	/^(next|return|throw|handleEvent|write|end|start|pull|cancel|close|abort|transform|flush|dispose|apply|get|set|has)$/;
const PRIVATE_MEMBER = /\bprivate\s+(?:(?:static|readonly|async|override|get)\s+)*([\w$]+)|(#[\w$]+)/g;
const MEMBER_READ = /\.(#?[\w$]+)(?![\w$]|\s*=[^=])/g;

function isPrivate(symbol: CodeSymbol): boolean {
	const { start, name } = firstPart(symbol);
	if (symbol.container.length === 0) return false;
	return symbol.name.startsWith("#") || /\bprivate\b/.test(symbol.source.text.slice(start, name.start));
}

function privateReadsIn(type: CodeSymbol): Map<string, number[]> {
	const { start, end } = firstPart(type);
	const text = type.source.text.slice(start, end);
	const reads = new Map<string, number[]>();
	for (const [, modified, hashed = ""] of text.matchAll(PRIVATE_MEMBER)) reads.set(modified ?? hashed, []);
	for (const { 1: name = "", index } of text.matchAll(MEMBER_READ)) reads.get(name)?.push(start + index);
	return reads;
}

const outside: OutsideUsers = {
	isTestFile: (path) => TEST_FILE.test(path),
	isPrivate,
	isOfferedByPattern(view, path) {
		const folder = packageOf(view, path);
		if (!folder) return false;
		const patterns = stringsIn(manifestOf(view, folder).exports).filter((target) => target.includes("*"));
		const isFitting = (pattern: string) =>
			starIn(stemIn(view, folder, join(folder, pattern)), stemIn(view, folder, path));
		return patterns.some(isFitting);
	},
	isFoundByConvention(view, symbol) {
		const { source, name, container } = symbol;
		if (READ_BY_TOOLS.test(pathFrom(view.workspace.root, source.path))) return true;
		// A bundler takes one platform's file in place of the one that an import resolves to.
		if (suffixOf(view, source.path) !== "") return true;
		return container.length > 0 && PROTOCOL_METHODS.test(name) && !isPrivate(symbol);
	},
	async mayBeSetting(view, { source, name }) {
		if (!SETTINGS.test(pathFrom(view.workspace.root, source.path)) || !modules.isModulePath(source.path)) return false;
		return exportedNames(await moduleOf(view, modules, source), name).includes(name);
	},
	isProtocolMethod: (method) => PROTOCOL_METHODS.test(method.name) && !isPrivate(method),
	isPlainBase: ({ module, name }) => module === "" && name === "Error",
	holdsModules: HOLDS_MODULES,
	unread: { isRejected: (view, path) => compilerOptionFor(view, path, "noUnusedLocals") === true, privateReadsIn },
};

export const unnamedUses: UnnamedUses = {
	outside,
	byName: frameworkConvention,
	knownAs,
	async ofSymbol(view, symbol) {
		return (
			(await whyFrameworkUses(view, symbol)) ??
			(await numbering(view, symbol)) ??
			(await loadEffect(view, symbol)) ??
			(await staticEffect(view, symbol)) ??
			registration(await resolvedDecoratorsOf(view, symbol))
		);
	},
	ofFile(view, source) {
		const framework = frameworkOf(view, source);
		return framework && `is loaded by ${framework.name} for its path`;
	},
};
