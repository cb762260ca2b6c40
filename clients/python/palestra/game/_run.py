"""The entry point of a game's program."""

from __future__ import annotations

import io
import sys
from typing import NoReturn

from .. import _run as agent_run
from ._game import Game
from ._mcts import mcts_agent
from ._session import Session


def run(game_class: type[Game]) -> NoReturn:
    """Hold matches for the referee that started the program, and then exit.

    With the arguments "--agent mcts", play the game as that agent instead.
    """
    if not (isinstance(game_class, type) and issubclass(game_class, Game)):
        raise TypeError(f"run takes a subclass of Game, not {game_class!r}")
    if not agent_run._STREAMS:
        sys.exit("this program is a game, which a referee starts: try `palestra game check .`")
    if sys.argv[1:] == ["--agent", "mcts"]:
        agent_run.run(mcts_agent(game_class))
    if sys.argv[1:]:
        sys.exit("a game in Python takes no arguments but --agent mcts")
    if isinstance(sys.stdout, io.TextIOWrapper):  # so that the log shows each line as it comes
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    incoming, outgoing = agent_run._STREAMS
    session = Session(game_class)
    for line in incoming:
        outgoing.write(session.answer(line).encode() + b"\n")
        outgoing.flush()
    sys.exit(0)
