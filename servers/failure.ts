export type FailureCause = "not installed" | "closed" | "timeout" | "protocol";

/** The server gave no answer. This is never the same as an empty answer. */
export class ServerFailure extends Error {
	readonly server: string;
	readonly reason: FailureCause;
	readonly detail: string;
	readonly time = Date.now();

	constructor(server: string, reason: FailureCause, detail: string) {
		super(`The language server ${server} ${detail}`);
		this.server = server;
		this.reason = reason;
		this.detail = detail;
	}
}

/** The server is well, and answered one request with an error. */
export class ServerRejection extends ServerFailure {
	readonly code: number;
	readonly said: string;

	constructor(server: string, method: string, code: number, said: string) {
		// Further lines give the reason, or else a stack trace.
		const gist = said
			.split("\n")
			.slice(0, 2)
			.filter((line) => !/^\s*at /.test(line))
			.join(" ")
			.replace(/\s+/g, " ")
			.slice(0, 400);
		super(server, "protocol", `rejected ${method}: ${gist}`);
		this.code = code;
		this.said = gist;
	}
}
