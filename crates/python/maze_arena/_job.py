"""A batch as plain data, and spreading it over an executor."""

import collections
import dataclasses
import math
import uuid
from concurrent.futures import CancelledError, Executor, Future

from . import _native
from ._bots import PythonBot
from ._mazes import Path


@dataclasses.dataclass
class Job:
    """All that decides the results of a batch. One without mazes is a match."""

    bots: list[str | PythonBot]
    directories: dict[str, Path]
    settings: str
    mazes: _native.Mazes | None
    is_wanted: bool = True
    # Dask reuses the results of tasks with equal arguments, but a command may have been edited.
    identity: uuid.UUID = dataclasses.field(default_factory=uuid.uuid4)

    def check(self) -> None:
        """Ends the shards that run on threads of this process, which Ctrl-C does not reach."""
        if not self.is_wanted:
            raise CancelledError


def play_slice(job: Job, start: int, end: int, recorded: bool) -> bytes:
    """The task that an executor runs."""
    return _native.play_slice(job, start, end, recorded)


class Spread:
    """Keeps `shards` slices of a job in an executor, and hands back their results in order."""

    def __init__(self, job: Job, executor: Executor, shards: int, longest: int) -> None:
        self._job, self._executor, self._shards, self._longest = job, executor, shards, longest
        self._futures: collections.deque[Future[bytes]] = collections.deque()
        self._starts: range | None = None

    def fetch(self, settings: str, start: int, end: int, recorded: bool) -> bytes:
        """The slice that begins at `start`. Each call starts where the last slice ended."""
        if self._starts is None:
            self._job.settings = settings
            length = min(math.ceil((end - start) / self._shards), self._longest)
            self._starts = range(start, end, length)
        while self._starts and len(self._futures) < self._shards:
            first, self._starts = self._starts[0], self._starts[1:]
            last = min(first + self._starts.step, end)
            self._futures.append(
                self._executor.submit(play_slice, self._job, first, last, recorded)
            )
        packed = self._futures[0].result()
        self._futures.popleft()
        return packed

    def close(self) -> None:
        """Withdraws whatever is left, after an error, Ctrl-C or the verdict of a test."""
        self._job.is_wanted = False
        for future in reversed(self._futures):
            future.cancel()
