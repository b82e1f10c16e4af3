// The command's help, from the definitions that a model is given.
import type { Remedies } from "../../../system/remedies.ts";
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import type { Shape } from "../../tools/schema.ts";

const table = (rows: [string, string][]) => {
	const width = Math.max(...rows.map(([left]) => left.length));
	return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
};

export const COMMAND_REMEDIES: Remedies = { trust: "--trust", restart: "pi-refactor stop" };

export const overview =
	(): string => `Refactors the code in the current folder: checked before written, all or nothing, undoable.

${table([
	["pi-refactor TOOL 'JSON'", "Runs one tool. With - for JSON, it is read from standard input"],
	["pi-refactor mcp [FOLDER]", "Serves the tools over MCP, on standard input and output"],
	["pi-refactor stop", "Ends the background process that keeps this workspace's servers warm"],
	["pi-refactor --help [TOOL]", "Shows this, or a tool's arguments"],
	["-C FOLDER", "Works in that folder"],
	["--dry-run", "Shows the change, and writes nothing"],
	["--json", "Prints the structured result in place of the reply"],
	["--once", "Leaves no background process, as when CI is set"],
	["--trust", "Lets this run use the project's formatters and build"],
	["--version", "Shows the version"],
])}

The status is 1 for a refusal, 2 for a wrong call, 3 for a failure and 130 for an interrupt.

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
