// rust-analyzer finds only some of rustc's errors. `cargo check` finds all, but only in files that are on a disk.
import { join, resolve } from "node:path";
import { attempt } from "../../system/attempt.ts";
import { outputOf } from "../../system/filter.ts";
import type { Build, BuildError } from "../profile.ts";

interface Message {
	reason?: string;
	message?: {
		level: string;
		message: string;
		code: { code: string } | null;
		spans: Span[];
	};
}

interface Span {
	file_name: string;
	line_start: number;
	is_primary: boolean;
	expansion: { span: Span } | null;
}

/** An error inside a macro is shown where the macro is used. */
const outermost = (span: Span): Span => (span.expansion ? outermost(span.expansion.span) : span);

export const cargoCheck: Build = {
	name: "cargo check",
	async errors({ environment, dataFolder }, copy, signal) {
		const cargo = environment.find("cargo");
		if (!cargo) throw new Error("cargo is not on PATH");
		// The project's own `target` is not used, as a check must leave nothing in the project.
		const target = join(dataFolder, "target");
		const command = [cargo, "check", "--workspace", "--all-targets", "--keep-going", "--offline", "--quiet"];
		const options = ["--message-format=json", `--target-dir=${target}`];
		const { status, output, complaint } = await outputOf([...command, ...options], "", copy, signal);
		const errors = output.split("\n").flatMap((line): BuildError[] => {
			const { message } = attempt<Message>(() => JSON.parse(line)) ?? {};
			const primary = message?.level === "error" && message.spans.find(({ is_primary }) => is_primary);
			if (!primary) return [];
			const { file_name, line_start } = outermost(primary);
			return [
				{ path: resolve(copy, file_name), line: line_start, code: message.code?.code ?? "", message: message.message },
			];
		});
		if (status !== 0 && errors.length === 0) throw new Error(complaint);
		// A file that is built for a library and for its tests is reported twice.
		return [...new Map(errors.map((error) => [JSON.stringify(error), error])).values()];
	},
};
