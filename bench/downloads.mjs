// Published code by pinned version, downloaded once into .cache/ and copied for each measurement.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkout } from "../scripts/setup.mjs";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pi-refactor-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function downloaded(name, fetch) {
	const folder = join(checkout, ".cache", "corpora", name);
	if (!existsSync(join(folder, "done"))) {
		rmSync(folder, { recursive: true, force: true });
		mkdirSync(folder, { recursive: true });
		fetch(
			(program, ...args) =>
				execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim(),
			folder,
		);
		writeFileSync(join(folder, "done"), "");
	}
	return folder;
}

export function workspace(files) {
	const root = mkdtempSync(join(scratch, "project-"));
	for (const [path, content] of Object.entries(files)) {
		mkdirSync(dirname(join(root, path)), { recursive: true });
		writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content));
	}
	return root;
}

/** A strict TypeScript project with the package's own `src`. */
export function npmPackage(name, version, module) {
	const folder = downloaded(`${name.replace("/", "-")}-${version}`, (run) =>
		run("tar", "xzf", run("npm", "pack", "--silent", `${name}@${version}`)),
	);
	const compilerOptions = {
		strict: true,
		target: "es2022",
		module,
		lib: ["es2023", "dom", "dom.iterable"],
		types: [],
		skipLibCheck: true,
	};
	const root = workspace({
		"tsconfig.json": { compilerOptions, include: ["src"] },
		"package.json": { type: module === "commonjs" ? module : "module" },
	});
	cpSync(join(folder, "package", "src"), join(root, "src"), {
		recursive: true,
		filter: (path) => !path.endsWith(".json"),
	});
	return root;
}

/** The folder that conda-forge packages are unpacked in. With no Python beside it, a Python package lands at its top. */
export function condaPackages(...specs) {
	const options = ["-y", "-q", "--no-deps", "--override-channels", "-c", "conda-forge"];
	const fetch = (run, at) => run("micromamba", "create", ...options, "-p", join(at, "env"), ...specs);
	return join(downloaded(specs.join("+").replaceAll("==", "-"), fetch), "env");
}

export function pythonPackage(name, version, beside = []) {
	const root = workspace({});
	const filter = (path) => !path.includes("__pycache__");
	const unpacked = condaPackages(`${name}==${version}`);
	const [site = "."] = globSync("lib/python*/site-packages", { cwd: unpacked });
	for (const folder of [name, ...beside])
		cpSync(join(unpacked, site, folder), join(root, folder), { recursive: true, filter });
	return root;
}
