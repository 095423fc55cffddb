"""A result of the command line's `--json`."""

from typing import Any

from ._display import as_html


class Record(dict[str, Any]):
    """A dict whose keys are attributes too, and that prints as the command line's table."""

    def __init__(self, data: dict[str, Any], text: str) -> None:
        super().__init__(data)
        self._text = text

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"this result has no {key!r}; it has {', '.join(self)}")
        return self[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return as_html(self._text)
