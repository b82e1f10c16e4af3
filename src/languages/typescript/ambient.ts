// What the project only describes with `declare`. A bundler, a test runner or a library gives it its value, by its name.
//     declare const __VERSION__: string;     declare global { interface Window { dataLayer: object[] } }
import { holds } from "../../../text/spans.ts";
import { classify, type Hit, isDeclaration } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { moduleOf, usesOfName } from "../../refactor/imports/modules.ts";
import { modules } from "./modules.ts";

async function isInAmbientStatement(view: View, place: Place): Promise<boolean> {
	const { source } = place;
	const mayHaveOne = source.text.includes("declare") || source.path.includes(".d.");
	if (!mayHaveOne || !modules.isModulePath(source.path)) return false;
	const { statements } = (await moduleOf(view, modules, source)).facts;
	return statements.some((statement) => statement.isAmbient && holds(statement, place));
}

/** To assign a bare global needs it to exist already, but to assign a member makes it. */
const givesValue = (hit: Hit) =>
	isDeclaration(hit) || (hit.role === "member" ? hit.isAssigned : hit.role === "key" && !hit.isDestructured);

export async function isProvidedElsewhere({ view, home, target, places, isLocal, isMember, gaps }: Uses) {
	const isType = target.symbol?.kind === "interface" || target.symbol?.kind === "type";
	// Where there is a gap, the value may come from there.
	if (isLocal || isType || gaps.length > 0 || !(await isInAmbientStatement(view, home))) return false;
	const areAmbient = await Promise.all(places.map((place) => isInAmbientStatement(view, place)));
	const hits = await classify(
		view,
		places.filter((_, index) => !areAmbient[index]),
	);
	if (hits.some(givesValue)) return false;
	for (const hit of hits) if (await isRun(view, hit, target.name, isMember)) return true;
	return false;
}

/** A name that only types mention, such as a brand's `unique symbol`, needs no value. */
async function isRun(view: View, { source, role, isDestructured }: Hit, name: string, isMember: boolean) {
	if (isMember || role === "member" || isDestructured || !modules.isModulePath(source.path)) return true;
	const { statements } = (await moduleOf(view, modules, source)).facts;
	return usesOfName(statements, name).some(({ isType }) => !isType);
}
