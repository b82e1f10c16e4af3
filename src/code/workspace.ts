// What lives as long as the host does: the back ends and their caches.

import { join } from "node:path";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { Finder } from "../../fallback/search/finder.ts";
import { workspaceRoot } from "../../fallback/search/git.ts";
import type { GrammarModules } from "../../fallback/syntax/grammar-modules.ts";
import { Pool } from "../../servers/pool.ts";
import { Environment } from "../../system/environment.ts";
import { realPath } from "../../system/paths.ts";
import { configLoader, type LoadedConfig } from "../config/config.ts";
import { Listing } from "./listing.ts";
import { SourceCache } from "./source.ts";

export class Workspace {
	readonly root: string;
	readonly cwd: string;
	/** For the parser, git and the search programs, which need nothing from a project, however trusted. */
	readonly environment: Environment;
	readonly analyzer: Analyzer;
	readonly sources = new SourceCache();
	readonly finder: Finder;
	readonly listing: Listing;
	readonly pool: Pool;
	readonly loadConfig: (trusted: boolean) => LoadedConfig;

	constructor(cwd: string, agentDir: string, grammars: GrammarModules) {
		this.cwd = realPath(cwd);
		this.root = workspaceRoot(cwd);
		const environment = new Environment(this.root);
		this.environment = environment;
		this.analyzer = new Analyzer(grammars, { environment });
		this.listing = new Listing(this.root);
		this.loadConfig = configLoader({ agentDir, cwd: this.cwd, root: this.root });
		// Trust has no bearing on the search settings.
		this.finder = new Finder(() => ({ ...this.loadConfig(false).config.search, agentDir, environment }));
		this.pool = new Pool(join(agentDir, "refactor-servers"), this.root);
	}

	stop(): Promise<void> {
		this.analyzer.stop();
		return this.pool.stopAll();
	}
}
