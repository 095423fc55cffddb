"""One seed gives the same run on every system, and a run that one has saved goes on in the next.

`.ci/systems` builds the programs for Windows and Arm. LINESMITH_SYSTEMS names its folder.
Emulation is slow, so only the first kinds of run are tried, unless LINESMITH_ALL_RUNS is set.
"""

import http.server
import json
import os
import queue
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import linesmith as ls

SMALL = {"board": "6x6", "games": 1, "seed": 1}
FEW_PIECES = {"population": 3, "games": 1, "seed": 1, "spread": 1}
RUNS = [
    {**SMALL, "optimizer": "cma-es", "population": 8},
    {**SMALL, "optimizer": "genetic", "population": 8, "start": "bcts"},
    {"board": "10x10", "seed": 1, "population": 4, "start": "discovered-8", "spread": 1, "set": ["budget=1000"]},
    # It draws 80,000 normal numbers, so that some are in the tail, which needs a logarithm.
    {**SMALL, "population": 2500, "cap": 8},
    {**FEW_PIECES, "start": "nes-fast", "lines": 4},
    {**FEW_PIECES, "start": "tetrio", "beam_width": 2, "beam_depth": 2, "garbage_rate": 0.5, "length": 12},
    {
        "optimizer": "hazard",
        "board": "6x8",
        "population": 140,
        "seed": 1,
        "set": ["hazard.steps=20", "hazard.units=32"],
    },
][: None if "LINESMITH_ALL_RUNS" in os.environ else 2]
# A job is the settings of a new run or the bytes of a checkpoint, and the generation to stop at.
SCRIPT = """async function work({ resume, train }, jobs) {
    const checkpoints = [];
    for (const [job, generations] of jobs) {
        const options = { generations, noScore: true, onWarning() {} };
        const run = await (Array.isArray(job) ? resume(new Uint8Array(job), options) : train({ ...job, ...options }));
        checkpoints.push([...run.checkpoint]);
    }
    return checkpoints;
}"""


def by_a_command(command, jobs):
    checkpoints = []
    for job, generations in jobs:
        folder = Path(tempfile.mkdtemp(dir=".")).name
        if isinstance(job, list):
            Path(folder, "checkpoint.bin").write_bytes(bytes(job))
            words = ["resume", folder]
        else:
            words = ["train", "--out", folder]
            for key, values in job.items():
                flag = "from" if key == "start" else key.replace("_", "-")
                words += [f"--{flag}={value}" for value in (values if isinstance(values, list) else [values])]
        done = subprocess.run([*command, *words, f"--generations={generations}", "--no-score"], capture_output=True)
        assert done.returncode == 0, done.stderr
        checkpoints.append(list(Path(folder, "checkpoint.bin").read_bytes()))
    return checkpoints


def in_camel_case(jobs):
    return json.dumps(jobs).replace("_w", "W").replace("_d", "D").replace("_r", "R")


def by_node(web, jobs):
    program = f"""{SCRIPT} const linesmith = await import({json.dumps((web / "linesmith.js").as_uri())});
        console.log(JSON.stringify(await work(linesmith, {in_camel_case(jobs)})));"""
    return json.loads(subprocess.check_output(["node", "--input-type=module"], input=program.encode()))


def by_a_browser(command, address, jobs, answers):
    """No driver controls a plain Firefox well, so the page sends its result back."""
    Path("index.html").write_text(f"""<!doctype html><script type="module">{SCRIPT}
        const done = import("./web/linesmith.js").then((linesmith) => work(linesmith, {in_camel_case(jobs)}));
        fetch("answer", {{ method: "POST", body: JSON.stringify(await done.catch(String)) }});</script>""")
    with subprocess.Popen([*command, address], stderr=subprocess.DEVNULL) as browser:
        try:
            checkpoints = answers.get(timeout=600)
        finally:
            browser.terminate()
    assert isinstance(checkpoints, list), checkpoints
    return checkpoints


def contents(checkpoint):
    """All of a run's result, without its times."""
    folder = tempfile.mkdtemp(dir=".")
    Path(folder, "checkpoint.bin").write_bytes(bytes(checkpoint))
    run = ls.Run(folder)
    return run.history, json.loads(ls.export(run, no_score=True, quiet=True))


def test_every_system_trains_and_resumes_to_the_same_weights(web, serve_files):
    if "LINESMITH_SYSTEMS" not in os.environ:
        pytest.skip("run .ci/systems, and set LINESMITH_SYSTEMS to the whole path of target/systems")
    scripts = Path(os.environ["LINESMITH_SYSTEMS"])
    answers = queue.Queue()

    class Listening(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    Path("web").symlink_to(web)
    address = serve_files(Path.cwd(), Listening)
    profile = tempfile.mkdtemp(dir=Path.cwd())
    firefox = ["firefox-esr", "--headless", "--no-remote", "--profile", profile]
    chromium = ["chromium", "--headless", "--disable-background-networking", f"--user-data-dir={profile}/chromium"]
    chromium += ["--remote-debugging-port=0", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    systems = {
        "Linux": lambda jobs: by_a_command([sys.executable, "-m", "linesmith"], jobs),
        "Windows": lambda jobs: by_a_command([scripts / "windows"], jobs),
        "node": lambda jobs: by_node(web, jobs),
        "Arm": lambda jobs: by_a_command([scripts / "arm"], jobs),
        "Chromium": lambda jobs: by_a_browser(chromium, address, jobs, answers),
        "Firefox": lambda jobs: by_a_browser(firefox, address, jobs, answers),
    }
    begin = [(settings, 2) for settings in RUNS]
    begun = systems["Linux"](begin)
    expected = list(map(contents, begun + systems["Linux"]([(checkpoint, 4) for checkpoint in begun])))
    for name in [*list(systems)[1:], "Linux"]:
        checkpoints = systems[name](begin + [(checkpoint, 4) for checkpoint in begun])
        for index, checkpoint in enumerate(checkpoints):
            assert contents(checkpoint) == expected[index], (name, index)
        begun = checkpoints[: len(RUNS)]
