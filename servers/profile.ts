// All that differs between servers. A profile with only a name and a command works on protocol defaults.

import type { Command, Diagnostic, WorkspaceEdit } from "vscode-languageserver-protocol";
import type { Environment } from "../system/environment.ts";
import type { FileRange } from "./answers.ts";
import type { Connection } from "./connection.ts";
import type { Document, OpenDocuments } from "./documents.ts";

export interface Launch {
	command: string[];
	env?: Record<string, string>;
	initializationOptions?: Record<string, unknown>;
	/** Files, by name, of a project that the server opens in place of the real one. They go in its data folder. */
	standIn?: Record<string, string> | undefined;
	/** Links to folders, by their paths in its data folder. */
	links?: Record<string, string> | undefined;
	/** Files that it must find as it starts. When one comes or goes, it is started again. */
	entryPoints?: string[];
	/** Served by section to `workspace/configuration`. */
	settings?: Record<string, unknown>;
}

export interface Project {
	/** The folder that the server covers. */
	root: string;
	/** The workspace's files, absolute. */
	files: readonly string[];
	/** If not, the server must run none of the project's code. */
	trusted: boolean;
	/** Where its programs are found, and what variables they get. */
	environment: Environment;
	/** For the server's own files; outside the project, and removed when it stops. */
	dataFolder: string;
	/** What the profile's `program` found, or the user's own command. */
	program: string;
}

/** Follows a server's signals, from before `initialize`. The function it returns resolves once answers are whole. */
export type Readiness = (connection: Connection, documents: OpenDocuments) => () => Promise<void>;

export type ReadText = (path: string) => string | undefined;

/** A file of settings as a server is to read it, whatever the disk has. */
export interface AmendedSetting {
	path: string;
	text: string;
	/** The folders whose code it may apply to. */
	scopes: string[];
	/** The codes of errors that the project's own compiler does not have, and that no setting turns off. */
	waivedCodes: number[];
}

export interface SnapshotState {
	unsaved: Unsaved;
	/** They lie over what the server has been shown, and not over the disk. */
	isOverShown: boolean;
}

/** Questions about unsaved files that need not be shown first, for a server that is slow to be shown many. */
export interface Snapshots {
	/** The code that the others need. They load it themselves, too. */
	load(): Promise<unknown>;
	errors(connection: Connection, state: SnapshotState, documents: Document[]): Promise<Map<string, Diagnostic[]>>;
	references(connection: Connection, state: SnapshotState, path: string, offset: number): Promise<FileRange[]>;
}

export interface BuildError {
	path: string;
	line: number;
	code: string;
	message: string;
}

/** The project's own compiler. */
export interface Build {
	name: string;
	/** `copy` is a copy of the project's root. Rejects if the build fails for a reason other than errors in the code. */
	errors(project: Project, copy: string, signal: AbortSignal): Promise<BuildError[]>;
}

export interface ActionQuirks {
	/** It has no refactorings, and another bundled server for its languages has. */
	areElsewhere?: boolean;
	/** Kinds that are not offered, because they break code or our own tools do better. */
	hidden?: RegExp;
	/** The commands that do nothing but push an edit. No other is run. */
	pushing?: string[];
	/** The edit that a command would make, had without running it. */
	editFor?(connection: Connection, command: Command): Promise<WorkspaceEdit | undefined>;
	/** The titles or kinds of the actions that extract a function, if not `refactor.extract.function`. */
	extracting?: string[];
	/** The title or kind that inlines a variable, where `refactor.inline` would also take the code around its use. */
	inliningVariable?: string;
	/** What it lacks. */
	note?: string;
}

