"""Turns an environment's own rendering into frames."""

from __future__ import annotations

import re
import sys
from typing import Any

import numpy as np

_LONGEST_SIDE = 96  # in cells
_LEVELS = 4  # of each of red, green and blue
_FIRST_LETTER = ord("0")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;]*m")
_HIGHLIGHT = re.compile(r"\x1b\[4[0-7][0-9;]*m(?:\x1b\[[0-9;]*m)*.")


class Renderer:
    """Draws one environment. If it cannot, such as for want of pygame, the match goes on."""

    def __init__(self, env: Any) -> None:
        self._env = env
        self._works = env.render_mode in ("ansi", "rgb_array")

    def frame(self) -> dict[str, Any] | None:
        """Return the frame of the present state, if there is one."""
        if not self._works:
            return None
        try:
            picture = self._env.render()
        except Exception as error:
            print(f"The replay has no frames, since render failed: {error}", file=sys.stderr)
            self._works = False
            return None
        if isinstance(picture, str):
            # A frame's text has no colours, so a highlighted cell, which is where the agent
            # stands, becomes a sign.
            return {"text": _ESCAPE_CODE.sub("", _HIGHLIGHT.sub("@", picture))}
        return None if picture is None else {"grid": _grid(np.asarray(picture))}


def _grid(pixels: Any) -> dict[str, Any]:
    """Return a small copy of an image, with one letter for each of a few colours."""
    step = -(-max(pixels.shape[:2]) // _LONGEST_SIDE)
    sample = pixels[step // 2 :: step, step // 2 :: step, :3]
    levels = np.rint(sample * ((_LEVELS - 1) / 255)).astype(np.uint8)
    letters = _FIRST_LETTER + levels @ np.array([_LEVELS**2, _LEVELS, 1], np.uint8)
    return {"rows": [row.tobytes().decode() for row in letters], "legend": _LEGEND}


def _legend() -> dict[str, Any]:
    shades = [f"{round(255 * level / (_LEVELS - 1)):02x}" for level in range(_LEVELS)]
    colors = [f"#{red}{green}{blue}" for red in shades for green in shades for blue in shades]
    return {chr(_FIRST_LETTER + i): {"color": color} for i, color in enumerate(colors)}


_LEGEND = _legend()
