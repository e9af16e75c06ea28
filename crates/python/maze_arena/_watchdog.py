"""Ending a Python bot's call that has passed its time limit."""

import _thread
import ast
import functools
import linecache
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType

if sys.platform == "win32":
    # Windows never sends this signal, and a simulated one without a handler is ignored.
    _SIGNAL = signal.SIGTERM

    def _signal_main_thread(_ident: int) -> None:
        _thread.interrupt_main(_SIGNAL)

else:
    # SIGURG is ignored by default, so one that arrives after `close` is harmless.
    _SIGNAL = signal.SIGURG

    def _signal_main_thread(ident: int) -> None:
        signal.pthread_kill(ident, _SIGNAL)


class BotTimeout(BaseException):
    """Exception in a bot that has passed its time limit. `except Exception` does not catch it."""


class Watchdog:
    """Until closed, raises `BotTimeout` in a late call, at a point where it is not cleaning up.

    Only the main thread runs signal handlers, so a call on another thread runs to its end.
    """

    def __init__(self, is_late: Callable[[], bool]) -> None:
        self._is_late, self._caller, self._closed = is_late, sys._getframe(1), threading.Event()
        self._is_active = threading.current_thread() is threading.main_thread()
        if self._is_active:
            self._previous = signal.signal(_SIGNAL, self._interrupt)
            threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._is_active:
            signal.signal(_SIGNAL, self._previous or signal.SIG_DFL)

    def _watch(self, thread: int) -> None:
        while not self._closed.wait(0.05):
            if self._is_late():
                _signal_main_thread(thread)

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        while frame and frame is not self._caller and not _is_cleanup(frame):
            frame = frame.f_back
        if frame is self._caller and self._is_late() and type(sys.exception()) is not BotTimeout:
            raise BotTimeout


def _is_cleanup(frame: FrameType) -> bool:
    """Whether `frame` is in a `finally` block, or is entering or leaving a `with` block."""
    code = frame.f_code
    if code.co_filename == __file__:  # The handler itself was interrupted.
        return True
    lines = _finally_lines("".join(linecache.getlines(code.co_filename)))
    return frame.f_lineno in lines or code.co_name in ("__enter__", "__exit__", "__del__")


@functools.lru_cache
def _finally_lines(source: str) -> set[int]:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # The file has been edited since it was imported.
        return set()
    statements = [statement for node in nodes for statement in getattr(node, "finalbody", [])]
    return {line for it in statements for line in range(it.lineno, it.end_lineno + 1)}
