import type { Environment } from "../../system/environment.ts";

export interface SearchSettings {
	tier: "auto" | "bundled" | "system" | "javascript";
	timeoutSeconds: number;
	agentDir: string;
	/** For git and ripgrep. */
	environment: Environment;
}

export interface Selection {
	/** The workspace's real path: what is covered when `include` is absent. */
	root: string;
	/** Relative paths and globs start here. */
	cwd: string;
	/**
	 * Files, folders or globs. An existing path is never a glob, nor is an existing leading part of one.
	 * A named file or folder is covered whatever the skip rules say; a named symlink stands for its target.
	 */
	include?: string[];
	/** The same forms. A pattern with no slash matches at any depth. */
	exclude?: string[];
	/** Also cover every file that git tracks, hidden or ignored, except inside `node_modules`. */
	trackedHidden?: boolean;
}

export interface Found {
	/** Absolute, sorted by code unit, without duplicates or symlinks. */
	paths: string[];
	/** Files that contain a word but are over the size limit. They are not in `paths`. */
	oversized: string[];
	/** `include` entries that match no file at all. */
	unmatched: string[];
	/** Covered files and folders that could not be read. */
	unreadable: string[];
	/** A sentence that says which limit was reached. */
	incomplete?: string;
	/** With `trackedHidden`: files that contain a word, and would be text but for a NUL. */
	binary?: string[];
	/** With `trackedHidden`, if there is anything to say. */
	git?: GitState;
}

export interface GitState {
	/** Tracked files that a sparse checkout leaves out. */
	absent: string[];
	/** Files whose merge is not marked as resolved. */
	conflicted: string[];
	/** Why git could not be asked, and whether the checkout then looks sparse. */
	failure?: string;
	isSparse?: boolean;
}

/** The search could not be done. The message names the cause. */
export class SearchFailure extends Error {}
