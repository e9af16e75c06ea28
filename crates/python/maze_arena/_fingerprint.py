"""A digest of a Python bot, so that a resumed batch can detect that the bot has changed."""

import contextlib
import hashlib
import io
import random
import site
import sys
import sysconfig
import uuid
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parent),
)
# Random generators differ in every process unless seeded, so only their type is hashed.
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)

# Maps a bot's digest after a batch to its fingerprint before that batch.
_earlier: dict[str, str] = {}


def fingerprint(bot: object) -> str:
    """A digest of `bot` pickled with its code, and of the other `.py` files beside the script.

    Script globals that the bot does not use are left out, so the call to `match` may change.
    """
    digest = _digest(bot)
    return _earlier.get(digest, digest)


@contextlib.contextmanager
def playing(bot: object) -> Iterator[str]:
    """Yields the fingerprint, which survives changes to `bot` in the block, such as a cache."""
    before = fingerprint(bot)
    try:
        yield before
    finally:
        _earlier[_digest(bot)] = before


def _digest(bot: object) -> str:
    script = Path(getattr(sys.modules["__main__"], "__file__", "script")).resolve()
    pickled = io.BytesIO()
    try:
        beside = [it for it in sorted(script.parent.glob("*.py")) if it.is_file() and it != script]
        parts = bot, [path.read_bytes() for path in beside]
        _StablePickler(pickled).dump(parts)  # type: ignore[no-untyped-call]
    except Exception:  # Nothing shows that this bot is unchanged, so it counts as changed.
        return uuid.uuid4().hex
    return hashlib.sha256(pickled.getbuffer()).hexdigest()[:16]


class _StablePickler(cloudpickle.Pickler):
    """Pickles to the same bytes in every process. They are for hashing, and cannot be loaded."""

    def persistent_id(self, value: object) -> object:
        if isinstance(value, CodeType):  # Without its file and its line numbers.
            return repr(value.co_names), value.co_code, value.co_exceptiontable, value.co_consts
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        # Hash strings by value: whether equal ones are one object depends on module loading.
        return value.encode(errors="replace") if type(value) is str else None

    def reducer_override(self, value: Any) -> Any:
        contents = None if value is object else self._contents(value)
        return NotImplemented if contents is None else (object, (), contents)

    def _contents(self, value: Any) -> object:
        """A stable substitute for `value`, or None to pickle it as usual."""
        match value:
            case FunctionType() | type() | ModuleType() if source := _library_source(value):
                closure = getattr(value, "__closure__", None)
                return value.__name__, source, closure if isinstance(closure, tuple) else None
            case FunctionType():
                named = [value.__globals__.get(name) for name in _names(value.__code__)]
                defaults = value.__defaults__, value.__kwdefaults__
                return value.__code__, defaults, value.__closure__, named
            case type() | ModuleType():
                # Skip dunder data attributes, which Python adds as it runs.
                own = {k: v for k, v in vars(value).items() if k[:2] != "__" or callable(v)}
                return getattr(value, "__bases__", None), own
            case _ if isinstance(value, (*_GENERATORS, io.IOBase)):
                return type(value).__name__
            case _ if hasattr(value, "detach") and hasattr(value, "numpy"):
                return value.numpy(force=True)  # A tensor's pickle has its address.
            case _ if type(value) in self.dispatch_table:
                return None
            case _ if hasattr(value, "__wrapped__"):
                return value.__wrapped__
        try:
            return [list(it) if isinstance(it, Iterator) else it for it in value.__reduce_ex__(4)]
        except Exception:  # A lock or a connection counts by its type alone.
            return type(value).__name__


def _names(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for function in inner for name in _names(function))]


def _library_source(value: FunctionType | type | ModuleType) -> bytes | str | None:
    """If `value` is from an installed module, that module's source, or else its name."""
    if isinstance(value, FunctionType):
        name = value.__globals__.get("__name__", "__main__")
    else:
        name = value.__name__ if isinstance(value, ModuleType) else value.__module__
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    if name in sys.builtin_module_names or (name != "__main__" and file.startswith(_LIBRARIES)):
        return hashlib.sha256(Path(file).read_bytes()).digest() if file.endswith(".py") else name
    return None
