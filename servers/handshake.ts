// The start of a conversation with a server, and our answers to what it asks.

import { basename } from "node:path";
import { ErrorCodes, ResponseError } from "vscode-jsonrpc/node";
import type {
	ApplyWorkspaceEditParams,
	ClientCapabilities,
	ConfigurationItem,
	ConfigurationParams,
	InitializeResult,
	RegistrationParams,
	ServerCapabilities,
	WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { indentUnit, splitLines } from "../text/indentation.ts";
import type { Connection } from "./connection.ts";
import { ServerFailure } from "./failure.ts";
import type { Launch } from "./profile.ts";
import { pathOf, uriOf } from "./uri.ts";

const CAPABILITIES: ClientCapabilities = {
	general: { positionEncodings: ["utf-16"] },
	window: { workDoneProgress: true },
	workspace: {
		configuration: true,
		workspaceFolders: true,
		didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
		applyEdit: true,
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
		codeAction: {
			codeActionLiteralSupport: {
				codeActionKind: {
					valueSet: [
						"",
						"quickfix",
						"refactor",
						"refactor.extract",
						"refactor.inline",
						"refactor.rewrite",
						"source",
						"source.organizeImports",
					],
				},
			},
			resolveSupport: { properties: ["edit"] },
			dataSupport: true,
			disabledSupport: true,
		},
		hover: { contentFormat: ["markdown", "plaintext"] },
		documentSymbol: { hierarchicalDocumentSymbolSupport: true },
		diagnostic: { dynamicRegistration: true },
		publishDiagnostics: { versionSupport: true },
	},
	experimental: { serverStatusNotification: true },
};

/** What our answers to a server's requests depend on. */
export interface Client {
	/** Of an open file. */
	textOf(path: string): string | undefined;
	/** Set while a command runs whose edit is wanted. At any other time an edit is turned down. */
	pushedEdits?: WorkspaceEdit[] | undefined;
}

/** The capabilities returned stay current: some servers register theirs later. */
export async function shakeHands(
	connection: Connection,
	root: string,
	launch: Launch,
	client: Client,
): Promise<ServerCapabilities> {
	const workspaceFolders = [{ uri: uriOf(root), name: basename(root) }];
	const capabilities: ServerCapabilities = {};
	connection.onRequest((method, params) => {
		switch (method) {
			case "workspace/configuration":
				return (params as ConfigurationParams).items.map(
					(item) => sectionOf(launch.settings, item.section) ?? indentationFor(client, item),
				);
			case "workspace/workspaceFolders":
				return workspaceFolders;
			case "workspace/applyEdit":
				return { applied: client.pushedEdits?.push((params as ApplyWorkspaceEditParams).edit) !== undefined };
			case "client/registerCapability":
				for (const { method, registerOptions } of (params as RegistrationParams).registrations)
					register(capabilities, method, registerOptions ?? true);
				return null;
			case "client/unregisterCapability":
			case "window/workDoneProgress/create":
			case "window/showMessageRequest":
				return null;
			default:
				return method.endsWith("/refresh")
					? null
					: new ResponseError(ErrorCodes.MethodNotFound, `${method} is unknown`);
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
	if (!answer?.capabilities) throw new ServerFailure(connection.name, "announced no capabilities");
	connection.notify("initialized", {});
	if (launch.settings) connection.notify("workspace/didChangeConfiguration", { settings: launch.settings });
	return Object.assign(capabilities, answer.capabilities);
}

/** A server withdraws one only to register it anew, so none is ever taken away. */
function register(capabilities: ServerCapabilities, method: string, options: object | true): void {
	const name = /^textDocument\/(\w+)$/.exec(method)?.[1];
	if (name === "didSave") capabilities.textDocumentSync = { save: options };
	else if (name) Object.assign(capabilities, { [`${name}Provider`]: options });
	else if (method === "workspace/willRenameFiles")
		capabilities.workspace = { ...capabilities.workspace, fileOperations: { willRename: { filters: [] } } };
}

function sectionOf(settings: Record<string, unknown> | undefined, section: string | undefined): unknown {
	if (!section) return settings ?? null;
	const step = (value: unknown, key: string) => (value as Record<string, unknown> | undefined)?.[key];
	return settings?.[section] ?? section.split(".").reduce(step, settings) ?? null;
}

/** Servers that write code ask how the file is indented, as a whole or key by key. */
function indentationFor(client: Client, { scopeUri, section = "" }: ConfigurationItem): unknown {
	const key = /(?:^formattingOptions|\.format\.(tabSize|insertSpaces))$/.exec(section);
	const unit = key && scopeUri && indentUnit(splitLines(client.textOf(pathOf(scopeUri)) ?? ""));
	if (!unit) return null;
	const options: Record<string, unknown> = { tabSize: unit === "\t" ? 4 : unit.length, insertSpaces: unit !== "\t" };
	return key[1] ? options[key[1]] : options;
}
