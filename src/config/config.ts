// The defaults, overlaid by the user's file, overlaid by as much of the project's file as its trust allows.
import { join } from "node:path";
import { type ConfigFile, findFile, readConfigFile } from "./file.ts";

export interface ServerConfig {
	command?: string[];
	rootMarkers?: string[];
	env?: Record<string, string>;
	initializationOptions?: Record<string, unknown>;
	settings?: Record<string, unknown>;
	timeoutSeconds?: number;
}

/** Its records have no prototype, so any name can be looked up in them. */
export interface Config {
	languages: Record<string, { extensions?: string[]; server?: string | false }>;
	servers: Record<string, ServerConfig>;
	useServers: boolean;
	format: boolean;
	checkEdits: boolean;
	warmUp: boolean;
	search: { tier: "auto" | "bundled" | "system" | "javascript"; timeoutSeconds: number };
	guard: { enabled: boolean; allowPipeFilters: boolean; substitutions: Record<string, string> };
}

export interface LoadedConfig {
	config: Config;
	/** Ready to show: the file, the line, what is wrong and what applies instead. */
	problems: string[];
	/** Keys of the project's file that were dropped for lack of trust, such as `servers.x.command`. */
	withheld: string[];
}

/** What one file says. Only the parts that trust concerns are spelt out. */
type Layer = Partial<Pick<Config, "languages" | "servers">> & {
	guard?: { substitutions?: Record<string, string | false> };
};

const FILE_NAME = "refactor.json";
const NEEDS_TRUST = ["command", "env", "initializationOptions", "settings"] as const;
const BARE_COMMAND = /^\w[\w.+-]*$/;
const NO_FILE: ConfigFile = { value: {}, problems: [] };
const DEFAULTS: Config = {
	languages: {},
	servers: {},
	useServers: true,
	format: true,
	checkEdits: true,
	warmUp: true,
	search: { tier: "auto", timeoutSeconds: 30 },
	guard: {
		enabled: true,
		allowPipeFilters: false,
		substitutions: { find: "fd", grep: "rg", egrep: "rg", fgrep: "rg", zgrep: "rg" },
	},
};

/**
 * The loader returns the very same object until a file changes, or trust does where it matters.
 * The project's file is the one in `cwd`, else the one in `root`.
 */
export function configLoader(places: {
	agentDir: string;
	cwd: string;
	root: string;
}): (trusted: boolean) => LoadedConfig {
	const userPath = join(places.agentDir, FILE_NAME);
	const projectPaths = [...new Set([places.cwd, places.root])]
		.map((folder) => join(folder, ".pi", FILE_NAME))
		.filter((path) => path !== userPath);
	let last: { stamp: string; trusted: LoadedConfig; untrusted: LoadedConfig } | undefined;
	return (trusted) => {
		const user = findFile([userPath]);
		const project = findFile(projectPaths);
		const stamp = `${user?.stamp}\n${project?.stamp}`;
		if (last?.stamp !== stamp) {
			const [own, shared] = [user, project].map((file) => file && readConfigFile(file.path));
			last = { stamp, ...combine(own, shared) };
		}
		return trusted ? last.trusted : last.untrusted;
	};
}

function combine(user = NO_FILE, project = NO_FILE): { trusted: LoadedConfig; untrusted: LoadedConfig } {
	const problems = [...user.problems, ...project.problems];
	const trusted = { config: overDefaults(user.value, project.value), problems, withheld: [] };
	const { allowed, withheld } = withoutTrust(project.value, user.value);
	if (withheld.length === 0) return { trusted, untrusted: trusted };
	return { trusted, untrusted: { config: overDefaults(user.value, allowed), problems, withheld } };
}

function withoutTrust(project: Layer, user: Layer): { allowed: Layer; withheld: string[] } {
	const { servers = {}, languages = {}, ...rest } = structuredClone(project);
	const withheld: string[] = [];
	for (const [name, server] of Object.entries(servers)) {
		const losesItsCommand = server.command !== undefined && !user.servers?.[name];
		for (const key of NEEDS_TRUST) {
			if (Object.keys(server[key] ?? {}).length > 0) withheld.push(`servers.${name}.${key}`);
			delete server[key];
		}
		if (!losesItsCommand) continue;
		// Nothing is left to run under this name, so its languages keep the server they had.
		delete servers[name];
		for (const [id, language] of Object.entries(languages)) {
			if (language.server !== name) continue;
			delete language.server;
			if (!language.extensions) delete languages[id];
		}
	}
	// The agent is told to run a replacement, so it must not be a path into the project, a script or an instruction.
	const substitutions = rest.guard?.substitutions ?? {};
	for (const [command, replacement] of Object.entries(substitutions)) {
		if (BARE_COMMAND.test(command) && (!replacement || BARE_COMMAND.test(replacement))) continue;
		withheld.push(BARE_COMMAND.test(command) ? `guard.substitutions.${command}` : "guard.substitutions");
		delete substitutions[command];
	}
	return { allowed: { ...rest, servers, languages }, withheld };
}

function overDefaults(...layers: Layer[]): Config {
	const config = [DEFAULTS, ...layers].reduce<unknown>(merged, undefined) as Config;
	const { substitutions } = config.guard;
	for (const [command, replacement] of Object.entries(substitutions)) if (!replacement) delete substitutions[command];
	return config;
}

/** Objects merge key by key; a list or a plain value replaces what lies below it. */
export function merged<Base>(base: Base, over: unknown): Base {
	if (!isRecord(over)) return (over === undefined ? base : over) as Base;
	const all: Record<string, unknown> = Object.assign(Object.create(null), isRecord(base) ? base : {});
	for (const [key, value] of Object.entries(over)) all[key] = merged(all[key], value);
	return all as Base;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
