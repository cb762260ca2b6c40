import json
import sys

# It gives up after it has said that it is ready.
sys.stdin.readline()
print(json.dumps({"ready": {"name": "quitter"}}), flush=True)
sys.stdin.readline()
sys.exit(3)
