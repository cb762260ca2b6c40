#!/usr/bin/env python3
"""Grades the checkout that it is run in, and writes result.json for Classroom 50.

If grading fails by no fault of the submission, it writes no result and exits with a status
other than 0, which Classroom 50 shows as an error and not as a zero.
"""

import hashlib
import http.client
import json
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 60


def download(description: Path, program: Path) -> None:
    """Saves the program that program.json describes, or exits with the cause."""
    wanted = json.loads(description.read_text(encoding="utf-8"))
    try:
        with urllib.request.urlopen(wanted["url"], timeout=TIMEOUT_SECONDS) as response:
            data = response.read(wanted["bytes"] + 1)
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"cannot download palestra from {wanted['url']}: {error}")
    if hashlib.sha256(data).hexdigest() != wanted["sha256"]:
        sys.exit(
            f"{wanted['url']} is not the palestra that this assignment was exported with: "
            f"its SHA-256 should be {wanted['sha256']}"
        )
    program.write_bytes(data)
    program.chmod(0o755)


def get_program(scratch: Path) -> Path:
    """Returns the palestra to grade with, or exits with the cause."""
    description = HERE / "program.json"
    if description.exists():
        program = scratch / "palestra"
        download(description, program)
        return program
    installed = shutil.which("palestra")
    if installed is None:
        sys.exit("palestra is not on the PATH: export the assignment again with --program-url")
    return Path(installed)


def main() -> int:
    result = Path("result.json")
    result.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(get_program(Path(scratch))), "grade", str(HERE / "assignment"), "."]
        command += ["--as", "one", "--format", "classroom50"]
        graded = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if graded.returncode == 0:
        result.write_bytes(graded.stdout)
    return graded.returncode


if __name__ == "__main__":
    sys.exit(main())
