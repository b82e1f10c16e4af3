// Which server answers for a file: the config laid over the profiles.
import { readdirSync } from "node:fs";
import { ServerFailure } from "../../servers/failure.ts";
import type { Profile } from "../../servers/profile.ts";
import { defaultProfile, PROFILES, suitedProfile } from "../../servers/profiles/index.ts";
import { foldersAbove } from "../../system/paths.ts";
import type { Config, ServerConfig } from "../config/config.ts";
import type { View } from "./view.ts";

/** The languages that import each other, and so must share a server, with `language` first. */
export function familyOf(language: string): string[] {
	return [...new Set([language, ...(defaultProfile(language)?.languages ?? [])])];
}

function chosenName({ languages }: Config, language: string): string | false | undefined {
	const own = languages[language]?.server;
	// A choice for the family's first language holds for those that make none.
	return own ?? languages[defaultProfile(language)?.languages[0] ?? language]?.server;
}

export function hasServer({ call: { config } }: View, language: string | undefined): language is string {
	if (language === undefined || !config.useServers) return false;
	return Boolean(chosenName(config, language) ?? defaultProfile(language));
}

/** Only for a language that `hasServer`. */
export function profileFor(view: View, language: string, files: readonly string[]): Profile {
	const { config } = view.call;
	const name = chosenName(config, language);
	const base = name ? (PROFILES.find((profile) => profile.name === name) ?? unknownProfile(name)) : undefined;
	const profile = base ?? suitedProfile(defaultProfile(language) as Profile, files);
	const others = Object.keys(config.languages).filter((other) => config.languages[other]?.server === profile.name);
	const languages = [...new Set([...profile.languages, ...[language, ...others].flatMap(familyOf)])].sort();
	return configured({ ...profile, languages }, config.servers[profile.name]);
}

function unknownProfile(name: string): Profile {
	return {
		name,
		languages: [],
		launch() {
			throw new ServerFailure(name, "not installed", `has no command; set servers.${name}.command in refactor.json`);
		},
	};
}

function configured(profile: Profile, config: ServerConfig | undefined): Profile {
	if (!config) return profile;
	const { command, rootMarkers = profile.rootMarkers, timeoutSeconds = profile.timeoutSeconds, ...rest } = config;
	const isKnown = PROFILES.some(({ name }) => name === profile.name);
	return {
		...profile,
		rootMarkers,
		timeoutSeconds,
		launch(project) {
			const base = command && !isKnown ? { command } : profile.launch(project);
			return { ...merged(base, rest), command: command ?? base.command };
		},
	};
}

function merged<Base>(base: Base, over: unknown): Base {
	const isTable = (value: unknown): value is Record<string, unknown> =>
		typeof value === "object" && value !== null && !Array.isArray(value);
	if (!isTable(base) || !isTable(over)) return (over === undefined ? base : over) as Base;
	const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
	return Object.fromEntries([...keys].map((key) => [key, merged(base[key], over[key])])) as Base;
}

export function rootFor(view: View, { name, rootMarkers = [] }: Profile, path: string): string {
	const { root } = view.workspace;
	if (rootMarkers.length === 0) return root;
	const isMarker = (entry: string) =>
		rootMarkers.some((marker) => (marker.startsWith("*") ? entry.endsWith(marker.slice(1)) : entry === marker));
	const isMarked = (folder: string) =>
		view.memo(`marked ${name} ${folder}`, () => {
			try {
				return readdirSync(folder).some(isMarker);
			} catch {
				return false;
			}
		});
	return foldersAbove(path, root).findLast(isMarked) ?? root;
}
