"""Ending a Python bot's call that has passed its time limit."""

import _thread
import ctypes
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
    """Until closed, raises `BotTimeout` in a late call on this thread, as Ctrl-C would.

    It is not raised again while the bot handles it, so the bot's cleanup can finish.

    The main thread gets a signal, which also ends a wait. No other thread runs signal handlers, so
    there the interpreter is asked to raise, which it does when the thread next runs Python code.
    """

    def __init__(self, is_late: Callable[[], bool]) -> None:
        self._is_late, self._caller, self._closed = is_late, sys._getframe(1), threading.Event()
        self._thread = threading.get_ident()
        self._is_main = threading.current_thread() is threading.main_thread()
        if self._is_main:
            self._previous = signal.signal(_SIGNAL, self._on_signal)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closed.set()
        if self._is_main:
            signal.signal(_SIGNAL, self._previous or signal.SIG_DFL)
        # A watcher that outlived this call could free the caller's bots while Python exits, which
        # aborts the process if they hold PyTorch's tensors.
        self._watcher.join()

    def _watch(self) -> None:
        while not self._closed.wait(0.05):
            if not self._is_late():
                continue
            if self._is_main:
                _signal_main_thread(self._thread)
            elif frame := sys._current_frames().get(self._thread):
                self._raise_in(frame)

    def _on_signal(self, _signal: int, _frame: FrameType | None) -> None:
        if self._may_interrupt(sys.exception()):
            raise BotTimeout

    def _raise_in(self, frame: FrameType) -> None:
        position, current = frame.f_lasti, sys._current_exceptions().get(self._thread)
        handled = current[1] if isinstance(current, tuple) else current  # It is a tuple in 3.11.
        set_exception = ctypes.pythonapi.PyThreadState_SetAsyncExc
        thread, exception = ctypes.c_ulong(self._thread), ctypes.py_object(BotTimeout)
        may_interrupt = frame is not self._caller and self._may_interrupt(handled)
        # Raise only if the thread has not moved on. It cannot move between test and call.
        if may_interrupt and frame.f_lasti == position:
            set_exception(thread, exception)

    def _may_interrupt(self, handled: object) -> bool:
        return type(handled) is not BotTimeout and self._is_late()
