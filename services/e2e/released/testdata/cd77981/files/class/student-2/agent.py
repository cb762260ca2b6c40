import json
import sys

STRIDE = 2

for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {"name": "bot"}}), flush=True)
    elif "observation" in message:
        seen = message["observation"]
        turn = seen["turn"]
        if "knights" in seen:
            moves = seen["knights"]["legal_moves"]
            move = {"knights": moves[turn * STRIDE % len(moves)]}
        else:
            free = seen["belkan"]["terrain"][2] in "TSK" and turn % (6 * STRIDE) != 0
            border = [{"row": turn % STRIDE, "column": 0, "letters": "P" * 30}]
            move = {"belkan": {"action": "forward" if free else "left", "sheet": border}}
        print(json.dumps({"action": {"turn": turn, **move}}), flush=True)
