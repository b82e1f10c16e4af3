// A program of the compiler's own, for the one question that no server answers: which types a value flows between.
import { dirname } from "node:path";
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { hostWith, listedDisk, nearestConfig, type Overlay, optionsOf } from "../resolution.ts";

/** The last program's files. A rename asks again about its result, in which few of them differ. */
let lastFiles = new Map<string, TS.SourceFile>();
let lastOptions = "";

/** It has the settings of the first root's project. */
export function programOf(roots: string[], overlay: Overlay): TS.Program {
	const disk = hostWith(overlay, listedDisk());
	const options = { ...optionsOf(disk, nearestConfig(disk, dirname(roots[0] as string))), noEmit: true };
	const reusable = JSON.stringify(options) === lastOptions ? lastFiles : undefined;
	const host: TS.CompilerHost = {
		...ts.createCompilerHost(options),
		fileExists: disk.fileExists,
		directoryExists: disk.directoryExists,
		readFile: disk.readFile,
		realpath: disk.realpath,
		jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
		getSourceFile(path, version) {
			const text = disk.readFile(path);
			if (text === undefined) return undefined;
			const known = reusable?.get(path);
			return known?.text === text ? known : ts.createSourceFile(path, text, version);
		},
	};
	const program = ts.createProgram(roots, options, host);
	lastFiles = new Map(program.getSourceFiles().map((file) => [file.fileName, file]));
	lastOptions = JSON.stringify(options);
	return program;
}
