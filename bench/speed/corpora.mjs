// Published code by pinned version, downloaded once into .cache/ and copied for each measurement.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";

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

function npmPackage(name, version, module) {
	const folder = downloaded(`${name}-${version}`, (run) =>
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

export const rxjs = () => ({
	root: npmPackage("rxjs", "7.8.2", "commonjs"),
	file: "src/internal/util/isFunction.ts",
	name: "isFunction",
});
export const effect = () => ({
	root: npmPackage("effect", "3.22.6", "nodenext"),
	file: "src/Function.ts",
	name: "dual",
});

const DJANGO = "5.2.9";

export function django() {
	const folder = downloaded(`django-${DJANGO}`, (run, at) =>
		run(
			"micromamba",
			"create",
			"-y",
			"-q",
			"--no-deps",
			"-p",
			join(at, "env"),
			"--override-channels",
			"-c",
			"conda-forge",
			`django==${DJANGO}`,
		),
	);
	// With no Python beside it, the package lands at the top of the environment.
	const found = join(folder, "env", "django");
	const root = workspace({});
	cpSync(found, join(root, "django"), { recursive: true, filter: (path) => !path.includes("__pycache__") });
	return { root, file: "django/utils/functional.py", name: "cached_property" };
}

/** Ruby files of 40 methods each, no two with one name. */
export function manyFiles(count) {
	const methods = (file) => Array.from({ length: 40 }, (_, n) => `def method_${file}_${n}\n  ${n}\nend\n`).join("");
	return workspace(
		Object.fromEntries(Array.from({ length: count }, (_, file) => [`part${file % 100}/file${file}.rb`, methods(file)])),
	);
}

/** One function, called `calls` times in each of `files` files. */
export function manyReferences(files, calls) {
	const user = `import { tax } from "./tax";\n${"tax();\n".repeat(calls)}`;
	const users = Object.fromEntries(Array.from({ length: files }, (_, file) => [`user${file}.ts`, user]));
	return {
		root: workspace({ "tsconfig.json": {}, "tax.ts": "export function tax() {}\n", ...users }),
		file: "tax.ts",
		name: "tax",
	};
}
