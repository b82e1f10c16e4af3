import { fileURLToPath, pathToFileURL } from "node:url";

export function uriOf(path: string): string {
	return pathToFileURL(path).href;
}

/** Servers spell one file in several ways, so compare these paths and never URIs. Other schemes stay as they are. */
export function pathOf(uri: string): string {
	if (!uri.startsWith("file:")) return uri;
	return fileURLToPath(uri).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}
