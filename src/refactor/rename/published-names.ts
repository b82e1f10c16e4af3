// A library may make a name part of the program's interface, such as a command, a task, a table or a column.
//     @cli.command()                 class Item(models.Model):
//     def buy(): …                       title = models.CharField()
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Uses } from "../../code/uses.ts";
import { resolvedDecoratorsOf } from "../effects/decorators.ts";
import { hasBase, makerOfField } from "../effects/makers.ts";

/** A string as the first argument, or one that is passed as a name, is published in place of the declaration's own. */
const GIVES_NAME = /^[^(]*\(\s*["']|\b(name|db_column)\s*[=:]/;

export async function publishedNameGaps({ view, home, target: { symbol }, isLocal }: Uses): Promise<Gap[]> {
	if (!symbol || isLocal) return [];
	const takers = [...(await resolvedDecoratorsOf(view, symbol)), (await makerOfField(view, symbol)) ?? []].flat();
	const taker = takers.find((each) => each.has("publishesName") && !GIVES_NAME.test(each.text));
	if (taker)
		return [gapAt(home, `\`${taker.callee}\` uses the name outside the code, as for a command, a key or a column`)];
	const isTable = symbol.kind === "class" && (await hasBase(view, symbol, "namesTable"));
	return isTable ? [gapAt(home, "its table is named after it, so the database needs a migration")] : [];
}
