import { basename, resolve } from "node:path";
import { expect, test } from "vitest";
import { declaredRoots } from "../system/python-layout.ts";

test.each([
	["pyproject.toml", '[tool.setuptools]\npackage-dir = { "" = "lib" }', ["lib"]],
	["pyproject.toml", '[tool.setuptools.package-dir]\nkit = "lib/kit"', ["lib"]],
	["pyproject.toml", '[tool.poetry]\npackages = [{ include = "kit", from = "lib" }, { include = "b" }]', ["lib"]],
	["pyproject.toml", '\uFEFF[tool.hatch.build.targets.wheel]\r\npackages = ["lib/kit"]', ["lib"]],
	["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = [".", "lib", "tests"]', ["lib", "tests"]],
	["pyproject.toml", "[tool.setuptools\nwhere = ", []],
	["setup.cfg", "[options]\r\npackage_dir =\r\n    =lib\r\nzip_safe = no", ["lib"]],
	["setup.cfg", "[options.packages.find]\nwhere = lib\n[other]\nwhere = no", ["lib"]],
	["pytest.ini", "[pytest]\npythonpath = lib tests", ["lib", "tests"]],
	["setup.py", "setup(package_dir={'': 'lib'})", ["lib"]],
])("%s declares its roots: %j", (name, text, roots) => {
	const found = declaredRoots(resolve("project"), (path) => (basename(path) === name ? text : undefined));
	expect(found).toEqual(roots.map((root) => resolve("project", root)));
});
