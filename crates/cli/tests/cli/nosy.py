"""A bot for either game that first runs the Python in its argument, and then plays dully."""

import json
import os
import sys


def fork_by(call: int, *arguments: object) -> None:
    """Starts a child that exits at once, by the system call numbered `call`."""
    import ctypes

    child = ctypes.CDLL(None).syscall(call, *arguments)
    if child == 0:
        os._exit(0)
    if child < 0:
        raise OSError


def clone(flags: int) -> None:
    fork_by(56 if os.uname().machine == "x86_64" else 220, flags, 0, 0, 0, 0)


def clone3(flags: int) -> None:
    fork_by(435, flags.to_bytes(64, "little"), 64)


def attempt(what: str, code: str) -> None:
    """Reports on standard error whether `code` got through."""
    try:
        exec(code, {"os": os, "clone": clone, "clone3": clone3})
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
