"""Rows: tuples whose values have names."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NoReturn

from pyspark.errors import PySparkAttributeError, PySparkTypeError, PySparkValueError


class Row(tuple[Any, ...]):
    """A record of a DataFrame, read as ``row.name``, ``row["name"]`` or ``row[0]``.

    ``Row(name="Ada", age=36)`` makes one. ``Row("name", "age")`` makes a maker of them.
    """

    __module__ = "pyspark.sql.types"
    __slots__ = ()
    __fields__: list[str]
    _names: tuple[str, ...] | None = None

    def __new__(cls, *values: Any, **named: Any) -> Row:
        if values and named:
            raise PySparkValueError("A Row takes values by position or by name, and not both.")
        if named:
            return tuple.__new__(row_class(tuple(named)), named.values())
        return tuple.__new__(cls if cls._names is None else Row, values)

    def __call__(self, *values: Any) -> Row:
        if len(values) > len(self):
            raise PySparkValueError(f"{self!r} has {len(self)} names for {len(values)} values.")
        return named_row(tuple(self), values)

    def asDict(self, recursive: bool = False) -> dict[str, Any]:
        if self._names is None:
            raise PySparkTypeError("Only a Row whose values have names can become a dict.")
        return dict(zip(self._names, map(_plain, self) if recursive else self))

    def __getitem__(self, item: Any) -> Any:
        if not isinstance(item, str):
            return tuple.__getitem__(self, item)
        if self._names is None or item not in self._names:
            raise PySparkValueError(self._lacks(item))
        return tuple.__getitem__(self, self._names.index(item))

    def __getattr__(self, name: str) -> Any:
        raise PySparkAttributeError(self._lacks(name))

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise RuntimeError("A Row is read-only. Make a new one from asDict().")

    def __contains__(self, item: object) -> bool:
        return tuple.__contains__(self if self._names is None else self._names, item)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._names is None:
            return Row, tuple(self)
        return named_row, (self._names, tuple(self))

    def __repr__(self) -> str:
        if self._names is None:
            return f"<Row({', '.join(map(repr, self))})>"
        return f"Row({', '.join(f'{name}={value!r}' for name, value in zip(self._names, self))})"

    def _lacks(self, name: str) -> str:
        return f"The Row has no field {name!r}. Its fields are {list(self._names or ())}."


@lru_cache(maxsize=1024)
def row_class(names: tuple[str, ...]) -> type[Row]:
    """The class of rows with these names, which therefore no row has to hold."""
    members: dict[str, Any] = {}
    for position, name in reversed(list(enumerate(names))):
        if isinstance(name, str) and not hasattr(Row, name) and not name.startswith("__"):
            members[name] = _getter(position)
    members.update(__slots__=(), __module__=Row.__module__, __fields__=list(names), _names=names)
    members["_class_recipe"] = row_class, names
    return type("Row", (Row,), members)


def _getter(position: int) -> property:
    return property(lambda row: tuple.__getitem__(row, position))


def named_row(names: tuple[str, ...], values: Iterable[Any]) -> Row:
    return tuple.__new__(row_class(names), values)


def _plain(value: Any) -> Any:
    if isinstance(value, Row):
        return value.asDict(True)
    if isinstance(value, list):
        return [_plain(element) for element in value]
    if isinstance(value, dict):
        return {key: _plain(element) for key, element in value.items()}
    return value
