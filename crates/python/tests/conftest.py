import json
import subprocess
import sys

import pytest

import linesmith as ls


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """Runs the package's command, and gives what it prints, or with --json its data."""

    def run(words, *more):
        command = [sys.executable, "-m", "linesmith", *words.split(), *map(str, more)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in command else done.stdout

    return run


@pytest.fixture
def failing_in_a_generation():
    """Gives an objective that raises from one generation on, in the run that these settings train."""

    def make(objective, failure, index, **settings):
        seeds = []
        ls.train(objective=lambda weights, seed: seeds.append(seed) or objective(weights, seed), **settings)
        # A generation's candidates share a seed.
        fatal_seed = [seed for seed in dict.fromkeys(seeds) if seeds.count(seed) == settings["population"]][index]
        seen = set()

        def failing(weights, seed):
            seen.add(seed)
            if fatal_seed in seen:
                raise failure
            return objective(weights, seed)

        return failing

    return make
