// Preloaded into a server that runs on Node. It lays unsaved files over that process's `fs`, so that the server finds
// modules that are not on disk yet, and no longer finds those that are about to go. It also serves amended
// settings, and records which code the server reads.
const fs = require("node:fs");
const { basename, dirname, join, resolve, sep } = require("node:path");

const CODE = /\.(pyi?|[cm]?[jt]sx?)$/;
/** A folder, its node_modules with one package in that, and the rest of the path. */
const INSTALLED = /^(.*?)([\\/]node_modules(?:(?:[\\/]@[^\\/]+)?[\\/][^\\/]+)?)([\\/].*)?$/;
const manifest = process.env.PI_REFACTOR_OVERLAY;
const real = { ...fs, nativeRealpath: fs.realpathSync.native };
let overlay;
let stamp = "";
let isFresh = false;

/** The manifest is replaced before the message that depends on it is sent, so one look in each turn is enough. */
function current() {
	if (isFresh) return overlay;
	isFresh = true;
	process.nextTick(() => {
		isFresh = false;
	});
	const stats = real.statSync(manifest, { throwIfNoEntry: false, bigint: true });
	const now = stats ? `${stats.ino} ${stats.ctimeNs} ${stats.size}` : "";
	if (now !== stamp) [stamp, overlay] = [now, stats && load()];
	return overlay;
}

function load() {
	const { files, goneFolders, movedFolders } = JSON.parse(real.readFileSync(manifest, "utf8"));
	if (files.length === 0) return undefined;
	const entries = new Map();
	for (const [file, text] of files) {
		for (let path = file; text !== null && dirname(path) !== path; path = dirname(path))
			entries.set(dirname(path), (entries.get(dirname(path)) ?? new Set()).add(basename(path)));
	}
	return { files: new Map(files), goneFolders, movedFolders: new Map(movedFolders), entries, links: new Map() };
}

/** A package of the workspace is also reached through its link in node_modules. */
function withoutLinks(path, links) {
	if (!path.includes("node_modules")) return path;
	if (!links.has(path)) {
		const isThere = real.existsSync(path);
		links.set(path, isThere ? real.nativeRealpath(path) : join(withoutLinks(dirname(path), links), basename(path)));
	}
	return links.get(path);
}

const normalized = (path) => resolve(path).replace(/^[a-z]:/, (drive) => drive.toUpperCase());

/** For what is installed in a folder that moves. A link there leads on from its new place, as it will afterwards. */
function lookUpInstalled(path) {
	const [, folder, installed, rest = ""] = INSTALLED.exec(path) ?? [];
	const origin = overlay.movedFolders.get(folder);
	if (!origin) return undefined;
	const isLink = real.lstatSync(origin + installed, { throwIfNoEntry: false })?.isSymbolicLink();
	if (!isLink) return { path, onDisk: origin + installed + rest };
	const target = resolve(dirname(folder + installed), real.readlinkSync(origin + installed)) + rest;
	return lookUp(target) ?? { path: withoutLinks(target, overlay.links), onDisk: target };
}

/** What the overlay has at a path; undefined where the disk is right. */
function lookUp(given) {
	const { files, goneFolders, entries, links } = current() ?? {};
	if (!files || typeof given !== "string") return undefined;
	const absolute = normalized(given);
	const installed = lookUpInstalled(absolute);
	if (installed) return installed;
	const path = withoutLinks(absolute, links);
	if (entries.has(path)) return { path, names: entries.get(path), isFolder: true };
	if (typeof files.get(path) === "string") return { path, text: files.get(path) };
	const isGone = files.has(path) || goneFolders.some((folder) => path === folder || path.startsWith(folder + sep));
	return isGone ? { path, isGone } : undefined;
}

function patched(original, answer) {
	return (path, ...rest) => {
		const found = lookUp(path);
		if (!found) return original(path, ...rest);
		const isRealPath = original === real.realpathSync || original === real.nativeRealpath;
		if (found.onDisk && !isRealPath) return original(found.onDisk, ...rest);
		if (!found.isGone) return answer(found, ...rest);
		if (original === real.existsSync) return false;
		if (rest[0]?.throwIfNoEntry === false) return undefined;
		throw Object.assign(new Error(`ENOENT: no such file or directory, '${path}'`), { code: "ENOENT" });
	};
}

function stat({ path, isFolder, text }, options) {
	if (isFolder) return real.statSync(real.existsSync(path) ? path : dirname(manifest), options);
	return Object.assign(real.statSync(manifest, options), { size: Buffer.byteLength(text) });
}

function entryOf(parentPath, name, isFolder) {
	const no = () => false;
	return { name, parentPath, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: no };
}

function readdir(given, options) {
	const found = lookUp(given);
	if (!overlay || found?.isGone || found?.onDisk) return patched(real.readdirSync)(given, options);
	const isOnDisk = !found || real.statSync(given, { throwIfNoEntry: false })?.isDirectory();
	const onDisk = isOnDisk ? real.readdirSync(given, { withFileTypes: true }) : [];
	const entries = [
		...onDisk.filter(({ name }) => !lookUp(join(given, name))),
		...[...(found?.names ?? [])].map((name) => entryOf(given, name, Boolean(lookUp(join(given, name)).isFolder))),
	];
	return options?.withFileTypes ? entries : entries.map(({ name }) => name);
}

const asRead = (text, options) => (typeof options === "string" || options?.encoding ? text : Buffer.from(text));

function readAndRecord(path, options) {
	const content = real.readFileSync(path, options);
	if (typeof path === "string" && CODE.test(path))
		real.appendFileSync(join(dirname(manifest), "read.txt"), `${normalized(path)}\0`);
	return content;
}

if (manifest) {
	fs.existsSync = patched(real.existsSync, () => true);
	fs.statSync = patched(real.statSync, stat);
	fs.lstatSync = patched(real.lstatSync, stat);
	fs.realpathSync = patched(real.realpathSync, ({ path }) => path);
	fs.realpathSync.native = patched(real.nativeRealpath, ({ path }) => path);
	const amended = new Map(JSON.parse(real.readFileSync(join(dirname(manifest), "amended.json"), "utf8")));
	const readFile = patched(readAndRecord, ({ text = "" }, options) => asRead(text, options));
	fs.readFileSync = (path, options) => {
		const text = typeof path === "string" ? amended.get(normalized(path)) : undefined;
		return text === undefined ? readFile(path, options) : asRead(text, options);
	};
	fs.readdirSync = readdir;
	require("node:module").syncBuiltinESMExports();
}
