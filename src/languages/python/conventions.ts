// The files that tools load for their paths, and the names that they take from a module.
import { dirname } from "node:path";
import { isInside, withSlashes } from "../../../system/paths.ts";
import { wordOffsets } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Place, Source } from "../../code/source.ts";
import { type CodeSymbol, namesOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { decoratorMakersOf, hasBase } from "../../refactor/effects/makers.ts";
import type { SymbolMove } from "../../refactor/move-symbol/request.ts";
import type { Convention } from "../../refactor/unnamed-uses.ts";

const COMMAND = /\/management\/commands\/([^_/][^/]*)\.py$/;
const MIGRATION = /\/migrations\/(\d[^/]*)\.py$/;
const TAGS = /\/templatetags\/([^_/][^/]*)\.py$/;
const REVISION = /\/versions\/\w*\d\w*\.py$/;
const MODELS = /\/models(\.py|\/.+)$/;

const CALLED_IN_MODULE =
	/^(__getattr__|__dir__|pytest_\w+|pytestmark|collect_ignore\w*|(setup|teardown)_(module|function)|(setUp|tearDown)Module|load_tests|urlpatterns)$/;
/** The tool, the files that it loads, and the names that it takes from them. */
const CONVENTIONS: [tool: string, paths: RegExp, names: RegExp][] = [
	["Django", COMMAND, /^Command$/],
	["Django", MIGRATION, /^Migration$/],
	["Django", TAGS, /^register$/],
	["Django", /\/urls\.py$/, /^(app_name|handler\d{3})$/],
	["Alembic", REVISION, /^((down_)?revision|branch_labels|depends_on|upgrade|downgrade)$/],
];

/** What a tool knows a file as, the path that gives its name, and what its text has to hold. */
const FILES: [kind: string, path: RegExp, clues: string[]][] = [
	["the Django command", COMMAND, []],
	["the Django migration", MIGRATION, []],
	["the Django template library", TAGS, []],
	["the Django app's module", /\/(admin)(?:\/__init__)?\.py$/, ["django", "register("]],
	["the Django app's module", /\/(apps)(?:\/__init__)?\.py$/, ["django", "AppConfig"]],
	["the Django app's module", /\/(models)(?:\/__init__)?\.py$/, ["django.db", "class "]],
	["the Celery module", /\/(tasks)(?:\/__init__)?\.py$/, ["shared_task"]],
];

export const isMigration = (path: string): boolean =>
	[MIGRATION, REVISION].some((each) => each.test(withSlashes(path)));

export function knownAs(_view: View, { path, text }: Pick<Source, "path" | "text">): string | undefined {
	for (const [kind, pattern, clues] of FILES) {
		const name = pattern.exec(withSlashes(path))?.[1];
		if (name && clues.every((clue) => text.includes(clue))) return `${kind} \`${name}\``;
	}
	return undefined;
}

export async function byName(view: View, symbol: CodeSymbol): Promise<Convention | undefined> {
	const { name } = symbol;
	const path = withSlashes(symbol.source.path);
	if (CALLED_IN_MODULE.test(name)) return { why: "is looked up in its module by that name", isOwnName: true };
	const [tool] = CONVENTIONS.find(([, paths, names]) => names.test(name) && paths.test(path)) ?? [];
	if (tool) return { why: `is what ${tool} takes from this file by that name`, isOwnName: true };
	const isModel = path.endsWith("/models.py") && (await hasBase(view, symbol, "namesTable"));
	return isModel ? { why: "is a model, which Django finds by loading this file", isOwnName: false } : undefined;
}

/** A model belongs to the app whose folder it is in. */
export async function changedAppGaps({ view, symbols, target }: SymbolMove): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const symbol of symbols) {
		const { path } = symbol.source;
		const inApp = MODELS.exec(withSlashes(path));
		const app = inApp ? path.slice(0, inApp.index) : dirname(path);
		if (!isInside(app, target.path) && (await hasBase(view, symbol, "namesTable")))
			gaps.push(
				gapAt(namesOf(symbol)[0] as Place, "its table is named after its app, so the database needs a migration"),
			);
	}
	return gaps;
}

/** A task is sent and scheduled by its module's name and its own. */
export async function changedTaskNameGaps({ view, symbols }: SymbolMove): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const symbol of symbols.filter(({ kind }) => kind === "function")) {
		const maker = (await decoratorMakersOf(view, symbol)).find((each) => each.has("publishesModule"));
		if (!maker || wordOffsets(maker.text, "name").length > 0) continue;
		const reason = `@${maker.callee} names it after its module, so what is queued under the old name will not find it`;
		gaps.push(gapAt(namesOf(symbol)[0] as Place, reason));
	}
	return gaps;
}
