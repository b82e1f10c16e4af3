// A library may call a method by its name, on an object whose class does not say that it is made for that library.
import { classify, isCode, isDeclaration } from "../../code/hits.ts";
import type { Uses } from "../../code/uses.ts";
import { whyOnlyDescribed } from "../refusals.ts";
import { outsideUsersOf } from "../unused/rules.ts";

/** The reason goes on from "it". */
export async function whyLibraryMayCall({ view, home, target, places, gaps }: Uses): Promise<string | undefined> {
	const { symbol } = target;
	const outside = outsideUsersOf(view, home.source);
	if (symbol?.kind !== "method" || !outside) return undefined;
	const imitated = await outside.imitatedClass?.(view, symbol);
	if (imitated) return `is in a class with the methods of \`${imitated}\`, and a library may call it under that name`;
	// A method such as `write` that no code of the project calls is there for whatever takes its object.
	if (gaps.length > 0 || !outside.isProtocolMethod?.(symbol)) return undefined;
	const isUncalled = (await classify(view, places)).filter(isCode).every(isDeclaration);
	return isUncalled ? "has no caller here, and a library may call it under that name" : undefined;
}

/** Why a test runner, or the program's host, would treat the symbol otherwise under a new name. The reason goes on from "it". */
export const whyRunsOtherwise = async (uses: Uses, newName: string): Promise<string | undefined> =>
	uses.view.languageOf(uses.home.source).renames.whyRunsOtherwise?.(uses, newName) ?? whyOnlyDescribed(uses);
