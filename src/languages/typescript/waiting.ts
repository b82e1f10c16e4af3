// What can wait for a promise in TypeScript and JavaScript.
import { hoverAt } from "../../code/inspection.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { moduleOf } from "../../refactor/imports/modules.ts";
import type { AsyncRules } from "../../refactor/signature/async/rules.ts";
import { projectFolderOf } from "./dependencies.ts";
import { modules } from "./modules.ts";
import { formatAt } from "./moves/formats.ts";
import { ask, askChecker } from "./parser.ts";
import { overlayOf } from "./resolve.ts";

/** These runners give a test's parameter a `done` callback, and reject a test that also returns a promise. */
const PASS_DONE = ["", "mocha", "@jest/globals"];

async function allowedByType(view: View, places: readonly Place[]): Promise<Place[]> {
	const allowed: Place[] = [];
	for (const own of Map.groupBy(places, ({ source }) => projectFolderOf(view, source.path)).values()) {
		const overlay = overlayOf(view, (path) => modules.isModulePath(path) || path.endsWith(".json"));
		// Offsets must count in this view's text, however the files are encoded.
		for (const { source } of own) overlay.texts[source.path] = source.text;
		const spans = own.map(({ source, start, end }) => ({ path: source.path, start, end }));
		const answers = await askChecker(view, "promisesAllowed", spans, overlay);
		allowed.push(...own.filter((_, index) => answers[index]));
	}
	return allowed;
}

/** The first line of a hover with all that stands in brackets left out: `function load<>(): Promise<>`. */
function outlineOfHover(hover: string): string {
	let depth = 0;
	let outline = "";
	for (const [token] of hover.matchAll(/=>|"[^"\n]*"|./gs)) {
		if (")]}>".includes(token)) depth--;
		if (depth === 0 && token === "\n") break;
		if (depth === 0) outline += token;
		if ("([{<".includes(token)) depth++;
	}
	return outline;
}

export const waiting: AsyncRules = {
	factsOf: (view, { path, text }) => ask(view, "waitingFacts", path, text),
	awaitsAnyValue: true,
	async waitsAtTopLevel(view, source) {
		const { format } = (await moduleOf(view, modules, source)).facts;
		return (format ?? formatAt(view, source.path)) === "esm";
	},
	async returnsPromise(view, link, name) {
		return /\(\)(:| =>) Promise(Like)?<>( \(\))?$/.test(outlineOfHover(await hoverAt(view, link, name)));
	},
	allowedByType,
	takesDone: ({ module, name }, { parameterCount }) =>
		parameterCount > 0 && PASS_DONE.includes(module) && !name.endsWith(".each"),
	mocks: {
		resultSetters: new Map([
			["mockReturnValue", "mockResolvedValue"],
			["mockReturnValueOnce", "mockResolvedValueOnce"],
		]),
		bodySetters: ["mockImplementation", "mockImplementationOnce"],
	},
	resultType: (type) => (/^Promise<.*>$/s.test(type.trim()) ? type : `Promise<${type}>`),
};
