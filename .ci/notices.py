"""Writes the notices for the libraries and the font that are built into linesmith. With --check it only compares.

cargo-bundle-licenses finds each library's licence, and is installed under target/ if it is missing.
"""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
NOTICES = ROOT / "crates/cli/THIRD-PARTY-LICENSES.txt"
PAGE_LICENCE = ROOT / "crates/studio/page/vendor/LICENSE"
TOOL = "cargo-bundle-licenses"
TOOL_VERSION = "5.0.0"
FEATURES = ["--features", "linesmith/mpi", "--features", "linesmith-wheel/extension"]
OPENING = """\
linesmith includes the font and the libraries below, or those of them that its system needs.
It also includes Rust's standard library, which is copyright The Rust Project Contributors and
is under the MIT licence or the Apache License 2.0. The texts of both are below.
"""


def json_of(*command: str | Path) -> Any:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def tool() -> str | Path:
    installed = shutil.which(TOOL) or ROOT / "target/tools/bin" / TOOL
    if not Path(installed).exists():
        options = ["--quiet", "--debug", "--locked", "--root", str(ROOT / "target/tools")]
        subprocess.run(["cargo", "install", *options, f"{TOOL}@{TOOL_VERSION}"], check=True)
    return installed


def font_licence() -> str:
    """The font has a licence of its own, which the package that holds it does not declare."""
    packages = json_of("cargo", "metadata", "--format-version", "1", "--locked")["packages"]
    (manifest,) = (package["manifest_path"] for package in packages if package["name"] == "dejavu")
    (licence,) = Path(manifest).parent.glob("assets/*/LICENSE")
    return licence.read_text(encoding="utf-8")


def section(names: list[str], text: str) -> str:
    lines = [line.rstrip() for line in text.strip("\r\n").splitlines()]
    return "\n".join(["", "=" * 80, *names, "-" * 80, *lines, ""])


def notices() -> str:
    """Libraries whose licences have the same words share a section."""
    bundle = json_of(tool(), "bundle-licenses", "--format", "json", "--prefer", "MIT", *FEATURES)
    texts: dict[str, str] = {}
    names: dict[str, set[str]] = defaultdict(set)
    for library in bundle["third_party_libraries"]:
        for licence in library["licenses"]:
            text = licence["text"]
            if text == "NOT FOUND":
                text = f"These are under the licence {licence['license']}, and come without a copy of it."
            words = " ".join(text.split())
            texts.setdefault(words, text)
            names[words].add(f"{library['package_name']} {library['repository']}".strip())
    sections = sorted((sorted(names[words]), text) for words, text in texts.items())
    font = section(["DejaVu fonts https://dejavu-fonts.github.io"], font_licence())
    page = section(["lit-html https://github.com/lit/lit"], PAGE_LICENCE.read_text(encoding="utf-8"))
    return OPENING + font + page + "".join(section(*one) for one in sections)


def main() -> None:
    if sys.argv[1:] != ["--check"]:
        NOTICES.write_bytes(notices().encode())
    elif NOTICES.read_bytes() != notices().encode():
        sys.exit(f"{NOTICES.relative_to(ROOT)} is out of date; run python3 .ci/notices.py")


if __name__ == "__main__":
    main()
