"""A Belkan agent that draws some of the border, and tells of all that it is told."""

import json
import os
import sys

ROWS = 1  # of the border, which earn its mark
SPREAD = 1  # of the columns, by its seed


def before() -> None:
    """Stands for what a test has it do before each step."""


def main() -> None:
    columns = 0
    for line in sys.stdin:
        print(line, file=sys.stderr, flush=True)
        message = json.loads(line)
        if "start" in message:
            columns = 20 - message["start"]["seed"] % SPREAD
            print(json.dumps({"ready": {"name": os.path.basename(__file__)}}), flush=True)
        elif "observation" in message:
            before()
            sheet = [{"row": row, "column": 0, "letters": "P" * columns} for row in range(ROWS)]
            action = {
                "turn": message["observation"]["turn"],
                "belkan": {"action": "left", "sheet": sheet},
            }
            print(json.dumps({"action": action}), flush=True)


main()
