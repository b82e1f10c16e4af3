/** The server gave no answer. This is never the same as an empty answer. */
export class ServerFailure extends Error {
	readonly server: string;
	readonly detail: string;
	readonly time = Date.now();

	constructor(server: string, detail: string) {
		super(`The language server ${server} ${detail}`);
		this.server = server;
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
		super(server, `rejected ${method}: ${gist}`);
		this.code = code;
		this.said = gist;
	}
}

export function unlessRejected(error: unknown): undefined {
	if (error instanceof ServerRejection) return undefined;
	throw error;
}
