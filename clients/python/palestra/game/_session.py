"""The game's side of a conversation with a referee, apart from any transport."""

from __future__ import annotations

import json
import math
import os
import random
import sys
import traceback
from typing import Any

from .._session import Message
from . import _snapshot
from ._frames import FrameHistory
from ._game import Game, RefusalError
from ._json import encode
from ._random import GameRandom


class Session:
    """Turns the referee's messages into calls of a game. Matches may follow one another."""

    def __init__(self, game_class: type[Game]) -> None:
        self._game_class = game_class
        self._match: _Match | None = None

    def answer(self, line: bytes) -> str:
        """Return the answer to a message. An exception in the game is answered with a failure."""
        try:
            return encode(self._reply(json.loads(line)))
        except Exception as error:
            self._match = None
            traceback.print_exc()
            return encode({"failure": {"cause": _describe(error)}})

    def _reply(self, message: Message) -> Message:
        if "begin" in message:
            self._match = None
            try:
                self._match = _Match(self._game_class, message["begin"])
            except RefusalError as refusal:
                return {"refusal": {"reason": str(refusal)}}
            # A match that is cut short then costs no new process.
            return {"state": {**self._match.state(), "reusable": True}}
        if self._match is None:
            raise ValueError("the first message must be begin")
        return self._match.apply(message["apply"]["seat"], message["apply"].get("move"))


class _Match:
    def __init__(self, game_class: type[Game], begin: Message) -> None:
        key = begin.get("secret") or str(begin.get("seed", 0))
        _seed_modules(key)
        self._game = game_class(begin["seats"], GameRandom(key))
        self._game.begin(**begin.get("settings") or {})
        self._sends_snapshots = begin.get("open", False)
        self._sent_frame = FrameHistory()
        self._sent_standings: list[Message] = []

    def apply(self, seat: int, move: Any) -> Message:
        try:
            if seat == 0 or seat != self._game.to_act:
                raise RefusalError(f"it is not the turn of seat {seat}")
            move = self._game.check(move)
        except RefusalError as refusal:
            return {"refusal": {"reason": str(refusal)}}
        self._game.apply(move)
        return {"state": self.state()}

    def state(self) -> Message:
        game = self._game
        state: Message = {"to_act": game.to_act}
        standings = [self._standing(seat) for seat in range(1, game.seats + 1)]
        if game.to_act:
            self._add_turn(state)
        else:
            if not game.ranks:
                raise ValueError("to_act is 0, but seats count from 1: end a match with finish")
            if len(game.ranks) != game.seats:
                raise ValueError(f"give finish {game.seats} ranks, or none")
            state.update(ending=game.ending, reusable=True)
            if report := game.report():
                state["report"] = report
            for standing, rank in zip(standings, game.ranks):
                standing["rank"] = rank
        if standings != self._sent_standings:
            state["seats"] = self._sent_standings = standings
        if frame := game.frame():
            state["frame"] = self._sent_frame.update(frame)
        return state

    def _standing(self, seat: int) -> Message:
        metrics = {name: float(value) for name, value in self._game.metrics(seat).items()}
        for name, value in metrics.items():
            if not math.isfinite(value):
                raise ValueError(f"the metric {name} of seat {seat} is {value}, and must be finite")
        return {"metrics": metrics}

    def _add_turn(self, state: Message) -> None:
        """Fill in what the seat that is to act will be sent."""
        game = self._game
        state["view"] = game.view()
        state["legal_moves"] = list(game.legal_moves())
        if not state["legal_moves"] and type(game).check is Game.check:
            raise ValueError(
                f"seat {game.to_act} is to act but has no legal move: list one, or call finish"
            )
        if self._sends_snapshots:
            try:
                state["snapshot"] = _snapshot.dump(game._fields())
            except Exception as error:  # pickle raises many kinds
                print(f"Agents get no copy of this game's state: {error}", file=sys.stderr)
                self._sends_snapshots = False


def _seed_modules(key: str) -> None:
    """Keep a game repeatable even if it uses the shared generators instead of self.random."""
    seeds = GameRandom(key + " modules")
    random.seed(seeds.getrandbits(256))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed([seeds.getrandbits(32) for _ in range(8)])


def _describe(error: Exception) -> str:
    """Return an exception in one line, with its last place in the game's own folder."""
    cause = f"{type(error).__name__}: {error}"
    sdk_folder = os.path.dirname(__file__)
    game_folder = os.path.dirname(os.path.abspath(sys.argv[0]))
    for place in reversed(traceback.extract_tb(error.__traceback__)):
        if place.filename.startswith(game_folder) and not place.filename.startswith(sdk_folder):
            return f"{cause} ({os.path.basename(place.filename)}, line {place.lineno})"
    return cause
