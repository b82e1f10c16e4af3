// Whether a rename or a move leaves every type as it is, so that its check can be narrow. See `Plan.keepsTypes`.
import { type Settings, settingIn } from "../../../servers/profiles/pyright-settings.ts";
import { foldersAbove, stemOf } from "../../../system/paths.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";

const RULES_COMMENT = /#\s*pyright:(?!\s*ignore).*/g;

/** The values that the checker's configs in the folders around a file give a setting. */
function settingsAround(view: View, path: string, name: keyof Settings): unknown[] {
	const read = (file: string) => view.readText(file);
	const valueIn = (folder: string) =>
		view.memo(`pyright's ${name} in ${folder}`, () => [settingIn(folder, name, read)?.value ?? []].flat());
	return foldersAbove(path, view.workspace.root).flatMap(valueIn);
}

/** A checker infers a narrower type for a constant, and for what is private. */
const spellingOf = (name: string) => `${/^_*/.exec(name)} ${name === name.toUpperCase()}`;

export function renameKeepsTypes({ view, home, target }: Uses, newName: string): boolean {
	const constants = settingsAround(view, home.source.path, "defineConstant").flatMap((all) =>
		Object.keys(all as object),
	);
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
		[...settingsAround(view, path, "strict"), ...settingsAround(view, path, "executionEnvironments")].length > 0;
	const commentsIn = (path: string) => view.readText(path)?.match(RULES_COMMENT)?.join();
	return !variesByPath(from) && !variesByPath(to) && commentsIn(from) === commentsIn(to);
}
