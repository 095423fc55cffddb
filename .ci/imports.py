"""Fails if Rust files import each other in a circle, or if a file imports what its place forbids.

A name is followed through re-exports to the file that defines it, so `use crate::Board` is an import of
`board.rs`. Cargo already refuses circles between crates.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

CRATES = Path(__file__).parent.parent / "crates"
# For a folder: what none of its files may mention, and why.
FORBIDDEN = {
    "evolve/src/optimizer": (
        r"\bcrate::(?!optimizer)|\blinesmith_(?!settings)|\bstd::(fs|path|thread)|\brayon\b",
        "optimizers stand alone",
    ),
    "evolve/src/experiment": (r"\bstd::(fs|path)|\bread_text\b|\bfind_player\b", "an experiment opens no file"),
    "hazard/src": (r"\bstd::(fs|path|env|time)", "the trainer depends on nothing but its arguments"),
    "evolve/src/run": (r"\bstd::(fs|path)|\bwrite_atomically\b", "a run needs no folder"),
}
# The crates that a front end without a machine can use. Only the files in MACHINE may reach outside.
CORE = [
    "settings",
    "sim",
    "features",
    "engine",
    "formats",
    "play",
    "import",
    "hazard",
    "discover",
    "codegen",
    "chart",
    "evolve",
    "contest",
    "lab",
]
OUTSIDE = "|".join(
    [
        r"\bstd::(\{[^}]*\b)?(fs|process|thread|env)\b",
        r"\bstd::time::[^;]*(Instant|SystemTime)",
        r"\be?print(ln)?!|\bstd(out|err|in)\(\)",
    ]
)
MACHINE = (
    "engine/src/backend/mod.rs",
    "evolve/src/folder/",
    "evolve/src/objective/evaluator/",
    "formats/src/text.rs",
    "formats/src/write.rs",
    "lab/src/requests/bench/",
    "lab/src/sweep/plan.rs",
)
# The crates whose numbers decide a run, but for the files that only draw or test. They take these functions from libm.
DECIDING = ["sim", "features", "engine", "play", "import", "hazard", "discover", "evolve", "contest"]
ONLY_SHOWN = ("evolve/src/charts/", "discover/src/tests.rs")
OF_THE_SYSTEM = r"(\.|\bf(32|64)::)(exp|exp2|exp_m1|ln|ln_1p|log|log2|log10|powf|hypot|cbrt|a?(sin|cos|tan)h?)[()]"

Name = tuple[str, ...]


def code(file: Path) -> str:
    """The file without its comments, its unit tests, and the paths in its macros, which are their callers' imports."""
    text = file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"^\s*//.*$|\$crate(::\w+)+", "", text, flags=re.MULTILINE)


def expand(tree: str) -> Iterator[Name]:
    """Each path of a `use` tree, such as `a::{b, c::{self, d}}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        members = [group[1] + member.strip() for member in group[2].split(",") if member.strip()]
        tree = tree[: group.start()] + ",".join(members) + tree[group.end() :]
        tree = re.sub(r"\s+", " ", tree)
    for path in tree.split(","):
        yield tuple(part for part in path.split(" as ")[0].strip().split("::") if part != "self")


class Crate:
    """The files of one crate, by the path of their module."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            self.files[parts[:-1] if parts[-1] in ("lib", "main", "mod") else parts] = file

    def uses(self, module: Name) -> list[Name]:
        trees = re.findall(r"\buse ([\w:]+(?:\{[^;]*\}|\*)?(?: as \w+)?);", code(self.files[module]))
        return [path for tree in trees for path in expand(tree)]

    def home(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` means in `module`, or None if it is another crate's."""
        if path[0] not in ("crate", "super") and (*module, path[0]) not in self.files:
            return None
        for part in path:
            if part == "crate":
                module = ()
            elif part == "super":
                module = module[:-1]
            elif (*module, part) in self.files:
                module = (*module, part)
            else:
                reexport = next((used for used in self.uses(module) if used[-1] == part), None)
                return self.home(module, reexport) if reexport else module
        return module

    def imports(self, module: Name) -> set[Path]:
        """The files that a module imports from, by `use` or by a path in its code."""
        inline = [tuple(path.split("::")) for path in re.findall(r"\b\w+(?:::\w+)+", code(self.files[module]))]
        body = re.sub(r"\buse [^;]*;", "", code(self.files[module]))
        paths = self.uses(module) + [path for path in inline if "::".join(path) in body]
        homes = {self.home(module, path) for path in paths}
        return {self.files[home] for home in homes if home is not None and home != module}


def faults() -> Iterator[str]:
    for source in sorted(CRATES.glob("*/src")):
        crate = Crate(source)
        try:
            TopologicalSorter({file: crate.imports(module) for module, file in crate.files.items()}).prepare()
        except CycleError as error:
            yield "a circle of imports: " + " <- ".join(str(file.relative_to(CRATES)) for file in error.args[1])
    for folder, (pattern, reason) in FORBIDDEN.items():
        for file in sorted((CRATES / folder).glob("*.rs")):
            if found := re.search(pattern, code(file)):
                yield f"{file.relative_to(CRATES)} uses {found[0]}, but {reason}"
    for file in sorted(file for crate in CORE for file in (CRATES / crate / "src").rglob("*.rs")):
        name = file.relative_to(CRATES).as_posix()
        if not name.startswith(MACHINE) and (found := re.search(OUTSIDE, code(file))):
            yield f"{name} uses {found[0]}, but the core has no files, processes, clock or printing of its own"
        decides = name.split("/")[0] in DECIDING and not name.startswith(ONLY_SHOWN)
        if decides and (found := re.search(OF_THE_SYSTEM, code(file))):
            yield f"{name} uses {found[0]}, whose last bit differs between systems; use libm's"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