export interface Profile {
	name: string;
	/** The languages that it reads as one program. */
	languages: string[];
	/** For a server that the user installs: where it is. If it is not there, its languages have no server. */
	program?(environment: Environment): string | undefined;
	/** It runs the project's code, with no way to switch that off. */
	needsTrust?: boolean;
	/** It knows only open files, and reads what they include only when they are opened. */
	indexesOpenFiles?: boolean;
	/** What makes it take the place of its languages' default server, for the status. */
	chosenFor?: string;
	/** How to get it, for the reply that names it as missing. */
	install?: string;
	/** File names, or `*.extension`. The outermost folder with one is the server's root; with none, the workspace is. */
	rootMarkers?: string[];
	/** Of one request, and of becoming ready. */
	timeoutSeconds?: number;
	launch(project: Project): Launch;
	/** By default, it is ready while it reports no progress. */
	readiness?: Readiness;
	/** Where it has neither pulled nor pushed diagnostics that can be relied on. */
	diagnostics?(connection: Connection, path: string): Promise<Diagnostic[] | undefined>;
	snapshots?: Snapshots;
	actions?: ActionQuirks;
	/** It checks nothing, so its silence is no verdict. */
	reportsNoErrors?: boolean;
	/** For an error which says that files are missing, and looks only on disk: their pattern, from the file's folder. */
	soughtOnDisk?(diagnostic: Diagnostic): string | undefined;
	/** Tells its parser's errors from its checker's. */
	isSyntaxError?(diagnostic: Diagnostic): boolean;
	/** It runs on Node, so that its file system can be made to hold unsaved files. Others are only sent their text. */
	readsOverlay?: boolean;
	/** Once it has listed a folder, it learns of a new one in there only from an event for that one, and not from those for its files. */
	needsFolderEvents?: boolean;
	/** With no overlay: a text that makes a file which is still on disk count for nothing. Empty by default. */
	removedText?(name: string): string;
	/** With no overlay, for one that would look on disk if it were told that unsaved files came or went: what is done instead. */
	onUnsaved?(server: Audience, unsaved: Unsaved): void;
	/** Asked once it is ready in a trusted project. An answer is shown, and it is started again as if untrusted. */
	importFailure?(connection: Connection, project: Project): Promise<string | undefined>;
	/** With no overlay: an unsaved file whose coming or going it would get wrong. */
	firstUnseen?(unsaved: Unsaved, isFile: (path: string) => boolean): string | undefined;
	/** The part of a file of settings that it heeds; by default all of it. An empty list says that it heeds none. */
	settingsIn?(name: string, text: string): unknown;
	/** Asked as it starts, and again when a file that it `watches` has changed. */
	amendedSettings?(files: readonly string[], read: ReadText): AmendedSetting[];
	/** With no overlay, which would tell: every file that it has read. */
	loadedFiles?(connection: Connection): Promise<string[]>;
	/** It reports on files that are not open, and fast enough to ask about a whole project. */
	checksClosedFiles?: boolean;
	/** It builds its program again for each file that is opened with unsaved text, and only once for many that are changed. */
	rebuildsOnOpen?: boolean;
	/** When a file is opened with other text than it has on disk, it keeps what it found in the importers of that file. */
	missesChangeOnOpen?: boolean;
	/** The errors that it finds in a file can depend on which others it has open, or has checked first. */
	dependsOnCompany?: boolean;
	/** Its errors follow from nothing but the files that we watch, so they hold until one of those changes. */
	hasLastingErrors?: boolean;
	/** A request for diagnostics may list, as `skippedLines`, the functions and classes that need no check. */
	skipsDefinitions?: boolean;
	/** Why it passes over the types of a file, if the project has told it to. Completes "Types are not checked in a.py: ". */
	whyUnchecked?(file: Pick<Document, "path" | "text">, root: string, read: ReadText): string | undefined;
	/** Where it has bound a name to nothing, it answers with the definitions of namesakes. */
	guessesDefinitions?: boolean;
	/** A call on a union leads to the method of only one of its types, and is among the references of each. */
	definesOneOfUnion?: boolean;
	/** Its references and renames do not connect a method with its overrides. */
	ignoresOverrides?: boolean;
	/** A method's overrides are among its implementations, and not among its references. */
	listsOverridesApart?: boolean;
	/** Base names of files besides source that it must hear about. */
	watches?: RegExp;
	/** Base names of files whose change it does not follow reliably, so that it is started again. */
	restartsOn?: RegExp;
	/** For one that answers before it has read the changes on disk that it was told of. Resolves once it has. */
	awaitDiskChanges?(connection: Connection, dataFolder: string): Promise<void>;
	/** Files that it reads and that searches skip, such as build output and the marks of a package install. */
	unlistedFiles?(project: Project): string[];
	/** Says so where its errors may differ from those of the project's own compiler. */
	compilerNote?(root: string): string | undefined;
	/** What its check cannot see. Every check says so, also one that finds nothing. */
	checkNote?: string;
	/** It checks a change in a trusted project, in place of a server that has a `checkNote`. */
	build?: Build;
	/** Says so where it does less because the project is not trusted. */
	trustNote?(project: Project): string | undefined;
}

export interface DiskChange {
	path: string;
	type: "created" | "changed" | "deleted";
}

export interface Unsaved {
	/** Code and settings. A file with no text is removed. */
	files: (Omit<Document, "text" | "isUnsaved"> & { text: string | undefined })[];
	goneFolders: readonly string[];
	/** Each folder that moves, with where it is on disk. The packages that are installed in it go along. */
	movedFolders?: [path: string, origin: string][];
}

export interface Audience {
	profile: Profile;
	connection: Connection;
	dataFolder: string;
	documents: OpenDocuments;
	announce(changes: readonly DiskChange[]): void;
}
