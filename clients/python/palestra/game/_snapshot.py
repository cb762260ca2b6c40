"""Carries a game's state to agents as text, and never a random generator with it."""

from __future__ import annotations

import base64
import io
import pickle
from random import Random
from typing import Any

# Every supported Python reads it, since the game and the agent may run on different ones.
_PICKLE_PROTOCOL = 4


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Random) or type(obj).__module__.startswith("numpy.random"):
            raise TypeError("it holds a random generator besides self.random")
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    """Finds the classes of the game's main file in the module that the agent imported it as."""

    rules_module = "__main__"

    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(self.rules_module if module == "__main__" else module, name)


def dump(fields: dict[str, Any]) -> str:
    """Return the snapshot of a game's fields."""
    file = io.BytesIO()
    _Pickler(file, _PICKLE_PROTOCOL).dump(fields)
    return base64.b64encode(file.getvalue()).decode()


def load(snapshot: str, rules_module: str) -> dict[str, Any]:
    """Return the fields in a snapshot."""
    if not snapshot:
        raise ValueError(
            "there is no snapshot: the game must be open, and pickle must be able to copy its state"
        )
    unpickler = _Unpickler(io.BytesIO(base64.b64decode(snapshot)))
    unpickler.rules_module = rules_module
    fields: dict[str, Any] = unpickler.load()
    return fields
