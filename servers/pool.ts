// Starts servers on demand, shares them between calls, and stops them.

import { basename, isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Environment, USER_ENVIRONMENT } from "../system/environment.ts";
import { isInside, readIfPresent } from "../system/paths.ts";
import { remedies } from "../system/remedies.ts";
import { ServerFailure } from "./failure.ts";
import type { AmendedSetting, DiskChange, Launch, Profile, Project, Unsaved } from "./profile.ts";
import { makeScratch, removeScratch, scratchFolder, writeLinks, writeStandIn } from "./scratch.ts";
import { Server } from "./server.ts";
import { NOTHING_UNSAVED, writeOverlay } from "./unsaved-files.ts";

const IDLE_MS = 10 * 60_000;
const MOST_SERVERS = 8;
const MOST_OPEN_DOCUMENTS = 400;
const MOST_LOG_LINES = 200;
const LONGEST_PAUSE_MS = 60_000;
// A server that ran this long before it died was not failing repeatedly.
const HEALTHY_MS = 5 * 60_000;

export interface Demand {
	profile: Profile;
	root: string;
	files: readonly string[];
	/** Hidden and ignored files that it may read besides. */
	unlisted?: readonly string[];
	trusted: boolean;
	/** Settings that differ from the disk. A server reads them as it starts, so they get one of their own, for one call. */
	unsavedSettings?: Unsaved | undefined;
	isSource(path: string): boolean;
	/** What an open file holds now; undefined if it is gone. */
	textOf(path: string): string | undefined;
	onStart(): void;
	signal: AbortSignal | undefined;
}

interface Slot {
	server: Server;
	/** What it was started with. Another recipe needs another process. */
	recipe: string;
	startedAt: number;
	/** Of the servers before it in this slot, in a row. */
	failures: number;
	idle: NodeJS.Timeout;
	isTransient: boolean;
}

export class Pool {
	readonly log: string[] = [];
	/** The names of the servers that another stands in for, as they did not start. */
	readonly replaced = new Set<string>();
	/** Least recently used first. */
	readonly #slots = new Map<string, Slot>();
	readonly #dataFolder: string;
	readonly #workspaceRoot: string;
	readonly #idleMs: number;
	/** Called when a server starts or stops. */
	onChange = () => {};

	constructor(dataFolder: string, workspaceRoot: string, idleMs = IDLE_MS) {
		this.#workspaceRoot = workspaceRoot;
		this.#idleMs = idleMs;
		this.#dataFolder = dataFolder;
	}

