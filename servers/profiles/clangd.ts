import { basename, join } from "node:path";
import { remedies } from "../../system/remedies.ts";
import type { Profile } from "../profile.ts";
import { temporaryFolder } from "../scratch.ts";

const VERSIONS = Array.from({ length: 10 }, (_, index) => `clangd-${23 - index}`);

/**
 * Its background index is off: that writes into the project, and with no compile database it never says that it is
 * done. Every file that has the name is opened instead, and the server is ready when it has parsed them.
 */
export const clangd: Profile = {
	name: "clangd",
	languages: ["c", "cpp"],
	program: (environment) => environment.find("clangd") ?? VERSIONS.map((name) => environment.find(name)).find(Boolean),
	install: "apt install clangd, or brew install llvm",
	rootMarkers: ["compile_commands.json", "compile_flags.txt"],
	timeoutSeconds: 120,
	indexesOpenFiles: true,
	guessesDefinitions: true,
	// A header that has moved is still on disk, where it would hide its new self further along the include path.
	removedText: (name) => `#include_next <${name}>\n`,
	watches: /\.(inc|def|tcc|cuh)$/,
	// The flags may name the folder, and stay as they are until the next build.
	firstUnseen: ({ goneFolders }) => goneFolders[0],
	actions: { pushing: ["clangd.applyTweak", "clangd.applyFix"], hidden: /^info/ },
	restartsOn: /^compile_(commands\.json|flags\.txt)$/,
	// A build writes the database, and searches skip what builds write.
	unlistedFiles: ({ root }) => [`${root}/compile_commands.json`, `${root}/build/compile_commands.json`],
	isSyntaxError: ({ code }) => /^(expected|extraneous_closing|unterminated)/.test(String(code)),
	launch: ({ trusted, program, dataFolder, root }) => ({
		command: [
			program,
			"--background-index=false",
			"--use-dirty-headers",
			"--limit-references=0",
			"--rename-file-limit=0",
			"--clang-tidy=false",
			"--log=error",
			`--enable-config=${trusted}`,
		],
		// For files with no compile command. These come last, so that they hide none of the system's headers.
		initializationOptions: { fallbackFlags: ["include", "src", ""].map((folder) => `-idirafter${join(root, folder)}`) },
		// It leaves its precompiled headers behind when it is killed.
		env: temporaryFolder(dataFolder),
	}),
	trustNote: ({ trusted, files }) =>
		!trusted && files.some((path) => basename(path) === ".clangd")
			? `The project's .clangd is not read until it is trusted (${remedies.trust}).`
			: undefined,
};
