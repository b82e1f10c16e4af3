// A scenario is one text file, fixtures/scenarios/<tool>/<case>.txt: the files, the calls and what must come of them.
//
//     A comment that says what the case shows.
//     -- @typescript --
//     -- a.ts --
//     export const one = 1;
//     -- @call rename_symbol --
//     { "file": "a.ts", "symbol": "one", "newName": "two" }
//     -- @data --
//     { "applied": true, "changed": [{ "file": "a.ts" }] }
//     -- @after a.ts --
//     export const two = 1;
//     -- @compiles --
//
// Sections act in order. These set the scene, also between calls, where they stand for someone else's edit:
//
//     -- PATH --           a file, with every line up to the next heading
//     -- @remove PATH --   deletes a file or folder
//     -- @link PATH --     a symbolic link to the path on the next line
//     -- @typescript --    a strict tsconfig.json, and a package.json of type module
//     -- @config --        the user's refactor.json
//     -- @git --           makes a git work tree that tracks the files so far
//     -- @cwd FOLDER --    where the tools start; before the first call
//     -- @needs SERVER --  the scenario is skipped where that server is not installed
//     -- @trusted --       the project is trusted; before the first call
//
// `-- @call TOOL --` holds the arguments as JSON. These say what the call before them must do:
//
//     -- @refused --       it is refused, and its text matches each line, as for @text. Otherwise it must succeed
//     -- @text --          one regular expression per line, which the reply must match; or, after "! ", must not
//     -- @data --          JSON that the structured result must contain: objects may have more keys, lists not more items
//     -- @after PATH --    the file's exact content afterwards. Files with no @after or @gone must be unchanged
//     -- @changes PATH --  like @after, with patterns as for @text: for code that a server writes
//     -- @gone PATH --     the file no longer exists
//     -- @compiles --      tsc finds no errors afterwards; the heading may name a tsconfig. With none, in the written files
//     -- @python ARGS --   `python3 ARGS` prints the same before and after
//     -- @node ARGS --     `node ARGS` prints the same before and after
//     -- @runs --          the Go, Rust, Java, C or C++ program builds, and prints the same before and after
//     -- @loads --         Python or Node imports each written file afterwards; the heading may name Python's import root
//     -- @broken --        the result is broken on purpose, and the text says why
//
// A call that writes TypeScript, JavaScript or Python needs one of those last ones.
//
// The path of a file or an @after may be followed by how it is saved: `-- a.ts (crlf, bom) --`. The choices are crlf,
// no-final-newline, bom, latin1, utf16le and utf16be.
//
// Every call that changes files is also undone and redone with allFiles, and each must give back every byte.
import { symlinkSync } from "node:fs";
import { relative, sep } from "node:path";
import { expect, type TestContext } from "vitest";
import { encode } from "../../text/encoding.ts";
import { buildAndRun, prepareToRun, skipIfMissing } from "./native.ts";
import { type Project, project, type Reply, TYPESCRIPT } from "./project.ts";

export interface Section {
	/** "file", or the word after the @. */
	kind: string;
	argument: string;
	body: string;
	/** For a call, what it must do. */
	expected: Section[];
}

type Host = ReturnType<Project["host"]>;
/** What each program prints, by its heading. */
type Outputs = Map<string, string>;

const SETTING = ["file", "remove", "link", "typescript", "config", "git", "cwd", "trusted", "needs"];
const EXPECTING = [
	"refused",
	"text",
	"data",
	"after",
	"gone",
	"compiles",
	"python",
	"node",
	"loads",
	"broken",
	"changes",
	"runs",
];
const WITH_BODY = ["changes", "file", "link", "config", "call", "refused", "text", "data", "after", "broken"];
const PYTHON = /\.pyi?$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const PROOFS = [
	{ files: PYTHON, kinds: ["python", "loads", "broken"] },
	{ files: SCRIPT, kinds: ["compiles", "node", "loads", "broken"] },
];
const ENCODINGS = { bom: "utf8-bom", latin1: "latin1", utf16le: "utf16le", utf16be: "utf16be" } as const;
const FORM = `(?:crlf|no-final-newline|${Object.keys(ENCODINGS).join("|")})`;

