// A record's component is at once a field, a method and a constructor's parameter, and a server connects only some of them.

import { holds } from "../../../text/spans.ts";
import type { Hit } from "../../code/hits.ts";
import type { Search } from "../../code/uses/search.ts";
import { takesSame } from "./access.ts";
import { type Declaration, declarationAt, fileOf, isJava, typesAround } from "./files.ts";
import { lookUp } from "./scope.ts";

/** The component that the target is, or is the accessor of. */
export async function componentOf({ view, home }: Search): Promise<Declaration | undefined> {
	const own = await declarationAt(view, home);
	const isIt = ({ keyword, name }: Declaration) => keyword === "component" && name.text === own?.name.text;
	return own?.parameters.length === 0 ? own.owner?.members.find(isIt) : undefined;
}

export async function isComponentUse(hit: Hit, search: Search): Promise<boolean> {
	const { view, link } = search;
	const component = isJava(hit.source.path) ? await componentOf(search) : undefined;
	const record = component?.owner;
	if (!component || !record || hit.role === "string") return false;
	const file = await fileOf(view, hit.source);
	const canonical = record.members.filter((each) => {
		const isCompact = !file.source.text.slice(each.name.end, each.body?.start).trim();
		return each.kind === "constructor" && (isCompact || takesSame(each, record.parameters));
	});
	if (hit.role === "comment") {
		const next = file.declarations.find(({ start }) => start > hit.start);
		return (
			hit.source.text.slice(0, hit.start).trimEnd().endsWith("@param") &&
			[record, ...canonical].some((each) => each === next)
		);
	}
	const isPart = (each: Declaration | undefined) =>
		each?.owner === record && each.name.text === component.name.text && each.parameters.length === 0;
	if (isPart(await declarationAt(view, hit))) return true;
	if (typesAround(file, hit)[0] === record && hit.role !== "member" && !hit.isCall) {
		if (canonical.some((each) => holds(each, hit))) return true;
		if (hit.role === "plain")
			return (await lookUp(view, file, hit, "field", component.name.text))?.declaration === component;
	}
	const { places } = await link.definitions(hit);
	return (await Promise.all(places.map((place) => declarationAt(view, place)))).some(isPart);
}
