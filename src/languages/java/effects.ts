// Which annotations ask nothing of a framework.
import { holds } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import { EffectTable } from "../../refactor/effects/table.ts";
import { type Declaration, filesNaming } from "./files.ts";
import { meaningsOf } from "./scope.ts";

const NULLNESS = "Nullable NonNull Nonnull NotNull";

const effects = new EffectTable({
	inert: {
		"java.lang": "Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface",
		"java.lang.annotation": "Target Retention Documented Inherited",
		"androidx.annotation": `${NULLNESS} VisibleForTesting`,
		"com.google.common.annotations": "VisibleForTesting",
		"com.google.errorprone.annotations": "CanIgnoreReturnValue CheckReturnValue",
		"edu.umd.cs.findbugs.annotations": `${NULLNESS} CheckReturnValue`,
		"jakarta.annotation": NULLNESS,
		"javax.annotation": `${NULLNESS} CheckReturnValue`,
		lombok: "NonNull",
		"org.checkerframework.checker.nullness.qual": NULLNESS,
		"org.eclipse.jdt.annotation": NULLNESS,
		"org.jetbrains.annotations": `${NULLNESS} VisibleForTesting`,
		"org.jspecify.annotations": NULLNESS,
		"org.springframework.lang": NULLNESS,
	},
});

/** The first annotation of a declaration for which a framework may run or read it. */
export async function activeAnnotation(view: View, declaration: Declaration): Promise<string | undefined> {
	for (const annotation of declaration.annotations)
		if (!(await isInert(view, declaration, annotation))) return annotation;
	return undefined;
}

async function isInert(view: View, { file, start }: Declaration, annotation: string): Promise<boolean> {
	const written = file.names.find((name) => name.start >= start && name.words.at(-1)?.text === annotation);
	const meaning = written && (await meaningsOf(view, file, written)).at(-1);
	if (meaning?.declaration) return !(await mayBeRead(view, meaning.declaration));
	if (meaning) return effects.has("inert", { module: meaning.fullName, name: "" });
	const packages = ["java.lang", ...file.imports.filter(({ isWildcard }) => isWildcard).map(({ path }) => path)];
	return packages.some((module) => effects.has("inert", { module, name: annotation }));
}

/**
 * One of the project's own stays in the class files, where reflection or a bytecode tool can read it, unless its
 * retention is `SOURCE`. Then only an annotation processor can.
 */
async function mayBeRead(view: View, type: Declaration): Promise<boolean> {
	const head = { start: type.start, end: type.headStart };
	const isDiscarded = type.file.names.some((name) => holds(head, name) && name.words.at(-1)?.text === "SOURCE");
	return !isDiscarded || (await filesNaming(view, ["javax.annotation.processing"])).length > 0;
}
