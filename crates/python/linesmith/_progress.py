"""Showing how a command goes: in a notebook, on a terminal, or in a log."""

import html
import importlib
import shutil
import sys
from typing import Any

BAR_WIDTH = 20


class Log:
    """Prints each note. The command then sends a line of progress now and then."""

    is_live = False

    def note(self, text: str) -> None:
        # A program without a console has no standard error.
        if sys.stderr is not None:
            print(text, file=sys.stderr, flush=True)

    def show(self, share: float, line: str) -> None:
        """Shows a line in place of the last one."""

    def clear(self) -> None:
        """Takes that line away."""


class Silence(Log):
    is_live = True

    def note(self, text: str) -> None:
        pass


class Terminal(Log):
    is_live = True
    width_shown = 0

    def note(self, text: str) -> None:
        self.clear()
        super().note(text)

    def show(self, share: float, line: str) -> None:
        done = round(share * BAR_WIDTH)
        self.overwrite(f"[{'#' * done:-<{BAR_WIDTH}}] {line}"[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self.width_shown:
            self.overwrite("")

    def overwrite(self, text: str) -> None:
        # Spaces, as not every console on Windows knows the code that erases a line.
        print(f"\r{text:<{self.width_shown}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.width_shown = len(text)


class Notebook(Log):
    is_live = True
    output: Any = None

    def note(self, text: str) -> None:
        # A notebook shows standard error in red.
        print(text, flush=True)

    def show(self, share: float, line: str) -> None:
        bundle = {"text/html": f'<progress value="{share:.3f}"></progress> {html.escape(line)}', "text/plain": line}
        if self.output is None:
            self.output = importlib.import_module("IPython.display").display(bundle, raw=True, display_id=True)
        else:
            self.output.update(bundle, raw=True)

    def clear(self) -> None:
        if self.output is not None:
            self.output.update({"text/html": "", "text/plain": ""}, raw=True)


def display_for(quiet: bool) -> Log:
    ipython = sys.modules.get("IPython")
    if quiet:
        return Silence()
    if ipython is not None and hasattr(ipython.get_ipython(), "kernel"):
        return Notebook()
    return Terminal() if sys.stderr is not None and sys.stderr.isatty() else Log()
