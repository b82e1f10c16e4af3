// Most of a program's text is the declarations of libraries, and the checker asks for few of those.
//
// While the program is put together, such a file has a stand-in that only imports what it does. So every file that declares
// globals is still found. The real file is parsed when the checker follows an import to it.
import type TS from "typescript";
import { isPlainModuleText, specifiersInText } from "../../../../../system/typescript-text.ts";
import { ts } from "../compiler.ts";

interface StandIn extends TS.SourceFile {
	/** It is inherited by the compiler's redirects for a package that is installed twice. */
	real?: { text: string; parse(options: TS.CompilerOptions): TS.SourceFile };
}

/** The parts of the compiler that its declarations leave out. */
type Located = TS.SourceFile & { path?: string; resolvedPath?: string; originalFileName?: string };
const { bindSourceFile } = ts as unknown as { bindSourceFile(file: TS.SourceFile, options: TS.CompilerOptions): void };

const LIBRARY_DECLARATIONS = /\/node_modules\/.*\.d\.[cm]?ts$/;
// Such an import may lead to another file than the stand-in's plain one.
const CHOOSES_RESOLUTION = /=\s*require\b|resolution-mode/;

export const mayHaveStandIn = (path: string, text: string): boolean =>
	LIBRARY_DECLARATIONS.test(path) && isPlainModuleText(text) && !CHOOSES_RESOLUTION.test(text);

/** The text of the file itself, also where it has a stand-in. */
export const realTextOf = (file: StandIn): string => file.real?.text ?? file.text;

export function standInFor(path: string, text: string, version: TS.ScriptTarget | TS.CreateSourceFileOptions) {
	const imports = specifiersInText(text).map((specifier) => `import ${JSON.stringify(specifier)};`);
	const standIn: StandIn & Located = ts.createSourceFile(path, `${imports.join("")}export {};`, version);
	let file: Located | undefined;
	const parse = (options: TS.CompilerOptions) => {
		if (file) return file;
		file = ts.createSourceFile(path, text, version);
		// The program knows where a file's imports lead by these.
		file.path = standIn.path;
		file.resolvedPath = standIn.resolvedPath;
		file.originalFileName = standIn.originalFileName;
		bindSourceFile(file, options);
		return file;
	};
	standIn.real = { text, parse };
	return standIn;
}

/** Makes `getSourceFile`, by which the checker follows an import, give the real file. `getSourceFiles` keeps the stand-ins. */
export function parseOnDemand(program: TS.Program): TS.Program {
	const listed = program.getSourceFile;
	program.getSourceFile = (path) => {
		const file: StandIn | undefined = listed(path);
		return file?.real?.parse(program.getCompilerOptions()) ?? file;
	};
	return program;
}

/** The real files whose text has the word. */
export function filesWith(program: TS.Program, word: string): TS.SourceFile[] {
	const hasWord = (file: StandIn) => realTextOf(file).includes(word);
	return program
		.getSourceFiles()
		.filter(hasWord)
		.flatMap(({ fileName }) => program.getSourceFile(fileName) ?? []);
}
