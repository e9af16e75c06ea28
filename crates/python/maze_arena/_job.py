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
    """Everything that determines a batch's results. A job without mazes is a Labyrinth match."""

    bots: list[str | PythonBot]
    directories: dict[str, Path]
    settings: str
    mazes: _native.Mazes | None
    is_wanted: bool = True
    # Stops Dask from reusing a result for equal arguments, since a command may have been edited.
    identity: uuid.UUID = dataclasses.field(default_factory=uuid.uuid4)

    def check(self) -> None:
        """Raises once cancelled, to end shards on this process's threads, which miss Ctrl-C."""
        if not self.is_wanted:
            raise CancelledError


def play_slice(job: Job, packed: bytes) -> bytes:
    """The task that an executor runs."""
    return _native.play_slice(job, packed)


class Spread:
    """Submits a job's slices to an executor: `shards` at a time, each of up to `longest` items."""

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
        """Cancels the remaining slices, after an error, Ctrl-C or the verdict of an SPRT."""
        self._job.is_wanted = False
        for future in reversed(self._futures):
            future.cancel()
