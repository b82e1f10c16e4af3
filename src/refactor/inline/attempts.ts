// Expands the uses in all files in the plainest way, and once more if a use that is stuck has a remedy.
import { Draft } from "../../changes/draft.ts";
import { sitesAt } from "../../code/sites.ts";
import { flowOf, type Step } from "../flow/flow.ts";
import { freeMentionsIn } from "../flow/substitution.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { editsOf } from "../server-edits.ts";
import type { Remedy } from "./code.ts";
import type { Definition } from "./definition.ts";
import { expandMarks, type FileInlining, type Stuck } from "./expand.ts";
import { refuseLostImports } from "./imports.ts";
import { FileJudge } from "./judge.ts";
import { namespaceOf } from "./namespaces.ts";
import { withAssertions } from "./narrowed-reads.ts";
import { OuterNames } from "./outer-names.ts";
import type { Retry } from "./retries.ts";
import type { Declared } from "./target.ts";
import { inferredTypeArguments, typeParametersOf } from "./type-arguments.ts";
import { type Usage, usesIn } from "./usage.ts";
import { canBeExpression, linesToBlame } from "./whole-function.ts";

export interface Attempt {
	draft: Draft;
	files: FileInlining[];
	stuck: Stuck[];
}

export async function expandUses(
	declared: Declared,
	definition: Definition,
	usage: Usage,
	{ keepsTypesIn = [], staysWholeAt = [], assertsNarrowing }: Retry,
): Promise<Attempt> {
	const { view, graph, home, rules } = declared;
	const paths = [...new Set([home.source.path, ...usage.users.keys()])];
	// What the files load matters only for code that takes names from its module with it.
	const takesNames = freeMentionsIn(definition.root).some(
		({ variable }) => variable && (variable.isTopLevel || namespaceOf(definition.code.flow, variable)),
	);
	const isTyped = definition.kind === "value" && definition.annotation !== undefined;
	if (paths.length > 1 && (takesNames || isTyped)) await graph.load(paths);
	const users = await Promise.all(paths.map((path) => moduleOf(view, graph.system, view.read(path))));
	const sites = definition.kind === "function" ? await sitesAt(view, usesIn(usage)) : [];
	const isHandedOnOnce = sites.filter((site) => !site?.call).length <= 1;
	const isGeneric = definition.kind === "function" && typeParametersOf(definition).length > 0;
	const canStayWhole = definition.kind === "function" && canBeExpression(definition.facts, rules);

	const needsAssertions = assertsNarrowing && definition.kind === "value";
	const marks = needsAssertions ? await withAssertions(declared, definition, usage.replacements) : usage.replacements;

	/** `earlier` are the uses that were stuck the last time. */
	const attempt = async (earlier: readonly Stuck[]): Promise<Attempt> => {
		const draft = new Draft(view).editAll(editsOf(marks));
		const files: FileInlining[] = [];
		for (const user of users) {
			const { path } = user.source;
			const isHere = ({ source }: Pick<Stuck, "source">) => source.path === path;
			const linesNeeding = (remedy: Remedy) =>
				earlier.flatMap((each) => (isHere(each) && each.remedy === remedy ? each.line : []));
			const uses = usesIn(usage).filter(isHere);
			if (uses.length > 0) refuseLostImports(definition, graph, home, user);
			const keepsTypes = keepsTypesIn.includes(view.display(path));
			const needsTypes = isGeneric && (keepsTypes || linesNeeding("type arguments").length > 0);
			const typeArguments = await inferredTypeArguments(view, rules, needsTypes ? uses : []);
			const outerNames = new OuterNames(definition, rules, draft, graph, home, user);
			const failures = staysWholeAt.filter(({ file }) => file === view.display(path));
			const wholeLines = canStayWhole ? linesToBlame(uses, failures) : [];
			const choices = {
				isHandedOnOnce,
				keepsTypes,
				typeArguments,
				wholeLines,
				...(await serverFactsAt(declared, definition, user)),
				unwritableLines: linesNeeding("variable"),
			};
			files.push({ draft, definition, rules, graph, user, outerNames, ...choices });
		}
		const stuck: Stuck[] = [];
		for (const file of files) stuck.push(...(await expandMarks(file)));
		return { draft, files, stuck };
	};

	const first = await attempt([]);
	const hasRemedy = first.stuck.some(({ remedy }) => remedy === "type arguments" || remedy === "variable");
	return definition.kind === "function" && hasRemedy ? attempt(first.stuck) : first;
}

/** Only a function's code is judged again at each use. The file of its declaration has been asked about already. */
async function serverFactsAt({ view, graph, judge, rules, home }: Declared, definition: Definition, user: Module) {
	const projectMethods = new Set<string>();
	const actingReceivers = new Set<string>();
	const findIn = async (fileJudge: FileJudge, root: Step) => {
		for (const name of await fileJudge.projectMethods.findIn(view, [root])) projectMethods.add(name);
		for (const code of await fileJudge.itemReads.findIn(view, [root])) actingReceivers.add(code);
	};
	const flow = definition.kind === "function" ? await flowOf(view, user.source) : undefined;
	if (flow) {
		await findIn(user.source === home.source ? judge : new FileJudge(flow, graph, user, rules), flow.root);
		await findIn(judge, definition.root);
	}
	return { projectMethods, actingReceivers };
}
