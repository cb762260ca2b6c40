"""What the tests of learning share. They need gymnasium, and palestra in PALESTRA_BIN."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

GAMES = Path(__file__).parents[4] / "games"


class FolderTest(unittest.TestCase):
    """A test that writes files, and runs palestra among them."""

    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def palestra(self, *arguments: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Run a command whose games and agents get this Python."""
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        done = subprocess.run(
            [os.environ["PALESTRA_BIN"], *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def play(self, *arguments: object) -> tuple[Any, list[Any]]:
        """Referee a match, and return its result and the steps of its record."""
        self.palestra("play", *arguments, "--no-clock", "--record", "match.jsonl")
        text = (self.folder / "match.jsonl").read_text()
        lines = [json.loads(line) for line in text.splitlines()]
        return lines[-1]["result"], [line["step"] for line in lines if "step" in line]
