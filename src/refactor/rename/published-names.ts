// A library may make a name part of the program's interface, such as a command, a task, a table, a column or a key.
//     @cli.command()       class Item(models.Model):            z.object({ STRIPE_KEY: z.string() })
//     def buy(): …             title = models.CharField()
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { lineOf, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, extentOf } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import { decoratorMakersOf, hasBase, makerOfField, takerOfKey } from "../effects/makers.ts";

/** A string as the first argument, or one that is passed as a name, is published in place of the declaration's own. */
const GIVES_NAME = /^[^(]*\(\s*["']|\b(name|db_column)\s*[=:]/;

export async function publishedNameGaps(uses: Uses): Promise<Gap[]> {
	const { view, home, isLocal } = uses;
	const { symbol } = uses.target;
	if (isLocal || !view.languageOf(home.source).modules) return [];
	const taker = (await takerOfOwnKey(uses)) ?? (symbol && (await takerOfSymbol(uses, symbol)));
	if (taker) return [gapAt(home, `\`${taker}\` uses the name outside the code, as for a command, a key or a column`)];
	const isTable = symbol?.kind === "class" && (await hasBase(view, symbol, "namesTable"));
	return isTable ? [gapAt(home, "its table is named after it, so the database needs a migration")] : [];
}

async function takerOfOwnKey({ view, home }: Uses): Promise<string | undefined> {
	const taker = home.role === "key" ? await takerOfKey(view, home) : undefined;
	const { text, lines } = home.source;
	const givesName = GIVES_NAME.test(text.slice(home.end, lines.endOf(lineOf(home))));
	return taker?.has("describesData") || (taker?.has("publishesName") && !givesName) ? taker.callee : undefined;
}

async function takerOfSymbol({ view, home }: Uses, symbol: CodeSymbol): Promise<string | undefined> {
	const decorators = await decoratorMakersOf(view, symbol);
	const decorator = decorators.find((each) => each.has("publishesName") && !GIVES_NAME.test(each.text));
	if (decorator || isFunctionKind(symbol.kind) || home.hasOwnReceiver) return decorator?.callee;
	const maker = await makerOfField(view, symbol);
	if (maker?.has("publishesName")) {
		const value = textOf({ ...extentOf(symbol), start: home.end });
		return GIVES_NAME.test(value) ? undefined : maker.callee;
	}
	// A relation between models is no column.
	const owner = symbol.container.length === 1 && !maker?.has("isQueried") ? await classAround(view, home) : undefined;
	return owner && (await hasBase(view, owner, "describesData")) ? owner.name : undefined;
}
