"""`maze mouse run` and `maze labyrinth match`, as functions."""

import contextlib
import dataclasses
import functools
import json
import math
import numbers
import os
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any, TypeGuard

from . import _bots, _checks, _mazes, _native
from ._checks import whole
from ._job import Job, Spread
from ._mazes import MazeSource, Path
from ._native import ACTIONS_PER_CELL
from ._policy import Policy

_SHARDS = 32
# Shard limits: results are held in memory, and an SPRT discards those after its verdict.
_LONGEST_SHARD = 50_000
_LONGEST_SPRT_SHARD = 100


class Result(dict[str, Any]):
    """The object that the command line prints with `--json`, and the `rows` behind it."""

    _rows: _native.Rows | None = None

    @functools.cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each run or game, in order: `pandas.DataFrame(result.rows)`."""
        if self._rows is None:
            raise AttributeError("no rows were kept; leave out rows=False")
        rows: list[dict[str, Any]] = json.loads(self._rows.to_json())
        self._rows = None
        return rows

    def __getstate__(self) -> dict[str, Any]:
        return {"rows": self.rows} if hasattr(self, "rows") else {}


def run(
    bots: object = None,
    mazes: MazeSource | None = None,
    *,
    suite: str | None = None,
    contest: Path | None = None,
    robot: Path | None = None,
    **options: Any,
) -> Result:
    """Runs each of `bots` from every start of every maze, as `maze mouse run` does.

    A bot is a house name, "NAME=COMMAND", a function from a `View` to an action, or a class or an
    object with such a method `act`. `mazes` are files, folders or the result of `generate`; without
    them, the standard `suite` of "blocks", or of "walls" if a bot is written for those. Without
    `bots`, flood-fill and scout run.

    `contest` referees whole contests, and `robot` drives them. Each is a name or a TOML file. The
    defaults are then the wall suite, and flood-fill and racer.

    With a `Policy` among the bots, `max_actions` is by default that of the environment.

    `options` are those of the command, such as `until`, `misread`, `seed`, `out` and `resume`,
    and four of Python's own. `bot_dirs` has the working directory of each command, by its name.
    `executor` plays the batch instead, `shards` slices at a time. `rows=False` keeps no rows.
    """
    if mazes is not None and suite is not None:
        raise ValueError("give mazes or a suite, not both")
    rival, kind = ("scout", "blocks") if contest is None else ("racer", "walls")
    if contest is not None:
        robot = None if robot is None else os.fspath(robot)
        options["contest"] = _native.load_contest(os.fspath(contest), robot)
    elif robot is not None:
        raise ValueError("a robot needs a contest")
    entries = _bots.entries(("flood-fill", rival) if bots is None else bots, _bots.ACT)
    if mazes is None and suite is None and contest is None:
        trial = Job(entries, dict(options.get("bot_dirs") or {}), "{}", None)
        kind = "walls" if _native.needs_walls(trial) else kind
    threads = options.get("threads")
    found = _native.Mazes.standard(suite or kind) if mazes is None else _mazes.load(mazes, threads)
    if not found:
        raise ValueError("no maze was found; name maze files or folders of them")
    if "max_actions" not in options and any(map(_is_policy, entries)):
        # An unsolved run counts as the batch's limit, so every bot must have the same one.
        options["max_actions"] = ACTIONS_PER_CELL * found.most_cells
        entries = [
            dataclasses.replace(it, gives_up=True) if _is_policy(it) else it for it in entries
        ]
    return _play(entries, found, **options)


def _is_policy(bot: str | _bots.PythonBot) -> TypeGuard[_bots.PythonBot]:
    return isinstance(bot, _bots.PythonBot) and isinstance(bot.bot, Policy)


def match(
    bots: object = ("euclid", "riemann"),
    *,
    size: int | str | tuple[int, int] = 7,
    sprt: bool | Mapping[str, float] = False,
    **options: Any,
) -> Result:
    """Plays Labyrinth among `bots`, as `maze labyrinth match` does. A single bot plays euclid.

    A bot is a house name, "NAME=COMMAND", a function from a `State` and a goal to a move or None,
    or a class or an object with such a method `take_turn`. `sprt` is True, or a dictionary of any
    of `elo0`, `elo1`, `alpha` and `beta`.
    `options` are as for `run`.
    """
    entries = _bots.entries(bots, _bots.TAKE_TURN)
    if any(isinstance(entry, _bots.PythonBot) for entry in entries):
        # Python runs one turn at a time. With more threads, waiting would count as call time.
        options["threads"] = 1 if options.get("threads") is None else options["threads"]
    if sprt is not False:
        options["sprt"] = dict(sprt) if isinstance(sprt, Mapping) else {} if sprt else None
    return _play(entries, None, size=_checks.board_size(size), **options)


def _play(
    bots: list[str | _bots.PythonBot],
    mazes: _native.Mazes | None,
    *,
    bot_dirs: Mapping[str, Path] | None = None,
    executor: Executor | None = None,
    shards: int = _SHARDS,
    out: Path | None = None,
    rows: bool = True,
    **settings: Any,
) -> Result:
    given = {name: _plain(name, value) for name, value in settings.items() if value is not None}
    with contextlib.ExitStack() as stack:
        if out is not None:
            bots = [_with_fingerprint(bot, stack) for bot in bots]
        text = json.dumps(given, default=float, allow_nan=False)
        job, spread = Job(bots, dict(bot_dirs or {}), text, mazes), None
        if executor is not None:
            longest = _LONGEST_SPRT_SHARD if "sprt" in given else _LONGEST_SHARD
            spread = Spread(job, executor, whole("shards", shards, 1, 100_000), longest)
            stack.callback(spread.close)
        figures, kept = _native.play(job, out, rows, spread)
    result = Result(json.loads(figures))
    result._rows = kept if rows else None
    return result


def _with_fingerprint(
    bot: str | _bots.PythonBot, stack: contextlib.ExitStack
) -> str | _bots.PythonBot:
    if isinstance(bot, str):
        return bot
    from . import _fingerprint  # It needs cloudpickle, which a league's machine may lack.

    return dataclasses.replace(bot, fingerprint=stack.enter_context(_fingerprint.playing(bot.bot)))


def _plain(name: str, value: Any) -> Any:
    """Converts a setting to a JSON value. The native code checks its range."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return whole(name, value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{name} must be above 0 and finite, not {value}")
    return str(value) if name == "shard" else value
