// What a component names besides the imports that resolve, when files move.
import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Source } from "../../code/source.ts";
import { scopeOf } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import type { Relocation } from "../../refactor/move-file/file-moves.ts";
import { isWithin, markupIn } from "./markup.ts";
import type { TemplateName } from "./syntax/expressions.ts";
import { isComponent, pascalCase } from "./syntax/markup.ts";

export const inStyles = (source: Source, splices: readonly Splice[]): Splice[] =>
	splices.filter((splice) => isWithin(markupIn(source).styles, splice));

export const componentGaps = (relocation: Relocation, module: Module): Gap[] => [
	...unresolvedAliases(relocation, module),
	...automaticTags(relocation, module),
];

/** Words of which a template that shows the component holds one. */
export const tagsFor = (path: string): string[] =>
	isComponent(path)
		? [
				pascalCase(stemOf(path)),
				stemOf(path)
					.replace(/\B(?=[A-Z])/g, "-")
					.toLowerCase(),
			]
		: [];

/** A framework may import a component by itself, under a name that it makes from the file's path. */
function automaticTags({ before, paths, map }: Relocation, module: Module): Gap[] {
	const { source } = module;
	const { declared, imported } = scopeOf(module);
	const { names, code } = markupIn(source);
	const isTag = ({ name, start }: TemplateName) =>
		source.text[start - 1] === "<" && !declared.has(name) && !imported.has(name);
	return paths
		.filter((path) => isComponent(path) && map(path) !== path)
		.flatMap((path) => {
			const tag = names.find((each) => each.name === pascalCase(stemOf(path)) && isTag(each));
			if (!tag || code.includes(tag.name) || basename(map(path)) === basename(path)) return [];
			return gapAt(
				{ source, start: tag.start, end: tag.start },
				`this tag has no import, and may mean ${before.display(path)} by its name`,
			);
		});
}

/** An alias that only the bundler knows, and whose last steps are those of a file that moves. */
function unresolvedAliases({ paths }: Relocation, { source, facts, resolved }: Module): Gap[] {
	const bare = (path: string) => `${dirname(path)}/${stemOf(path)}`.replaceAll("\\", "/");
	const places = () =>
		paths.flatMap((path) => (stemOf(path) === "index" ? [bare(path), dirname(bare(path))] : bare(path)));
	return facts.imports.flatMap(({ module, specifier }) => {
		if (resolved.has(module) || !/^([~#$]|@\/|src\/)/.test(module)) return [];
		const [alias = "", ...steps] = module.split("/");
		const tail = steps.length > 0 ? bare(`/${steps.join("/")}`).replace(/^\/+/, "") : basename(alias.slice(1));
		if (!places().some((place) => place.endsWith(`/${tail}`))) return [];
		return gapAt({ source, ...specifier }, `its import of ${module} does not resolve, and may name what moves`, true);
	});
}
