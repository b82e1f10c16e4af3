// What can wait for a coroutine in Python.
import { basename, dirname, join } from "node:path";
import { isInside } from "../../../system/paths.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { type CodeSymbol, classAround, extentOf } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import type { AsyncRules } from "../../refactor/signature/async/rules.ts";
import { ask } from "./parser.ts";
import { unnamedUses } from "./unnamed-uses.ts";

const TEST_FILE = /^(test.*|.*_test)\.py$/;
const TEST_OR_HOOK = /^test|^(setup|teardown)_(method|class)$/;
const PYTEST_SETTINGS = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];
const AUTO_MODE = /^\s*(asyncio|anyio)_mode\s*=\s*["']?auto|--asyncio-mode[= ]auto/m;
const MARKED_MODULE = /^pytestmark\b.*\bmark\.(asyncio|anyio|trio)\b/m;

function hasAutoMode(view: View, folder: string): boolean {
	if (!isInside(view.workspace.root, folder)) return false;
	if (PYTEST_SETTINGS.some((name) => AUTO_MODE.test(view.readText(join(folder, name)) ?? ""))) return true;
	return folder !== dirname(folder) && hasAutoMode(view, dirname(folder));
}

async function basesAround(view: View, link: ServerLink, method: CodeSymbol): Promise<string[]> {
	const owner = await classAround(view, extentOf(method));
	return owner ? [...(await supertypesOf(view, link, owner))].map((base) => base.name) : [];
}

async function whyTestCannotWait(view: View, test: CodeSymbol, bases: string[]): Promise<string | undefined> {
	const { source, name } = test;
	if (bases.includes("IsolatedAsyncioTestCase")) return undefined;
	if (bases.includes("TestCase")) return "is a test, which only an `IsolatedAsyncioTestCase` awaits";
	const isMarked = (await resolvedDecoratorsOf(view, test)).some((each) => each.has("runsAsyncTests"));
	const hasPlugin = isMarked || MARKED_MODULE.test(source.text) || hasAutoMode(view, dirname(source.path));
	return hasPlugin && name.startsWith("test") ? undefined : "is run by pytest, which awaits nothing without a plugin";
}

export const waiting: AsyncRules = {
	factsOf: (view, { text }) => ask(view, "waiting", text),
	async whyNotAwaited(view, link, symbol) {
		if (TEST_OR_HOOK.test(symbol.name) && !symbol.isLocal) {
			const bases = await basesAround(view, link, symbol);
			// A test case is run by its base class, whatever its file is called.
			const isTest = TEST_FILE.test(basename(symbol.source.path)) || bases.includes("TestCase");
			if (isTest) return whyTestCannotWait(view, symbol, bases);
		}
		const isDecorated = (await resolvedDecoratorsOf(view, symbol)).length > 0;
		return isDecorated ? undefined : unnamedUses.ofSymbol(view, symbol);
	},
};
