"""A digest of a Python bot, by which a resumed batch tells that the bot has changed."""

import contextlib
import copyreg
import dis
import functools
import hashlib
import importlib.util
import pathlib
import random
import re
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_LIBRARY_FOLDERS = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(pathlib.Path(__file__).parent),
)
_SCALARS = (type(None), bool, int, float, complex, str, bytes)
# Unless they are seeded, these differ in every process.
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)

# From a bot's digest after a batch to its fingerprint before it.
_earlier: dict[str, str] = {}


def fingerprint(bot: object) -> str:
    """The same in every process, until the code or the data that `bot` can reach is changed.

    That covers its constants, defaults, closure, attributes, and the globals, helpers and modules
    that it names. It leaves out the rest of its script, so that the call to `match` may change.
    """
    digest = _digest(bot)
    return _earlier.get(digest, digest)


@contextlib.contextmanager
def playing(bot: object) -> Iterator[str]:
    """Gives the fingerprint. What `bot` changes inside the block, such as a cache, keeps it."""
    before = fingerprint(bot)
    try:
        yield before
    finally:
        _earlier[_digest(bot)] = before


def _digest(root: object) -> str:
    digest, stack = hashlib.sha256(), [root]
    # Each value is kept, so that its id is not reused.
    seen: dict[int, tuple[int, object]] = {}
    while stack:
        value = stack.pop()
        if type(value) in _SCALARS:
            text = hex(value) if type(value) is int else repr(value)
        elif id(value) in seen:
            text = f"see {seen[id(value)][0]}"
        else:
            # Whether equal constants are one object depends on how their module was loaded.
            if not isinstance(value, tuple | frozenset | CodeType):
                seen[id(value)] = len(seen), value
            try:
                parts = _parts(value)
            except Exception:  # An open file, a lock or an empty cell counts by its type alone.
                parts = []
            stack += parts
            text = f"{type(value).__name__} of {len(parts)}"
        digest.update(f"{text}\n".encode())
    return digest.hexdigest()[:16]


def _parts(value: Any) -> list[Any]:
    match value:
        case tuple() | list() if type(value) in (tuple, list):
            return list(value)
        case set() | frozenset():
            return sorted(value, key=_sort_key)
        case dict() if type(value) is dict:
            return sorted(value.items(), key=lambda item: _sort_key(item[0]))
        case CodeType():
            return [value.co_code, value.co_exceptiontable, value.co_consts, value.co_names]
        case FunctionType():
            own = [value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__]
            return own + _globals(value)
        case CellType():
            return [value.cell_contents]
        case MethodType():
            return [value.__func__, value.__self__]
        case property():
            return [value.fget]
        case functools.cached_property():
            return [value.func]
        case ModuleType():
            return [value.__name__, *(_members(value.__name__, vars(value)))]
        case type():
            return [value.__qualname__, value.__bases__, *_members(value.__module__, vars(value))]
        case _ if isinstance(value, _GENERATORS):
            return []
        case _ if hasattr(type(value), "__array__"):
            array = np.asarray(value.numpy(force=True) if hasattr(value, "detach") else value)
            data = array.tolist() if array.dtype.hasobject else _sha256(array.tobytes())
            return [str(array.dtype), array.shape, data]
        case _ if hasattr(value, "__wrapped__"):
            return [value.__wrapped__]
    # What `pickle` would store: a name, or a constructor, its arguments, the state and the items.
    reducer = copyreg.dispatch_table.get(type(value))
    reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _sort_key(value: object) -> str:
    """The order of a set, and of a dictionary made from one, differs between processes."""
    if isinstance(value, frozenset):
        return repr(sorted(map(_sort_key, value)))
    return re.sub(r" at 0x\w+", "", repr(value))


def _members(module: str, members: Mapping[str, object]) -> list[Any]:
    """The contents of the user's own class or module; a library's source file."""
    if _is_library(module):
        return [_source(module)]
    # Python adds data with such names as it runs.
    return [(k, v) for k, v in members.items() if not k.startswith("__") or callable(v)]


def _globals(function: FunctionType) -> list[Any]:
    """The globals that `function` reads, and the source of the modules that it imports itself."""
    if _is_library(module := function.__globals__.get("__name__", "")):
        return [_source(module)]
    found, codes = [], [function.__code__]
    while codes:
        code = codes.pop()
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                found.append(function.__globals__.get(instruction.argval))
            elif instruction.opname == "IMPORT_NAME":
                found.append(_source(instruction.argval))
    return found


def _is_library(module: str) -> bool:
    path = getattr(sys.modules.get(module), "__file__", None) or ""
    is_installed = module != "__main__" and path.startswith(_LIBRARY_FOLDERS)
    return is_installed or module in sys.builtin_module_names


def _source(module: str) -> str | None:
    with contextlib.suppress(ImportError, OSError, ValueError):
        spec = importlib.util.find_spec(module)
        if spec and spec.origin and spec.origin.endswith(".py"):
            return _sha256(pathlib.Path(spec.origin).read_bytes())
    return None


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
