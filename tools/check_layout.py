"""Checks the sources against the table of layers in docs/architecture.md."""

import collections
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES_IN_A_FOLDER = 40
# What a layer must not know of, as a pattern for its text.
UNSPOKEN = {
    "stepping": r"(?i)zone|paddle|absorb|uplift|moving.?bed|pressure|filter|break(ing|er)",
    "formats": r"\b(Entry|Spec)\b",
    "store": r"\b(Model|Site|Spec)\b",
}
# Processes show themselves to probes, and to one another, only through this header.
PROCESS_LIST = "processes/processes.hpp"


def read_layers() -> dict[str, set[str]]:
    """Gives each layer with all that it may include, directly or through another."""
    layers: dict[str, set[str]] = {}
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for name, below in re.findall(r"(?m)^\| `(?:src/)?(\w+)/[A-Z]*` \|.*\|(.*)\|$", table):
        layers[name] = {name}.union(*(layers[lower] for lower in re.findall(r"\w+", below)))
    return layers


def may_include(parts: tuple[str, ...], header: str, layers: dict[str, set[str]]) -> bool:
    """Whether the file with this path under src/ may include the header."""
    layer, *within = header.split("/")
    if header == PROCESS_LIST and parts[0] == "probes":
        return True
    if layer == parts[0] == "processes":
        return header == PROCESS_LIST or within[0] == parts[1]
    return layer not in layers or layer in layers[parts[0]]


def faults_of(path: Path, layers: dict[str, set[str]]) -> Iterator[str]:
    name = path.relative_to(ROOT)
    parts = name.parts[1:] if name.parts[0] == "src" else name.parts
    if parts[0] not in layers:
        yield f"{name}: its folder is not in the table of docs/architecture.md"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        include = re.match(r'#include "(.+)"', line)
        if include and not may_include(parts, include[1], layers):
            yield f"{name}:{number}: {parts[0]} may not include {include[1]}"
        if parts[0] in UNSPOKEN and (word := re.search(UNSPOKEN[parts[0]], line)):
            yield f"{name}:{number}: {parts[0]} may not name '{word[0]}'"


def main() -> int:
    layers = read_layers()
    files = [
        path
        for top in ("kernels", "src", "postprocess/src")
        for path in sorted((ROOT / top).rglob("*"))
        if path.suffix in {".cpp", ".hpp", ".cu", ".cuh", ".py"}
    ]
    faults = [fault for path in files if path.suffix != ".py" for fault in faults_of(path, layers)]
    for folder, count in collections.Counter(path.parent for path in files).items():
        if count > MOST_FILES_IN_A_FOLDER:
            faults.append(f"{folder.relative_to(ROOT)}: has {count} files. Split it by job")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
