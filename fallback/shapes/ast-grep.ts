// Runs ast-grep on copies of texts, so that it sees unsaved and decoded text, and no setting of the project's.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { attempt } from "../../system/attempt.ts";
import { startBrief } from "../../system/child.ts";
import type { Environment } from "../../system/environment.ts";
import type { Span } from "../../text/lines.ts";
import { onLines } from "../process/messages.ts";
import { SearchFailure } from "../search/types.ts";

export interface Shape extends Span {
	/** By name. An empty `$$$` has none. */
	captures: Record<string, Span>;
	/** By the name of a list, the commas between its items. */
	commas: Record<string, Span[]>;
}

export interface Query {
	language: { name: string; extension: string };
	/** Any of them may match. Each is a pattern, or one with the code around it that makes it parse as meant. */
	patterns: (string | { context: string; selector: string })[];
}

interface Piece {
	text: string;
	range: { byteOffset: Span };
}

interface Reported extends Piece {
	file: string;
	metaVariables?: { single: Record<string, Piece>; multi: Record<string, Piece[]> };
}

export class BadPattern extends SearchFailure {}

const MOST_MATCHES = 500_000;
const MOST_CHARACTERS = 10 * 1024 * 1024;

function program(): string {
	const { resolve } = createRequire(createRequire(import.meta.url).resolve("@ast-grep/cli/package.json"));
	const name = process.platform === "win32" ? "ast-grep.exe" : "ast-grep";
	const [path] = ["", "-gnu", "-musl", "-msvc"].flatMap(
		(abi) => attempt(() => resolve(`@ast-grep/cli-${process.platform}-${process.arch}${abi}/${name}`)) ?? [],
	);
	if (!path) throw new SearchFailure("ast-grep is not installed for this platform. Reinstall pi-refactor.");
	return path;
}

/** For each text, its matches: by their start, the outer first. `isCut` says that a limit on matches was reached. */
export async function matchShapes(
	query: Query,
	texts: readonly string[],
	environment: Environment,
	signal: AbortSignal,
) {
	const folder = await mkdtemp(join(tmpdir(), "pi-refactor-shapes-")).catch(failToCopy);
	try {
		await writeCopies(folder, query, texts).catch(failToCopy);
		const { found, isCut } = await scan(folder, environment, signal);
		return { shapes: texts.map((text, index) => inCharacters(text, found.get(index) ?? [])), isCut };
	} finally {
		await rm(folder, { recursive: true, force: true, maxRetries: 3 });
	}
}

function failToCopy({ code }: NodeJS.ErrnoException): never {
	throw new SearchFailure(`A search by shape needs temporary files, and ${tmpdir()} cannot take them (${code}).`);
}

async function writeCopies(folder: string, { language, patterns }: Query, texts: readonly string[]): Promise<void> {
	const rule = { any: patterns.map((pattern) => ({ pattern })) };
	await mkdir(join(folder, "code"));
	await writeFile(join(folder, "sgconfig.yml"), "ruleDirs: []");
	await writeFile(join(folder, "rule.yml"), JSON.stringify({ id: "shape", language: language.name, rule }));
	// That comment silences a project's lint rules, and would hide a match. Its stand-in is as long.
	for (const [index, text] of texts.entries())
		await writeFile(
			join(folder, "code", index + language.extension),
			text.replaceAll("ast-grep-ignore", "ast-grep-IGNORE"),
		);
}

function scan(cwd: string, environment: Environment, signal: AbortSignal) {
	const ignores = ["hidden", "dot", "exclude", "global", "parent", "vcs"].map((kind) => `--no-ignore=${kind}`);
	const args = ["scan", "--rule=rule.yml", "--json=stream", "--color=never", ...ignores, "code"];
	return new Promise<{ found: Map<number, Shape[]>; isCut: boolean }>((resolve, reject) => {
		const child = startBrief(program(), args, { cwd, environment, stdio: ["ignore", "pipe", "pipe"] }, signal);
		const found = new Map<number, Shape[]>();
		let said = "";
		let matches = 0;
		let characters = 0;
		let isCut = false;
		child.stderr?.on("data", (chunk) => {
			said += chunk;
		});
		onLines(child.stdout as Readable, (line) => {
			if (isCut) return;
			const reported = JSON.parse(line) as Reported;
			const index = Number.parseInt(basename(reported.file), 10);
			if (!found.get(index)?.push(shapeOf(reported))) found.set(index, [shapeOf(reported)]);
			characters += reported.text.length;
			isCut = ++matches > MOST_MATCHES || characters > MOST_CHARACTERS;
			if (isCut) child.kill("SIGKILL");
		});
		child.on("error", (error) =>
			reject(signal.reason ?? new SearchFailure(`ast-grep could not run: ${error.message}.`)),
		);
		child.on("close", (status) => {
			if (status === 0 || isCut) return resolve({ found, isCut });
			const cause = said.trim().split("\n").at(-1)?.replace(/^\W+/, "") ?? "";
			if (!said.includes("Cannot parse rule")) return reject(new SearchFailure(`ast-grep failed: ${cause}`));
			reject(new BadPattern(cause.includes("AST kinds") ? "it is not a whole expression or statement." : cause));
		});
	});
}

function shapeOf({ range, metaVariables }: Reported): Shape {
	const captures: Shape["captures"] = {};
	const commas: Shape["commas"] = {};
	for (const [name, piece] of Object.entries(metaVariables?.single ?? {})) captures[name] = piece.range.byteOffset;
	for (const [name, pieces] of Object.entries(metaVariables?.multi ?? {})) {
		commas[name] = pieces.flatMap(({ text, range }) => (text === "," ? range.byteOffset : []));
		const first = pieces[0];
		const last = pieces.findLast(({ text }) => text !== ",");
		if (first && last) captures[name] = { start: first.range.byteOffset.start, end: last.range.byteOffset.end };
	}
	return { ...range.byteOffset, captures, commas };
}

/** Every place that a match tells of. */
export const spansOf = (shape: Shape): Span[] => [
	shape,
	...Object.values(shape.captures),
	...Object.values(shape.commas).flat(),
];

/** Offsets come in bytes. */
function inCharacters(text: string, shapes: Shape[]): Shape[] {
	const spans = shapes.flatMap(spansOf);
	const bytes = Buffer.from(shapes.length > 0 ? text : "");
	const offsets = new Map<number, number>();
	let byte = 0;
	let character = 0;
	for (const next of spans.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b)) {
		character += bytes.toString("utf8", byte, next).length;
		offsets.set(next, character);
		byte = next;
	}
	for (const span of spans) Object.assign(span, { start: offsets.get(span.start), end: offsets.get(span.end) });
	return shapes.sort((a, b) => a.start - b.start || b.end - a.end);
}
