// Programs that run another program, and how to find it among their arguments.

/** What a command goes on to run: argument lists, and scripts for a shell. */
export interface Inner {
	commands?: string[][];
	scripts?: string[];
	/** The inner command reads the wrapper's own input. */
	keepsInput?: boolean;
}

interface Options {
	/** Short options that take a value. */
	short?: string;
	/** Long options that take a value, separated by spaces. */
	long?: string;
	/** Short options whose value, if any, is joined to them. */
	joined?: string;
	/** Short options with which nothing is run. */
	inert?: string;
	/** Arguments between the options and the command. */
	skip?: number;
	takesAssignments?: boolean;
}

/** The options with their values, and what follows them. */
export function readOptions(
	args: readonly string[],
	{ short = "", long = "", joined = "" }: Options,
	stopAtOperand = true,
) {
	const given: [name: string, value: string | undefined][] = [];
	const operands: string[] = [];
	for (let at = 0; at < args.length; at++) {
		const arg = args[at] as string;
		if (arg === "--" || (stopAtOperand && !arg.startsWith("-")))
			return { given, operands: [...operands, ...args.slice(arg === "--" ? at + 1 : at)] };
		if (!arg.startsWith("-")) operands.push(arg);
		else if (arg.startsWith("--")) {
			const [name = "", value] = arg.slice(2).split(/=(.*)/s);
			given.push([name, value ?? (long.split(" ").includes(name) ? args[++at] : undefined)]);
		} else {
			for (let index = 1; index < arg.length; index++) {
				const [letter, rest] = [arg[index] as string, arg.slice(index + 1)];
				const takesValue = short.includes(letter) || joined.includes(letter);
				given.push([letter, takesValue ? rest || (short.includes(letter) ? args[++at] : undefined) : undefined]);
				if (takesValue) break;
			}
		}
	}
	return { given, operands };
}

const prefix =
	(options: Options, keepsInput = true) =>
	(args: string[]): Inner => {
		const { given, operands } = readOptions(args, options);
		if (
			given.some(
				([name]) => name === "help" || name === "version" || (name.length === 1 && options.inert?.includes(name)),
			)
		)
			return {};
		const rest = operands.slice(options.skip ?? 0);
		const start = options.takesAssignments ? rest.findIndex((arg) => !/^\w+=/.test(arg)) : 0;
		return { commands: start < 0 ? [] : [rest.slice(start)], keepsInput };
	};

const ENV: Options = { short: "uCSa", long: "unset chdir split-string argv0", takesAssignments: true };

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
			if (opening) open = commands[commands.push(opening[1] ? [opening[1]] : []) - 1];
			else if (arg === ";" || (arg === "+" && open?.at(-1) === "{}")) open = undefined;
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
