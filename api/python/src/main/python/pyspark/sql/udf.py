"""Python functions of columns. Their arguments cross to a worker in batches."""

from __future__ import annotations

import copy
import decimal
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from pyspark.driver.bridge import Handle
from pyspark.errors import PySparkTypeError
from pyspark.sql import _engine, _values
from pyspark.sql import types as t
from pyspark.sql.column import Column, column, made

if TYPE_CHECKING:
    from pyspark.sql.session import SparkSession


class UserDefinedFunction:
    """What ``udf`` gives. Called with columns, it gives a column."""

    def __init__(
        self,
        func: Callable[..., Any],
        returnType: t.DataType | str | None = None,
        name: str | None = None,
        deterministic: bool = True,
    ) -> None:
        if not callable(func):
            raise PySparkTypeError(f"udf takes a function, and not {func!r}.")
        self.func = func
        self.deterministic = deterministic
        self.__name__ = name or str(getattr(func, "__name__", type(func).__name__))
        self._result = t.StringType() if returnType is None else returnType

    @property
    def returnType(self) -> t.DataType:
        return t.as_type(self._result)

    def asNondeterministic(self) -> UserDefinedFunction:
        self.deterministic = False
        return self

    def __call__(self, *cols: Column | str) -> Column:
        return made("userCall", self._defined(), [column(each) for each in cols])

    def _defined(self) -> Handle:
        kind = self.returnType
        program = _engine.program(partial(_results, self.func, self.__name__, kind))
        return _engine.handle("column.function", self.__name__, kind.json(), self.deterministic, program)


class UDFRegistration:
    """Gives functions the names by which a session's SQL text calls them."""

    def __init__(self, sparkSession: SparkSession) -> None:
        self._session = sparkSession

    def register(
        self, name: str, f: Callable[..., Any], returnType: t.DataType | str | None = None
    ) -> UserDefinedFunction:
        if not isinstance(f, UserDefinedFunction):
            function = UserDefinedFunction(f, returnType)
        elif returnType is None:
            function = copy.copy(f)
        else:
            raise PySparkTypeError(f"{name} has a return type already, from udf.")
        function.__name__ = name
        _engine.request("session.register", self._session, name, function._defined())
        return function

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("UDFRegistration", name)


def _results(function: Callable[..., Any], name: str, result: t.DataType, records: Iterable[Any]) -> Iterator[Any]:
    """Runs in a worker. The first record is the arguments' schema, and the others are theirs."""
    arguments = iter(records)
    read = _values.row_reader(t.StructType.fromJson(json.loads(next(arguments))))
    write = _values.writer(result, f"the result of {name}", text=_jvm_text)
    for plain in arguments:
        yield write(function(*read(plain)))


def _jvm_text(value: Any) -> str:
    """A result in a column of strings, which PySpark leaves to the JVM to spell."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return _float_text(value)
    if isinstance(value, (list, set)):
        return f"[{', '.join(map(_jvm_text, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_jvm_text(key)}={_jvm_text(each)}" for key, each in value.items()) + "}"
    return str(value)


def _float_text(value: float) -> str:
    exact = decimal.Decimal(float.__repr__(value))
    if not exact.is_finite():
        return str(exact)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return float.__repr__(value)
    digits = "".join(map(str, exact.as_tuple().digits)).rstrip("0")
    return f"{'-' if value < 0 else ''}{digits[0]}.{digits[1:] or '0'}E{exact.adjusted()}"
