"""Expressions over a DataFrame's columns."""

from __future__ import annotations

import decimal
import json
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from pyspark.driver.bridge import Handle
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _inference, _values
from pyspark.sql import types as t


def _operator(name: str, swapped: bool = False) -> Callable[[Column, Any], Column]:
    def operate(self: Column, other: Any) -> Column:
        return call(name, other, self) if swapped else call(name, self, other)

    return operate


class Column(_engine.InJvm):
    """An expression. It is checked when a DataFrame's step takes it."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    __add__, __radd__ = _operator("+"), _operator("+", swapped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swapped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swapped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", swapped=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", swapped=True)
    __pow__, __rpow__ = _operator("power"), _operator("power", swapped=True)
    __and__, __rand__ = _operator("and"), _operator("and")
    __or__, __ror__ = _operator("or"), _operator("or")
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")
    eqNullSafe = _operator("<=>")
    bitwiseAND, bitwiseOR, bitwiseXOR = _operator("&"), _operator("|"), _operator("^")
    like, ilike, rlike = _operator("like"), _operator("ilike"), _operator("rlike")
    startswith, endswith = _operator("startswith"), _operator("endswith")
    contains = _operator("contains")

    def __eq__(self, other: object) -> Column:  # type: ignore[override]
        return call("=", self, other)

    def __ne__(self, other: object) -> Column:  # type: ignore[override]
        return ~(self == other)

    def __neg__(self) -> Column:
        return call("negative", self)

    def __invert__(self) -> Column:
        return call("not", self)

    def between(self, lowerBound: Any, upperBound: Any) -> Column:
        return (self >= lowerBound) & (self <= upperBound)

    def isNull(self) -> Column:
        return call("isnull", self)

    def isNotNull(self) -> Column:
        return call("isnotnull", self)

    def isNaN(self) -> Column:
        return call("isnan", self)

    def isin(self, *cols: Any) -> Column:
        return call("in", self, *spread(cols))

    def substr(self, startPos: int | Column, length: int | Column) -> Column:
        return call("substr", self, startPos, length)

    def getItem(self, key: Any) -> Column:
        return made("extract", self, literal(key))

    getField = getItem

    def __getitem__(self, key: Any) -> Column:
        if not isinstance(key, slice):
            return self.getItem(key)
        if key.step is not None:
            raise PySparkValueError("A column's slice is a position and a length, with no step.")
        return self.substr(key.start, key.stop)

    def __getattr__(self, name: str) -> Column:
        if name.startswith("__") or name == "_handle":
            raise AttributeError(name)
        if name in ("over", "withField", "dropFields", "outer"):
            raise _engine.unsupported(f"Column.{name}")
        return self.getItem(name)

    def when(self, condition: Column, value: Any) -> Column:
        return made("when", self, as_condition(condition), literal(value))

    def otherwise(self, value: Any) -> Column:
        return made("otherwise", self, literal(value))

    def alias(self, *alias: str, metadata: dict[str, Any] | None = None) -> Column:
        return made("alias", self, alias, json.dumps(metadata) if metadata else None)

    name = alias

    def cast(self, dataType: t.DataType | str) -> Column:
        return made("cast", self, t.as_type(dataType).json(), False)

    astype = cast

    def try_cast(self, dataType: t.DataType | str) -> Column:
        return made("cast", self, t.as_type(dataType).json(), True)

    def asc(self) -> Column:
        return made("order", self, True, True)

    def asc_nulls_last(self) -> Column:
        return made("order", self, True, False)

    def desc(self) -> Column:
        return made("order", self, False, False)

    def desc_nulls_first(self) -> Column:
        return made("order", self, False, True)

    asc_nulls_first = asc
    desc_nulls_last = desc

    def __bool__(self) -> NoReturn:
        raise PySparkValueError(
            "A Column is neither true nor false. Write & for and, | for or and ~ for not, with"
            " brackets around each comparison."
        )

    def __iter__(self) -> NoReturn:
        raise PySparkTypeError("A Column is not iterable. To test for values, use isin.")

    def __repr__(self) -> str:
        return f"Column<'{_engine.request('column.text', self)}'>"


def made(operation: str, *arguments: Any) -> Column:
    return Column(_engine.handle(f"column.{operation}", *arguments))


def call(function: str, *operands: Any, distinct: bool = False) -> Column:
    """A function of columns and constants."""
    return made("call", function, [literal(operand) for operand in operands], distinct)


def column(name: Column | str) -> Column:
    """The column itself, or the one that has this name."""
    if isinstance(name, Column):
        return name
    if not isinstance(name, str):
        raise PySparkTypeError(f"{name!r} is no Column and no column's name. For a value, use lit.")
    return made("named", name)


def columns(names: Iterable[Any]) -> list[Column]:
    return [column(name) for name in spread(names)]


def literal(value: Any) -> Column:
    """The column itself, or a constant."""
    if isinstance(value, Column):
        return value
    if isinstance(value, list):
        return call("array", *value)
    if _inference.is_numpy(value):
        return literal(value.tolist())
    if isinstance(value, decimal.Decimal):
        return made("decimal", str(value))
    kind = _inference.type_of(value)
    if not isinstance(kind, (t.AtomicType, t.NullType)):
        raise PySparkTypeError(f"No constant is a {type(value).__name__}, as {value!r} is.")
    if isinstance(kind, t.LongType) and -(1 << 31) <= value < 1 << 31:
        kind = t.IntegerType()
    return made("literal", kind.json(), _values.writer(kind, "a constant")(value))


def as_condition(condition: object) -> Column:
    if not isinstance(condition, Column):
        raise PySparkTypeError(f"A condition is a Column, and not {condition!r}.")
    return condition


def spread(arguments: Iterable[Any]) -> list[Any]:
    """The arguments of a method that takes them one by one, or all in one list."""
    given = list(arguments)
    return list(given[0]) if len(given) == 1 and isinstance(given[0], (list, set, tuple)) else given
