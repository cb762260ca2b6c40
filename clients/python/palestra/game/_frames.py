"""Leaves out of each frame what the referee already has."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

# So many cells of a whole grid take as many bytes as one change does.
_CELLS_PER_CHANGE = 32


class FrameHistory:
    """The lasting parts of the latest frame's grids."""

    def __init__(self) -> None:
        self._grid = _GridHistory()
        self._panels: list[_GridHistory] = []

    def update(self, frame: Mapping[str, Any]) -> dict[str, Any]:
        """Return what to send for the next frame."""
        update = dict(frame)
        if frame.get("grid"):
            update["grid"] = self._grid.update(frame["grid"])
        else:
            self._grid = _GridHistory()
        panels = frame.get("panels", ())
        del self._panels[len(panels) :]
        if panels:
            self._panels += [_GridHistory() for _ in range(len(panels) - len(self._panels))]
            update["panels"] = [sent.update(grid) for sent, grid in zip(self._panels, panels)]
        return update


class _GridHistory:
    def __init__(self) -> None:
        self._layers: dict[str, list[str]] = {"rows": [], "heights": []}
        self._legend: Any = None

    def update(self, grid: Mapping[str, Any]) -> dict[str, Any]:
        update = dict(grid)
        changes = []
        for layer, before in self._layers.items():
            if layer not in grid:
                continue
            after = ["".join(row) for row in grid[layer]]
            self._layers[layer] = after
            cells = _changed_cells(before, after)
            if cells is None:
                update[layer] = after
                continue
            del update[layer]
            for row, column, cell in cells:
                value = {"cell": cell} if layer == "rows" else {"height": int(cell)}
                changes.append({"row": row, "column": column, **value})
        if changes:
            update["changes"] = changes
        if "legend" in grid:
            if grid["legend"] == self._legend:
                del update["legend"]
            else:
                self._legend = copy.deepcopy(grid["legend"])  # the game may change it in place
        return update


def _changed_cells(
    before: Sequence[str], after: Sequence[str]
) -> list[tuple[int, int, str]] | None:
    """List the cells that differ, unless the shape has changed or whole rows are shorter."""
    if len(before) != len(after):
        return None
    cells = []
    for row, (old, new) in enumerate(zip(before, after)):
        if old == new:
            continue
        if len(old) != len(new):
            return None
        cells += [(row, column, cell) for column, cell in enumerate(new) if cell != old[column]]
    return cells if len(cells) * _CELLS_PER_CHANGE <= sum(map(len, after)) else None
