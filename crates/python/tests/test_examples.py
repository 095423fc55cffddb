"""The examples in the folder `examples`."""

import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import linesmith as ls

ROOT = Path(__file__).parents[3]


def test_the_notebook_runs_and_shows_progress_curves_and_a_plot():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=".", timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert sum("<img" in data.get("text/html", "") for data in shown) == 2
    assert any("image/png" in data for data in shown)
    assert not any(output.get("name") == "stderr" for output in outputs)
    assert Path("report.html").exists()


def test_bcts_plays_a_thousand_pieces_in_tetris_gymnasium_without_losing():
    printed = subprocess.check_output([sys.executable, ROOT / "examples/play_gymnasium.py", "bcts"], text=True)
    lines = int(re.fullmatch(r"1000 pieces, (\d+) lines, not lost\n", printed)[1])
    # A piece has four cells, and the board holds at most 20 rows of 10.
    assert 380 <= lines <= 400


@pytest.mark.parametrize("seed", [0, 1])
def test_a_seed_repeats_a_game_in_tetris_gymnasium(seed):
    play = runpy.run_path(str(ROOT / "examples/play_gymnasium.py"))["play"]
    player = ls.Player("bcts", board="10x20")
    pieces = []

    class Watcher:
        def best_move(self, grid, piece):
            pieces.append(piece)
            return player.best_move(grid, piece)

    play(Watcher(), 21, seed)
    play(Watcher(), 21, seed)
    assert len(pieces) == 42 and pieces[:21] == pieces[21:]


def test_the_genetic_algorithm_and_the_dqn_learn_and_stand_beside_cross_entropy(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    compare = runpy.run_path(str(ROOT / "examples/compare_algorithms.py"))["compare"]
    study = compare(seeds=[1], board="6x6", generations=3, steps=600)
    assert [group["label"] for group in study.groups] == ["cross-entropy", "my genetic algorithm", "my DQN"]
    rng = random.Random(1)
    at_random = ls.evaluate(lambda seen: rng.randrange(len(seen)), board="6x6", games=500, seed=1)
    assert all(group["mean"] > 5 * at_random.mean_lines for group in study.groups)
    assert Path("algorithms.png").exists() and Path("algorithms.html").exists()
    assert len((ROOT / "examples/genetic_algorithm.py").read_text().splitlines()) <= 40


def test_the_benchmark_gives_a_ratio_for_each_way_of_playing(capsys):
    runpy.run_path(str(ROOT / "examples/benchmark.py"))["main"](rounds=1, seconds=0.05, generations=1)
    assert len(re.findall(r"moves a second +[\d,]+ times", capsys.readouterr().out)) == 3
