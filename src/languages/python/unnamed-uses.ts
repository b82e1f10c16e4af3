// What Python, pytest and Django run without a reference to it.

import { basename } from "node:path";
import { withSlashes } from "../../../system/paths.ts";
import { type Place, textOf } from "../../code/source.ts";
import { extentOf } from "../../code/symbols.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import { conventionFor, type UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { loadEffect, numbers, placeAmongMembers, registration } from "../unnamed-uses.ts";
import { byName, isMigration, knownAs } from "./conventions.ts";
import { CONFTEST, fixtureOf, isTestFile } from "./fixtures.ts";
import { imitatedClass } from "./imitations.ts";
import { HOLDS_MODULES } from "./lookups.ts";
import { foundThroughBase } from "./subclasses.ts";

const LOADED_BY_PATH =
	/\/(__main__|sitecustomize|management\/commands\/[^_/][^/]*|migrations\/\d[^/]*|templatetags\/[^_/][^/]*)\.py$/;
/** Tools take settings, hooks or tasks from these files. */
const SETTINGS = /\/(conf|noxfile|fabfile|dodo|[aw]sgi|\w*settings|settings\/\w+|gunicorn[\w.]*)\.py$/;

/** Tools read the names in these files, or import them by a convention. */
const READ_BY_TOOLS =
	/\/(conf|setup|noxfile|fabfile|dodo|locustfile|hatch_build|[aw]sgi|apps|\w*settings|settings\/\w+|gunicorn[\w.]*)\.py$|\.pyi$/;
const RUN_AS_TEST = /^(test|Test|(setup|teardown)(_|$)|setUp|tearDown)|Test(s|Case)?$/;
/** The methods that the standard library calls on any object that has them. */
const PROTOCOL_METHODS =
	/^(read|readable|readinto|readlines?|write|writable|writelines|flush|close|closed|seek|seekable|tell|fileno|isatty|encoding|keys|items|get|send|throw|filter|find_spec|(create|exec)_module|invalidate_caches|_repr_\w+_|_\w+_)$/;
const PLAIN_BASES = /^(\.(object|Exception|\w+Error)|abc\.ABC(Meta)?|typing\.(Generic|final)|dataclasses\.dataclass)$/;
/** Code that takes any name of its own module by a key that it is given. */
const READS_OWN_NAMES =
	/\bglobals\(\)(\[\w+\]|\.(get\(\w|items|values))|\b(getattr|vars|getmembers)\(sys\.modules\[__name__\]/;
/** Code that goes through all the methods of its own object. */
const READS_OWN_METHODS = /\b(dir|getmembers)\((self|cls)(\.__class__)? *[,)]/;
/** The settings of tools that read code and never import it. The rest of mypy's may name a plugin. */
const INSPECTORS_FILE = /^(\.?ruff\.toml|ty\.toml|pyrightconfig\.json|\.isort\.cfg)$/;
const INSPECTORS_TABLE = /^tool\.(ruff|ty|pyright|pyrefly|black|isort|mypy\.overrides)(\.|$)/;
const TABLE_HEADER = /^[ \t]*\[\[? *([\w"'][^\]\n]*?) *\]/gm;

function onlyInspects({ source, start }: Place): boolean {
	const name = basename(source.path);
	if (name !== "pyproject.toml") return INSPECTORS_FILE.test(name);
	const header = [...source.text.slice(0, start).matchAll(TABLE_HEADER)].at(-1);
	return INSPECTORS_TABLE.test(header?.[1] ?? "");
}

const outside: OutsideUsers = {
	isTestFile: (path) => isTestFile(path) || /(^|\/)tests?\//.test(path),
	isPrivate: ({ name }) => name.startsWith("_") && !name.endsWith("__"),
	onlyInspects,
	isFoundByConvention(view, symbol) {
		const { source, name, container, bases } = symbol;
		if (READ_BY_TOOLS.test(withSlashes(source.path)) || fixtureOf(symbol) || /^(__\w+__|pytest_\w+)$/.test(name))
			return true;
		const readsAny = container.length > 0 ? READS_OWN_METHODS : READS_OWN_NAMES;
		if (view.memo(`${readsAny.source} ${source.path}`, () => readsAny.test(source.text))) return true;
		// A runner collects a subclass of a test case, whatever its name is.
		if (outside.isTestFile(withSlashes(source.path)) && (RUN_AS_TEST.test(name) || bases?.length)) return true;
		return name.startsWith("test_") || (container.length > 0 && PROTOCOL_METHODS.test(name));
	},
	isTest: ({ source, name }) => outside.isTestFile(withSlashes(source.path)) && /^[tT]est/.test(name),
	mayBeSetting: (_view, symbol) => SETTINGS.test(withSlashes(symbol.source.path)) && !outside.isPrivate(symbol),
	isProtocolMethod: ({ name }) => PROTOCOL_METHODS.test(name),
	imitatedClass,
	isPlainBase: ({ module, name }) => PLAIN_BASES.test(`${module}.${name}`),
	holdsModules: HOLDS_MODULES,
};

export const unnamedUses: UnnamedUses = {
	outside,
	byName,
	knownAs,
	isRecord: isMigration,
	async ofSymbol(view, symbol) {
		const fixture = fixtureOf(symbol);
		if (fixture?.isAutouse) return "is an autouse fixture, which runs without being asked for";
		if (fixture?.isRenamed) return "is a fixture that tests ask for by another name";
		const convention = await conventionFor(view, symbol);
		if (convention) return convention.why;
		const {
			owner,
			later: [next],
		} = await placeAmongMembers(view, symbol);
		const bases = owner?.bases?.map((base) => textOf({ source: symbol.source, ...base })) ?? [];
		const isCounted = bases.some((base) => /(?<!Str)Enum$|Flag$/.test(base)) && symbol.kind !== "method";
		if (isCounted && next && next.kind !== "method" && /\bauto\(/.test(textOf(extentOf(next)))) return numbers(next);
		const decorators = await resolvedDecoratorsOf(view, symbol);
		if (!fixture && decorators.some((each) => each.has("injects"))) return "is a fixture, which tests ask for by name";
		return (await loadEffect(view, symbol)) ?? (await foundThroughBase(view, symbol)) ?? registration(decorators);
	},
	ofFile(_view, { path, text }, removed) {
		if (path === removed && basename(path) === CONFTEST && text.trim() !== "")
			return "is loaded by pytest for the tests beside and below it";
		return LOADED_BY_PATH.test(withSlashes(path)) ? "is loaded for its path, with no import" : undefined;
	},
};
