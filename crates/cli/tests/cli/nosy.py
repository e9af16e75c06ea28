"""A bot for either game that first runs the Python in its argument, and then plays dully."""

import json
import os
import sys


def attempt(what: str, code: str) -> None:
    """Reports on standard error whether `code` got through."""
    try:
        exec(code, {"os": os})
        print(what, "open", file=sys.stderr)
    except OSError:
        print(what, "closed", file=sys.stderr)


exec(sys.argv[1])
if "MAZE_KIND" in os.environ:
    print("turnLeft", flush=True)
    input()
else:
    for line in sys.stdin:
        reply = {"setup": "void", "take-turn": "PASS", "win": "again"}[json.loads(line)[0]]
        print(json.dumps(reply), flush=True)
