import json
import subprocess
import sys

import pytest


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
