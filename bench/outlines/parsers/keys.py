"""The keys of YAML and JSON files, from PyYAML."""
import json
import sys

import yaml


def keys(text):
    rows, open_nodes, last_line = [], [], 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        start, end = event.start_mark.index, event.end_mark.index
        written = text[start:end].rstrip()
        if written and isinstance(event, (yaml.NodeEvent, yaml.CollectionEndEvent)):
            last_line = event.start_mark.line + written.count("\n") + 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append([] if isinstance(event, yaml.MappingStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()
        elif not isinstance(event, yaml.NodeEvent):
            continue
        key = open_nodes[-1] if open_nodes else None
        if key:
            rows.append([*key, last_line])
            key.clear()
        elif key is not None:
            key += [getattr(event, "value", ""), event.start_mark.line + 1]
    return rows


for path in sys.argv[1:]:
    try:
        print(json.dumps(keys(open(path, encoding="utf-8-sig").read())))
    except (yaml.YAMLError, UnicodeError):
        print("null")
