// Programs that run another program, and how to find it among their arguments.
import { type Options, readOptions } from "./options.ts";

/** What a command goes on to run: argument lists, and scripts for a shell. */
interface Inner {
	commands?: string[][];
	scripts?: string[];
	/** The inner command reads the wrapper's own input. */
	keepsInput?: boolean;
}

interface Wrapper extends Options {
	/** Short options with which nothing is run. */
	inert?: string;
	/** Arguments between the options and the command. */
	skip?: number;
	takesAssignments?: boolean;
}

const prefix =
	(options: Wrapper, keepsInput = true) =>
	(args: string[]): Inner => {
		const { given, operands } = readOptions(args, options);
		const runsNothing = (name: string) =>
			name.length === 1 ? options.inert?.includes(name) : name === "help" || name === "version";
		if (given.some(([name]) => runsNothing(name))) return {};
		const rest = operands.slice(options.skip ?? 0);
		const start = options.takesAssignments ? rest.findIndex((arg) => !/^\w+=/.test(arg)) : 0;
		return { commands: start < 0 ? [] : [rest.slice(start)], keepsInput };
	};

const ENV: Wrapper = { short: "uCSa", long: "unset chdir split-string argv0", takesAssignments: true };

function env(args: string[]): Inner {
	const split = readOptions(args, ENV).given.find(([name]) => name === "S" || name === "split-string")?.[1];
	return split === undefined ? prefix(ENV)(args) : { scripts: [split], keepsInput: true };
}

function shell(args: string[]): Inner {
	const { given, operands } = readOptions(
		args.map((arg) => arg.replace(/^\+(?=[a-zA-Z]+$)/, "-")),
		{ short: "oO", long: "rcfile init-file" },
	);
	const letters = given.map(([name]) => name);
	return letters.includes("c") && !letters.includes("n") ? { scripts: operands.slice(0, 1), keepsInput: true } : {};
}

/** The commands that stand between an opening argument and `;` or `+`. */
const between =
	(opens: RegExp) =>
	(args: string[]): Inner => {
		const commands: string[][] = [];
		let open: string[] | undefined;
		for (const arg of args) {
			const opening = open ? null : opens.exec(arg);
			if (opening) {
				open = opening[1] ? [opening[1]] : [];
				commands.push(open);
			} else if (arg === ";" || (arg === "+" && open?.at(-1) === "{}")) open = undefined;
			else open?.push(arg);
		}
		return { commands };
	};

const fd = between(/^(?:-[HIuLpsigFa0]*[xX]|--exec(?:-batch)?(?:=(.+))?)$/);

// biome-ignore format: one line per wrapper
export const WRAPPERS = new Map<string, (args: string[]) => Inner>(Object.entries({
	sudo: prefix({ short: "ughpCDRrtTU", long: "user group host prompt close-from chdir chroot role type command-timeout other-user", inert: "lVvKe", takesAssignments: true }),
	doas: prefix({ short: "uC" }),
	xargs: prefix({ short: "adEIJLnPRSs", joined: "eil", long: "arg-file delimiter max-args max-procs max-chars process-slot-var" }, false),
	nice: prefix({ short: "n", long: "adjustment" }),
	ionice: prefix({ short: "cn", long: "class classdata", inert: "pPu" }),
	nohup: prefix({}),
	setsid: prefix({}),
	stdbuf: prefix({ short: "ioe", long: "input output error" }),
	strace: prefix({ short: "abeEIoOpPsSuUX", long: "output trace signal status attach user env string-limit columns" }),
	timeout: prefix({ short: "ks", long: "kill-after signal", skip: 1 }),
	time: prefix({ short: "fo", long: "format output" }),
	command: prefix({ inert: "vV" }),
	exec: prefix({ short: "a" }),
	eval: (args: string[]) => ({ scripts: [args.join(" ")], keepsInput: true }),
	env,
	bash: shell, sh: shell, zsh: shell, dash: shell,
	find: between(/^-(?:exec|ok)(?:dir)?$/),
	fd, fdfind: fd,
}));
