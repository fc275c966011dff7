"""Fails if one of the files includes a higher layer, or uses a container's private names outside
that container's folder and class. docs/contributing.md has the picture."""

import re
import sys
from pathlib import Path

HOST = ["system", "program", "heap", "containers", "run", "snapshot", "check", "c_api"]
LAYERS = [
    *["cl", "allocator", "structures/common", "structures", "host/include"],
    *[f"host/src/{folder}" for folder in HOST],
    *["host/cli", "casestudy", "microbench", "examples", "tests"],
]
KINDS = {folder.name for folder in Path("structures").glob("*/")} - {"common"}
BUILDS_ON = {"map": {"tree"}, "multimap": {"map"}, "priority_queue": {"vector"}}


def layer_of(path: str) -> int:
    return next((i for i, layer in enumerate(LAYERS) if path.startswith(f"{layer}/")), -1)


def is_part_of(path: str, kind: str) -> bool:
    return re.match(rf"structures/{kind}/|host/src/containers/{kind}[._]", path) is not None


def complaints(path: str) -> list[str]:
    text = Path(path).read_text()
    found = [
        f"{path} includes {included}, which is in a higher layer"
        for included in re.findall(r'^#include "(.*)"', text, re.M)
        if 0 <= layer_of(path) < layer_of(included)
    ]
    own = {kind for kind in KINDS if is_part_of(path, kind)}
    for kind in KINDS.difference(own, *(BUILDS_ON.get(kind, ()) for kind in own)):
        used = re.search(rf'\bcairn__{kind}(_\w+)?\b|"structures/{kind}/.*', text, re.I)
        if used and not path.startswith("tests/"):
            found.append(f"{path} uses {used[0]}, which is private to the {kind}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(line for path in sys.argv[1:] for line in complaints(path)) or None)
