// A Python package under trial: checked by pyright, run by Python, and linted by Ruff.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";
import { condaPackages, pythonPackage } from "../downloads.mjs";

const DECLARATIONS = `
import ast, json, sys
def entry(node, owner):
    given = getattr(node, "args", None)
    plain = given and not (given.posonlyargs or given.kwonlyargs or given.vararg or given.kwarg or node.decorator_list)
    required = len(given.args) - len(given.defaults) if plain else 0
    parameters = [{"name": each.arg, "isRequired": at < required} for at, each in enumerate(given.args)][bool(owner):] if plain else None
    return {"name": node.name, "owner": owner, "line": node.lineno, "parameters": parameters}
def within(parent, owner=None):
    for node in parent.body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and not node.name.startswith("__"):
            yield entry(node, owner)
            if isinstance(node, ast.ClassDef) and not owner:
                yield from within(node, node.name)
print(json.dumps(list(within(ast.parse(open(sys.argv[1], "rb").read())))))`;

/** The first and the last line of each import at the head of a module, with those for the type checker. */
const PLAIN_IMPORTS = `
import ast, itertools, json, sys
text = sys.stdin.buffer.read()
def is_head(node):
    is_guard = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
    return is_guard or isinstance(node, (ast.Import, ast.ImportFrom, ast.Expr))
head = itertools.takewhile(is_head, ast.parse(text).body)
plain = [node for node in head if not isinstance(node, ast.Expr) and b"noqa" not in text.splitlines()[node.lineno - 1]]
print(json.dumps([[node.lineno, node.end_lineno] for node in plain]))`;

/**
 * The `blocks` of a file's functions, each a list of statements by their first and last line, and what is `inlinable`: plain
 * functions, and the variables that a function assigns once. Left out are: what has no use; a function that uses itself,
 * has several definitions, or is named in an `__init__.py` or an `__all__`; a call or a subscript that is assigned under a `try`
 * or a `with` and read outside it; and a variable that holds a new object or the result of a call, and is read more than once.
 * A read in a loop or a function that the assignment is outside of counts as more than one.
 */
const BODIES = `
import ast, json, pathlib, re, sys
blocks, inlinable = [], []
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
MAKERS = (ast.Call, ast.Await, ast.List, ast.Set, ast.Dict, *COMPREHENSIONS)
REPEATERS = (ast.For, ast.AsyncFor, ast.While, ast.Lambda, *FUNCTIONS, *COMPREHENSIONS)
texts = {path: path.read_text("utf8") for path in pathlib.Path(pathlib.Path(sys.argv[1]).parts[0]).rglob("*.py")}
def reads(node, name):
    return [each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == name and isinstance(each.ctx, ast.Load)]
def suits_function(node, function):
    namesakes = [each for each in ast.walk(function or node) if isinstance(each, FUNCTIONS) and each.name == node.name]
    if reads(node, node.name) or len(namesakes) > 1:
        return False
    if function:
        return bool(reads(function, node.name))
    word = re.compile(rf"\\b{node.name}\\b")
    lists = [text if path.name == "__init__.py" else "".join(re.findall(r"__all__ = [^])]*", text)) for path, text in texts.items()]
    if any(map(word.search, lists)):
        return False
    spellings = (node.name, f"{pathlib.Path(sys.argv[1]).stem}.{node.name}")
    trees = (ast.parse(text) for text in texts.values() if word.search(text))
    return any(ast.unparse(each) in spellings for tree in trees for each in ast.walk(tree) if isinstance(each, (ast.Name, ast.Attribute)))
def guards(node, function):
    guarding = (each for each in ast.walk(function) if isinstance(each, (ast.Try, ast.With, ast.AsyncWith)))
    return [each for each in guarding if any(node in ast.walk(statement) for statement in each.body)]
def suits_variable(node, name, function):
    may_raise = any(isinstance(each, (ast.Call, ast.Subscript)) for each in ast.walk(node.value))
    if may_raise and any(not set(guards(node, function)) <= set(guards(read, function)) for read in reads(function, name)):
        return False
    if not any(isinstance(each, MAKERS) for each in ast.walk(node.value)):
        return True
    def repeats(around):
        iterated = getattr(getattr(around, "generators", [around])[0], "iter", ast.Pass())
        return isinstance(around, REPEATERS) and node not in ast.walk(around) and reads(around, name) and not reads(iterated, name)
    return len(reads(function, name)) == 1 and not any(map(repeats, ast.walk(function)))
def lines(node):
    return [min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]), node.end_lineno]
def visit(node, function):
    for field in ("body", "orelse", "finalbody") if function and not isinstance(node, ast.ClassDef) else ():
        block = getattr(node, field, None)
        block = [each for each in block if each.col_offset > getattr(node, "col_offset", -1)] if isinstance(block, list) else []
        block = block[1:] if node is function and ast.get_docstring(node) else block
        if block:
            blocks.append([lines(each) for each in block])
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS) and not isinstance(node, ast.ClassDef) and not child.decorator_list and suits_function(child, function):
            inlinable.append({"name": child.name, "line": child.lineno})
        if function and isinstance(child, ast.Assign) and isinstance(child.targets[0], ast.Name):
            name = child.targets[0].id
            names = [each for each in ast.walk(function) if getattr(each, "id", getattr(each, "arg", None)) == name]
            if sum(not isinstance(getattr(each, "ctx", None), ast.Load) for each in names) == 1 < len(names) and suits_variable(child, name, function):
                inlinable.append({"name": name, "line": child.lineno})
        visit(child, child if isinstance(child, FUNCTIONS) else function)
visit(ast.parse(open(sys.argv[1], "rb").read()), None)
print(json.dumps({"blocks": blocks, "inlinable": inlinable}))`;

