// Biome, ESLint, Prettier and Oxfmt.
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "jsonc-parser";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { type Configs, each, type Formatter, type Setup } from "./formatter.ts";

const withEndings = (stem: string, endings: string) => endings.replace(/\w+/g, `${stem}.$&`);
const hasKey = (key: string) => ({ test: (json: string) => parse(json)?.[key] !== undefined });

// Its launcher takes many times as long as its work on one file. The build for musl runs on any Linux.
const BIOME = `node_modules/@biomejs/cli-${process.platform}-${process.arch}`;
const BIOME_PROGRAMS = [`${BIOME}-musl/biome`, `${BIOME}/biome`, `${BIOME}/biome.exe`];
const BIOME_CONFIGS = "biome.json biome.jsonc .biome.json .biome.jsonc";
const RESET_COLORS = "\u001b[0m";
const isLauncher = (program: string) => basename(dirname(program)) === "bin";

const biomeCommand =
	(...args: string[]) =>
	({ program }: Setup, path: string) => [
		...(isLauncher(program) ? [USER_ENVIRONMENT.findNode() ?? "node"] : []),
		program,
		...args,
		// Without colors, Biome before 2.5.12 prints look-alikes for characters such as a check mark.
		"--colors=force",
		"--write",
		`--stdin-file-path=${path}`,
	];

const anyBiome: Formatter = {
	name: "Biome",
	files: /\.([cm]?[jt]sx?|jsonc?|css)$/,
	configs: each(BIOME_CONFIGS),
	installed: [...BIOME_PROGRAMS, "node_modules/@biomejs/biome/bin/biome"],
	textIn: (printed) => printed.replaceAll(RESET_COLORS, ""),
};

export const biome: Formatter = {
	...anyBiome,
	command: biomeCommand("check", "--linter-enabled=false"),
	// `check` also sorts imports, which a project may not enforce, and keys, which is more than layout.
	lesserCommand: biomeCommand("format"),
};

export const biomeImportTypes: Formatter = {
	...anyBiome,
	files: /\.[cm]?tsx?$/,
	// Asking for one rule switches it on, whatever the settings say.
	command: biomeCommand("lint", "--only=style/useImportType"),
	probe: {
		command: biomeCommand("lint"),
		sample: 'import { Sample } from "./sample.js";\n\nexport type Samples = Sample[];\n',
		expected: /import (\{ )?type\b/,
	},
};

const inNode = (name: string): Pick<Formatter, "name" | "installed" | "batch"> => ({
	name,
	installed: [`node_modules/${name.toLowerCase()}/package.json`],
	batch: ({ program, root }) => [
		USER_ENVIRONMENT.findNode() ?? "node",
		fileURLToPath(new URL("./batch.mjs", import.meta.url)),
		name,
		program,
		root,
	],
});

export const eslint: Formatter = {
	...inNode("ESLint"),
	files: /\.[cm]?[jt]sx?$/,
	configs: {
		...each(withEndings("eslint.config", "js mjs cjs ts mts")),
		...each(`.eslintrc ${withEndings(".eslintrc", "js cjs json yml yaml")}`),
		"package.json": hasKey("eslintConfig"),
	},
};

function letsBiomeFormat(config: string): boolean {
	const settings = parse(config);
	return (settings?.javascript?.formatter?.enabled ?? settings?.formatter?.enabled) !== false;
}

const OXFMT_CONFIGS = each(".oxfmtrc.json .oxfmtrc.jsonc");

const RIVALS_OF_PRETTIER: Configs[] = [
	each(BIOME_CONFIGS, { test: letsBiomeFormat }),
	OXFMT_CONFIGS,
	each("dprint.json dprint.jsonc .dprint.json .dprint.jsonc"),
	each("deno.json deno.jsonc", hasKey("fmt")),
	each("package.json", /"(oxfmt|dprint|standard|@stylistic\/eslint-plugin)"\s*:/),
];

export const prettier: Formatter = {
	...inNode("Prettier"),
	files: /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
	configs: {
		...each(`.prettierrc ${withEndings(".prettierrc", "json json5 yml yaml toml js cjs mjs ts cts mts")}`),
		...each(withEndings("prettier.config", "js cjs mjs ts cts mts")),
		"package.json": hasKey("prettier"),
	},
	hints: { configs: each("package.json", /"prettier"\s*:/), rivals: RIVALS_OF_PRETTIER },
};

export const oxfmt: Formatter = {
	name: "Oxfmt",
	files: /\.[cm]?[jt]sx?$/,
	configs: OXFMT_CONFIGS,
	hints: {
		configs: each("package.json", /"oxfmt"\s*:/),
		rivals: [each(BIOME_CONFIGS, { test: letsBiomeFormat }), prettier.configs],
	},
	installed: ["node_modules/oxfmt/bin/oxfmt"],
	command: ({ program }, path) => [USER_ENVIRONMENT.findNode() ?? "node", program, `--stdin-filepath=${path}`],
};
