"""The game's random numbers."""

from __future__ import annotations

import hashlib
from random import Random
from typing import Any, NoReturn

_SECRET_DIGITS = 64


class GameRandom(Random):
    """A generator whose outputs tell nothing of those to come.

    An agent that has seen enough outputs of Python's own generator can work out the rest.
    """

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._key = str(a).encode()
        self._count = 0
        self.gauss_next = None

    def number(self) -> int:
        """Return the match's seed or secret as one number, for a library's own generator."""
        return int(self._key, 16 if len(self._key) == _SECRET_DIGITS else 10)

    def getrandbits(self, k: int, /) -> int:
        self._count += 1
        size = (k + 7) // 8
        block = hashlib.shake_128(b"%s:%d" % (self._key, self._count)).digest(size)
        return int.from_bytes(block, "big") >> (size * 8 - k)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def getstate(self) -> NoReturn:
        raise TypeError("self.random cannot be copied: keep no other reference to it in the state")
