"""Records what a build gives for the seeded commands in commands.txt, so that `diff -r` can compare two builds.

    python3 .ci/record.py PROGRAM FOLDER [PYTHON]

PYTHON is an interpreter that has the same build's package. Without it the lines of Python are left out.
"""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# These hold the time that a run took.
TIMED = ["*.bin", "*.html", ".linesmith-checksums", ".lock"]
INPUTS = {
    "pieces.txt": "IOTSZJL" * 20,
    "board.txt": "XX.....XXX\nXXX.XXXXXX\n",
    "pasted.py": "AGGREGATE_HEIGHT = -0.51\nLINES = 0.76\nHOLES = -0.36\nBUMPINESS = -0.18\n",
    "own.json": '{"greed": 2, "caution": 8}',
    "moves.jsonl": '{"rows": ["XXXXXX...."], "piece": "I", "after": []}\n',
    "tbp.jsonl": (
        '{"type": "rules"}\n'
        '{"type": "start", "hold": null, "queue": ["T", "I", "O", "S", "Z"], "combo": 0, "back_to_back": false, '
        '"board": []}\n'
        '{"type": "suggest"}\n'
        '{"type": "quit"}\n'
    ),
}


def record(program: str, folder: Path, python: str | None) -> None:
    folder.mkdir()
    for name, text in INPUTS.items():
        (folder / name).write_text(text)
    shutil.copy(HERE.parent / "examples" / "evaluator.py", folder)
    lines = (HERE / "commands.txt").read_text().splitlines()
    with (folder / "results.txt").open("w") as results:
        for line in filter(lambda line: line and not line.startswith("#"), lines):
            if not line.startswith(">>> "):
                words = [program, *shlex.split(line)]
            elif python is not None:
                words = [python, "-c", f"import linesmith as ls; print({line.removeprefix('>>> ')})"]
            else:
                continue
            done = subprocess.run(words, cwd=folder, input=INPUTS["tbp.jsonl"], capture_output=True, text=True)
            results.write(f"$ {line}\n{done.stdout}exit {done.returncode}\n\n")
    for pattern in TIMED:
        for path in folder.rglob(pattern):
            path.unlink()


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    record(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]), sys.argv[3] if len(sys.argv) == 4 else None)
