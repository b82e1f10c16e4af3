// Whether a rename or a move leaves every type as it is, so that its check can be narrow. See `Plan.keepsTypes`.
import { dirname, join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { settingsInToml } from "../../../servers/profiles/pyright-settings.ts";
import { isInside, stemOf } from "../../../system/paths.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";

const RULES_COMMENT = /#\s*pyright:(?!\s*ignore).*/g;

interface Config {
	/** It may bring in any of the others. */
	extends?: unknown;
	defineConstant?: object;
	executionEnvironments?: unknown;
	strict?: unknown;
}

/** The checker's configs in the folders around a file. */
function configsAround(view: View, path: string): Config[] {
	const folder = dirname(path);
	if (folder === path || !isInside(view.workspace.root, folder)) return [];
	const read = (): Config | undefined => {
		const json = view.readText(join(folder, "pyrightconfig.json"));
		return json === undefined ? settingsInToml(view.readText(join(folder, "pyproject.toml")) ?? "") : parseJson(json);
	};
	return [view.memo(`checker config in ${folder}`, read) ?? {}, ...configsAround(view, folder)];
}

/** A checker infers a narrower type for a constant, and for what is private. */
const spellingOf = (name: string) => `${/^_*/.exec(name)} ${name === name.toUpperCase()}`;

export function renameKeepsTypes({ view, home, target }: Uses, newName: string): boolean {
	const configs = configsAround(view, home.source.path);
	if (configs.some((config) => config.extends)) return false;
	const constants = configs.flatMap(({ defineConstant }) => Object.keys(defineConstant ?? {}));
	// A checker takes the value of these from their names, and passes over the branches that they rule out.
	const isKnownByName = (name: string) => name === "TYPE_CHECKING" || constants.includes(name);
	return spellingOf(target.name) === spellingOf(newName) && ![target.name, newName].some(isKnownByName);
}

export async function moveKeepsTypes(view: View, from: string, to: string): Promise<boolean> {
	// Users see the types in a module's stub, and not those of its code.
	const stubs = await stemsOfStubs(view);
	return !stubs.has(stemOf(from)) && !stubs.has(stemOf(to)) && haveSameRules(view, from, to);
}

function stemsOfStubs(view: View): Promise<Set<string>> {
	return view.memo("stems of python stubs", async () => {
		const stubs = (await view.files()).filter((path) => path.endsWith(".pyi"));
		return new Set(stubs.map(stemOf));
	});
}

/** Some rules decide what is inferred, such as the type of a mixed list. A comment or the config can set them for one file. */
function haveSameRules(view: View, from: string, to: string): boolean {
	const variesByPath = (path: string) =>
		configsAround(view, path).some((config) => config.strict || config.executionEnvironments || config.extends);
	const commentsIn = (path: string) => view.readText(path)?.match(RULES_COMMENT)?.join();
	return !variesByPath(from) && !variesByPath(to) && commentsIn(from) === commentsIn(to);
}
