"""A Python bot as a command, which speaks either game's protocol."""

import contextlib
import json
import operator
import os
import sys
from collections.abc import Callable
from typing import Any, BinaryIO

from ._bots import ACT, TAKE_TURN, PythonBot, python_bot
from ._checks import whole
from ._native import OutsideView, State

_MOTIONS = ["moveForward", "turnLeft", "turnRight"]


class _RunOverError(Exception):
    """The referee has ended the run."""


def run_bot(bot: object) -> None:
    """Plays `bot` on standard input and output, game after game, until the input ends.

    `bot` is a Python bot or a `Policy`, as for `run` or `match`. Whoever starts the command decides
    the game. From here on, whatever the process prints goes to standard error.
    """
    is_maze = bool(os.environ.get("MAZE_KIND"))
    method, other = (ACT, TAKE_TURN) if is_maze else (TAKE_TURN, ACT)
    if hasattr(bot, other) and not hasattr(bot, method):
        command = "maze labyrinth match" if is_maze else "maze mouse run"
        sys.exit(f"this bot has {other} and no {method}, so give its command to `{command}`")
    entry = python_bot(bot, method)
    with os.fdopen(os.dup(1), "wb") as out:
        # Native libraries print too, so the descriptor itself is redirected.
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        (_explore if is_maze else _play)(entry, out)


def _send(out: BinaryIO, text: str) -> None:
    out.write(text.encode() + b"\n")
    out.flush()


def _play(bot: PythonBot, out: BinaryIO) -> None:
    """Answers the calls of Labyrinth's referee."""
    for line in sys.stdin.buffer:
        method, arguments = json.loads(line)
        reply: object = "void"
        if method == "setup":
            state = State.from_json(arguments[0]) if arguments[0] else None
            goal = arguments[1]["row#"], arguments[1]["column#"]
            if state:
                setup, take_turn, win = bot.make()
            if setup:
                setup(state, goal)
        elif method == "take-turn":
            reply = _turn(take_turn(State.from_json(arguments[0]), goal))
        else:
            if win:
                win(arguments[0])
            reply = "again"
        _send(out, json.dumps(reply, default=operator.index))


def _turn(move: Any) -> object:
    if move is None:
        return "PASS"
    try:
        index, direction, degrees, (row, column) = move
    except (TypeError, ValueError):
        return f"not a move: {move!r}"  # The referee reports it as a bad reply.
    return [index, direction, degrees, {"row#": row, "column#": column}]


def _explore(bot: PythonBot, out: BinaryIO) -> None:
    """Makes one run of the hidden maze after another."""

    def ask(*commands: str) -> list[str]:
        _send(out, "\n".join(commands))
        replies = [sys.stdin.buffer.readline().decode() for _ in commands]
        if not all(replies):
            sys.exit()
        if "over\n" in replies:
            raise _RunOverError
        return [reply.strip() for reply in replies]

    while True:
        with contextlib.suppress(_RunOverError):
            _run(bot, ask)


def _run(bot: PythonBot, ask: Callable[..., list[str]]) -> None:
    kind, *cell = ask("nextRun")[0].split()
    sensors, start, goals = ["wallFront"], None, []
    if kind == "walls":
        numbers = [int(word) for word in ask("getGoals")[0].split()]
        sensors += ["wallLeft", "wallRight"]
        start, goals = (
            (int(cell[0]), int(cell[1])),
            list(zip(numbers[::2], numbers[1::2], strict=True)),
        )
    width, height, *walls = ask("mazeWidth", "mazeHeight", *sensors)
    contest = os.environ.get("MAZE_CONTEST", "")
    known = OutsideView((int(width), int(height)), start, goals, contest, _flags(walls))
    act = bot.make()
    # As in `run`, a bot leaves at its first arrival unless it is in a contest.
    while (view := known.view).contest or not view.pose or view.pose[:2] not in goals:
        if (action := act(view)) is None:
            return
        action = whole("an action", action, most=len(_MOTIONS) - 1)
        reply, *walls = ask(_MOTIONS[action], *sensors)
        known.update(action, reply == "crash", _flags(walls))


def _flags(replies: list[str]) -> list[bool]:
    return [reply == "true" for reply in replies]
