"""A batch as plain data, and spreading it over an executor."""

import collections
import dataclasses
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


def play_slice(job: Job, packed: bytes) -> bytes:
    """The task that an executor runs."""
    return _native.play_slice(job, packed)


class Spread:
    """The slices of a job that are in an executor: `shards` at a time, of at most `longest`."""

    def __init__(self, job: Job, executor: Executor, shards: int, longest: int) -> None:
        # Each slice brings the mazes that it needs.
        self._job, self._executor = dataclasses.replace(job, mazes=None), executor
        self.shards, self.longest = shards, longest
        self._futures: collections.deque[Future[bytes]] = collections.deque()

    def submit(self, packed: bytes) -> None:
        self._futures.append(self._executor.submit(play_slice, self._job, packed))

    def take(self) -> bytes:
        """Waits for the results of the oldest slice."""
        results = self._futures[0].result()
        self._futures.popleft()
        return results

    def close(self) -> None:
        """Withdraws whatever is left, after an error, Ctrl-C or the verdict of a test."""
        self._job.is_wanted = False
        for future in reversed(self._futures):
            future.cancel()
