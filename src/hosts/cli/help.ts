// The command's help, from the definitions that a model is given.
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import type { Shape } from "../../tools/schema.ts";

const table = (rows: [string, string][]) => {
	const width = Math.max(...rows.map(([left]) => left.length));
	return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
};

export const overview =
	(): string => `Refactors the code in the current folder: checked before written, all or nothing, undoable.

${table([
	["pi-refactor TOOL 'JSON'", "Runs one tool. With - for JSON, it is read from standard input"],
	["pi-refactor mcp", "Serves the tools over MCP, on standard input and output"],
	["pi-refactor --help [TOOL]", "Shows this, or a tool's arguments"],
	["--json", "Prints the structured result in place of the reply"],
	["--trust", "Lets this run use the project's formatters and build, as /trust does in Pi"],
])}

The status is 1 for a refusal, and 2 for a wrong call.

${table(Object.entries(DEFINITIONS).map(([name, { summary }]) => [name, summary]))}`;

function typeOf({ type, anyOf, items, ...rest }: Shape): string {
	if (items) return `list of ${typeOf(items)}`;
	return rest.enum?.join(" | ") ?? anyOf?.map(typeOf).join(" | ") ?? type ?? "";
}

function rowsOf({ properties = {}, required = [] }: Shape, indent = ""): [string, string][] {
	return Object.entries(properties).flatMap(([name, shape]): [string, string][] => [
		[`${indent}${name}${required.includes(name) ? "" : "?"}: ${typeOf(shape)}`, shape.description ?? ""],
		...rowsOf(shape.items ?? shape, `${indent}  `),
	]);
}

export const helpFor = (name: ToolName): string =>
	`pi-refactor ${name} 'JSON'\n\n${DEFINITIONS[name].description}\n\n${table(rowsOf(DEFINITIONS[name].parameters.json))}`;
