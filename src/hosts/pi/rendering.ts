// How a call and its result look in Pi's terminal: one line each, which expands to a diff or to highlighted code.
import { getLanguageFromPath, highlightCode, type Theme, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { TSchema } from "typebox";
import type { ToolName } from "../../tools/definitions.ts";
import { argsOf, callLines, printable } from "./call-lines.ts";

/** Saved with the conversation, so it holds only what the text does not. */
export interface Details {
	diff?: string | undefined;
	newErrors?: number | undefined;
	isIncomplete?: boolean;
}

function component(lines: () => string[], wraps: boolean): Component {
	let drawn: { width: number; lines: string[] } | undefined;
	return {
		render(width) {
			const fit = (line: string) => (wraps ? wrapTextWithAnsi(line, width) : truncateToWidth(line, width, "…"));
			if (drawn?.width !== width) drawn = { width, lines: lines().flatMap(fit) };
			return drawn.lines;
		},
		invalidate() {
			drawn = undefined;
		},
	};
}

function diffLines(diff: string, theme: Theme): string[] {
	const colours = { "+": "toolDiffAdded", "-": "toolDiffRemoved", "@": "dim" } as const;
	return printable(diff)
		.split("\n")
		.map((line, index, all) => {
			const isHeading = line.startsWith("--- ") && /^(@@|\()/.test(all[index + 1] ?? "");
			return isHeading
				? theme.fg("accent", line.slice(4))
				: theme.fg(colours[line[0] as keyof typeof colours] ?? "toolDiffContext", line);
		});
}

/** A reply's rows of code are highlighted in the language of the file last named. */
function replyLines(lines: readonly string[], path: unknown, isAllCode: boolean, theme: Theme): string[] {
	let language = typeof path === "string" ? getLanguageFromPath(path) : undefined;
	const code = (text: string) => (language ? (highlightCode(text, language)[0] ?? text) : theme.fg("toolOutput", text));
	if (isAllCode) return language ? highlightCode(lines.join("\n"), language) : lines.map(code);
	return lines.map((line) => {
		const file = /^([^\s:]+\.\w+)(?::|$)/.exec(line)?.[1];
		if (file) language = getLanguageFromPath(file);
		const [, range, kind, signature] = /^(\s*\d+(?:-\d+)?) ([a-z]+) (.*)$/.exec(line) ?? [];
		if (range) return `${theme.fg("dim", range)} ${theme.fg("syntaxKeyword", kind ?? "")} ${code(signature ?? "")}`;
		const [, number, text] = /^((?:[^\s:]+:)?\s*\d+:) (.*)$/.exec(line) ?? [];
		return number ? `${theme.fg("dim", number)} ${code(text ?? "")}` : theme.fg(file ? "accent" : "toolOutput", line);
	});
}

function warningsOf(details: Details | undefined, theme: Theme): string {
	const { newErrors = 0, isIncomplete } = details ?? {};
	const warnings: string[] = [];
	if (newErrors > 0) warnings.push(`${newErrors} new ${newErrors === 1 ? "error" : "errors"}`);
	if (isIncomplete) warnings.push("incomplete");
	return warnings.length > 0 ? theme.fg("warning", `[${warnings.join(", ")}] `) : "";
}

export function renderers(name: ToolName): Pick<ToolDefinition<TSchema, Details>, "renderCall" | "renderResult"> {
	return {
		renderCall: (args, theme, { expanded }) => component(() => callLines(name, argsOf(args), expanded, theme), false),
		renderResult({ content, details }, { expanded, isPartial }, theme, context) {
			const lines = printable(content.map((part) => (part.type === "text" ? part.text : "")).join("\n")).split("\n");
			const [first = "", ...rest] = lines;
			if (isPartial) return component(() => [theme.fg("dim", `${first}…`)], false);

			const diff = details?.diff;
			const args = argsOf(context.args);
			const headline = context.isError
				? theme.fg("error", first)
				: warningsOf(details, theme) + theme.fg("toolOutput", first);
			if (!expanded) {
				const hasMore = rest.length > 0 || diff;
				const hint = () => (hasMore ? ` ${context.keyHint("app.tools.expand", "to expand")}` : "");
				return component(() => [headline + hint()], false);
			}
			if (name === "replace_function" && args.content === undefined && !context.isError)
				return component(() => replyLines(lines, args.path, true, theme), true);
			// The diff says all that a write's listing of files and lines does.
			const steps = rest.filter((line) => /^\d+\. /.test(line));
			const findings = rest.filter(
				(line) => !/^(\s*\d+: |--- |@@ |[-+ ]|[^\s:]+( \([^)]*\))?$|$)/.test(line) && !steps.includes(line),
			);
			const body = () =>
				diff
					? [
							...steps.map((line) => theme.fg("toolOutput", line)),
							...diffLines(diff, theme),
							...findings.map((line) => theme.fg("muted", line)),
						]
					: replyLines(rest, args.file ?? first.split(":")[0], false, theme);
			return component(() => [headline, ...body()], true);
		},
	};
}
