#!/usr/bin/env python3
"""Grades the checkout that it is run in, and writes result.json for Classroom 50."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    here = Path(__file__).resolve().parent
    result = Path("result.json")
    result.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        # The program may have lost its mode on the way, and its folder may be read-only.
        program = Path(shutil.copy(here / "palestra", scratch))
        program.chmod(0o755)
        arguments = [
            "grade",
            str(here / "assignment"),
            ".",
            "--as",
            "one",
            "--format",
            "classroom50",
        ]
        graded = subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=False)
    if graded.returncode == 0:
        result.write_bytes(graded.stdout)
    return graded.returncode


if __name__ == "__main__":
    sys.exit(main())
