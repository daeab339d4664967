"""Which keys are one key, and where they go. Equal keys have one hash in every worker on every host."""

import dataclasses
import functools
import numbers
import pickle
import sys
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from operator import eq
from types import BuiltinFunctionType, FunctionType
from typing import Any

from pyspark.runtime import frames

# Before Python 3.12 the hash of None is its address.
_PLAIN = frozenset({str, int, bytes, bool, *([type(None)] if sys.version_info >= (3, 12) else [])})
_NONE_STAND_IN = None if type(None) in _PLAIN else 0x4E6F6E65
_NAN_STAND_IN = 0x4E614E

# A dict finds a key that is the very same object, and so all NaNs become this one.
_NAN = float("nan")


def portable_hash(x: object) -> int:
    """The hash by which keys are placed. That of a string needs PYTHONHASHSEED=0, which workers have."""
    return hash(_stand_in(x))


def hashes(keys: Sequence[Any]) -> list[int]:
    return list(map(hash, keys)) if are_plain(keys) else [hash(_stand_in(key)) for key in keys]


def are_plain(keys: Sequence[Any]) -> bool:
    """Whether Python's own hash and equality serve for all of them."""
    kinds: set[Any] = set(map(type, keys)) - _PLAIN
    if not kinds:
        return True
    rows = {kind for kind in kinds if kind.__hash__ is tuple.__hash__}
    if kinds != rows:
        if not all(_is_number(kind) for kind in kinds - rows) or not all(map(eq, keys, keys)):
            return False
        if not rows:
            return True
    return are_plain(list(chain.from_iterable([key for key in keys if type(key) in rows])))


def canonical(key: Any) -> Any:
    """The key, with NaN made equal to NaN."""
    kind: Any = type(key)
    if _is_number(kind):
        return _NAN if key != key else key
    if kind.__hash__ is tuple.__hash__:
        items = [canonical(item) for item in key]
        if any(item is not old for item, old in zip(items, key)):
            remade = tuple.__new__(kind, items)
            getattr(remade, "__dict__", {}).update(getattr(key, "__dict__", {}))
            return remade
    return key


def is_nan(key: Any) -> bool:
    kind: Any = type(key)
    return _is_number(kind) and key != key


def has_nan(keys: Sequence[Any]) -> bool:
    return any(map(_is_number, set(map(type, keys)) - _PLAIN)) and any(map(is_nan, keys))


@functools.lru_cache(maxsize=256)
def _is_number(kind: type) -> bool:
    return issubclass(kind, numbers.Real)


@functools.lru_cache(maxsize=256)
def _hashed_fields(kind: Any) -> list[str] | None:
    """The fields of a dataclass whose `__hash__` was generated."""
    code = getattr(kind.__hash__, "__code__", None)
    if code is None or code.co_filename != "<string>" or not dataclasses.is_dataclass(kind):
        return None
    # `dataclasses.fields` finds none in a class that was pickled by value, with some versions of cloudpickle.
    return [name for name in kind.__dataclass_fields__ if name in code.co_names]


def _stand_in(key: Any) -> Any:
    """An object with the key's hash, or with a steady one where the key's depends on an address."""
    kind: Any = type(key)
    if kind in _PLAIN:
        return key
    if key is None:
        return _NONE_STAND_IN
    method: object = kind.__hash__
    if method is tuple.__hash__:
        return tuple([_stand_in(item) for item in key])
    if method is frozenset.__hash__:
        return frozenset([_stand_in(item) for item in key])
    if _is_number(kind):
        return _NAN_STAND_IN if key != key else key
    if isinstance(key, (type, FunctionType, BuiltinFunctionType)):
        return key.__name__
    if method is object.__hash__:
        if pickle.loads(frames.dumps(key)) is key:
            return kind.__name__
        raise TypeError(
            f"A {kind.__name__} cannot be a key: it is equal only to itself, so its copies would never meet."
            " Give the class __eq__ and __hash__, as @dataclass(frozen=True) does, or use a tuple."
        )
    fields = _hashed_fields(kind)
    return key if fields is None else tuple([_stand_in(getattr(key, name)) for name in fields])


class Partitioner:
    """Places a key in the partition `partitionFunc(key) % numPartitions`."""

    def __init__(self, numPartitions: int, partitionFunc: Callable[[Any], int]) -> None:
        self.numPartitions = numPartitions
        self.partitionFunc = partitionFunc

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Partitioner)
            and self.numPartitions == other.numPartitions
            and self.partitionFunc == other.partitionFunc
        )

    def __hash__(self) -> int:
        return self.numPartitions

    def __call__(self, k: object) -> int:
        return self.partitionFunc(k) % self.numPartitions

    def places(self, keys: Sequence[Any]) -> list[int]:
        count, function = self.numPartitions, self.partitionFunc
        if function is portable_hash:
            return [each % count for each in hashes(keys)]
        if isinstance(function, Ranges):
            return function.places(keys)
        return [function(key) % count for key in keys]


class Ranges:
    """Places keys by where they sort among some bounds. NaN sorts after every number."""

    def __init__(self, bounds: list[Any], key: Callable[[Any], Any] | None, ascending: bool) -> None:
        self._bounds = bounds
        self._key = key
        self._ascending = ascending

    def __call__(self, key: object) -> int:
        return self.places([key])[0]

    def places(self, keys: Sequence[Any]) -> list[int]:
        if self._key is not None:
            keys = [self._key(key) for key in keys]
        found = map(bisect_right, repeat(self._bounds), keys)
        last = len(self._bounds)
        return list(found) if self._ascending else [last - place for place in found]