/** Strict, because a section that is silently skipped makes a test that checks nothing. */
export function parseScenario(text: string): Section[] {
	const [comment, ...pieces] = text.split(/^-- (.+) --(?:\r?\n|$)/m);
	if (comment.trim() === "") throw new Error("A scenario starts with a comment that says what it shows");
	const steps: Section[] = [];
	for (let at = 0; at < pieces.length; at += 2) {
		const heading = pieces[at];
		const body = pieces[at + 1];
		const [, kind = "file", argument = heading] = /^@(\S+) ?(.*)/.exec(heading) ?? [];
		const section = { kind, argument, body, expected: [] };
		const wrong = (why: string) => new Error(`The section "${heading}" ${why}`);
		if (![...SETTING, ...EXPECTING, "call"].includes(kind)) throw wrong("is of no known kind");
		if (!WITH_BODY.includes(kind) && body.trim() !== "") throw wrong("takes no text");
		if (["refused", "text", "changes"].includes(kind) && body.trim() === "") throw wrong("needs a pattern");
		if (kind === "broken" && body.trim() === "") throw wrong("needs a reason");
		if (["cwd", "trusted"].includes(kind) && steps.some(isCall)) throw wrong("must come before the first call");
		const last = steps.at(-1);
		if (!EXPECTING.includes(kind)) steps.push(section);
		else if (last && isCall(last)) last.expected.push(section);
		else throw wrong("must follow a call");
	}
	const last = steps.at(-1);
	if (!last?.expected.length) throw new Error("A scenario ends with a call and what is expected of it");
	return steps;
}

export async function runScenario(text: string, context?: TestContext): Promise<void> {
	const workspace = project();
	const options = { cwd: ".", trusted: false };
	let host: Host | undefined;
	let outputs: Outputs = new Map();
	const steps = parseScenario(text);
	const isRun = steps.some(({ expected }) => expected.some(({ kind }) => kind === "runs"));
	for (const step of steps) {
		if (isCall(step)) {
			if (isRun && !host) prepareToRun(workspace);
			host ??= workspace.host(options);
			outputs = await runCall(workspace, host, step, outputs);
			continue;
		}
		outputs.clear();
		if (step.kind === "file") {
			const { path, bytes } = fileOf(step);
			workspace.write({ [path]: bytes });
		} else if (step.kind === "remove") workspace.remove(step.argument);
		else if (step.kind === "link") symlinkSync(step.body.trim(), workspace.path(step.argument));
		else if (step.kind === "typescript") workspace.write(TYPESCRIPT);
		else if (step.kind === "config") workspace.configure(step.body);
		else if (step.kind === "git") workspace.git();
		else if (step.kind === "cwd") options.cwd = step.argument;
		else if (step.kind === "needs") skipIfMissing(context, step.argument);
		else options.trusted = true;
	}
}

export function fileOf({ argument, body }: Section): { path: string; bytes: Buffer } {
	const [, path = argument, list = ""] = new RegExp(`^(.+) \\((${FORM}(?:, ${FORM})*)\\)$`).exec(argument) ?? [];
	const forms = list.split(", ");
	let text = forms.includes("no-final-newline") ? body.replace(/\n$/, "") : body;
	if (forms.includes("crlf")) text = text.replaceAll("\n", "\r\n");
	const encoding = Object.entries(ENCODINGS).find(([form]) => forms.includes(form))?.[1];
	return { path, bytes: encode(text, encoding ?? "utf8") };
}

function isCall(section: Section): boolean {
	return section.kind === "call";
}

async function runPrograms(workspace: Project, programs: Section[], known: Outputs = new Map()): Promise<Outputs> {
	const outputs: Outputs = new Map();
	for (const { kind, argument } of programs) {
		const heading = `${kind} ${argument}`;
		const run = () => (kind === "runs" ? buildAndRun(workspace) : workspace[kind](...argument.split(" ")));
		outputs.set(heading, known.get(heading) ?? (await run()));
	}
	return outputs;
}

