// The formatters and import sorters that a project may have configured, in the order that they run.
import { each, type Formatter } from "./formatter.ts";
import { biome, biomeImportTypes, eslint, oxfmt, prettier } from "./javascript.ts";
import { black, isort, ruffFormatter, ruffSorter } from "./python.ts";
import { rustfmt } from "./rustfmt.ts";

const gofmt: Formatter = {
	name: "gofmt",
	files: /\.go$/,
	configs: each("go.mod"),
	installed: [],
	onPath: "gofmt",
	command: ({ program }) => [program],
};

export const FORMATTERS: Formatter[] = [
	biomeImportTypes,
	biome,
	eslint,
	prettier,
	oxfmt,
	ruffSorter,
	isort,
	ruffFormatter,
	black,
	gofmt,
	rustfmt,
];
