import type { Profile } from "../profile.ts";
import { clangd } from "./clangd.ts";
import { gopls } from "./gopls.ts";
import { jdtls } from "./jdtls.ts";
import { PRESETS } from "./presets.ts";
import { pyright } from "./pyright.ts";
import { rustAnalyzer } from "./rust-analyzer.ts";
import { needsRemovedOptions } from "./typescript-defaults.ts";
import { typescriptLanguageServer } from "./typescript-language-server.ts";
import { typescriptNative } from "./typescript-native.ts";

/** The first profile that reads a language is its default. */
export const PROFILES: Profile[] = [
	typescriptNative,
	typescriptLanguageServer,
	pyright,
	gopls,
	rustAnalyzer,
	clangd,
	jdtls,
	...PRESETS,
];

export function profileNamed(name: string): Profile | undefined {
	return PROFILES.find((profile) => profile.name === name);
}

export function defaultProfile(language: string): Profile | undefined {
	return PROFILES.find(({ languages }) => languages.includes(language));
}

/** TypeScript 7 ignores the options that it dropped, such as classic resolution, and silently misses what relies on them. */
export function suitedProfile(profile: Profile, files: readonly string[]): Profile {
	const isTooNew = profile === typescriptNative && needsRemovedOptions(files);
	return isTooNew ? typescriptLanguageServer : profile;
}

/** For unsaved changes that a server cannot be shown: another that reads the same languages through an overlay. */
export function overlayProfile({ languages }: Profile): Profile | undefined {
	return PROFILES.find((other) => other.readsOverlay && other.languages.some((each) => languages.includes(each)));
}
