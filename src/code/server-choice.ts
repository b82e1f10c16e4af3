// Which server answers for a file: the config laid over the profiles.

import { ServerFailure } from "../../servers/failure.ts";
import type { Profile } from "../../servers/profile.ts";
import { defaultProfile, overlayProfile, profileNamed, suitedProfile } from "../../servers/profiles/index.ts";
import { foldersAbove } from "../../system/paths.ts";
import { remedies } from "../../system/remedies.ts";
import { type Config, merged, type ServerConfig } from "../config/config.ts";
import { hiddenChange } from "./server-overlay.ts";
import type { Source } from "./source.ts";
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

export function hasServer(view: View, language: string | undefined): language is string {
	return language !== undefined && whyNoServer(view, language) === undefined;
}

/** A server that the user asked for and that is missing still counts as the language's: it fails, and is named. */
export function whyNoServer(view: View, language: string): string | undefined {
	return view.memo(`no server ${language}`, () => {
		const { config, trusted } = view.call;
		const name = chosenName(config, language);
		if (!config.useServers) return "language servers are off";
		if (name === false) return `language servers are off for ${language}`;
		const profile = name ? profileNamed(name) : defaultProfile(language);
		const own = profile?.name ?? name;
		const isBundled = profile && !profile.program && !config.servers[profile.name]?.command;
		const isRunning = () =>
			view.workspace.pool.servers().some((each) => each.profile.name === own && !each.connection.failure);
		if (view.call.startsOnlyBundled && !isBundled && !isRunning()) return `no server is running for ${language}`;
		if (!profile) return name ? undefined : `no language server is set for ${language}`;
		const isAskedFor = name || config.servers[profile.name]?.command;
		if (!isAskedFor && profile.program && profile.program(view.workspace.pool.environment(trusted)) === undefined) {
			return `${profile.name} is not installed (get it with: ${profile.install})`;
		}
		if (profile.needsTrust && !trusted) {
			return `${profile.name} runs the project's code, and waits for it to be trusted (${remedies.trust})`;
		}
		return undefined;
	});
}

/** For a reply that had to do without a server that there could be. */
export function noteAbsentServer(view: View, source: { path: string; text?: string }): void {
	const language = view.languageId(source);
	if (language === undefined || !view.call.config.useServers || !defaultProfile(language)) return;
	const why = whyNoServer(view, language);
	if (why) view.call.warnings.add(`No server answered: ${why}.`);
}

/** Only for a language that `hasServer`. */
export function profileFor(view: View, language: string, files: readonly string[], isForActions = false): Profile {
	const { config } = view.call;
	const name = chosenName(config, language);
	const base = name ? (profileNamed(name) ?? unknownProfile(name)) : undefined;
	const usual = base ?? suitedProfile(defaultProfile(language) as Profile, files);
	const isUnfit =
		(isForActions && usual.actions?.areElsewhere) ||
		view.workspace.pool.replaced.has(usual.name) ||
		(!base && hiddenChange(view, usual) !== undefined);
	const profile = (isUnfit && standInFor(view, language, usual)) || usual;
	const others = Object.keys(config.languages).filter((other) => config.languages[other]?.server === profile.name);
	const languages = [...new Set([...profile.languages, ...[language, ...others].flatMap(familyOf)])].sort();
	return configured({ ...profile, languages }, config.servers[profile.name]);
}

/** Another bundled server for the same languages, unless the config chose this one. */
export function standInFor({ call: { config } }: View, language: string, profile: Profile): Profile | undefined {
	const isChosen = chosenName(config, language) || config.servers[profile.name]?.command;
	const other = isChosen ? undefined : overlayProfile(profile);
	return other?.name === profile.name ? undefined : other;
}

function unknownProfile(name: string): Profile {
	return {
		name,
		languages: [],
		launch() {
			throw new ServerFailure(name, `has no command; set servers.${name}.command in refactor.json`);
		},
	};
}

function configured(profile: Profile, config: ServerConfig | undefined): Profile {
	if (!config) return profile;
	const { command, rootMarkers = profile.rootMarkers, timeoutSeconds = profile.timeoutSeconds, ...rest } = config;
	const isKnown = profileNamed(profile.name) !== undefined;
	return {
		...profile,
		rootMarkers,
		timeoutSeconds,
		readsOverlay: profile.readsOverlay && !command,
		...(command && profile.program && { program: () => command[0] }),
		launch(project) {
			const base = command && !isKnown ? { command } : profile.launch(project);
			return { ...merged(base, rest), command: command ?? base.command };
		},
	};
}

export function rootFor(view: View, { name, rootMarkers = [] }: Profile, path: string): string {
	const { root } = view.workspace;
	if (rootMarkers.length === 0) return root;
	const isMarker = (entry: string) =>
		rootMarkers.some((marker) => (marker.startsWith("*") ? entry.endsWith(marker.slice(1)) : entry === marker));
	const isMarked = (folder: string) =>
		view.memo(`marked ${name} ${folder}`, () => view.entriesOf(folder).some((entry) => isMarker(entry.name)));
	return foldersAbove(path, root).findLast(isMarked) ?? root;
}

export async function chosenProfile(view: View, source: Pick<Source, "path" | "text">): Promise<Profile | undefined> {
	const language = view.languageId(source);
	if (!hasServer(view, language)) return undefined;
	const { paths } = await view.diskListing();
	return view.memo(`profile ${language} ${view.workspace.pool.replaced.size}`, () => profileFor(view, language, paths));
}
