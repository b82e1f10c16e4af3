// Dependencies from file to file, for languages whose imports do not say which names they take.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { undividedInterface } from "../../../fallback/syntax/modules/interface.ts";
import { applySplices } from "../../../text/splices.ts";
import { familyOf } from "../../code/server-choice.ts";
import type { Source } from "../../code/source.ts";
import { outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { DependencyRules } from "./rules.ts";

export interface FileDependencies {
	/** Whether the source may use what the file at the path declares. By default, any may. */
	mayUse?(view: View, source: Source, path: string): boolean;
	/** No other file can depend on the body of a function, as its types are all written in its head. */
	hidesBodies?: boolean;
}

export function wholeFileRules({ mayUse = () => true, hidesBodies }: FileDependencies): DependencyRules {
	return {
		async importersOf(view, path) {
			const others = (await sourcesLike(view, path)).filter((source) => source.path !== path);
			return others.filter((source) => mayUse(view, source, path)).map((source) => ({ source }));
		},
		interfaceOf: async (view, source) =>
			undividedInterface(hidesBodies ? await withoutBodies(view, source) : source.text),
		projectOf: sourcesLike,
		isPlainModule: () => true,
		// Every user of a changed file passes the change on, and these servers take a while over each file.
		mostFiles: 400,
	};
}

/** The workspace's files in the language of the one at the path. */
function sourcesLike(view: View, path: string): Promise<Source[]> {
	const languages = familyOf(view.languageId({ path }) ?? "");
	return view.memo(`sources in ${languages}`, async () => {
		const paths = (await view.files()).filter((each) => languages.includes(view.languageId({ path: each }) ?? "other"));
		return paths.flatMap((each) => view.tryRead(each) ?? []);
	});
}

async function withoutBodies(view: View, source: Source): Promise<string> {
	const { symbols } = await outlineOf(view, source);
	const functions = symbols.filter(
		({ kind, isLocal, backEnd }) => isFunctionKind(kind) && !isLocal && backEnd === "syntax",
	);
	const bodies = functions
		.flatMap(({ parts }) => parts.flatMap(({ body }) => body ?? []))
		.sort((a, b) => a.start - b.start);
	const outermost: typeof bodies = [];
	for (const body of bodies) if (body.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(body);
	return applySplices(
		source.text,
		outermost.map(({ start, end }) => ({ start, end, text: "{}" })),
	);
}
