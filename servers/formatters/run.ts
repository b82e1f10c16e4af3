// Hands texts to a formatter's program, and takes back what it prints.
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { filter } from "../../system/filter.ts";
import type { Formatter, Setup } from "./formatter.ts";
import type { Residents } from "./residents.ts";

interface File {
	path: string;
	text: string;
}

export class FormatterRun {
	readonly #formatter: Formatter;
	readonly #residents: Residents;
	readonly #signal: AbortSignal;
	readonly #standInFor: ((folder: string) => string) | undefined;
	readonly #completed = new Map<Setup, Promise<Setup>>();

	/** `standInFor` says where the stand-ins of a folder are, if there are any. */
	constructor(
		formatter: Formatter,
		residents: Residents,
		signal: AbortSignal,
		standInFor?: (folder: string) => string,
	) {
		this.#formatter = formatter;
		this.#residents = residents;
		this.#signal = signal;
		this.#standInFor = standInFor;
	}

	/** The formatted texts, in the order of `files`. */
	async format(given: Setup, files: readonly File[]): Promise<string[]> {
		const { batch } = this.#formatter;
		if (files.length === 0) return [];
		const completing = this.#completed.get(given) ?? this.#withSourceFolders(given);
		this.#completed.set(given, completing);
		const setup = await completing;
		if (batch) {
			const question = files.map(({ path, text }) => ({ path, text }));
			return (await this.#residents.ask(batch(setup), setup, question, this.#signal)) as string[];
		}
		const texts: string[] = [];
		const queue = files.entries();
		const work = async () => {
			for (const [index, file] of queue) texts[index] = await this.#formatOne(setup, file);
		};
		await Promise.all(Array.from({ length: availableParallelism() }, work));
		return texts;
	}

	async #formatOne(setup: Setup, { path, text }: File): Promise<string> {
		const { command, textIn, probe } = this.#formatter;
		const printed = await this.#ask(setup, command?.(setup, path) ?? [], text);
		// A formatter prints nothing for a file that it is told to leave out.
		const formatted = (textIn?.(printed) ?? printed) || text;
		if (formatted === text || !probe) return formatted;
		const isWanted = probe.expected.test(await this.#ask(setup, probe.command(setup, path), probe.sample));
		return isWanted ? formatted : text;
	}

	async #withSourceFolders(setup: Setup): Promise<Setup> {
		const { sourceFolders } = this.#formatter;
		if (!sourceFolders || !this.#standInFor) return setup;
		const folders = sourceFolders.read(await this.#ask(setup, sourceFolders.command(setup), ""));
		return folders.length > 0 ? { ...setup, sourceFolders: [...folders, ...folders.map(this.#standInFor)] } : setup;
	}

	#ask({ configPath }: Setup, command: string[], input: string): Promise<string> {
		return filter(command, input, dirname(configPath), this.#signal);
	}
}
