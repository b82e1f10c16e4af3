// Strings that are code: `__slots__ = ("name",)` and `Omit<Type, "name">` name a member, and servers pass them over.
import type { Hit } from "./hits.ts";
import type { Target } from "./locate.ts";
import type { Family } from "./overrides.ts";
import type { ServerLink } from "./server-link.ts";
import type { Place } from "./source.ts";
import { symbolNamedAt, symbolsAround } from "./symbols.ts";
import type { View } from "./view.ts";

export async function quotedUses(
	view: View,
	link: ServerLink,
	{ symbol, places }: Target,
	family: Family | undefined,
	unclaimed: readonly Hit[],
): Promise<Place[]> {
	const namesOurMember = async (hit: Hit) => {
		const { source, start, end } = hit;
		const owner = view.languageOf(source).ownerOfQuoted?.(source.text, start, end);
		if (!owner) return false;
		if (owner === "enclosing") {
			const enclosing = (await symbolsAround(view, hit)).findLast(({ kind }) => kind === "class");
			return enclosing !== undefined && Boolean(family?.classes.includes(enclosing));
		}
		const home = (await symbolsAround(view, places[0] as Place)).findLast(
			({ qualifiedName }) => qualifiedName === symbol?.container.join("."),
		);
		if (!home) return false;
		const definitions = await link.definitions({ source, ...owner });
		return (await Promise.all(definitions.places.map((place) => symbolNamedAt(view, place)))).includes(home);
	};
	const strings = unclaimed.filter(({ role }) => role === "string");
	const verdicts = await Promise.all(strings.map(namesOurMember));
	return strings.filter((_, index) => verdicts[index]);
}
