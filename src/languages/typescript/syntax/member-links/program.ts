// A program of the compiler's own, for the one question that no server answers: which types a value flows between.
import { dirname, resolve } from "node:path";
import type TS from "typescript";
import { isInside } from "../../../../../system/paths.ts";
import { ts } from "../compiler.ts";
import { hostWith, listedDisk, nearestConfig, type Overlay, optionsOf } from "../resolution.ts";
import { mayHaveStandIn, parseOnDemand, standInFor } from "./stand-ins.ts";

/** The standard library takes longer to parse than a small project. No other file is kept, as they may fill much memory. */
const standardFiles = new Map<string, TS.SourceFile | undefined>();

/** It has the settings of the first root's project. */
export function programOf(roots: string[], overlay: Overlay): TS.Program {
	const disk = hostWith(overlay, listedDisk());
	const options = { ...optionsOf(disk, nearestConfig(disk, dirname(roots[0] as string))), noEmit: true };
	const standardFolder = dirname(ts.getDefaultLibFilePath(options));
	const ownFiles = new Set(roots);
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
			if (text !== undefined && !ownFiles.has(resolve(path)) && mayHaveStandIn(path, text))
				return standInFor(path, text, version);
			const file = text === undefined ? undefined : ts.createSourceFile(path, text, version);
			if (isInside(standardFolder, resolve(path))) standardFiles.set(path, file);
			return file;
		},
	};
	return parseOnDemand(ts.createProgram(roots, options, host));
}