	servers(): Server[] {
		return [...this.#slots.values()].map(({ server }) => server);
	}

	environment(trusted: boolean): Environment {
		return trusted ? USER_ENVIRONMENT : new Environment(this.#workspaceRoot);
	}

	project(demand: Pick<Demand, "profile" | "root" | "files" | "trusted" | "unsavedSettings">): Project {
		const { profile, root, files, trusted } = demand;
		const dataFolder = scratchFolder(this.#dataFolder, slotKey(demand));
		const environment = this.environment(trusted);
		const program = profile.program?.(environment) ?? profile.name;
		return { root, files, trusted, environment, dataFolder, program };
	}

	/** A started server that knows the disk as it is now. Call it once per tool call, and from one call at a time. */
	async acquire(demand: Demand): Promise<Server> {
		const { profile, root, signal } = demand;
		const key = slotKey(demand);
		const project = this.project(demand);
		const launch = located(profile, profile.launch(project), project);
		const recipe = JSON.stringify([launch, project.trusted, profile.timeoutSeconds, profile.languages]);
		const watched = () => [
			...[...demand.files, ...(demand.unlisted ?? [])].filter(
				(path) => isInside(root, path) && (demand.isSource(path) || isSetting(profile, path)),
			),
			...(profile.unlistedFiles?.(project) ?? []),
		];

		const slot = this.#slots.get(key);
		const failure = slot?.recipe === recipe ? slot.server.connection.failure : undefined;
		const failures = slot && failure ? failuresAfter(slot, failure) : 0;
		if (slot?.recipe === recipe && !failure) {
			await slot.server.started(signal);
			const hasStalePackages = await slot.server.hasStalePackages(signal);
			const changes = slot.server.disk.scan(watched());
			if (!hasStalePackages && !hasStaleSettings(slot.server, changes, demand)) {
				this.#slots.delete(key);
				this.#slots.set(key, slot);
				slot.idle.refresh();
				await catchUp(slot.server, changes, demand);
				return slot.server;
			}
		}

		this.#stop(key);
		if (this.#slots.size >= MOST_SERVERS) this.#stop(this.#slots.keys().next().value as string);
		demand.onStart();
		makeScratch(this.#dataFolder, project.dataFolder);
		if (launch.links) writeLinks(project.dataFolder, launch.links);
		const opened = launch.standIn ? writeStandIn(project.dataFolder, launch.standIn) : root;
		if (demand.unsavedSettings) writeOverlay(project.dataFolder, demand.unsavedSettings);
		const start = { ...launch, opened, workspaceRoot: this.#workspaceRoot, amendedSettings: amendedSettings(demand) };
		const server = new Server(profile, project, start, (text) => this.#record(profile.name, text));
		const idle: NodeJS.Timeout = setTimeout(
			() => (server.connection.isBusy ? idle.refresh() : this.#shutDown(key)),
			this.#idleMs,
		).unref();
		this.#slots.set(key, {
			server,
			recipe,
			startedAt: Date.now(),
			failures,
			idle,
			isTransient: Boolean(demand.unsavedSettings),
		});
		server.connection.onFailure = () => this.onChange();
		this.onChange();
		server.disk.scan(watched());
		await server.started(signal);
		return server;
	}

	stopTransient(): void {
		for (const [key, { isTransient }] of [...this.#slots]) if (isTransient) this.#stop(key);
	}

	async stopAll(): Promise<void> {
		await Promise.all([...this.#slots.keys()].map((key) => this.#shutDown(key)));
	}

	async #shutDown(key: string): Promise<void> {
		const slot = this.#slots.get(key);
		this.#slots.delete(key);
		clearTimeout(slot?.idle);
		this.onChange();
		await slot?.server.connection.shutDown();
		if (!this.#slots.has(key)) removeScratch(scratchFolder(this.#dataFolder, key));
	}

	#stop(key: string): void {
		const slot = this.#slots.get(key);
		this.#slots.delete(key);
		clearTimeout(slot?.idle);
		slot?.server.connection.stop();
		if (slot) removeScratch(scratchFolder(this.#dataFolder, key));
		this.onChange();
	}

	#record(name: string, text: string): void {
		for (const line of text.split("\n").slice(-MOST_LOG_LINES)) this.log.push(`${name}: ${line.slice(0, 300)}`);
		this.log.splice(0, this.log.length - MOST_LOG_LINES);
	}
}

function slotKey({ profile, root, unsavedSettings }: Pick<Demand, "profile" | "root" | "unsavedSettings">): string {
	return `${profile.name}\n${root}\n${JSON.stringify(unsavedSettings?.files ?? [])}`;
}

export function isSetting({ watches, restartsOn }: Profile, path: string): boolean {
	const name = basename(path);
	return Boolean(watches?.test(name) || restartsOn?.test(name));
}

function amendedSettings({ profile, files, unsavedSettings }: Demand): AmendedSetting[] {
	const unsaved = new Map(unsavedSettings?.files.map(({ path, text }) => [path, text]));
	return (
		profile.amendedSettings?.(files, (path) => (unsaved.has(path) ? unsaved.get(path) : readIfPresent(path))) ?? []
	);
}

function hasStaleSettings(server: Server, changes: readonly DiskChange[], demand: Demand): boolean {
	const { profile } = demand;
	if (changes.some(({ path }) => profile.restartsOn?.test(basename(path)))) return true;
	// A config may extend a file of any name.
	const mayDiffer = changes.some(({ path }) => isSetting(profile, path));
	return mayDiffer && !isDeepStrictEqual(server.amendedSettings, amendedSettings(demand));
}

/** The first restart is at once. Later ones wait ever longer, and until then the last failure stands. */
function failuresAfter(slot: Slot, failure: ServerFailure): number {
	if (failure.time - slot.startedAt > HEALTHY_MS) return 1;
	const pause = slot.failures === 0 ? 0 : Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** slot.failures);
	const left = failure.time + pause - Date.now();
	if (left <= 0) return slot.failures + 1;
	const detail = `${failure.detail}; it keeps failing, and is tried again in ${Math.ceil(left / 1000)} s`;
	throw new ServerFailure(failure.server, detail);
}

async function catchUp(server: Server, changes: DiskChange[], { textOf, signal }: Demand): Promise<void> {
	server.documents.trim(MOST_OPEN_DOCUMENTS);
	// Such a server knows an unsaved file apart from the disk, until it is opened anew.
	if (server.profile.onUnsaved)
		for (const { path, type } of changes) if (type === "created") server.documents.close(path);
	server.knownErrors.follow(changes, textOf);
	server.announceDisk(changes);
	server.showUnsaved(NOTHING_UNSAVED, textOf);
	for (const { path } of changes) {
		const document = server.documents.get(path);
		const text = server.documents.get(path) && textOf(path);
		if (document && text !== undefined) {
			server.documents.show({ ...document, text });
			server.announceSave({ ...document, text });
		} else server.documents.close(path);
	}
	await server.caughtUp(signal);
}

function located(profile: Profile, launch: Launch, { root, environment }: Project): Launch {
	const [program = "", ...args] = launch.command;
	const isPath = basename(program) !== program;
	const found = isPath ? resolve(root, program) : environment.find(program, launch.env?.PATH);
	// Whoever gave an absolute path chose that very file. A relative one names another in each project.
	if (found && isPath && !isAbsolute(program) && environment.isUntrusted(found))
		throw new ServerFailure(
			profile.name,
			`is not started until the project is trusted (${remedies.trust}): ${program} is its own`,
		);
	if (found) return { ...launch, command: [found, ...args] };
	const advice = profile.install ? `; install it with: ${profile.install}` : "";
	throw new ServerFailure(profile.name, `is not installed (no \`${program}\` on PATH${advice})`);
}
