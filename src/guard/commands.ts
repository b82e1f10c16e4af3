// The programs that a shell command would run.
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { WRAPPERS } from "./wrappers.ts";

export interface Invocation {
	/** Without its folder. */
	program: string;
	args: string[];
	/** Its input is the output of another command. */
	isPiped: boolean;
}

// Parsing nested substitutions takes time that grows much faster than their length.
const LONGEST_SCRIPT = 40_000;
const DEEPEST_NESTING = 24;
const MOST_BRACKETS = 1200;
const MOST_STEPS = 8000;

function isTooDeep(script: string): boolean {
	let depth = 0;
	let count = 0;
	for (const [mark] of script.matchAll(/[(){}]/g)) {
		depth = Math.max(0, depth + (mark === "(" || mark === "{" ? 1 : -1));
		if (depth > DEEPEST_NESTING || ++count > MOST_BRACKETS) return true;
	}
	return false;
}

type Pending = { isPiped: boolean } & ({ script: string } | { node: SyntaxNode } | { argv: string[] });

/** In order. Undefined if any part does not parse, or it is too big to judge quickly. */
export function invocationsOf(command: string): Invocation[] | undefined {
	const invocations: Invocation[] = [];
	const pending: Pending[] = [{ script: command, isPiped: false }];
	let steps = 0;
	let room = 2 * LONGEST_SCRIPT;
	for (let item = pending.pop(); item; item = pending.pop()) {
		const { isPiped } = item;
		const next: Pending[] = [];
		if ("script" in item) {
			room -= item.script.length;
			if (room < 0 || item.script.length > LONGEST_SCRIPT || isTooDeep(item.script)) return undefined;
			next.push({ node: parse(item.script), isPiped });
		} else if ("argv" in item) {
			const [name = "", ...args] = item.argv;
			const program = name.slice(name.lastIndexOf("/") + 1).replace(/\.exe$/, "");
			invocations.push({ program, args, isPiped });
			const { commands = [], scripts = [], keepsInput = false } = WRAPPERS.get(program)?.(args) ?? {};
			const input = { isPiped: isPiped && keepsInput };
			next.push(...commands.map((argv) => ({ argv, ...input })), ...scripts.map((script) => ({ script, ...input })));
			steps += args.length >> 3;
		} else {
			const { node } = item;
			if (node.type === "Script" && node.errors?.length) return undefined;
			if (node.type === "Command" && node.name) {
				next.push({
					argv: [node.name.value, ...node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))],
					isPiped,
				});
			}
			const readsPipe = (child: SyntaxNode) =>
				node.type === "Pipeline" ? isPiped || child !== node.commands[0] : isPiped && node.type !== "Command";
			forEachChild(node, (child) => next.push({ node: child, isPiped: readsPipe(child) }));
		}
		steps += next.length;
		if (steps > MOST_STEPS) return undefined;
		for (const each of next.reverse()) pending.push(each);
	}
	return invocations;
}
