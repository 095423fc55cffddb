"""What is built in."""

from . import _job
from ._request import Request


def features() -> list[dict[str, str]]:
    """The built-in features, each with its `name`, usual `sign`, `definition` and `formula`."""
    return list(_job.run(Request("features"), quiet=True).data["features"])


def presets() -> list[dict[str, str]]:
    """The built-in players, each with its `name` and `description`."""
    return list(_job.run(Request("presets"), quiet=True).data)
