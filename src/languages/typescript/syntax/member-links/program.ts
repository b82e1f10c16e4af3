// A program of the compiler's own, for the one question that no server answers: which types a value flows between.
import { dirname, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import type TS from "typescript";
import { isInside } from "../../../../../system/paths.ts";
import { ts } from "../compiler.ts";
import { hostWith, listedDisk, nearestConfig, type Overlay, optionsOf } from "../resolution.ts";
import { mayHaveStandIn, parseOnDemand, realTextOf, standInFor } from "./stand-ins.ts";

/** The standard library takes longer to parse than a small project. */
const standardFiles = new Map<string, TS.SourceFile | undefined>();

/** One call may ask for several programs, and the next for more. The files fill much memory, so they are not kept for long. */
const recentFiles = new LRUCache<string, TS.SourceFile>({
	maxSize: 20_000_000,
	sizeCalculation: (file) => realTextOf(file).length + 1,
	ttl: 60_000,
	ttlAutopurge: true,
	updateAgeOnGet: true,
});

/** It has the settings of the first root's project. */
export function programOf(roots: string[], overlay: Overlay): TS.Program {
	const disk = hostWith(overlay, listedDisk());
	const options = { ...optionsOf(disk, nearestConfig(disk, dirname(roots[0] as string))), noEmit: true };
	const standardFolder = dirname(ts.getDefaultLibFilePath(options));
	const ownFiles = new Set(roots);
	// A file is parsed and bound by some of the options, and the compiler's own registry of files knows by which.
	const settings = ts.createDocumentRegistry().getKeyForCompilationSettings(options);
	const host: TS.CompilerHost = {
		...ts.createCompilerHost(options),
		fileExists: disk.fileExists,
		directoryExists: disk.directoryExists,
		readFile: disk.readFile,
		realpath: disk.realpath,
		jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
		getSourceFile(path, version) {
			if (standardFiles.has(path)) return standardFiles.get(path);
			const text = disk.readFile(path);
			if (text === undefined) return undefined;
			const isStandIn = !ownFiles.has(resolve(path)) && mayHaveStandIn(path, text);
			const key = `${settings} ${isStandIn} ${path}`;
			const recent = recentFiles.get(key);
			if (recent && realTextOf(recent) === text) return recent;
			const file = isStandIn ? standInFor(path, text, version) : ts.createSourceFile(path, text, version);
			if (!isStandIn && isInside(standardFolder, resolve(path))) standardFiles.set(path, file);
			else recentFiles.set(key, file);
			return file;
		},
	};
	return parseOnDemand(ts.createProgram(roots, options, host));
}
