import { join } from "node:path";
import { foldersAbove, pathFrom } from "../../../system/paths.ts";
import { stringsIn } from "../../../system/typescript-layout.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import { exportedNames, moduleOf } from "../../refactor/imports/modules.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";
import { loadEffect, numbering, registration, staticEffect } from "../unnamed-uses.ts";
import { modules } from "./modules.ts";
import { starIn, stemIn } from "./outputs.ts";
import { compilerOptionFor, manifestOf, packageOf } from "./packages.ts";
import { suffixOf } from "./specifiers.ts";
import { HOLDS_MODULES } from "./uses.ts";

/** The package that shows a framework, and the paths that it loads: from the package's folder or `src`, without extension. */
const FRAMEWORKS: [name: string, dependency: RegExp, paths: RegExp][] = [
	[
		"Next.js",
		/^next$/,
		/^(pages\/.+|app\/(.+\/)?(page|layout|route|loading|error|global-error|not-found|template|default|sitemap|robots|manifest|icon|(opengraph|twitter)-image)|middleware|proxy|instrumentation(-client)?|next\.config)$/,
	],
	[
		"Remix or React Router",
		/^(@remix-run\/(dev|react)|@react-router\/dev)$/,
		/^app\/(routes\/([^/]+|.+\/(route|index))|routes|root|entry\.(client|server))$/,
	],
	[
		"SvelteKit",
		/^@sveltejs\/kit$/,
		/^(routes\/(.+\/)?\+[^/]+|hooks(\.(client|server))?|params\/[^/]+|service-worker)$/,
	],
	["Astro", /^astro$/, /^(pages\/(?!(.+\/)?_).+|middleware(\/index)?|content[./]config|actions\/index)$/],
	[
		"Nuxt",
		/^nuxt$/,
		/^(app\/)?(server\/(api|routes|middleware|plugins)|pages|layouts|middleware|plugins|composables)\/.+$/,
	],
	["Gatsby", /^gatsby$/, /^((pages|api)\/.+|gatsby-(node|browser|ssr|config))$/],
	["Expo Router", /^expo-router$/, /^app\/.+$/],
	["SolidStart or Qwik", /^(@solidjs\/start|@builder\.io\/qwik-city)$/, /^routes\/.+$/],
	["Storybook", /^(storybook|@storybook\/.+)$/, /\.stories$/],
];

/** Exports that only some of those frameworks' files have; any other export there is an ordinary one. */
const CALLED = new RegExp(
	`^(${`default GET HEAD POST PUT PATCH DELETE OPTIONS ALL fallback config runtime dynamic dynamicParams revalidate fetchCache
	preferredRegion maxDuration metadata viewport generate[A-Z]\\w+ getStatic(Props|Paths) getServerSideProps getServerData middleware proxy
	register (client)?([lL]oader|[aA]ction) meta links headers handle\\w* shouldRevalidate ErrorBoundary HydrateFallback Layout Head head
	load actions prerender ssr csr trailingSlash entries match reroute init on[A-Z]\\w+ create[A-Z]\\w+ collections server query route size alt contentType`
		.split(/\s+/)
		.join("|")})$`,
);

function frameworkOf(view: View, { path }: Source): string | undefined {
	for (const folder of foldersAbove(path, view.workspace.root)) {
		const { dependencies, devDependencies } = manifestOf(view, folder) as Record<string, object | undefined>;
		const packages = Object.keys({ ...dependencies, ...devDependencies });
		const inner = pathFrom(folder, path).replace(/^src\/|\.\w+$/g, "");
		const found = FRAMEWORKS.find(
			([, dependency, paths]) => paths.test(inner) && packages.some((name) => dependency.test(name)),
		);
		if (found) return found[0];
	}
	return undefined;
}

const TEST_FILE = /(^|\/)(tests?|__tests__|__mocks__|e2e|spec)\/|[._-](test|spec|bench)(-d)?\.\w+$/;
/** Tools load these by their names, and a declaration file describes code that is elsewhere. */
const READ_BY_TOOLS =
	/[.-](config|conf|setup|workspace|d)\.\w+$|(^|\/)(\.|__mocks__\/|(gulp|grunt|knex|danger)file\.)/i;
/** The methods that the runtime and its standard interfaces call on any object that has them. */
const PROTOCOL_METHODS =
	/^(next|return|throw|handleEvent|write|end|start|pull|cancel|close|abort|transform|flush|dispose|apply|get|set|has)$/;
const PRIVATE_MEMBER = /\bprivate\s+(?:(?:static|readonly|async|override|get)\s+)*([\w$]+)|(#[\w$]+)/g;
const MEMBER_READ = /\.(#?[\w$]+)(?![\w$]|\s*=[^=])/g;

function isPrivate(symbol: CodeSymbol): boolean {
	const { start, name } = firstPart(symbol);
	if (symbol.container.length === 0) return false;
	return symbol.name.startsWith("#") || /\bprivate\b/.test(symbol.source.text.slice(start, name.start));
}

function privateReadsIn(type: CodeSymbol): Map<string, number[]> {
	const { start, end } = firstPart(type);
	const text = type.source.text.slice(start, end);
	const reads = new Map<string, number[]>();
	for (const [, modified, hashed = ""] of text.matchAll(PRIVATE_MEMBER)) reads.set(modified ?? hashed, []);
	for (const { 1: name = "", index } of text.matchAll(MEMBER_READ)) reads.get(name)?.push(start + index);
	return reads;
}

const outside: OutsideUsers = {
	isTestFile: (path) => TEST_FILE.test(path),
	isPrivate,
	isOfferedByPattern(view, path) {
		const folder = packageOf(view, path);
		if (!folder) return false;
		const patterns = stringsIn(manifestOf(view, folder).exports).filter((target) => target.includes("*"));
		const isFitting = (pattern: string) =>
			starIn(stemIn(view, folder, join(folder, pattern)), stemIn(view, folder, path));
		return patterns.some(isFitting);
	},
	isFoundByConvention(view, symbol) {
		const { source, name, container } = symbol;
		if (READ_BY_TOOLS.test(pathFrom(view.workspace.root, source.path))) return true;
		// A bundler takes one platform's file in place of the one that an import resolves to.
		if (suffixOf(view, source.path) !== "") return true;
		return container.length > 0 && PROTOCOL_METHODS.test(name) && !isPrivate(symbol);
	},
	isProtocolMethod: (method) => PROTOCOL_METHODS.test(method.name) && !isPrivate(method),
	isPlainBase: ({ module, name }) => module === "" && name === "Error",
	holdsModules: HOLDS_MODULES,
	unread: { isRejected: (view, path) => compilerOptionFor(view, path, "noUnusedLocals") === true, privateReadsIn },
};

export const unnamedUses: UnnamedUses = {
	outside,
	async ofSymbol(view, symbol) {
		const framework = symbol.container.length === 0 && frameworkOf(view, symbol.source);
		const names = framework ? exportedNames(await moduleOf(view, modules, symbol.source), symbol.name) : [];
		if (names.some((name) => framework === "Storybook" || CALLED.test(name)))
			return `is an export that ${framework} uses by its file's path`;
		return (
			(await numbering(view, symbol)) ??
			(await loadEffect(view, symbol)) ??
			(await staticEffect(view, symbol)) ??
			registration(await resolvedDecoratorsOf(view, symbol))
		);
	},
	ofFile(view, source) {
		const framework = frameworkOf(view, source);
		return framework && `is loaded by ${framework} for its path`;
	},
};
