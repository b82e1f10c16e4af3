// A project's settings for pyright, and where they tell it to report nothing.
import { dirname, join, resolve } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import picomatch from "picomatch";
import { parse as parseToml } from "smol-toml";
import { attempt } from "../../system/attempt.ts";
import { pathFrom } from "../../system/paths.ts";
import type { ReadText } from "../profile.ts";

export interface Settings {
	extends?: unknown;
	ignore?: unknown;
	typeCheckingMode?: unknown;
	defineConstant?: unknown;
	executionEnvironments?: unknown;
	strict?: unknown;
}

// Above all code, this comment silences the whole file.
const IGNORES_FILE = /^(?:\s*#.*[\r\n])*?\s*#\s*type:\s*ignore\b/;

function settingsIn(path: string, read: ReadText): Settings | undefined {
	const text = read(path);
	if (text === undefined || !path.endsWith(".toml")) return text === undefined ? undefined : (parseJson(text) ?? {});
	return settingsInToml(text);
}

export function settingsInToml(text: string): Settings | undefined {
	return attempt(() => (parseToml(text) as { tool?: { pyright?: Settings } }).tool?.pyright);
}

/** A setting, through `extends`, and the folder that its paths count from. */
function lookUp(
	path: string,
	name: keyof Settings,
	read: ReadText,
	seen = new Set<string>(),
): { value: unknown; folder: string } | undefined {
	const settings = seen.has(path) ? undefined : settingsIn(path, read);
	seen.add(path);
	const folder = dirname(path);
	if (settings?.[name] !== undefined) return { value: settings[name], folder };
	return typeof settings?.extends === "string"
		? lookUp(resolve(folder, settings.extends), name, read, seen)
		: undefined;
}

/** A setting of the config that a folder holds, if it holds one. */
export function settingIn(folder: string, name: keyof Settings, read: ReadText) {
	const own = join(folder, "pyrightconfig.json");
	return lookUp(read(own) === undefined ? join(folder, "pyproject.toml") : own, name, read);
}

export function whyUnchecked({ path, text }: { path: string; text: string }, root: string, read: ReadText) {
	if (IGNORES_FILE.test(text)) return "`# type: ignore` says so";
	if (settingIn(root, "typeCheckingMode", read)?.value === "off") return "pyright's `typeCheckingMode` is off";
	const { value: ignored = [], folder = root } = settingIn(root, "ignore", read) ?? {};
	const isIgnoredBy = (entry: unknown) => {
		const pattern = pathFrom(folder, resolve(folder, String(entry))) || "**";
		const onlyWildcards = { dot: true, nobrace: true, nobracket: true, noextglob: true };
		return picomatch([pattern, `${pattern}/**`], onlyWildcards)(pathFrom(folder, path));
	};
	return [ignored].flat().some(isIgnoredBy) ? "pyright is told to `ignore` that" : undefined;
}
