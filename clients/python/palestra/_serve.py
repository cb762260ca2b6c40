"""An agent as a gRPC service, for referees to dial."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ._agent import Agent
from ._grpc import decoder, encoder, grpc, report
from ._session import Message, PlainError, Session, introduce

_MAX_MATCHES = 256
_DRAIN_SECONDS = 5


def serve(agent_class: type[Agent], address: str) -> None:
    """Serve at HOST:PORT or unix:PATH until stopped, with a thread for each match."""
    server = grpc.server(
        ThreadPoolExecutor(_MAX_MATCHES),
        handlers=[_service(agent_class)],
        maximum_concurrent_rpcs=_MAX_MATCHES,
        options=[("grpc.so_reuseport", 0)],  # or two agents would share a port without a word
    )
    try:
        port = server.add_insecure_port(address)
    except RuntimeError:
        raise PlainError(
            f"cannot listen at {address}: it must be a free HOST:PORT, or unix:PATH"
        ) from None
    server.start()
    if not address.startswith("unix:"):
        print(f"Serving at grpc://{address.rpartition(':')[0]}:{port}", file=sys.stderr)
    signal.signal(signal.SIGTERM, lambda *_: server.stop(_DRAIN_SECONDS))
    server.wait_for_termination()


def _service(agent_class: type[Agent]) -> Any:
    def describe(_request: Message, _context: Any) -> Message:
        return {"agents": [{**introduce(agent_class), "games": [agent_class.game]}]}

    def play(requests: Iterator[Message], context: Any) -> Iterator[Message]:
        session = Session(agent_class)
        for request in requests:
            try:
                answer = session.answer(request.get("message", {}))
            except (Exception, SystemExit) as error:  # it loses only this match
                context.abort(grpc.StatusCode.UNKNOWN, report(error))
            if answer is not None:
                yield {"message": answer}

    return grpc.method_handlers_generic_handler(
        "palestra.agent.v1.AgentService",
        {
            "Describe": grpc.unary_unary_rpc_method_handler(
                describe, decoder("DescribeRequest"), encoder("DescribeResponse")
            ),
            "Play": grpc.stream_stream_rpc_method_handler(
                play, decoder("PlayRequest"), encoder("PlayResponse")
            ),
        },
    )
