"""What serving and joining share: the gRPC library, and messages as dictionaries."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Mapping
from importlib import resources
from typing import Any

from ._session import PlainError

try:
    import grpc
    from google.protobuf import descriptor_pb2, json_format, message, message_factory
except ImportError:
    raise PlainError(
        f"gRPC needs two libraries: run {sys.executable} -m pip install grpcio protobuf"
    ) from None

__all__ = ["decoder", "encoder", "grpc", "report"]

_MAX_CAUSE = 1000

# Generated code works only with some versions of protobuf, but descriptors work with all.
_DESCRIPTORS = resources.files("palestra").joinpath("protocol.binpb").read_bytes()
_CLASSES = message_factory.GetMessages(
    descriptor_pb2.FileDescriptorSet.FromString(_DESCRIPTORS).file
)


def decoder(name: str) -> Any:
    """Return a function from the bytes of a message to its JSON form."""
    kind = _CLASSES[f"palestra.agent.v1.{name}"]
    return lambda data: _plain(kind.FromString(data))


def encoder(name: str) -> Any:
    """Return a function from the JSON form of a message to its bytes."""
    kind = _CLASSES[f"palestra.agent.v1.{name}"]
    return lambda fields: json_format.ParseDict(fields, kind()).SerializeToString()


def report(error: BaseException) -> str:
    """Log the exception that is being handled, and return the cause to give the referee."""
    if isinstance(error, PlainError):
        print(error, file=sys.stderr)
        return str(error)
    traceback.print_exc()
    return f"{type(error).__name__}: {error}"[:_MAX_CAUSE].encode(errors="replace").decode()


def _plain(value: Any) -> Any:
    if isinstance(value, (int, float, str)):
        return value
    if isinstance(value, message.Message):
        if value.DESCRIPTOR.file.name == "google/protobuf/struct.proto":
            return _whole(json_format.MessageToDict(value))
        fields = {field.name: getattr(value, field.name) for field in value.DESCRIPTOR.fields}
        return {
            name: _plain(field)
            for name, field in fields.items()
            if not isinstance(field, message.Message) or value.HasField(name)
        }
    if isinstance(value, Mapping):
        return dict(value)
    return [_plain(item) for item in value]


def _whole(value: Any) -> Any:
    """Turn the whole numbers in a JSON value into ints. Protobuf has them as floats."""
    if isinstance(value, dict):
        return {key: _whole(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
