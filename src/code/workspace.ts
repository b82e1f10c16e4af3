// What lives as long as the host does: the back ends and their caches.

import { join } from "node:path";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { Finder } from "../../fallback/search/finder.ts";
import { workspaceRoot } from "../../fallback/search/git.ts";
import type { GrammarModules } from "../../fallback/syntax/grammar-modules.ts";
import { Residents } from "../../servers/formatters/residents.ts";
import { Pool } from "../../servers/pool.ts";
import { Environment } from "../../system/environment.ts";
import { realPath } from "../../system/paths.ts";
import { configLoader, type LoadedConfig } from "../config/config.ts";
import { Listing } from "./listing.ts";
import { SourceCache } from "./source.ts";

export interface Location {
	/** The folder that paths are relative to. */
	cwd: string;
	/** By default, the work tree around that folder. */
	root?: string | undefined;
	agentDir: string;
}

export class Workspace {
	readonly root: string;
	readonly cwd: string;
	/** For the parser, git and the search programs, which need nothing from a project, however trusted. */
	readonly environment: Environment;
	readonly analyzer: Analyzer;
	readonly sources: SourceCache;
	readonly finder: Finder;
	readonly listing: Listing;
	readonly pool: Pool;
	readonly formatters: Residents;
	readonly loadConfig: (trusted: boolean) => LoadedConfig;

	/** With `shared`, it is that workspace as seen from another of its folders. */
	constructor({ cwd, root = workspaceRoot(cwd), agentDir }: Location, grammars: GrammarModules, shared?: Workspace) {
		this.cwd = realPath(cwd);
		this.root = root;
		const environment = shared?.environment ?? new Environment(root);
		this.environment = environment;
		this.analyzer = shared?.analyzer ?? new Analyzer(grammars, { environment });
		this.sources = shared?.sources ?? new SourceCache();
		this.listing = shared?.listing ?? new Listing(root);
		this.pool = shared?.pool ?? new Pool(join(agentDir, "refactor-servers"), root);
		this.formatters = shared?.formatters ?? new Residents();
		this.loadConfig = configLoader({ agentDir, cwd: workspaceRoot(cwd) === root ? this.cwd : root, root });
		// Trust has no bearing on the search settings.
		this.finder = new Finder(() => ({ ...this.loadConfig(false).config.search, agentDir, environment }));
	}

	stop(): Promise<void> {
		this.analyzer.stop();
		this.formatters.stop();
		return this.pool.stopAll();
	}
}
