"""Python objects as bots."""

import copy
import dataclasses
from typing import Any

from ._policy import Policy, PolicyPlayer

ACT, TAKE_TURN = "act", "take_turn"


@dataclasses.dataclass(frozen=True)
class PythonBot:
    """A function, a class or an object, as the native batch calls it."""

    name: str
    bot: Any
    method: str
    fingerprint: str = ""
    gives_up: bool = False
    """Whether a policy gives up at the environment's action limit for a maze of that size."""

    def make(self) -> Any:
        """A fresh bot: its `act` for a run, or its `setup`, `take_turn` and `win` for a game."""
        fresh: Any
        if isinstance(self.bot, Policy):
            fresh = PolicyPlayer(self.bot, self.gives_up)
        elif not hasattr(self.bot, self.method):
            return self.bot if self.method == ACT else (None, self.bot, None)
        else:
            # Use a fresh copy, or state left by one game would make results depend on the order.
            fresh = self.bot() if isinstance(self.bot, type) else copy.deepcopy(self.bot)
        if self.method == ACT:
            return fresh.act
        return getattr(fresh, "setup", None), fresh.take_turn, getattr(fresh, "win", None)


def entries(bots: object, method: str) -> list[str | PythonBot]:
    """Normalises one bot or a list: strings are kept, and objects become `PythonBot`s."""
    listed = bots if isinstance(bots, list | tuple) else [bots]
    return [bot if isinstance(bot, str) else python_bot(bot, method) for bot in listed]


def python_bot(bot: object, method: str) -> PythonBot:
    is_class = isinstance(bot, type)
    if not (hasattr(bot, method) or (callable(bot) and not is_class)):
        raise TypeError(
            f"{bot!r} is not a bot; give a list of house names, 'NAME=COMMAND' strings, "
            f"functions, and classes or objects with a method {method}"
        )
    names = [getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__]
    name = next(name for name in names if isinstance(name, str))
    if not (name and name.isprintable()):
        raise ValueError(f"a bot needs a printable name, not {name!r}")
    if hasattr(bot, method) and not is_class:
        try:
            copy.deepcopy(bot)
        except Exception as error:
            advice = "give its class, or a function"
            raise TypeError(f"{name} cannot be copied for each game or run; {advice}") from error
    return PythonBot(name, bot, method)
