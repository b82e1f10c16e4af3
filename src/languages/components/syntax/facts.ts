// A component as a module: its scripts, and then one statement that stands for its template.

import { distinctUses, type Import, lazyUse, type ModuleFacts } from "../../../../fallback/syntax/modules/facts.ts";
import { countBefore } from "../../../../text/spans.ts";
import { typescriptFacts } from "../../typescript/syntax/facts.ts";
import { markupOf } from "./markup.ts";

/** Every import's binding has its `accesses`, those of the template too. */
export function componentFacts(path: string, text: string): ModuleFacts {
	const { code, language, scripts, names, sources } = markupOf(path, text);
	// Svelte reads the store `count` as `$count`.
	const variableOf = (name: string) => (path.endsWith(".svelte") ? name.replace(/^\$(?=.)/, "") : name);
	const facts = typescriptFacts(`${path}.${language === "tsx" ? "tsx" : "ts"}`, code, variableOf);
	const inTemplate = Map.groupBy(names, ({ name }) => variableOf(name));
	for (const entry of facts.imports) {
		entry.block = countBefore(scripts, entry.start + 1);
		for (const { local, accesses } of entry.form === "export" ? [] : entry.bindings)
			for (const access of (local && inTemplate.get(local)) || []) accesses?.push(access);
	}
	for (const use of facts.statements.flatMap(({ uses }) => uses)) use.name = variableOf(use.name);

	const uses = distinctUses(names.map(({ name, path, start }) => ({ ...lazyUse(variableOf(name), start), path })));
	const end = text.length;
	const declares = [{ name: "default", exportedAs: "default", isAnonymous: true }];
	facts.statements.push({ start: end, end, commentStart: end, declares, uses });
	const bundled = sources.map((specifier): Import => {
		const module = text.slice(specifier.start, specifier.end);
		return { ...specifier, specifier, module, form: "dynamic", level: "nested", isExpression: true, bindings: [] };
	});
	return { ...facts, format: "esm", imports: [...facts.imports, ...bundled].sort((a, b) => a.start - b.start) };
}
