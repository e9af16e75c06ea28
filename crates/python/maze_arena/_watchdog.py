"""Ending a Python bot's call that has passed its time limit."""

import _thread
import ast
import ctypes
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
    """Raised in a bot that has passed its time limit. `except Exception` does not catch it."""


class Watchdog:
    """Until closed, raises `BotTimeout` in a late call on this thread, unless it is cleaning up.

    The main thread gets a signal, which also ends a wait. No other thread runs signal handlers, so
    there the interpreter is asked to raise, which it does when the thread next runs Python code.
    """

    def __init__(self, is_late: Callable[[], bool]) -> None:
        self._is_late, self._caller, self._closed = is_late, sys._getframe(1), threading.Event()
        self._thread = threading.get_ident()
        self._is_main = threading.current_thread() is threading.main_thread()
        if self._is_main:
            self._previous = signal.signal(_SIGNAL, self._on_signal)
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._is_main:
            signal.signal(_SIGNAL, self._previous or signal.SIG_DFL)

    def _watch(self) -> None:
        while not self._closed.wait(0.05):
            if not self._is_late():
                continue
            if self._is_main:
                _signal_main_thread(self._thread)
            elif frame := sys._current_frames().get(self._thread):
                self._raise_in(frame)

    def _on_signal(self, _signal: int, frame: FrameType | None) -> None:
        if self._may_interrupt(frame, sys.exception()):
            raise BotTimeout

    def _raise_in(self, frame: FrameType) -> None:
        position, current = frame.f_lasti, sys._current_exceptions().get(self._thread)
        handled = current[1] if isinstance(current, tuple) else current  # It is a tuple in 3.11.
        set_exception = ctypes.pythonapi.PyThreadState_SetAsyncExc
        thread, exception = ctypes.c_ulong(self._thread), ctypes.py_object(BotTimeout)
        may_interrupt = frame is not self._caller and self._may_interrupt(frame, handled)
        # The thread may have moved on meanwhile. It cannot between this test and the call.
        if may_interrupt and frame.f_lasti == position:
            set_exception(thread, exception)

    def _may_interrupt(self, frame: FrameType | None, handled: object) -> bool:
        while frame and frame is not self._caller and not _is_cleanup(frame):
            frame = frame.f_back
        return frame is self._caller and type(handled) is not BotTimeout and self._is_late()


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