/** `known` are the outputs of the files as they stand. It returns those of the files that it leaves. */
async function runCall(workspace: Project, host: Host, call: Section, known: Outputs): Promise<Outputs> {
	const { argument: tool, body, expected } = call;
	const all = (...kinds: string[]) => expected.filter(({ kind }) => kinds.includes(kind));
	const programs = all("python", "node", "runs");
	const outputs = await runPrograms(workspace, programs, known);
	const before = workspace.snapshot();

	const args = JSON.parse(body);
	const reply = await (all("refused").length > 0 ? host.refused(tool, args, "") : host.ok(tool, args));
	for (const section of all("refused", "text")) expectText(reply, section.body);
	for (const section of all("data")) expect(reply.data, reply.text).toMatchObject(JSON.parse(section.body));

	const written = all("after").map(fileOf);
	const gone = all("gone").map(({ argument }) => argument);
	for (const { path, bytes } of written) {
		// As text first, for a readable difference.
		expect(workspace.read(path), path).toBe(bytes.toString());
		expect(workspace.bytes(path), path).toEqual(bytes);
	}
	for (const path of gone)
		expect([before.has(path), workspace.exists(path)], `${path} was there`).toEqual([true, false]);
	const changed = workspace.changedSince(before);
	for (const { argument, body } of all("changes")) expectText({ ...reply, text: workspace.read(argument) }, body);
	const paths = [...written.map(({ path }) => path), ...all("changes").map(({ argument }) => argument)];
	const named = new Set([...paths, ...gone]);
	const unnamed = changed.filter((path) => !named.has(path));
	expect(unnamed, "changed, but with no @after or @gone").toEqual([]);
	for (const section of all("compiles", "loads")) expectSound(workspace, section, paths);
	expect(await runPrograms(workspace, programs), "what the program prints").toEqual(outputs);
	for (const { files, kinds } of PROOFS) {
		const unproven = all(...kinds).length > 0 ? [] : changed.filter((path) => files.test(path) && !gone.includes(path));
		expect(unproven, `written, but with none of @${kinds.join(", @")}`).toEqual([]);
	}

	if (changed.length === 0 || ["undo_file", "redo_file"].includes(tool)) return outputs;
	const after = workspace.snapshot();
	const wholeOperation = { file: workspace.path(changed[0]), allFiles: true };
	await host.ok("undo_file", wholeOperation);
	expect(workspace.changedSince(before), "not restored by undo_file").toEqual([]);
	await host.ok("redo_file", wholeOperation);
	expect(workspace.changedSince(after), "not restored by redo_file").toEqual([]);
	return outputs;
}

function expectSound(workspace: Project, { kind, argument }: Section, written: string[]): void {
	const scripts = written.filter((path) => SCRIPT.test(path));
	if (kind === "compiles") {
		const hasConfig = argument !== "" || workspace.exists("tsconfig.json");
		expect(hasConfig || scripts.length > 0, "there is something to compile").toBe(true);
		expect(workspace.tscErrors(hasConfig ? argument || undefined : scripts)).toEqual([]);
		return;
	}
	const modules = written
		.filter((path) => path.endsWith(".py"))
		.map((path) =>
			relative(argument, path)
				.replace(/([\\/]__init__)?\.py$/, "")
				.replaceAll(sep, "."),
		);
	expect([...scripts, ...modules], "there is something to load").not.toEqual([]);
	for (const script of scripts) workspace.node(script);
	const load = "import importlib, sys; sys.path.insert(0, sys.argv[1]); importlib.import_module(sys.argv[2])";
	for (const module of modules) workspace.python("-c", load, argument, module);
}

function expectText({ text }: Reply, patterns: string): void {
	for (const line of patterns.split(/\r?\n/).filter((pattern) => pattern.trim() !== "")) {
		if (line.startsWith("! ")) expect(text).not.toMatch(new RegExp(line.slice(2), "m"));
		else expect(text).toMatch(new RegExp(line, "m"));
	}
}
