"""One learner's side of one match after another."""

from __future__ import annotations

from typing import Any

from .._session import Message
from ._referee import LEARNER, Referee, RefereeError, Seeds, how_it_ends, reset_command


class Episode:
    """Makes the commands for one slot, and turns their answers into rewards."""

    def __init__(self, referee: Referee, opponent: str, seat: int | None) -> None:
        if seat is not None and not 1 <= seat <= referee.seats:
            raise ValueError(f"seat must be from 1 to {referee.seats}, not {seat}")
        self._referee = referee
        self._opponent = opponent
        self._fixed_seat = seat
        self._seeds = Seeds()
        self._return = 0.0
        self.seat = 1
        self.seed = 0
        self.view: Any = None  # the latest: the end of a match brings none
        self.result: Message = {}  # empty until the match is over

    def reset(self, seed: int | None) -> bytes:
        """Return the command that begins a match. A seed also decides those that follow it."""
        seats = self._referee.seats
        self.seed = self._seeds.next(seed)
        self.seat = self._fixed_seat or self.seed % seats + 1
        self.view = None
        self.result = {}
        agents = [LEARNER if self._referee.team else self._opponent] * seats
        agents[self.seat - 1] = LEARNER
        return reset_command(self.seed, agents)

    def step(self, action: int) -> bytes:
        """Return the command that plays an action."""
        if self.view is None:
            raise RefereeError("there is no episode in play: call reset")
        return self._referee.action(self.view, action)

    def take(self, answer: list[Any]) -> tuple[float, bool, bool]:
        """Return an answer's reward, and whether it terminates or truncates the episode."""
        to_act, content, returns = answer
        is_first = self.view is None
        before = self._return
        self._return = float(returns[self.seat - 1])
        reward = 0.0 if is_first else self._return - before
        if to_act:
            self.view = content
            return reward, False, False
        if is_first:
            causes = "; ".join(result["cause"] for result in content if result["cause"])
            raise RefereeError(
                f"the match ended before your turn: {causes or content[0]['ending']}"
            )
        self.result = content[self.seat - 1]
        return reward, *how_it_ends(self.result)
