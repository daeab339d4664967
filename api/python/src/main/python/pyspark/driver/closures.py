"""Pickles functions and data for tasks, and says which variable is at fault when that fails."""

import functools
import marshal
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle

from pyspark.runtime import frames

_thread = threading.local()
_MOST_SEARCHED = 10_000


def seal(value: object, encode: Callable[[Any], bytes] = frames.dumps) -> tuple[bytes, frozenset[Any]]:
    """The pickle, and the broadcasts in it."""
    met: set[Any] = set()
    _thread.broadcasts = met
    try:
        return encode(value), frozenset(met)
    except Exception as error:
        raise pickle.PicklingError(f"{_culprit(value)} cannot be sent to tasks: {error}") from None
    finally:
        _thread.broadcasts = None


def note_broadcast(broadcast: object) -> None:
    met = getattr(_thread, "broadcasts", None)
    if met is not None:
        met.add(broadcast)


def greeting() -> bytes:
    """What a worker must know first: this Python's version, and the code of its cloudpickle."""
    modules = {}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "cloudpickle":
            loader: Any = module.__loader__
            modules[name] = marshal.dumps(loader.get_code(name))
    return pickle.dumps((f"{sys.version_info.major}.{sys.version_info.minor}", modules), 3)


def _culprit(root: object) -> str:
    """Follows the parts that cannot be pickled as far as they go."""
    name, value, seen = "", root, {id(root)}
    while len(seen) < _MOST_SEARCHED:
        for label, part in _parts(value, name):
            if id(part) not in seen and len(seen) < _MOST_SEARCHED:
                seen.add(id(part))
                if not _is_picklable(part):
                    name, value = label, part
                    break
        else:
            break
    kind = type(value).__name__
    return f"The variable {name}, of type {kind}," if name else f"An object of type {kind}"


def _is_picklable(value: object) -> bool:
    try:
        cloudpickle.dumps(value)
    except Exception:
        return False
    return True


def _parts(value: Any, name: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, FunctionType):
        code = value.__code__
        own = value.__module__ is not None and value.__module__.startswith("pyspark.")
        variables = {each: value.__globals__[each] for each in _names(code) if each in value.__globals__}
        for each, cell in zip(code.co_freevars, value.__closure__ or ()):
            try:
                variables[each] = cell.cell_contents
            except ValueError:
                continue
        variables |= zip(reversed(code.co_varnames[: code.co_argcount]), reversed(value.__defaults__ or ()))
        for each, part in variables.items():
            yield name if own else f"`{each}` of {value.__name__} at {_place(code)}", part
    elif isinstance(value, MethodType):
        yield f"`self` of {value.__qualname__}", value.__self__
    elif isinstance(value, functools.partial):
        yield from ((name, part) for part in (value.func, *value.args, *value.keywords.values()))
    elif isinstance(value, (list, tuple, set, frozenset, dict)):
        yield from ((name, part) for part in (value.values() if isinstance(value, dict) else value))
    elif not isinstance(value, ModuleType) and not getattr(type(value), "_is_driver_only", False):
        for each, part in list(getattr(value, "__dict__", {}).items()):
            yield name.replace("` of ", f".{each}` of ", 1), part


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _place(code: CodeType) -> str:
    return f"{code.co_filename.rpartition('/')[2]}:{code.co_firstlineno}"
