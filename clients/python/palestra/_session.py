"""An agent's side of one match, apart from any transport."""

from __future__ import annotations

import json
import random
import sys
from enum import Enum
from typing import Any

from ._agent import (
    ANY_GAME,
    Agent,
    BelkanAgent,
    Clock,
    GameAgent,
    KnightsAgent,
    Observation,
    Result,
    Start,
    Turn,
)
from .belkan import Action, Cell, Sheet, View
from .knights import Move, Position

Message = dict[str, Any]
"""One of the protocol's messages, in its JSON form."""

_MAX_NOTE = 200
_MAX_PLAN = 2000
_PLAN_LETTERS = {Action.FORWARD: "f", Action.LEFT: "l", Action.RIGHT: "r"}


class PlainError(Exception):
    """A problem that is not a bug in the agent, so its message is shown with no stack."""


def introduce(agent_class: type[Agent]) -> Message:
    """Return an agent's name and version."""
    return {"name": agent_class.name or agent_class.__name__, "version": str(agent_class.version)}


class Session:
    """Turns the referee's messages into calls of an agent, and its answers into messages."""

    def __init__(self, agent_class: type[Agent]) -> None:
        self._agent_class = agent_class
        self._match: _Match | None = None

    def answer(self, message: Message) -> Message | None:
        """Return the answer to a message, or None if it needs none."""
        if "start" in message:
            return self._begin(message["start"])
        if self._match is None:
            raise PlainError("the first message must be start")
        if "observation" in message:
            return {"action": self._match.observe(message["observation"])}
        if "rejection" in message:
            return {"action": self._match.retry(message["rejection"])}
        if "end" in message:
            end = message["end"]
            self._match.agent.end(
                Result(end["ending"], end["outcome"], end["status"], end["cause"], end["metrics"])
            )
        return None

    def _begin(self, start: Message) -> Message:
        game = self._agent_class.game
        if start["game"] != game and not (game == ANY_GAME and "custom" in start):
            played = "custom games" if game == ANY_GAME else game
            raise PlainError(f"this agent plays {played}, not {start['game']}")
        if not (start["resumed"] and self._match and self._match.id == start["match_id"]):
            self._match = _Match(self._agent_class, _read_start(start))
        return {"ready": introduce(self._agent_class)}


class _Match:
    def __init__(self, agent_class: type[Agent], start: Start) -> None:
        random.seed(start.seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(start.seed)
        self.id = start.match_id
        self.agent = agent_class(start)
        self._sheet = start.sheet
        self._observation: Message = {"turn": 0}
        self._action: Message = {}
        # Changes to the sheet stay here until a new turn shows that the referee took them.
        self._drawn: list[Message] = []

    def observe(self, observation: Message) -> Message:
        # A turn is repeated after a reconnection, but the agent has taken that step already.
        if observation["turn"] != self._observation["turn"] or not self._action:
            self._observation, self._drawn = observation, []
            self._act(observation["time_left_seconds"], "")
        return self._action

    def retry(self, rejection: Message) -> Message:
        self._act(rejection["time_left_seconds"], rejection["reason"])
        return self._action

    def _act(self, time_left: float, rejection: str) -> None:
        seen = self._observation
        turn = Turn(
            seen["turn"], time_left, seen["bank_left_seconds"], seen["time_used_seconds"], rejection
        )
        self._action = {}
        if isinstance(self.agent, KnightsAgent):
            move = {"knights": _write_move(self.agent.act(_read_position(seen["knights"]), turn))}
        elif isinstance(self.agent, BelkanAgent):
            step = self.agent.act(_read_view(seen["belkan"]), turn)
            move = {"belkan": self._write_step(step, turn)}
        elif isinstance(self.agent, GameAgent):
            choice = self.agent.act(_read_observation(seen["custom"], self.agent), turn)
            move = {"custom": _write_custom_move(choice, seen["custom"]["legal_moves"])}
        note = str(turn.note)[:_MAX_NOTE].encode(errors="replace").decode()
        self._action = {"turn": seen["turn"], "note": note, **move}

    def _write_step(self, action: object, turn: Turn) -> Message:
        if not isinstance(action, Action):
            raise TypeError(f"act must return an Action such as Action.FORWARD, not {action!r}")
        self._drawn += [
            {"row": start.row, "column": start.column, "letters": letters}
            for start, letters in self._sheet.take_changes()
        ]
        plan = "".join(_PLAN_LETTERS.get(step, "") for step in turn.plan)
        return {"action": action.value, "sheet": self._drawn, "plan": plan[:_MAX_PLAN]}


def _write_move(move: object) -> Message:
    if not isinstance(move, Move):
        raise TypeError(f"act must return a Move from position.legal_moves(), not {move!r}")
    return {"knight_id": int(move.knight), "movement": int(move.movement)}


def _write_custom_move(move: object, legal_moves: list[Any]) -> Message:
    if move is None and legal_moves and None not in legal_moves:
        raise TypeError("act must return one of observation.legal_moves, not None")
    return {"move": json.loads(json.dumps(move, default=_plain_value, allow_nan=False))}


def _plain_value(value: Any) -> Any:
    """Convert what the json module cannot write: enum members, and numpy's arrays and numbers."""
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"act must return a move that JSON can hold, not {value!r}")


def _read_observation(custom: Message, agent: GameAgent) -> Observation:
    snapshot = custom.get("snapshot", "")
    state = None
    if agent.rules:
        if not snapshot:
            raise PlainError("this agent has rules, but the game is not open or gives no snapshot")
        state = agent.rules.restore(snapshot, agent.start.random)
    return Observation(custom.get("view"), list(custom["legal_moves"]), snapshot, state)


def _read_start(start: Message) -> Start:
    clock, rules = start.get("clock", {}), start.get("belkan", {})
    return Start(
        match_id=start["match_id"],
        seat=start["seat"],
        clock=Clock(*(clock.get(f"{limit}_seconds", 0) for limit in ("move", "bank", "increment"))),
        options=start["options"],
        seed=start["seed"],
        random=random.Random(start["seed"]),
        ruleset=rules.get("ruleset", ""),
        steps=rules.get("steps", 0),
        sheet=Sheet(rules.get("sheet_rows", 0), rules.get("sheet_columns", 0)),
        game=start["game"],
        seats=start.get("seats", 0),
        settings=start.get("custom", {}).get("settings", {}),
    )


def _read_position(view: Message) -> Position:
    last = view.get("last_move")
    last_move = Move(last["knight_id"], last["movement"]) if last else None
    return Position(view["board"], view["ply"], last_move)


def _read_view(view: Message) -> View:
    gps = view.get("gps")
    return View(
        terrain=view["terrain"],
        surface=view["surface"],
        life=view["life"],
        hand=view["hand"],
        backpack=view["backpack"],
        collision=view["collision"],
        reset=view["reset"],
        gps=Cell(gps["row"], gps["column"]) if gps else None,
        gifts=[Cell(gift["row"], gift["column"]) for gift in view["gifts"]],
    )
