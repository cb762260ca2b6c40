"""An agent with bad habits, whose notes say what it was told. The starters' tests drive it."""

import os
import random
import threading

from palestra import BelkanAgent, run
from palestra.belkan import Action

print("noise at load", end="", flush=True)


def explode():
    raise RuntimeError("probe failure")


class Probe(BelkanAgent):
    version = "7"

    def __init__(self, start):
        super().__init__(start)
        self.calls = 0
        start.sheet[0, 0] = "T"
        threading.Thread(target=threading.Event().wait).start()

    def act(self, view, turn):
        start = self.start
        os.write(1, b"noise in act\n")
        if start.options.get("fail") == "exit":
            raise SystemExit("probe exit")
        if "fail" in start.options:
            explode()
        self.calls += 1
        start.sheet[1, self.calls] = "S"
        cells = ([view.gps] if view.gps else []) + view.gifts
        facts = [
            start.options.get("word"),
            start.seat,
            start.ruleset,
            start.steps,
            start.clock.bank,
        ]
        facts += [turn.number, turn.time_left, turn.bank_left, turn.time_used, turn.rejection]
        facts += [view.terrain, view.surface, view.life, view.hand, view.backpack]
        facts += [view.collision, view.reset, *(f"{cell.row},{cell.column}" for cell in cells)]
        turn.note = "|".join(map(str, [*facts, random.random()])).lower()
        turn.plan = [Action.FORWARD, Action.PICKUP, Action.LEFT]
        return Action.THROW

    def end(self, result):
        print("ended", result.ending, result.metrics["map_percent"])


run(Probe)
