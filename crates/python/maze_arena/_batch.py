"""`maze mouse run` and `maze labyrinth match`, as functions."""

import contextlib
import functools
import json
import secrets
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any, TypedDict, Unpack

from . import _bots, _checks, _mazes, _native
from ._checks import seconds, whole, whole_or_none
from ._job import How, Job, Spread
from ._mazes import MazeSource, Path

_SHARDS = 32
# A shard's results are held in memory, and a sequential test wastes those after its verdict.
_LONGEST_SHARD = 50_000
_LONGEST_SPRT_SHARD = 100
_SPRT_KEYS = {"elo0", "elo1", "alpha", "beta"}


class Options(TypedDict, total=False):
    """What `run` and `match` both take.

    seed: decides everything random. Without one, it is drawn and given in the result.
    timeout: the seconds that a bot may take over one call or move.
    bot_dirs: the working directory of each command, by its name.
    threads: how many games or runs to play at once; one for each core by default.
    executor, shards: where to play instead, and how many shards to keep there at once.
    out, resume: the record file to write, and whether to continue it.
    shard, only: play only slice "I/N", or only the game or run with that index.
    rows: False keeps no rows, so that memory does not grow with the batch.
    """

    seed: int | None
    timeout: float | None
    bot_dirs: Mapping[str, Path]
    threads: int | None
    executor: Executor | None
    shards: int
    out: Path | None
    resume: bool
    shard: str | None
    only: int | None
    rows: bool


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
    bots: object = ("flood-fill", "scout"),
    mazes: MazeSource | None = None,
    *,
    suite: str | None = None,
    until: str = "goal",
    max_actions: int | None = None,
    max_time: float | None = None,
    max_lines: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Runs each of `bots` from every start of every maze, as `maze mouse run` does.

    A bot is a house name, "NAME=COMMAND", a function from a `View` to an action, or a class or an
    object with such a method `act`. `mazes` are files, folders or the result of `generate`; without
    them, the standard `suite` of "blocks" or "walls". For the rest, see `Options`.
    """
    if mazes is not None and suite is not None:
        raise ValueError("give mazes or a suite, not both")
    settings = {
        "until": until,
        "max_actions": whole_or_none("max_actions", max_actions, 1, 100_000_000),
        "max_time": seconds("max_time", max_time),
        "max_lines": whole_or_none("max_lines", max_lines),
    }
    entries = _bots.entries(bots, _bots.ACT)
    found = _native.Mazes.standard(suite or "blocks") if mazes is None else _mazes.load(mazes)
    return _play(entries, found, settings, options)


def match(
    bots: object = ("euclid", "riemann"),
    *,
    games: int | None = None,
    size: int | str | tuple[int, int] = 7,
    goals: int = 0,
    seats: int | None = None,
    sprt: bool | Mapping[str, float] = False,
    **options: Unpack[Options],
) -> Result:
    """Plays Labyrinth among `bots`, as `maze labyrinth match` does. A single bot plays euclid.

    A bot is a house name, "NAME=COMMAND", a function from a `State` and a goal to a move or None,
    or a class or an object with such a method `take_turn`. `sprt` is True, or a dictionary of any
    of `elo0`, `elo1`, `alpha` and `beta`. For the rest, see `Options`.
    """
    entries = _bots.entries(bots, _bots.TAKE_TURN)
    only = whole_or_none("only", options.get("only"))
    if games is None and only is not None:
        games = only + 1
    settings = {
        "games": whole_or_none("games", games),
        "size": _checks.board_size(size),
        "goals": whole("goals", goals),
        "seats": whole_or_none("seats", seats),
        "sprt": _sprt(sprt),
    }
    if sprt is not False and (only is not None or options.get("shard")):
        raise ValueError("a sequential test needs the whole match; leave out shard and only")
    if (
        any(isinstance(entry, _bots.PythonBot) for entry in entries)
        and options.get("threads") is None
    ):
        # Python plays one turn at a time, and the wait for it would count in its call times.
        options["threads"] = 1
    return _play([*entries, "euclid"] if len(entries) == 1 else entries, None, settings, options)


def _sprt(sprt: bool | Mapping[str, float]) -> dict[str, float] | None:
    if not isinstance(sprt, Mapping):
        return {} if sprt else None
    if not sprt.keys() <= _SPRT_KEYS:
        raise ValueError(f"sprt takes elo0, elo1, alpha and beta, not {', '.join(sprt)}")
    return {key: float(value) for key, value in sprt.items()}


def _play(
    bots: list[str | _bots.PythonBot],
    mazes: _native.Mazes | None,
    settings: dict[str, Any],
    options: Options,
) -> Result:
    how = _how(options)
    settings |= {"seed": _seed(options), "timeout": seconds("timeout", options.get("timeout"))}
    given = {name: value for name, value in settings.items() if value is not None}
    job = Job(bots, dict(options.get("bot_dirs", {})), json.dumps(given), mazes)
    if (executor := options.get("executor")) is None:
        figures, rows = _native.play(job, how, None)
    else:
        shards = whole("shards", options.get("shards", _SHARDS), 1, 100_000)
        longest = _LONGEST_SPRT_SHARD if "sprt" in given else _LONGEST_SHARD
        with contextlib.closing(Spread(job, executor, shards, longest)) as spread:
            figures, rows = _native.play(job, how, spread.fetch)
    result = Result(json.loads(figures))
    result._rows = rows if how.keep_rows else None
    return result


def _how(options: Options) -> How:
    if unknown := options.keys() - Options.__annotations__.keys():
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"no option is called {min(unknown)!r}; the shared ones are {known}")
    how = How(
        threads=whole_or_none("threads", options.get("threads"), 1, 4096),
        shard=None if (shard := options.get("shard")) is None else str(shard),
        only=whole_or_none("only", options.get("only")),
        out=options.get("out"),
        resume=options.get("resume", False),
        keep_rows=options.get("rows", True),
    )
    if how.resume and how.out is None:
        raise ValueError("resume needs the record to continue; give out")
    if how.shard is not None and how.only is not None:
        raise ValueError("give shard or only, not both")
    return how


def _seed(options: Options) -> int:
    seed, out = options.get("seed"), options.get("out")
    if seed is None and out is not None and options.get("resume"):
        seed = _native.recorded_seed(out)
    if seed is None:
        # Shards must share a seed.
        return 0 if options.get("shard") else secrets.randbits(32)
    return whole("seed", seed)
