// What one call has learnt of the disk, and the servers that it holds.
import type { Found, HeldFiles, Selection } from "../../fallback/search/finder.ts";
import type { Server } from "../../servers/server.ts";
import type { Kind } from "../../system/paths.ts";
import type { WorkspaceFiles } from "./listing.ts";
import { RealPaths } from "./real-paths.ts";
import type { Source, Unreadable } from "./source.ts";

/** A search of the disk. With no words, it lists files. */
interface Query {
	selection: Selection;
	words?: string[];
	ignoreCase?: boolean;
}

/** What a view shares with the views laid over it. */
export interface Shared {
	disk: Map<string, Source | Unreadable>;
	/** Files of the disk under the paths that they have moved to, by both paths. */
	moved: Map<string, Source>;
	kinds: Map<string, Kind>;
	/** By path, the language that a file's name tells. */
	languageIds: Map<string, string | undefined>;
	real: RealPaths;
	servers: Map<string, Promise<Server>>;
	searches: Map<string, Promise<Found>>;
	queries: Query[];
	/** The files that were asked for as settings, and so may count with all their text. */
	settings: Set<string>;
	held?: HeldFiles;
	listing?: Promise<WorkspaceFiles>;
}

export const nothingShared = (): Shared => ({
	disk: new Map(),
	moved: new Map(),
	kinds: new Map(),
	languageIds: new Map(),
	real: new RealPaths(),
	servers: new Map(),
	searches: new Map(),
	queries: [],
	settings: new Set(),
});
