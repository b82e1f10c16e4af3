// Reads a command line as getopt does.

export interface Options {
	/** Short options that take a value. */
	short?: string;
	/** Long options that take a value, separated by spaces. */
	long?: string;
	/** Short options whose value, if any, is joined to them. */
	joined?: string;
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
				const letter = arg[index] as string;
				const rest = arg.slice(index + 1);
				const takesValue = short.includes(letter) || joined.includes(letter);
				given.push([letter, takesValue ? rest || (short.includes(letter) ? args[++at] : undefined) : undefined]);
				// The rest of the argument was the value.
				if (takesValue) break;
			}
		}
	}
	return { given, operands };
}
