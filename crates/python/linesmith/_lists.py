"""What is built in."""

import json
from typing import Any

from . import _job
from ._command import Command


def features() -> list[dict[str, str]]:
    """The built-in features, each with its `name`, usual `sign`, `definition` and `formula`."""
    return list(listing("features")["features"])


def presets() -> list[dict[str, str]]:
    """The built-in players, each with its `name` and `description`."""
    return list(listing("presets"))


def listing(name: str) -> Any:
    command = Command(name)
    command.flags.append("--json")
    return json.loads(_job.run(command, quiet=True).text)
