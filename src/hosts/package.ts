// This installation of the package.
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { statOf } from "../../system/paths.ts";
import { stampFrom } from "../../system/stamp.ts";

export const PACKAGE_FOLDER = fileURLToPath(new URL("../../", import.meta.url));

const manifest = (): { version: string; files: string[] } =>
	JSON.parse(readFileSync(join(PACKAGE_FOLDER, "package.json"), "utf8"));

export const version = (): string => manifest().version;

/** Changes when any file of the package does, as in an upgrade. */
export function packageStamp(): string {
	const filesAt = (path: string) =>
		statOf(path)?.isDirectory()
			? readdirSync(path, { recursive: true, encoding: "utf8" }).map((name) => join(path, name))
			: [path];
	const files = ["package.json", ...manifest().files].flatMap((name) => filesAt(join(PACKAGE_FOLDER, name)));
	return hash("sha1", files.map((path) => `${path} ${stampFrom(statOf(path))}`).join("\n"));
}
