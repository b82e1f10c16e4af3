// A call as Pi's terminal shows it. The arguments arrive piece by piece and unchecked, so any may be missing or odd.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { attempt } from "../../../system/attempt.ts";

export type Args = Record<string, unknown>;

/** Code and arguments may hold control characters, which would move the cursor. */
export const printable = (text: string) => text.replaceAll("\t", "  ").replace(/(?!\n)\p{Cc}/gu, "");

const FLAGS = {
	keepAlias: "keep alias",
	mentions: "with mentions",
	dryRun: "dry run",
	force: "forced",
	allFiles: "all files",
};

/** Models also send an object or a list as its JSON. */
const parsed = (value: unknown): unknown =>
	typeof value === "string" ? (attempt(() => JSON.parse(value)) ?? value) : value;

export function argsOf(value: unknown): Args {
	const found = parsed(value);
	return typeof found === "object" && found !== null ? (found as Args) : {};
}

function listOf(value: unknown): unknown[] | undefined {
	const found = parsed(value);
	return Array.isArray(found) ? found : undefined;
}

function word(value: unknown, separator = " "): string {
	const parts = [value].flat().filter((part) => typeof part === "string" || typeof part === "number");
	return printable(parts.join(separator)).replaceAll("\n", "⏎").slice(0, 300);
}

/** One line, and when expanded one more for each step. */
export function callLines(name: string, args: Args, isExpanded: boolean, theme: Theme): string[] {
	const steps = isExpanded ? (listOf(args.steps) ?? []).map(argsOf) : [];
	return [
		callLine(name, args, theme),
		...steps.map(
			(step, index) => `${theme.fg("dim", `${index + 1}.`)} ${callLine(toolOf(step), argsOf(step.args), theme)}`,
		),
	];
}

const toolOf = (step: Args) => word(step.tool) || "…";

function callLine(name: string, args: Args, theme: Theme): string {
	const isFileMove = name === "move_file";
	const lines = name === "code_action" && args.line ? `:${word([args.line, args.endLine || undefined], "-")}` : "";
	const place =
		word(args.file ?? args.path ?? args.files ?? args.scope ?? (isFileMove ? undefined : args.from)) + lines;
	const subject = isFileMove ? word(args.from) : subjectOf(args);
	const goal = goalOf(args);
	const marks = [
		word(args.position),
		...Object.entries(FLAGS).map(([flag, mark]) => String(args[flag]) === "true" && mark),
	].filter(Boolean);
	return [
		theme.fg("toolTitle", theme.bold(name)),
		(subject || place) && theme.fg("accent", subject || place),
		goal !== undefined && `→ ${theme.fg("accent", goal)}`,
		subject && place && theme.fg("muted", `${name === "move_symbol" ? "from" : "in"} ${place}`),
		replacementOf(args, theme),
		marks.length > 0 && theme.fg("dim", `(${marks.join(", ")})`),
	]
		.filter(Boolean)
		.join(" ");
}

function subjectOf(args: Args): string {
	const steps = listOf(args.steps);
	if (steps) {
		const counts = new Map<string, number>();
		for (const tool of steps.map(argsOf).map(toolOf)) counts.set(tool, (counts.get(tool) ?? 0) + 1);
		const tools = [...counts].map(([tool, times]) => (times > 1 ? `${tool} ×${times}` : tool));
		return word(tools, ", ");
	}
	if (args.symbol === "*") return "everything";
	if (typeof args.regexQuery === "string") return word(`/${args.regexQuery}/`);
	if (args.pattern ?? args.title) return word(args.pattern ?? args.title);
	return word(args.symbol ?? args.name ?? args.action, ", ").replace(/ *, */g, ", ");
}

function goalOf(args: Args): string | undefined {
	const parameters = listOf(args.parameters)?.map((one) => (typeof one === "string" ? one : argsOf(one).code));
	if (parameters) return `(${word(parameters, ", ")})${word(args.returns) && `: ${word(args.returns)}`}`;
	const replacement = args.replaceString ?? args.replacement;
	const name = args.title === undefined ? args.newName : args.name;
	return replacement === "" ? '""' : word(name ?? args.to ?? replacement) || undefined;
}

function replacementOf(args: Args, theme: Theme): string {
	const instead = argsOf(args.useInstead);
	const symbol = word(instead.symbol);
	const file = word(instead.file);
	const place = file && file !== args.file ? theme.fg("muted", ` in ${file}`) : "";
	return symbol && `→ use ${theme.fg("accent", symbol)}${place}`;
}
