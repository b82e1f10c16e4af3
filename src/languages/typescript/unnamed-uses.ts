import { foldersAbove, pathFrom } from "../../../system/paths.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import { exportedNames, moduleOf } from "../../refactor/imports/modules.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import { loadEffect, numbering, registration } from "../unnamed-uses.ts";
import { modules } from "./modules.ts";
import { manifestOf } from "./packages.ts";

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

export const unnamedUses: UnnamedUses = {
	async ofSymbol(view, symbol) {
		const framework = symbol.container.length === 0 && frameworkOf(view, symbol.source);
		const names = framework ? exportedNames(await moduleOf(view, modules, symbol.source), symbol.name) : [];
		if (names.some((name) => framework === "Storybook" || CALLED.test(name)))
			return `is an export that ${framework} uses by its file's path`;
		return (
			(await numbering(view, symbol)) ??
			(await loadEffect(view, symbol)) ??
			registration(await resolvedDecoratorsOf(view, symbol))
		);
	},
	ofFile(view, source) {
		const framework = frameworkOf(view, source);
		return framework && `is loaded by ${framework} for its path`;
	},
};
