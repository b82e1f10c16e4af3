// Outlines against Python's own `ast`: node bench/outlines/python.mjs FOLDER
import { execFileSync } from "node:child_process";
import { compare, filesOf } from "./compare.mjs";

// Of several assignments to one name in a scope, the first declares it.
const PROGRAM = `
import ast, json, sys

def declarations(node, seen):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            seen.add(child.name)
            yield dict(name=child.name, line=child.lineno, endLine=child.end_lineno)
            if isinstance(child, ast.ClassDef):
                yield from declarations(child, set())
        elif isinstance(child, (ast.Assign, ast.AnnAssign)):
            for target in getattr(child, "targets", None) or [child.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store) and name.id not in seen:
                        seen.add(name.id)
                        yield dict(name=name.id, line=name.lineno, endLine=child.end_lineno)
        elif type(child).__name__ == "TypeAlias":
            yield dict(name=child.name.id, line=child.lineno, endLine=child.end_lineno)
        elif not isinstance(child, ast.expr):
            yield from declarations(child, seen)

result = {}
for path in json.load(sys.stdin):
    try:
        with open(path, "rb") as file:
            result[path] = list(declarations(ast.parse(file.read()), set()))
    except (SyntaxError, ValueError):
        pass
json.dump(result, sys.stdout)
`;

const input = JSON.stringify(filesOf(process.argv[2], "python"));
const byFile = JSON.parse(execFileSync("python3", ["-c", PROGRAM], { input, maxBuffer: 1 << 28 }));
await compare(Object.keys(byFile), (file) => byFile[file]);
