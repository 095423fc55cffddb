"""Runs the examples of the README and the manual, and compares their output with what the pages show.

    manual.py PROGRAM [--rewrite] [PAGE...]

Run it with a Python that has the linesmith package. --rewrite puts the real output into the pages.
Each page runs in a new folder, and the tutorial's chapters share one. A block of code is treated by its kind:

- After a line that ends in "Save this as `NAME`:", any block is written to that file.
- In a `console` block, a line with "$ " is a command, and the lines under it are its output. A line "..." stands for
  the middle of that. Numbers are compared only if the command has --seed.
- An `sh` block's commands must succeed.
- A page's `python` blocks run as one program. A `text` block right after one is its output.
- So it is after a `js` block that imports "linesmith". That is a program of its own, once web/build has run.
- After a line "<!-- not run: REASON -->", a block's linesmith commands are only checked to be valid.
"""

import argparse
import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"(?P<lead>[^\n]*\n+)```(?P<kind>\w+)\n(?P<body>.*?)```\n", re.DOTALL)
CUT = "..."


@dataclass
class Reader:
    """Someone who follows pages, in the current folder."""

    differences: list[str] = field(default_factory=list)
    names: dict[str, object] = field(default_factory=dict)
    # What the block before printed, if that was Python.
    printed: str | None = None

    def follow(self, block: re.Match[str]) -> str:
        """Does what a block says. Gives it back with the real output."""
        lead, kind, body = block["lead"], block["kind"], block["body"]
        printed, self.printed = self.printed, None
        if saved := re.search(r"Save this as `(\S+)`:$", lead.strip()):
            Path(saved[1]).write_text(body, encoding="utf-8")
        elif lead.startswith("<!-- not run"):
            for command in re.findall(r"^(linesmith [^#\n]*)", body, re.MULTILINE):
                run(f"{command} --help")
        elif kind == "sh":
            run(body)
        elif kind == "console":
            body = "".join(self.type_in(*part.splitlines()) for part in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:])
        elif kind == "python":
            self.printed = self.execute(body)
        elif kind == "js" and 'from "linesmith"' in body and (ROOT / "target/web").exists():
            Path("example.mjs").write_text(body, encoding="utf-8")
            self.printed = "\n".join(run("node example.mjs"))
        elif kind == "text" and printed is not None and not lead.strip():
            body = self.compare("the program above", body.splitlines(), printed.splitlines(), is_exact=True)
        return f"{lead}```{kind}\n{body}```\n"

    def type_in(self, command: str, *shown: str) -> str:
        lines = run(command.replace("cargo run --release --", "linesmith"))
        return f"$ {command}\n{self.compare(command, list(shown), lines, is_exact='--seed' in command)}"

    def execute(self, code: str) -> str:
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            contextlib.redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="error", category=UserWarning),
        ):
            exec(code, self.names)
        return printed.getvalue()

    def compare(self, what: str, shown: list[str], real: list[str], is_exact: bool) -> str:
        """Notes any difference. Gives the real output, cut as the shown one is."""
        if CUT in shown:
            head = shown.index(CUT)
            real = [*real[:head], CUT, *real[len(real) - (len(shown) - head - 1) :]]
        texts = ["".join(f"{line}\n" for line in lines) for lines in (shown, real)]
        first, second = texts if is_exact else map(without_numbers, texts)
        if first != second:
            self.differences.append(f"{what} should show\n{texts[0]}but it prints\n{texts[1]}")
        return texts[1]


def without_numbers(text: str) -> list[str]:
    return re.sub(r"-?\d[\d,.]*(e-?\d+)?", " ", text).split()


def run(script: str) -> list[str]:
    """The lines that it prints, without those of its progress."""
    done = subprocess.run(["sh", "-ec", script], capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"{script}\nfailed with status {done.returncode}:\n{done.stdout}{done.stderr}")
    notes = [line for line in done.stderr.splitlines() if line.startswith(("note:", "warning:", "Wrote "))]
    return notes + done.stdout.splitlines()


def groups_of_pages() -> list[list[Path]]:
    """The pages in the order of the contents. Those that share a folder are in one group."""
    listed = re.findall(r"\]\((\S+\.md)\)", (ROOT / "docs/SUMMARY.md").read_text(encoding="utf-8"))
    pages = [ROOT / "docs" / name for name in listed]
    if unlisted := set(ROOT.glob("docs/**/*.md")) - {*pages, ROOT / "docs/SUMMARY.md"}:
        sys.exit(f"docs/SUMMARY.md lacks {sorted(map(str, unlisted))}")
    tutorial = [page for page in pages if page.parent.name == "tutorial"]
    return [[ROOT / "README.md"], tutorial, *([page] for page in pages if page not in tutorial)]


def follow(pages: list[Path], rewrites: bool) -> list[str]:
    """Follows pages in a new folder that has a checkout's examples. Gives the differences."""
    reader = Reader()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in ["examples", "experiments", "records"]:
            shutil.copytree(ROOT / name, name)
        Path("node_modules").mkdir()
        Path("node_modules/linesmith").symlink_to(ROOT / "target/web")
        for page in pages:
            text = BLOCK.sub(reader.follow, page.read_text(encoding="utf-8"))
            if rewrites:
                page.write_text(text, encoding="utf-8")
    return [f"{pages[0].relative_to(ROOT)}: {difference}" for difference in reader.differences]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--rewrite", action="store_true")
    parser.add_argument("pages", nargs="*", type=Path)
    given = parser.parse_intermixed_args()
    os.environ["PATH"] = f"{given.program.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    wanted = {page.resolve() for page in given.pages}
    groups = [pages for pages in groups_of_pages() if not wanted or wanted.intersection(pages)]
    differences = [difference for pages in groups for difference in follow(pages, given.rewrite)]
    if differences and not given.rewrite:
        sys.exit("\n".join([*differences, "If the new output is right, run this again with --rewrite."]))


if __name__ == "__main__":
    main()
