// Ignore files, ranked as ripgrep ranks them.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import type { Ignore } from "ignore";
import { attempt } from "../../system/attempt.ts";
import { foldersAbove, prefixOf, statOf, withSlashes } from "../../system/paths.ts";
import { asBytes, patternsOf } from "./ignore-dialect.ts";

/** Strongest first. Ripgrep cannot read `.ignore` without `.rgignore`, so every tier reads both. */
export const IGNORE_FILES = [".rgignore", ".ignore", ".gitignore"];

export interface IgnoreFile {
	folder: string;
	name: string;
	/** Lower is stronger. Among equals the deeper file wins. */
	rank: number;
	/** True to ignore, false to keep, undefined if no line matches. */
	judge(path: string, isFolder: boolean): boolean | undefined;
}

/** Strongest first. */
export type Rules = readonly IgnoreFile[];

/** Judges the entry alone, not the folders that lead to it. */
export function isIgnored(rules: Rules, path: string, isFolder: boolean): boolean {
	for (const file of rules) {
		const verdict = file.judge(path, isFolder);
		if (verdict !== undefined) return verdict;
	}
	return false;
}

/** The rules in force inside `folder`, given those in force around it. */
export function rulesInside(folder: string, around: Rules): Rules {
	const own = readIgnoreFiles(folder);
	return own.length === 0 ? around : [...own, ...around].sort((a, b) => a.rank - b.rank);
}

/**
 * The rules of the folders above `base`, up to `top`, nearest first; all are weaker than those inside `base`.
 * None if they ignore `base` or everything in it, since the call names that folder.
 */
export function rulesAbove(base: string, top: string): Rules {
	const folders = [base, ...foldersAbove(base, top)].filter((folder) => folder.length > top.length);
	const rules = folders.flatMap((folder) => readIgnoreFiles(dirname(folder)));
	for (const file of rules) file.rank = IGNORE_FILES.length;
	const rulesOver = (folder: string) => rules.filter((file) => file.folder.length < folder.length);
	if (folders.some((folder) => isIgnored(rulesOver(folder), folder, true))) return [];
	return isIgnored(rules, join(base, "\u0001"), false) ? [] : rules;
}

/** Judges files below `base` as a walk would, the folders on the way included. */
export function ignoreTest(base: string, above: Rules): (file: string) => boolean {
	const known = new Map<string, Rules | undefined>([[base, rulesInside(base, above)]]);
	const rulesOf = (folder: string): Rules | undefined => {
		if (!known.has(folder)) {
			const around = rulesOf(dirname(folder));
			known.set(folder, around && !isIgnored(around, folder, true) ? rulesInside(folder, around) : undefined);
		}
		return known.get(folder);
	};
	return (file) => {
		const rules = rulesOf(dirname(file));
		return !rules || isIgnored(rules, file, false);
	};
}

function readIgnoreFiles(folder: string): IgnoreFile[] {
	return IGNORE_FILES.flatMap((name, rank) => {
		const path = join(folder, name);
		const text = statOf(path)?.isFile() && attempt(() => readFileSync(path, "utf8"));
		return typeof text === "string" ? [{ folder, name, rank, judge: judgeBy(patternsOf(text), prefixOf(folder)) }] : [];
	});
}

function judgeBy(patterns: string[], prefix: string): IgnoreFile["judge"] {
	const create: (options: object) => Ignore = createRequire(import.meta.url)("ignore");
	const byDepth: Ignore[] = [];
	// `ignore` lets an ignored folder decide for all inside it, although another file may have kept that folder.
	// So each depth has its own matcher, whose last lines keep every folder above that depth.
	const matcherAt = (depth: number) =>
		create({ ignorecase: false, allowRelativePaths: true })
			.add(patterns)
			.add(Array.from({ length: depth }, (_, level) => `!/${"*/".repeat(level + 1)}`));
	return (path, isFolder) => {
		const inner = path.slice(prefix.length);
		const depth = inner.split(sep).length - 1;
		byDepth[depth] ??= matcherAt(depth);
		const { ignored, unignored } = byDepth[depth].test(asBytes(withSlashes(inner)) + (isFolder ? "/" : ""));
		return ignored || (unignored ? false : undefined);
	};
}
