"""Functions, from the parser of shfmt."""
import json
import subprocess
import sys

for path in sys.argv[1:]:
    rows = []

    def visit(node):
        if node.get("Type") == "FuncDecl":
            # In `f() { ...; } && g`, shfmt takes the whole list for the body.
            body = node["Body"]
            while "X" in body["Cmd"] and body["Cmd"]["Type"] == "BinaryCmd":
                body = body["Cmd"]["X"]
            rows.append([node["Name"]["Value"], node["Pos"]["Line"], body["Cmd"]["End"]["Line"]])
        return node

    tree = subprocess.run(["shfmt", "-ln=bash", "--to-json"], stdin=open(path), capture_output=True)
    json.loads(tree.stdout or "{}", object_hook=visit)
    print(json.dumps(None if tree.returncode else rows))
