"""Functions that are declared or assigned to a name, from the listing of luac. It has no names, so those come from the line."""
import json
import re
import subprocess
import sys

NAMED = re.compile(r"""\bfunction\s+(?:\w+[.:])*(\w+)\s*\(|(?:(\w+)|["']([^"']+)["']\])\s*=\s*function\b""")

for path in sys.argv[1:]:
    listing = subprocess.run(["luac5.4", "-p", "-l", path], capture_output=True, encoding="latin1")
    lines = open(path, encoding="latin1").read().split("\n")
    spans = re.findall(r"^function <.*:(\d+),(\d+)>", listing.stdout, re.M)
    heads = [(NAMED.search(lines[int(first) - 1]), int(first), int(last)) for first, last in spans]
    rows = [[head[head.lastindex], first, last] for head, first, last in heads if head]
    print(json.dumps(None if listing.returncode else rows))
