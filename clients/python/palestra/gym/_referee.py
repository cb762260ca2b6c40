"""The palestra process that holds an environment's matches."""

from __future__ import annotations

import json
import os
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from .._session import Message
from ..arrays import encoding_for

LEARNER = "stdio"
"""The agent of a seat that the environment's user plays."""
RENDER = b"{}"
"""The command whose answer is a match's picture."""

_SEED_LIMIT = 2**31
# These endings cut a match short. Any other is the end of the game by its own rules.
_TRUNCATIONS = ("step_limit", "turn_limit")
_STOP_SECONDS = 2


class RefereeError(Exception):
    """The referee cannot do what was asked, such as start an opponent or the game."""


class Seeds:
    """The seeds of one environment's matches."""

    def __init__(self) -> None:
        self._random = np.random.default_rng()

    def next(self, given: int | None) -> int:
        """Return the seed that is given, or else draw one that follows from the last such."""
        if given is None:
            return int(self._random.integers(_SEED_LIMIT))
        self._random = np.random.default_rng(given)
        return int(given % _SEED_LIMIT)


class Referee:
    """One long-lived `palestra gym`, and what it says of its game."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        settings: Mapping[str, Any] | None,
        reward: Mapping[str, float] | None,
        seats: int | None,
        slots: int = 1,
    ) -> None:
        arguments = [f"--seats={seats or 0}", f"--envs={slots}"]
        arguments += [f"--reward={key}={float(weight)}" for key, weight in (reward or {}).items()]
        for name, value in (settings or {}).items():
            text = os.fspath(value) if isinstance(value, (str, os.PathLike)) else json.dumps(value)
            arguments.append(f"--set={name}={text}")
        self._process = _start([*arguments, "--", os.fspath(game)])
        self.close = weakref.finalize(self, _stop, self._process)
        about = self._exchange(b"")
        self.seats: int = about["seats"]
        self.team: bool = about["team"]
        self.spaces = about["spaces"]
        self.encoding = encoding_for(about["name"], self.spaces)
        self.observation_space = spaces.Box(0, 1, (self.encoding.size,), np.float32)
        self.action_space: spaces.Space[Any] = spaces.Discrete(self.encoding.actions)

        self._commands: dict[int, bytes] = {}  # by action, if the game's moves are fixed

    def call(self, commands: Sequence[bytes]) -> list[Any]:
        """Send a command for each slot, and return an answer for each.

        The answer to a reset or an action has the seat to act, its view and each seat's return so
        far. At the end of a match the seat is 0, and each seat's result takes the view's place.
        """
        answers: list[Any] = self._exchange(b"\t".join(commands) + b"\n")
        return answers

    def _exchange(self, request: bytes) -> Any:
        assert self._process.stdin and self._process.stdout
        if self._process.stdin.closed:
            raise RefereeError("the environment is closed")
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            line = self._process.stdout.readline()
        except OSError:
            line = b""
        except KeyboardInterrupt:
            self.close()  # or the next request would get this one's answer
            raise
        if not line:
            raise RefereeError("palestra has ended: see its standard error, and make a new env")
        answer = json.loads(line.decode())
        if isinstance(answer, dict) and "error" in answer:
            raise RefereeError(answer["error"])
        return answer

    def action(self, view: Any, action: int) -> bytes:
        """Return the command for a numbered action."""
        if command := self._commands.get(action):
            return command
        if not 0 <= action < self.encoding.actions:
            raise ValueError(f"an action is from 0 to {self.encoding.actions - 1}, not {action}")
        command = json.dumps({"action": self.encoding.move(view, action)}).encode()
        if self.encoding.moves_are_fixed:
            self._commands[action] = command
        return command


def reset_command(seed: int, agents: Sequence[str]) -> bytes:
    """Return the command that begins a match, with an agent for each seat."""
    return json.dumps({"reset": {"seed": seed, "agents": agents}}).encode()


def how_it_ends(result: Message) -> tuple[bool, bool]:
    """Return whether a match with a result was terminated, and whether it was truncated."""
    truncated = result["ending"] in _TRUNCATIONS
    return not truncated, truncated


def _start(arguments: Sequence[str]) -> subprocess.Popen[bytes]:
    program = os.environ.get("PALESTRA_BIN") or "palestra"
    command = [program, "gym", *arguments]
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    except OSError:
        raise RefereeError(
            f"cannot start {program}: put palestra on the PATH, or its path in PALESTRA_BIN"
        ) from None


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        process.communicate(timeout=_STOP_SECONDS)  # the end of its input tells it to stop
    except subprocess.TimeoutExpired:  # an opponent hangs, or a fork of ours holds the pipe
        process.terminate()
        process.communicate()