/** The package's own tests, under unittest. Some fail for want of an installed package, so the failures are printed too. */
const TEST = `
import io, sys, unittest
result = unittest.TextTestRunner(stream=io.StringIO(), buffer=True).run(unittest.defaultTestLoader.discover(sys.argv[1], "*test*.py", "."))
print(result.testsRun, len(result.failures), len(result.errors), file=sys.__stdout__)`;

/** Each module is imported first once, which shows a cycle that only some order of imports meets. */
const RUN = `
import pathlib, runpy, sys
package = sys.argv[1]
for path in sorted(pathlib.Path(package).rglob("[!_]*.py")):
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    __import__(".".join(path.with_suffix("").parts))
runpy.run_path("trial.py")`;

/**
 * A `program` becomes trial.py, and so is refactored along with the package. Without one, its own tests run it.
 * `beside` are the other folders that it ships, and `tests` is the one that holds the tests.
 */
export function pythonLibrary(name, version, { program, needs = [], beside = [], tests = name }) {
	const root = pythonPackage(name, version, beside);
	const extraPaths = needs.map((spec) => {
		const folder = condaPackages(spec);
		return dirname(join(folder, globSync(`**/${spec.split("=")[0]}{,.py}`, { cwd: folder })[0]));
	});
	if (program) writeFileSync(join(root, "trial.py"), program);
	writeFileSync(join(root, "pyrightconfig.json"), JSON.stringify({ extraPaths, pythonVersion: "3.11" }));
	writeFileSync(join(root, "ruff.toml"), '[lint]\nselect = ["I", "F401", "F811", "F821"]\n');
	mkdirSync(join(root, ".venv/bin"), { recursive: true });
	symlinkSync(join(condaPackages("ruff==0.16.9"), "bin/ruff"), join(root, ".venv/bin/ruff"));
	const env = { ...process.env, PYTHONPATH: extraPaths.join(":"), PYTHONPYCACHEPREFIX: `${root}.out` };
	const start = (command, ...args) =>
		spawnSync(command, args, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 28 });
	const ruff = (...args) => start(join(root, ".venv/bin/ruff"), ...args, "--no-cache").stdout;
	ruff("check", "--fix", "--select=I");
	ruff("format");
	// Most picks do not suit their operation, and the next one asks about the same code.
	const answers = new Map();
	const answer = (script, file, readFiles) => {
		const texts = readFiles.map((path) => readFileSync(join(root, path), "utf8"));
		const key = hash("sha256", JSON.stringify([script, file, texts]));
		if (!answers.has(key)) answers.set(key, JSON.parse(start("python3", "-c", script, file).stdout));
		return answers.get(key);
	};
	return {
		root,
		extensions: ".py",
		parameter: (parameter) => ({ required: `${parameter}: int`, optional: `${parameter}: int = 0` }),
		files: () =>
			globSync(`${name}/**/*.py`, {
				cwd: root,
				exclude: (path) => /__\.py$|_win|\btests?\b|\btest_/.test(path),
			}).sort(),
		declarations: (file) => answer(DECLARATIONS, file, [file]),
		bodies: (file) => answer(BODIES, file, globSync(`${name}/**/*.py`, { cwd: root })),
		plainImports: (input) => JSON.parse(spawnSync("python3", ["-c", PLAIN_IMPORTS], { input }).stdout),
		compile: () =>
			JSON.parse(start(process.execPath, join(checkout, "node_modules/pyright/index.js"), "--outputjson").stdout)
				.generalDiagnostics.filter(({ severity }) => severity === "error")
				.map(({ file, range, message, rule }) => [`${file}:${range.start.line + 1}: ${message}`, rule]),
		run: () => start("python3", "-c", ...(program ? [RUN, name] : [TEST, tests])),
		lint: () => [
			...(ruff("check", "--output-format=github") + ruff("format", "--check", "--output-format=github")).matchAll(
				/^::error title=([^,]+).*/gm,
			),
		],
	};
}
