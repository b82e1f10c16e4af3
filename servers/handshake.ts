// The start of a conversation with a server, and our answers to what it asks.
import { basename } from "node:path";
import type {
	ClientCapabilities,
	ConfigurationParams,
	InitializeResult,
	RegistrationParams,
	ServerCapabilities,
} from "vscode-languageserver-protocol";
import type { Connection } from "./connection.ts";
import { ServerFailure } from "./failure.ts";
import type { Launch } from "./profile.ts";
import { uriOf } from "./uri.ts";

const CAPABILITIES: ClientCapabilities = {
	general: { positionEncodings: ["utf-16"] },
	window: { workDoneProgress: true },
	workspace: {
		configuration: true,
		workspaceFolders: true,
		didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
		// We apply only renames, but some servers offer none unless all three are allowed.
		workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename", "delete"] },
		fileOperations: { willRename: true },
	},
	textDocument: {
		synchronization: { didSave: true },
		definition: { linkSupport: true },
		typeDefinition: { linkSupport: true },
		implementation: { linkSupport: true },
		references: {},
		rename: {},
		hover: { contentFormat: ["markdown", "plaintext"] },
		callHierarchy: {},
		documentSymbol: { hierarchicalDocumentSymbolSupport: true },
		diagnostic: { dynamicRegistration: true },
		publishDiagnostics: { versionSupport: true },
	},
	experimental: { serverStatusNotification: true },
};

/** The capabilities returned stay current: some servers register theirs later. */
export async function shakeHands(connection: Connection, root: string, launch: Launch): Promise<ServerCapabilities> {
	const workspaceFolders = [{ uri: uriOf(root), name: basename(root) }];
	const capabilities: ServerCapabilities = {};
	connection.onRequest((method, params) => {
		switch (method) {
			case "workspace/configuration":
				return (params as ConfigurationParams).items.map(({ section }) => sectionOf(launch.settings, section));
			case "workspace/workspaceFolders":
				return workspaceFolders;
			case "workspace/applyEdit":
				return { applied: false };
			case "client/registerCapability":
				if ((params as RegistrationParams).registrations.some((entry) => entry.method === "textDocument/diagnostic")) {
					capabilities.diagnosticProvider = { interFileDependencies: true, workspaceDiagnostics: false };
				}
				return null;
			default:
				return null;
		}
	});
	const answer = await connection.request<InitializeResult | null>("initialize", {
		processId: process.pid,
		clientInfo: { name: "pi-refactor" },
		rootUri: uriOf(root),
		workspaceFolders,
		capabilities: CAPABILITIES,
		initializationOptions: launch.initializationOptions,
	});
	if (!answer?.capabilities) throw new ServerFailure(connection.name, "protocol", "announced no capabilities");
	connection.notify("initialized", {});
	if (launch.settings) connection.notify("workspace/didChangeConfiguration", { settings: launch.settings });
	return Object.assign(capabilities, answer.capabilities);
}

function sectionOf(settings: Record<string, unknown> | undefined, section: string | undefined): unknown {
	if (!section) return settings ?? null;
	const step = (value: unknown, key: string) => (value as Record<string, unknown> | undefined)?.[key];
	return settings?.[section] ?? section.split(".").reduce(step, settings) ?? null;
}
