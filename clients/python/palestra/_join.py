"""An agent that dials a referee with a ticket."""

from __future__ import annotations

import argparse
import hashlib
import os
import queue
import re
import secrets
import socket
import ssl
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ._agent import Agent
from ._grpc import decoder, encoder, grpc, report
from ._session import Message, PlainError, Session

_PATIENCE_SECONDS = 600
_MAX_PAUSE_SECONDS = 2.0
_KEEPALIVE = [("grpc.keepalive_time_ms", 30_000), ("grpc.http2.max_pings_without_data", 0)]
_LOOPBACK = re.compile(r"(localhost|127\.\d+\.\d+\.\d+|\[::1\]):\d+")


def join(agent_class: type[Agent], arguments: list[str]) -> None:
    """Play the ticket's matches until it has no more, and dial again after a break."""
    flags = _parse(arguments)
    session = Session(agent_class)
    # The name of the process gives it the same seat of a team again after a break.
    metadata = [
        ("authorization", f"Bearer {flags.ticket}"),
        ("palestra-process", secrets.token_hex(16)),
    ]
    failures, first_failure = 0, 0.0
    while True:
        try:
            with _dial(flags) as channel:
                while True:
                    for _ in _attend(channel, metadata, session):
                        failures = 0
        except _UnreachableError as error:
            problem = str(error)
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.OUT_OF_RANGE:
                return
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise PlainError(f"{flags.server} says: {error.details()}") from None
            problem = error.details()

        if failures == 0:
            first_failure = time.monotonic()
            print(f"Waiting for {flags.server}: {problem}", file=sys.stderr)
        elif time.monotonic() - first_failure > _PATIENCE_SECONDS:
            raise PlainError(f"{flags.server} cannot be reached: {problem}") from None
        failures += 1
        time.sleep(min(0.05 * failures, _MAX_PAUSE_SECONDS))


def _attend(channel: Any, metadata: list[tuple[str, str]], session: Session) -> Iterator[None]:
    """Play one match, and yield each time that the referee is heard from."""
    requests: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
    failed = False
    call = channel.stream_stream(
        "/palestra.agent.v1.LobbyService/Join", encoder("JoinRequest"), decoder("JoinResponse")
    )
    try:
        for response in call(iter(requests.get, None), metadata=metadata):
            yield
            if "ping" in response:
                requests.put({"pong": response["ping"]})
            elif "message" in response and not failed:
                try:
                    if answer := session.answer(response["message"]):
                        requests.put({"message": answer})
                except (Exception, SystemExit) as error:  # it loses only this match
                    failed = True
                    requests.put({"failure": report(error)})
    finally:
        requests.put(None)


class _UnreachableError(Exception):
    """The referee did not answer."""


def _dial(flags: argparse.Namespace) -> Any:
    if flags.insecure or (_LOOPBACK.fullmatch(flags.server) and not flags.pin and not flags.ca):
        return grpc.insecure_channel(flags.server, _KEEPALIVE)
    if flags.ca or not flags.pin:
        return grpc.secure_channel(flags.server, grpc.ssl_channel_credentials(flags.ca), _KEEPALIVE)
    # gRPC cannot check a pin, so the certificate that passes becomes its only root.
    # Every certificate that a referee makes for itself bears the name localhost.
    trust = grpc.ssl_channel_credentials(_pinned_certificate(flags.server, flags.pin))
    name = ("grpc.ssl_target_name_override", "localhost")
    return grpc.secure_channel(flags.server, trust, [*_KEEPALIVE, name])


def _pinned_certificate(server: str, pin: str) -> bytes:
    host, _, port = server.rpartition(":")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    try:
        with context.wrap_socket(
            socket.create_connection((host.strip("[]"), int(port)), 10)
        ) as tls:
            certificate = tls.getpeercert(binary_form=True) or b""
    except OSError as error:
        raise _UnreachableError(error) from error
    found = "sha256:" + hashlib.sha256(certificate).hexdigest()
    if found != pin.lower():
        raise PlainError(f"the certificate of {server} does not match the pin: it is {found}")
    return ssl.DER_cert_to_PEM_cert(certificate).encode()


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(f"{sys.argv[0]} join", description="Play a ticket's matches.")
    parser.add_argument("--server", default=os.environ.get("PALESTRA_SERVER", ""), help="HOST:PORT")
    parser.add_argument("--ticket", default=os.environ.get("PALESTRA_TICKET", ""))
    trust = parser.add_mutually_exclusive_group()
    trust.add_argument("--pin", default=os.environ.get("PALESTRA_PIN"), help="sha256:HEX")
    trust.add_argument("--ca", help="a file of certificates to trust")
    trust.add_argument("--insecure", action="store_true", help="use no TLS")
    flags = parser.parse_args(arguments)
    if not re.fullmatch(r".+:\d{1,5}", flags.server) or not flags.ticket:
        parser.error("give --server HOST:PORT and --ticket TICKET")
    try:
        flags.ca = flags.ca and Path(flags.ca).read_bytes()
    except OSError as error:
        parser.error(str(error))
    return flags
