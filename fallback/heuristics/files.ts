// What a file's name says about it.
const PROSE = new Set(
	`md markdown mdx txt text rst adoc asciidoc org tex bib rtf pod rdoc man info wiki textile po pot srt vtt eml
	csv tsv json jsonc json5 jsonl ndjson geojson ipynb yaml yml toml ini cfg conf properties env plist dat
	lock lockb sum log out map snap diff patch rej pem crt tsbuildinfo
	svg html htm xhtml xml xsd rss atom resx xlf`.split(/\s+/),
);
const PROSE_NAME =
	/^(licen[cs]e|unlicense|copying|copyright|notice|readme|changelog|changes|history|news|authors|contributors|maintainers|codeowners|todo|thanks|patents)([-_][\w-]+)?$|^\.(\w+ignore|gitattributes|gitmodules|editorconfig|mailmap)$|\.log\.\d+$|^\.env\./;

export function nameOf(path: string): string {
	return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
}

/** In lower case, without the dot; for a name with no dot, the whole name. */
export function extensionOf(path: string): string {
	const name = nameOf(path);
	return name.slice(name.lastIndexOf(".") + 1);
}

/** Documents, data, logs and markup: they declare nothing, and their words refer to nothing. */
export function isProse(path: string): boolean {
	const name = nameOf(path);
	if (name === "cmakelists.txt") return false;
	return PROSE_NAME.test(name) || (name.includes(".") && PROSE.has(extensionOf(name)));
}

/** Data, styles and pages, which no compiler's imports tie to their place. */
export const isData = (path: string): boolean =>
	/\.(jsonc?|ya?ml|toml|md|css|scss|sass|less|html?|vue|svelte|astro)$/.test(path);

const HISTORY =
	/(^|\/)(change-?logs?|changes|history|news|releases?|release[-_]?notes|whats-?new|\.changeset)(?![a-z])/i;
const DOCS = /\.(mdx?|markdown|rst|adoc|asciidoc|org|tex|txt)$|(^|\/)(readme|contributing)$/i;
const SETTINGS_AS_TEXT = /(^|\/)(cmakelists|requirements[^/]*|entry_points)\.txt$/i;
const WRITTEN_BY_PROGRAM =
	/[.-]lock(\.json|\.yaml|b)?$|shrinkwrap\.json$|\.(sum|log|map|patch|diff|pot?|tsbuildinfo|min\.\w+)$|(^|\/)(dist|_build|[^/]*\.(egg|dist)-info)\//;
const BUILD_NOTES =
	/(^|\/)(CMakeFiles|target\/([^/]+\/)?(debug|release)|(target|build)\/((test-)?classes|[\w-]*reports|maven-\w+))\//;

// These take a path from the workspace's root, with `/`.
export const isWrittenByProgram = (path: string): boolean => WRITTEN_BY_PROGRAM.test(path);
/** For what is no code: a build's copies, reports and lists of its inputs. */
export const isLeftByBuild = (path: string): boolean => BUILD_NOTES.test(path);
export const isDocument = (path: string): boolean => DOCS.test(path) && !SETTINGS_AS_TEXT.test(path);
export const isHistory = (path: string): boolean => (isDocument(path) || !/\.[^/]*$/.test(path)) && HISTORY.test(path);
