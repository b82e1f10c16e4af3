// A library or a tool may find a declaration by its name, with no reference and no base class to show that.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { classify, isCode, isDeclaration } from "../../code/hits.ts";
import type { Uses } from "../../code/uses.ts";
import { whyOnlyDescribed } from "../refusals.ts";
import { conventionFor } from "../unnamed-uses.ts";
import { outsideUsersOf } from "../unused/rules.ts";

/** The reason goes on from "it". */
export async function whyLibraryMayCall({ view, home, target, places, gaps }: Uses): Promise<string | undefined> {
	const { symbol } = target;
	const outside = outsideUsersOf(view, home.source);
	if (!symbol || !outside) return undefined;
	if (symbol.container.length === 0 && !symbol.isLocal) {
		const hasNoUser = gaps.length === 0 && places.every(({ source }) => source === home.source);
		const isUncalled = !isFunctionKind(symbol.kind) || places.length === 1;
		const mayBeRead = hasNoUser && isUncalled && (await outside.mayBeSetting?.(view, symbol));
		return mayBeRead ? "is in a file that a tool loads, which may read it under that name" : undefined;
	}
	if (symbol.kind !== "method") return undefined;
	const imitated = await outside.imitatedClass?.(view, symbol);
	if (imitated) return `is in a class with the methods of \`${imitated}\`, and a library may call it under that name`;
	// A method such as `write` that no code of the project calls is there for whatever takes its object.
	if (gaps.length > 0 || !outside.isProtocolMethod?.(symbol)) return undefined;
	const isUncalled = (await classify(view, places)).filter(isCode).every(isDeclaration);
	return isUncalled ? "has no caller here, and a library may call it under that name" : undefined;
}

/**
 * Why a test runner, a framework or the program's host would treat the symbol otherwise under a new name. The reason goes on from "it".
 * With `keepsAlias`, its module goes on exporting the old name.
 */
export async function whyRunsOtherwise(uses: Uses, newName: string, keepsAlias = false): Promise<string | undefined> {
	const { view, home, target } = uses;
	const convention = await conventionFor(view, target.symbol);
	if (convention?.isOwnName && (!keepsAlias || convention.isReadAsText)) return convention.why;
	return view.languageOf(home.source).renames.whyRunsOtherwise?.(uses, newName) ?? whyOnlyDescribed(uses);
}
