"""The Python player plays the same games as `linesmith eval --sequence`. Its argument is the program."""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PLAYER = Path(__file__).parent.parent / "examples" / "player.py"
NAMES = ["landing_height", "eroded_cells", "row_transitions", "column_transitions", "holes", "cumulative_wells"]


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


with tempfile.TemporaryDirectory() as name:
    export, pieces, tenths = (Path(name) / file for file in ("export.json", "pieces.txt", "tenths.json"))
    # These weights tie often, and 32-bit and 64-bit sums break the ties differently.
    tenths.write_text(json.dumps(dict(zip(NAMES, [-0.1, 0.1, -0.1, -0.1, -0.4, -0.1], strict=True))))
    for seed, (player, board) in enumerate([("bcts", "10x20"), ("bcts", "8x10"), (tenths, "10x8"), (tenths, "6x12")]):
        pieces.write_text("".join(random.Random(seed).choices("IOTZSJL", k=800)))
        run(sys.argv[1], "export", player, "--board", board, "--no-score", "-o", export)
        expected = json.loads(run(sys.argv[1], "eval", export, "--sequence", pieces, "--json"))
        played = json.loads(run(sys.executable, PLAYER, export, pieces))
        assert played == {key: expected[key] for key in ("placed", "lines", "topped_out")}, (played, expected)
        print(board, played)
