// Makes a fresh clone ready to run. Everything in scripts/ must itself run on Node 20, with nothing installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = dirname(dirname(fileURLToPath(import.meta.url)));

const isWindows = process.platform === "win32";
const NODE_FOLDER = join(checkout, ".cache", "node");

/** Returns the Node to use, and puts it first on this process's PATH. Exits with advice if it cannot. */
export function setUp() {
	const node = isRecentNode(process.versions.node) ? process.execPath : fetchNode();
	process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH ?? ""}`;
	if (!isInstalled(checkout)) install(node);
	return node;
}

/** Runs a script of the checkout or of its dependencies, and returns its exit code. */
export function runScript(node, script, args) {
	return spawnSync(node, [join(checkout, script), ...args], { cwd: checkout, stdio: "inherit" }).status ?? 1;
}

export function fail(message) {
	console.error(message);
	process.exit(1);
}

/** The floor is typescript-language-server's. Node 23 is older than 22.22.2, and lacks what that has. */
export function isRecentNode(version) {
	const [major, minor, patch] = version.split(".").map(Number);
	return major >= 24 || (major === 22 && (minor > 22 || (minor === 22 && patch >= 2)));
}

/** Whether every package that the lock file requires is there, in that version. */
export function isInstalled(folder) {
	const readJson = (path) => JSON.parse(readFileSync(join(folder, path), "utf8"));
	// npm writes this file last, so an interrupted install lacks it.
	if (!existsSync(join(folder, "node_modules", ".package-lock.json"))) return false;
	return Object.entries(readJson("package-lock.json").packages).every(([path, { version, optional }]) => {
		const manifest = join(path, "package.json");
		if (!existsSync(join(folder, manifest))) return optional === true;
		return path === "" || readJson(manifest).version === version;
	});
}

function fetchNode() {
	const node = join(NODE_FOLDER, isWindows ? "node.exe" : "bin/node");
	const works = () => isRecentNode(spawnSync(node, ["-p", "process.versions.node"], { encoding: "utf8" }).stdout ?? "");
	if (works()) return node;

	const tooOld = `This is Node ${process.versions.node}; pi-refactor needs 22.22.2, or 24 and later.`;
	const advice = "Install Node 24 (https://nodejs.org/en/download) and run this again.";
	const micromamba = [process.env.MAMBA_EXE, "micromamba"].find(
		(name) => name && !spawnSync(name, ["--version"]).error,
	);
	if (!micromamba) fail(`${tooOld}\n${advice} With micromamba on PATH, that is done for you.`);

	console.error(`${tooOld} Fetching Node 24 from conda-forge into ${NODE_FOLDER}`);
	rmSync(NODE_FOLDER, { recursive: true, force: true });
	const args = ["create", "-y", "-q", "-p", NODE_FOLDER, "--override-channels", "-c", "conda-forge", "nodejs=24"];
	const { status } = spawnSync(micromamba, args, { stdio: ["ignore", 2, 2] });
	if (status !== 0 || !works()) fail(`micromamba could not install Node 24. ${advice}`);
	return node;
}

function install(node) {
	console.error("Installing dependencies with npm ci");
	const args = ["ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
	const options = { cwd: checkout, stdio: ["ignore", 2, 2] };
	// The npm that started us knows the user's registry. It runs on the new Node, or it would skip packages that need one.
	const npm = process.env.npm_execpath;
	const { status } = npm?.endsWith("npm-cli.js")
		? spawnSync(node, [npm, ...args], options)
		: spawnSync("npm", args, { ...options, shell: isWindows });
	if (status !== 0) fail("npm ci failed. Fix the cause shown above and run this again.");
}
