"""Frames: batches of records as bytes, which is all that the JVM sees of them.

A frame is `T` and lines of text, `B` and lines of bytes, or a pickle. The pickle is a list or a range of
records, or else a tuple of a column of keys and a column of values.
"""

import functools
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import countOf, length_hint
from typing import Any

import cloudpickle

PROTOCOL = 5
_TEXT, _BYTES = b"TB"
_SHORTEST_PACKED = 16
_WIDEST_ROW = 32
_DEEPEST_ROW = 3
_LARGEST_STACKED = 4096

# A class of tuples that is made at run time, as a Row's is, has here a function and arguments that give it.
_RECIPE = "_class_recipe"

_main_is_trusted = False


def trust_main_module() -> None:
    """In a worker, the plain pickler refuses what only the script has. On the driver it would name it."""
    global _main_is_trusted
    _main_is_trusted = True


def dumps(value: object) -> bytes:
    if _main_is_trusted:
        try:
            return pickle.dumps(value, PROTOCOL)
        except (pickle.PicklingError, AttributeError, TypeError):
            pass
    return cloudpickle.dumps(value, PROTOCOL)


def encode(records: Sequence[Any]) -> bytes:
    return dumps(_pack(records, 0))


def encode_columns(keys: Sequence[Any], values: Sequence[Any]) -> bytes:
    return dumps((_pack(keys, 0), _pack(values, 0)))


def decode(frame: bytes) -> Iterable[Any]:
    if frame[0] == _TEXT:
        return str(memoryview(frame)[1:], "utf-8").split("\n")
    if frame[0] == _BYTES:
        return frame[1:].split(b"\n")
    content = pickle.loads(frame)
    return zip(*content) if type(content) is tuple else content


def records_of(frames: Iterable[bytes]) -> Iterator[Any]:
    return chain.from_iterable(map(decode, frames))


class LineCount:
    """How many lines of a text input a stage has taken. That is worked out only when the stage fails."""

    def __init__(self) -> None:
        self._decoded = 0
        self._left: Iterator[Any] = iter(())

    def records_of(self, frames: Iterable[bytes]) -> Iterator[Any]:
        return chain.from_iterable(map(self._enter, frames))

    def taken(self) -> int:
        return self._decoded - length_hint(self._left)

    def _enter(self, frame: bytes) -> Iterable[Any]:
        if frame[0] not in (_TEXT, _BYTES):
            return decode(frame)
        self._left = iter(decode(frame))
        self._decoded += length_hint(self._left)
        return self._left


class _Packed:
    """Unpickles as what a function makes."""

    __slots__ = ("recipe",)

    def __init__(self, unpack: Callable[..., object], *parts: object) -> None:
        self.recipe = unpack, parts

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe


def _pack(column: Sequence[Any], depth: int) -> object:
    """A form that pickles several times faster, for a column all of strings, of tuples or of small arrays."""
    if len(column) >= _SHORTEST_PACKED:
        first = column[0]
        kind: Any = type(first)
        if kind is str:
            if _is_uniform(column):
                text = "\0".join(column)
                if text.count("\0") == len(column) - 1:
                    return _Packed(_texts, text)
        elif kind is tuple or _is_named_tuple(kind) or _RECIPE in vars(kind):
            width = len(first)
            fits = 0 < width <= _WIDEST_ROW and depth < _DEEPEST_ROW
            if fits and _is_uniform(column) and countOf(map(len, column), width) == len(column):
                items = list(chain.from_iterable(column))
                columns = [_pack(items[place::width], depth + 1) for place in range(width)]
                return _Packed(_rows, _maker(kind), columns)
        elif kind.__name__ == "ndarray" and kind.__module__ == "numpy" and _is_stackable(column):
            import numpy

            return _Packed(list, numpy.array(column, first.dtype))
    return column if type(column) is list else list(column)


def _maker(kind: Any) -> object:
    if _RECIPE in vars(kind):
        return _Packed(*vars(kind)[_RECIPE])
    return _packed_class(kind) if _main_is_trusted else kind


# A class of the script travels by value, which costs as much as a thousand records. A task pays that once.
@functools.cache
def _packed_class(kind: Any) -> object:
    return kind if kind is tuple else _Packed(_unpacked_class, dumps(kind))


@functools.lru_cache(maxsize=64)
def _unpacked_class(pickled: bytes) -> type:
    return pickle.loads(pickled)


def forget_classes() -> None:
    _packed_class.cache_clear()


def _is_uniform(column: Sequence[Any]) -> bool:
    return countOf(map(type, column), type(column[0])) == len(column)


def _is_named_tuple(kind: Any) -> bool:
    """Whether it is one whose items are all that it has, and that pickles in the usual way."""
    return (
        kind.__base__ is tuple
        and hasattr(kind, "_fields")
        and kind.__dictoffset__ == 0
        and kind.__reduce__ is object.__reduce__
        and kind.__reduce_ex__ is object.__reduce_ex__
        and kind.__iter__ is tuple.__iter__
    )


def _is_stackable(rows: Sequence[Any]) -> bool:
    first = rows[0]
    return (
        first.ndim == 1
        and first.nbytes <= _LARGEST_STACKED
        and first.dtype.kind in "biufc"
        and _is_uniform(rows)
        and [row.shape for row in rows].count(first.shape) == len(rows)
        and [row.dtype for row in rows].count(first.dtype) == len(rows)
    )


def _texts(text: str) -> list[str]:
    return text.split("\0")


def _rows(kind: type, columns: list[list[Any]]) -> list[Any]:
    return list(zip(*columns) if kind is tuple else map(tuple.__new__, repeat(kind), zip(*columns)))
