"""Writes a game's values as JSON."""

from __future__ import annotations

import json
from typing import Any


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(
        f"a {type(value).__name__} cannot be sent as JSON: "
        "use numbers, strings, lists and dicts in views, moves and frames"
    )


# A value that contains itself still fails, with a RecursionError.
encode = json.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, default=_plain
).encode
