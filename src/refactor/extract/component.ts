// Markup that is extracted under a component's name becomes a component, and an element takes its place.
//
//     rows.map((row) => <li key={row.id}>{row.name}</li>)   →   rows.map((row) => <Row key={row.id} row={row} />)
import { type Gap, gapAt } from "../../code/gaps.ts";
import { ancestorsOf, contains, ungrouped } from "../flow/flow.ts";
import type { Extraction, Signature } from "./signature.ts";

/** The signature as it is, if the code is no element or has to stay a plain function. */
export function asComponent({ flow, selected, crossing, rules }: Extraction, signature: Signature): Signature {
	const { made } = signature;
	const element = selected.expression && ungrouped(selected.expression).element;
	const isPlain = made.form === "function" && !made.isAsync && !made.isGenerator && !signature.destination.nesting;
	if (!element || !isPlain || !rules.components?.isName(made.name)) return signature;

	// The key tells the element from its siblings, so it stays where they are.
	const { key } = element;
	const isOnlyInKey = (name: string) => {
		const mentions = crossing.parameters.find((variable) => variable.name === name)?.mentions ?? [];
		return key && mentions.every((mention) => contains(key, mention) || !selected.region.has(mention));
	};
	const parameters = made.parameters.filter(({ name }) => !isOnlyInKey(name));
	if (parameters.some(({ name }) => rules.components?.reservedProperties.includes(name))) return signature;
	const component = { key: key && flow.source.text.slice(key.start, key.end).trim() };
	return { ...signature, made: { ...made, parameters, component }, omitted: key };
}

/** A component may look at the elements that it is given, or copy them with more properties. */
export function newElementGaps({ flow: { source }, selected }: Extraction, { made }: Signature): Gap[] {
	if (!made.component || !selected.expression) return [];
	const parent = ancestorsOf(selected.expression).find(({ element }) => element);
	if (!parent?.element || parent.element.isBuiltIn) return [];
	const reason = `this component is now given \`${made.name}\`, which matters if it looks at or copies its children`;
	return [gapAt({ source, start: parent.start, end: parent.start }, reason)];
}
