"""The entry point, which picks a transport by how the program was started."""

from __future__ import annotations

import io
import os
import sys
import threading
import traceback
from typing import NoReturn

from . import _stdio
from ._agent import Agent, BelkanAgent, GameAgent, KnightsAgent
from ._session import PlainError

# Taken on import, since the agent's own module may print before it calls run.
_STREAMS = _stdio.take_streams() if os.environ.get("PALESTRA_STDIO") == "1" else None


def run(agent_class: type[KnightsAgent | BelkanAgent | GameAgent]) -> NoReturn:
    """Play with a new agent for each match, and then exit.

    - Started by a referee, it speaks JSON lines, and what is printed goes to stderr.
    - With PALESTRA_LISTEN set to HOST:PORT or unix:PATH, it serves gRPC there.
    - With the arguments "join --server HOST:PORT --ticket TICKET", it dials a referee.
    - Otherwise it starts an untimed match, and passes its arguments to "palestra play".
      For a GameAgent, the first argument is the game's folder or name.
    """
    bases = (KnightsAgent, BelkanAgent, GameAgent)
    if not (isinstance(agent_class, type) and issubclass(agent_class, bases)):
        raise TypeError(
            f"run takes a subclass of KnightsAgent, BelkanAgent or GameAgent, not {agent_class!r}"
        )
    try:
        status = _play(agent_class, sys.argv[1:])
    except PlainError as error:
        print(error, file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = 130
    except BaseException:
        if not _threads_linger():
            raise  # where a debugger can see it
        traceback.print_exc()
        status = 1
    if _threads_linger():
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def _play(agent_class: type[Agent], arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # so that the log shows each line as it comes
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    if _STREAMS:
        _stdio.converse(agent_class, *_STREAMS)
    elif address := os.environ.get("PALESTRA_LISTEN"):
        from ._serve import serve

        serve(agent_class, address)
    elif arguments[:1] == ["join"]:
        from ._join import join

        join(agent_class, arguments[1:])
    else:
        return _stdio.play_directly(agent_class, arguments)
    return 0


def _threads_linger() -> bool:
    """Say whether Python would wait for other threads before it exits."""
    return sum(not thread.daemon for thread in threading.enumerate()) > 1
