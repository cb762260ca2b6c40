"""The protocol as JSON lines: with a referee that started us, or one that we start."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
from typing import IO

from ._agent import Agent, GameAgent
from ._session import PlainError, Session


def take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep stdin and stdout for the protocol, and send whatever is printed to stderr.

    It moves the descriptors, so that it also holds for C libraries and child processes.
    """
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return streams


def converse(agent_class: type[Agent], incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Answer the referee until it closes either stream."""
    session = Session(agent_class)
    for line in incoming:
        answer = session.answer(json.loads(line))
        if answer is None:
            continue
        try:
            outgoing.write(json.dumps(answer).encode() + b"\n")
            outgoing.flush()
        except OSError:
            with contextlib.suppress(OSError):
                outgoing.close()  # or Python would try the write again as it exits
            return


def play_directly(agent_class: type[Agent], arguments: list[str]) -> int:
    """Play an untimed match under a referee that is our child, and return its exit status."""
    game = agent_class.game
    only_flags = not arguments or arguments[0].startswith("-")
    if issubclass(agent_class, GameAgent):
        if only_flags:
            raise PlainError(
                "give the game's folder or name as the first argument, and then any opponents"
            )
        game, *arguments = arguments
    elif game == "knights" and only_flags:
        arguments = ["greedy", *arguments]
    program = os.environ.get("PALESTRA_BIN") or "palestra"
    command = [program, "play", game, "stdio", *arguments, "--no-clock"]
    try:
        referee = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    except OSError:
        raise PlainError(
            f"cannot start {program}: put palestra on the PATH, or its path in PALESTRA_BIN"
        ) from None
    with referee:
        assert referee.stdin and referee.stdout
        converse(agent_class, referee.stdout, referee.stdin)
    return referee.returncode
