"""A game that uses nothing but the protocol: three seats, hidden state and simultaneous moves.

In each round every boat casts from 1 to 3 nets, without seeing what the others cast. Each net then
catches as many fish as the round's shoal has, which is hidden until then.
"""

import hashlib
import json
import sys
from typing import Any

NETS = [1, 2, 3]


class Fishery:
    def __init__(self, begin: dict[str, Any]) -> None:
        self.key = begin["secret"] or str(begin["seed"])
        self.rounds: int = begin["settings"]["rounds"]
        self.round = 0
        self.totals = [{"nets": 0, "fish": 0} for _ in range(begin["seats"])]
        self.cast: list[int] = []  # in this round, and held back until all have cast

    def shoal(self) -> int:
        return 1 + hashlib.sha256(f"{self.key}/{self.round}".encode()).digest()[0] % 9

    def apply(self, move: Any) -> dict[str, Any]:
        if isinstance(move, bool) or move not in NETS:
            return {"refusal": {"reason": "cast 1, 2 or 3 nets"}}
        self.cast.append(move)
        if len(self.cast) == len(self.totals):
            for seat, nets in enumerate(self.cast):
                self.totals[seat]["nets"] += nets
                self.totals[seat]["fish"] += nets * self.shoal()
            self.cast = []
            self.round += 1
        return self.state()

    def state(self) -> dict[str, Any]:
        fish = [total["fish"] for total in self.totals]
        seats = [
            {"rank": 1 + sum(other > total["fish"] for other in fish), "metrics": total}
            for total in self.totals
        ]
        if self.round == self.rounds:
            frame = {"text": f"<i>The boats land</i> {fish}"}
            return {
                "state": {
                    "to_act": 0,
                    "ending": "most_fish",
                    "seats": seats,
                    "frame": frame,
                    "reusable": True,
                }
            }
        return {
            "state": {
                "to_act": len(self.cast) + 1,
                "view": {"round": self.round + 1, "fish": fish},
                "legal_moves": NETS,
                "seats": seats,
                "frame": {"text": f"Shoal of {self.shoal()}, nets {self.cast}"},
            }
        }


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if "begin" in message:
            game = Fishery(message["begin"])
            answer = game.state()
        else:
            answer = game.apply(message["apply"]["move"])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
