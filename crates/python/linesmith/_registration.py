"""Registering the environment with Gymnasium, without importing that for those who never use it."""

import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

GYMNASIUM = "gymnasium"


def register(gymnasium: ModuleType) -> None:
    # A student's own file may have that name.
    if hasattr(gymnasium, "register"):
        gymnasium.register("Tetris-v0", "linesmith.envs:TetrisEnv", vector_entry_point="linesmith.envs:TetrisVectorEnv")


class OnceImported(MetaPathFinder):
    """`gymnasium.make("linesmith:Tetris-v0")` imports linesmith, which runs no code if that is imported already."""

    is_searching = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != GYMNASIUM or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = find_spec(name)
        finally:
            self.is_searching = False
        if spec is not None and spec.loader is not None:
            run = spec.loader.exec_module

            def run_and_register(module: ModuleType) -> None:
                run(module)
                if module.__name__ == GYMNASIUM:
                    register(module)

            spec.loader.exec_module = run_and_register  # type: ignore[method-assign]
        return spec


def register_now_or_later() -> None:
    if GYMNASIUM in sys.modules:
        register(sys.modules[GYMNASIUM])
    else:
        sys.meta_path.insert(0, OnceImported())
