// What the speed is measured on.
import { npmPackage, pythonPackage, workspace } from "../downloads.mjs";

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

export const django = () => ({
	root: pythonPackage("django", "5.2.9"),
	file: "django/utils/functional.py",
	name: "cached_property",
});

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
