// The files that a framework loads for their paths, and the exports that it takes from them by name.
import { foldersAbove, pathFrom } from "../../../system/paths.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { exportedNames, moduleOf } from "../../refactor/imports/modules.ts";
import type { Convention } from "../../refactor/unnamed-uses.ts";
import { modules } from "./modules.ts";
import { manifestOf } from "./packages.ts";

interface Framework {
	name: string;
	/** The package that shows it. */
	dependency: RegExp;
	/** From the package's folder or `src`, without extension. */
	paths: RegExp;
	/** The exports that it takes by name, beside the default one. Any other is an ordinary export. */
	exports?: RegExp;
	/** Those that it reads from the file's text. */
	literals?: RegExp;
	/** It takes every export, under any name. */
	takesAll?: boolean;
}

const oneOf = (patterns: string) => new RegExp(`^(${patterns.split(/\s+/).join("|")})$`);

const HANDLERS = "GET HEAD POST PUT PATCH DELETE OPTIONS";
const NEXT_LITERALS = "config runtime dynamic dynamicParams revalidate fetchCache preferredRegion maxDuration";

const FRAMEWORKS: Framework[] = [
	{
		name: "Next.js",
		dependency: /^next$/,
		paths:
			/^(pages\/.+|app\/(.+\/)?(page|layout|route|loading|error|global-error|not-found|template|default|sitemap|robots|manifest|icon|(opengraph|twitter)-image)|middleware|proxy|instrumentation(-client)?|next\.config)$/,
		exports:
			oneOf(`${HANDLERS} ${NEXT_LITERALS} metadata viewport generate(Metadata|Viewport|StaticParams|Sitemaps|ImageMetadata)
			getStatic(Props|Paths) getServerSideProps middleware proxy register onRequestError onRouterTransitionStart reportWebVitals
			size alt contentType`),
		literals: oneOf(NEXT_LITERALS),
	},
	{
		name: "Remix or React Router",
		dependency: /^(@remix-run\/(dev|react)|@react-router\/dev)$/,
		paths: /^app\/(routes\/([^/]+|.+\/(route|index))|routes|root|entry\.(client|server))$/,
		exports:
			oneOf(`loader action middleware client(Loader|Action|Middleware) meta links headers handle handleError config
			handleDataRequest streamTimeout shouldRevalidate ErrorBoundary HydrateFallback Layout`),
	},
	{
		name: "SvelteKit",
		dependency: /^@sveltejs\/kit$/,
		paths: /^(routes\/(.+\/)?\+[^/]+|hooks(\.(client|server))?|params\/[^/]+|service-worker)$/,
		exports:
			oneOf(`${HANDLERS} fallback load actions prerender ssr csr trailingSlash config entries match reroute transport init
			handle(Error|Fetch|ValidationError)?`),
	},
	{
		name: "Astro",
		dependency: /^astro$/,
		paths: /^(pages\/(?!(.+\/)?_).+|middleware(\/index)?|content[./]config|actions\/index)$/,
		exports: oneOf(`${HANDLERS} ALL getStaticPaths prerender partial onRequest collections server`),
		literals: oneOf("prerender"),
	},
	{
		name: "Nuxt",
		dependency: /^nuxt$/,
		paths: /^(app\/)?(server\/(api|routes|middleware|plugins)|pages|layouts|middleware|plugins|composables)\/.+$/,
	},
	{
		name: "Gatsby",
		dependency: /^gatsby$/,
		paths: /^((pages|api)\/.+|gatsby-(node|browser|ssr|config))$/,
		exports: oneOf(String.raw`Head query config getServerData sourceNodes (on|create|wrap)[A-Z]\w+`),
		literals: oneOf("query"),
	},
	{
		name: "Expo Router",
		dependency: /^expo-router$/,
		paths: /^app\/.+$/,
		exports: oneOf(`${HANDLERS} ErrorBoundary generateStaticParams unstable_settings loader`),
	},
	{
		name: "SolidStart or Qwik",
		dependency: /^(@solidjs\/start|@builder\.io\/qwik-city)$/,
		paths: /^routes\/.+$/,
		exports: oneOf(`${HANDLERS} route head on(Request|Get|Head|Post|Put|Patch|Delete|StaticGenerate)`),
	},
	{ name: "Storybook", dependency: /^(storybook|@storybook\/.+)$/, paths: /\.stories$/, takesAll: true },
];

/** `inner` is the path as the framework's `paths` take it. */
export function frameworkOf(view: View, { path }: Pick<Source, "path">): (Framework & { inner: string }) | undefined {
	for (const folder of foldersAbove(path, view.workspace.root)) {
		const { dependencies, devDependencies } = manifestOf(view, folder) as Record<string, object | undefined>;
		const packages = Object.keys({ ...dependencies, ...devDependencies });
		const inner = pathFrom(folder, path).replace(/^src\/|\.\w+$/g, "");
		const found = FRAMEWORKS.find(
			({ dependency, paths }) => paths.test(inner) && packages.some((name) => dependency.test(name)),
		);
		if (found) return { ...found, inner };
	}
	return undefined;
}

export function knownAs(view: View, file: Pick<Source, "path">): string | undefined {
	const framework = frameworkOf(view, file);
	if (!framework) return undefined;
	if (framework.takesAll) return `a file of ${framework.name}`;
	// A folder in parentheses only groups routes, and an index stands for its folder.
	return `the ${framework.name} file \`${framework.inner.replace(/\([\w-]+\)\/|\/index$/g, "")}\``;
}

/** The framework that loads the symbol's file, with the names under which it takes the symbol. */
async function takenExports(view: View, { source, name, container }: CodeSymbol) {
	const framework = container.length === 0 ? frameworkOf(view, source) : undefined;
	if (!framework) return undefined;
	const isTaken = (each: string) => each === "default" || framework.takesAll || framework.exports?.test(each);
	const names = exportedNames(await moduleOf(view, modules, source), name).filter(isTaken);
	return names.length > 0
		? { framework, names, why: `is an export that ${framework.name} uses by its file's path` }
		: undefined;
}

export const whyFrameworkUses = async (view: View, symbol: CodeSymbol): Promise<string | undefined> =>
	(await takenExports(view, symbol))?.why;

export async function frameworkConvention(view: View, symbol: CodeSymbol): Promise<Convention | undefined> {
	const taken = await takenExports(view, symbol);
	if (!taken) return undefined;
	const { framework, names, why } = taken;
	const isOwnName = !framework.takesAll && names.includes(symbol.name);
	return { why, isOwnName, isReadAsText: names.some((name) => framework.literals?.test(name)) };
}
