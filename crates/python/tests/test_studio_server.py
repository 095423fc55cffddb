"""What the studio's server refuses, and what it answers about a board."""

import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import linesmith as ls

SMALL = {"board": "5x6", "games": 2, "population": 6, "seed": 1}
ENDLESS = {**SMALL, "generations": 1_000_000}
SETUP = json.dumps({"ask": "setup"})


def finished_run(out):
    ls.train(**SMALL, generations=2, out=out, quiet=True)


@pytest.mark.parametrize("path", ["/", "/ask", "/0123456789abcdef0123456789abcdef/ask", "/studio/page/main.js"])
def test_a_request_needs_the_secret(studio, path):
    for method in ["GET", "POST"]:
        status, text = studio.send(method, path)
        assert (status, "lacks its secret" in text) == (403, True)
        assert studio.parts.path.strip("/") not in text


def test_a_request_needs_the_right_host_and_origin(studio):
    port = studio.parts.port
    assert studio.send("POST", "ask", SETUP)[0] == 200
    assert studio.send("GET", "", Origin=None)[0] == 200
    for host in [f"example.test:{port}", f"127.0.0.1.example.test:{port}", f"127.0.0.1:{port + 1}", "127.0.0.1"]:
        assert studio.send("GET", "", Host=host, Origin=None)[0] == 403
        assert studio.send("POST", "ask", Host=host, Origin=f"http://{host}")[0] == 403
    for origin in [None, "null", "http://example.test", f"http://127.0.0.1:{port + 1}", f"https://127.0.0.1:{port}"]:
        assert studio.send("POST", "ask", Origin=origin)[0] == 403


def test_each_start_has_a_new_secret_and_a_taken_port_is_named(start_a_studio):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    first, second = start_a_studio("--port", port), start_a_studio()
    assert first.parts.netloc == f"127.0.0.1:{port}"
    assert first.parts.path != second.parts.path
    command = [sys.executable, "-m", "linesmith", "studio", "--no-open", "--port", str(port)]
    assert f"cannot listen on port {port}:" in subprocess.run(command, capture_output=True, text=True).stderr


def test_nothing_outside_the_folder_is_read(studio):
    finished_run("outside")
    finished_run("runs/linked-file")
    Path("runs/link").symlink_to(Path("outside").resolve())
    Path("runs/linked-file/weights.json").unlink()
    Path("runs/linked-file/weights.json").symlink_to(Path("outside/weights.json").resolve())
    for name in ["../outside", str(Path("outside").resolve()), "link", "link/../../outside", "linked-file"]:
        refusals = [
            studio.refusal("run", run=name),
            studio.refusal("resume", run=name),
            studio.refusal("export", player=name, format="json", file="weights.json"),
            studio.refusal("train", settings=[["from", name]]),
            studio.send("POST", "report", f"runs={json.dumps([name])}")[1],
        ]
        assert all("outside the studio's folder" in one or "is a link" in one for one in refusals), refusals
    assert [run["name"] for run in studio.ask("runs") if "problem" not in run] == []
    for path in ["../outside/weights.json", "studio/page/../../Cargo.toml", "linked-file/report.html"]:
        assert studio.send("GET", path)[0] == 404


@pytest.mark.parametrize("key", ["evaluator", "objective", "out", "sequence", "config", "set", "evaluator.command"])
def test_no_setting_names_a_file_or_a_program(studio, key):
    assert "has no setting" in studio.refusal("train", settings=[[key, "x"]])
    assert list(Path("runs").iterdir()) == []


def test_an_evaluators_run_is_shown_but_not_resumed(studio, program):
    Path("game.py").write_text("open('ran', 'w'); print(1.5)")
    words = "train --features a,b --population 4 --generations 1 --seed 1 --out runs/own --evaluator"
    program(words, f"{sys.executable} game.py")
    Path("ran").unlink()
    assert studio.ask("run", run="own")["generations"] == 1
    assert "starts no program" in studio.refusal("resume", run="own", generations=3)
    studio.reply("compare", players=["own", "own"])
    studio.wait_for("compare")
    assert studio.send("POST", "report", 'runs=["own"]')[0] == 200
    assert not Path("ran").exists()


def test_input_past_a_limit_is_refused(studio):
    # The length alone is enough, so no body is sent.
    for path, length in [("upload", (64 << 20) + 1), ("ask", (256 << 10) + 1)]:
        status, text = studio.send("POST", path, **{"Content-Length": str(length)})
        assert (status, "larger than the studio's limit" in text) == (413, True)

    def uploaded(name, size):
        return {"name": name, "number": json.loads(studio.send("POST", "upload", b" " * size)[1])["answer"]}

    too_long = uploaded("bot.py", (1 << 20) + 1)
    assert "limit of 1024 KB" in studio.refusal("tune", log=uploaded("log", 1), source=too_long, seconds=1)
    assert "no slash" in studio.refusal("tune", log=uploaded("log", 1), source=uploaded("../bot.py", 1), seconds=1)
    assert "cannot be read" in studio.refusal("no such request")


def test_a_run_has_one_writer(studio, start_a_studio):
    run = studio.train(**ENDLESS)
    studio.wait_for_a_generation(run)
    assert "at work already" in studio.refusal("resume", run=run)
    done = subprocess.run([sys.executable, "-m", "linesmith", "resume", f"runs/{run}"], capture_output=True, text=True)
    assert (done.returncode, "another" in done.stderr) == (2, True), done.stderr

    other = start_a_studio("runs")
    assert other.ask("run", run=run)["isInTraining"]
    other.ask("resume", run=run)
    assert "another" in other.wait_for(f"run:{run}")["problem"]["text"]
    # The same seed again gets a folder of its own.
    assert other.train(**SMALL, generations=1) == f"{run}-2"
    assert studio.ask("job", subject=f"run:{run}")["state"] == "working"


def test_ctrl_c_saves_the_runs(studio, start_a_studio):
    run = studio.train(**ENDLESS)
    studio.wait_for_a_generation(run)
    seen = studio.ask("run", run=run)["generations"]
    studio.process.send_signal(signal.SIGINT)
    studio.process.communicate(timeout=60)
    assert studio.process.returncode == 130
    assert start_a_studio("runs").ask("run", run=run)["generations"] >= seen


@pytest.mark.parametrize(
    ("formula", "value", "counted"),
    [
        ("holes", 2, {"cells": [[[0, 0], 1], [[0, 1], 1]]}),
        ("max(h)", 3, {"columns": [[0, 3]]}),
        ("sum(h)", 4, {"columns": [[0, 3], [2, 1]]}),
        ("sum(row_sum(hole) > 0)", 2, {"rows": [[0, 1], [1, 1]]}),
        ("sum(filled * y)", 2, {"cells": [[[0, 2], 2]]}),
        ("landing_height", None, {}),
    ],
)
def test_a_feature_counts_the_places_of_its_definition(studio, formula, value, counted):
    # X..
    # ...
    # ..X
    drawn = {"cells": [[0, 2], [2, 0]], "formula": ["own", formula], "chosen": "own"}
    inspected = studio.ask("inspect", player="bcts", piece="T", **drawn)
    assert inspected["features"][0]["value"] == value
    assert inspected["counted"] == {"cells": [], "columns": [], "rows": [], **counted}
