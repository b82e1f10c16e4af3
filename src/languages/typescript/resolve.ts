// Where a specifier leads.
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { removedPaths, unsavedPaths } from "../../code/overlay.ts";
import type { View } from "../../code/view.ts";
import { ask } from "./parser.ts";
import { quickResolve } from "./quick-resolve.ts";
import type { Overlay } from "./syntax/resolution.ts";

export const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"];

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** Undefined for a specifier that leads to no file. */
export function resolveAll(view: View, from: string, specifiers: string[]): Promise<(string | undefined)[]> {
	const resolver = view.memo("resolver", () => new Resolver(view));
	return Promise.all(specifiers.map((each) => (each.startsWith("node:") ? undefined : resolver.resolve(from, each))));
}

let resolverCount = 0;

/** All that is asked while one request is under way goes to the parser's process as the next. */
class Resolver {
	readonly #view: View;
	readonly #id = ++resolverCount;
	readonly #known = new Map<string, Promise<string | undefined>>();
	#hasAsked = false;
	#last: Promise<unknown> = Promise.resolve();
	#batch: { asked: [string, string][]; answers: Promise<(string | null)[]> } | undefined;

	constructor(view: View) {
		this.#view = view;
	}

	resolve(from: string, specifier: string): Promise<string | undefined> {
		const key = `${dirname(from)}\0${specifier}`;
		const plain = this.#known.has(key) ? undefined : quickResolve(this.#view, from, specifier);
		if (plain) this.#known.set(key, Promise.resolve(plain));
		if (!this.#known.has(key)) {
			this.#batch ??= { asked: [], answers: this.#last.then(() => setImmediate()).then(() => this.#send()) };
			this.#last = this.#batch.answers.catch(() => {});
			const index = this.#batch.asked.push([from, specifier]) - 1;
			this.#known.set(
				key,
				this.#batch.answers.then((paths) => (paths[index] ? this.#view.inRealFolder(paths[index]) : undefined)),
			);
		}
		return this.#known.get(key) as Promise<string | undefined>;
	}

	async #send(): Promise<(string | null)[]> {
		const view = this.#view;
		const asked = this.#batch?.asked ?? [];
		this.#batch = undefined;
		const resolveWith = (overlay: Overlay | null) => ask(view, "resolveSpecifiers", this.#id, overlay, asked);
		const answers = this.#hasAsked && (await resolveWith(null));
		if (answers) return answers;
		this.#hasAsked = true;
		return (await resolveWith(overlayOf(view, (path) => path.endsWith(".json")))) ?? [];
	}
}

/** How the view differs from the disk, for the parser's process. `isRead` chooses the files whose text it needs. */
export function overlayOf(view: View, isRead: (path: string) => boolean): Overlay {
	const present = unsavedPaths(view.overlay);
	const texts = present.filter(isRead).map((path) => [path, view.readText(path)]);
	const { goneFolders } = view.overlay;
	return { present, removed: removedPaths(view.overlay), goneFolders, texts: Object.fromEntries(texts) };
}
