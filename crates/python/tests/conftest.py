import functools
import http.client
import http.server
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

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


class Studio:
    """A running `linesmith studio`."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "linesmith", "studio", "--no-open", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.address = self.process.stdout.readline().strip()
        self.parts = urlsplit(self.address)

    def send(self, method, path, body=None, **headers):
        """The status and the body of the reply. A header that is None is left out."""
        headers = {"Origin": f"http://{self.parts.netloc}", **headers}
        connection = http.client.HTTPConnection(self.parts.netloc, timeout=60)
        path = path if path.startswith("/") else self.parts.path + path
        connection.request(method, path, body, {name: value for name, value in headers.items() if value})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()

    def reply(self, request, **fields):
        return json.loads(self.send("POST", "ask", json.dumps({"ask": request, **fields}))[1])

    def ask(self, request, **fields):
        reply = self.reply(request, **fields)
        assert "answer" in reply, reply
        return reply["answer"]

    def refusal(self, request, **fields):
        return self.reply(request, **fields)["problem"]["text"]

    def train(self, **settings):
        return self.ask("train", settings=[[key, str(value)] for key, value in settings.items()])

    def wait_for(self, subject):
        while (job := self.ask("job", subject=subject))["state"] == "working":
            time.sleep(0.05)
        return job

    def wait_for_a_generation(self, run):
        while self.reply("run", run=run).get("answer", {}).get("generations", 0) == 0:
            time.sleep(0.05)

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def start_a_studio():
    started = []

    def start(*arguments):
        started.append(Studio(*arguments))
        return started[-1]

    yield start
    for one in started:
        if one.process.poll() is None:
            one.kill()


@pytest.fixture
def studio(start_a_studio):
    """A studio of the folder `runs`."""
    return start_a_studio("runs")


class PlainFiles(http.server.SimpleHTTPRequestHandler):
    """A host with no special headers."""

    def log_message(self, *_):
        pass


@pytest.fixture
def web():
    """The folder that web/build has written."""
    if "LINESMITH_WEB" not in os.environ:
        pytest.skip("run web/build, and set LINESMITH_WEB to the whole path of target/web")
    return Path(os.environ["LINESMITH_WEB"])


@pytest.fixture
def serve_files():
    """Serves a folder on loopback, and gives its address."""
    servers = []

    def serve(folder, handler=PlainFiles):
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=[0.05], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
