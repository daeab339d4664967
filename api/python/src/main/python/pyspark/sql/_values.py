"""Python's values as the plain ones that cross to the JVM, and back.

A date crosses as days, a timestamp as microseconds, a decimal as text, a struct as a tuple, and a
map as its keys and its values.
"""

from __future__ import annotations

import array
import datetime
import decimal
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NoReturn

from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import types as t
from pyspark.sql._inference import is_numpy
from pyspark.sql._row import row_class

Convert = Callable[[Any], Any]

_EPOCH = datetime.datetime(1970, 1, 1)
_FIRST_DAY = _EPOCH.toordinal()
_MICROSECOND = datetime.timedelta(microseconds=1)
_BITS = {t.ByteType: 8, t.ShortType: 16, t.IntegerType: 32, t.LongType: 64}


def read_rows(schema: t.StructType, plain: Iterable[Any]) -> Iterator[Any]:
    return map(row_reader(schema), plain)


def write_rows(kind: t.DataType, records: Iterable[Any]) -> Iterator[Any]:
    """A record of any type but a struct becomes a row of one column."""
    if isinstance(kind, t.StructType):
        return map(writer(kind, "a row", nullable=False), records)
    return zip(map(writer(kind, "value"), records))


def reader(kind: t.DataType) -> Convert | None:
    """What makes Python's value of a plain one that is not None; None if they are the same."""
    if isinstance(kind, t.StructType):
        return row_reader(kind)
    if isinstance(kind, t.ArrayType):
        read = reader(kind.elementType)
        return None if read is None else partial(_each, read)
    if isinstance(kind, t.MapType):
        keys, values = reader(kind.keyType), reader(kind.valueType)
        return lambda plain: dict(zip(_each(keys, plain[0]), _each(values, plain[1])))
    return _READERS.get(type(kind))


def row_reader(schema: t.StructType) -> Convert:
    make = partial(tuple.__new__, row_class(tuple(schema.names)))
    readers = [(at, read) for at, f in enumerate(schema) if (read := reader(f.dataType))]
    if not readers:
        return make

    def read_row(plain: tuple[Any, ...]) -> Any:
        values = list(plain)
        for at, read in readers:
            if values[at] is not None:
                values[at] = read(values[at])
        return make(values)

    return read_row


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def writer(kind: t.DataType, path: str, nullable: bool = True, text: Convert = _text) -> Convert:
    """What makes the plain value of any of Python's, and refuses one that does not fit.

    ``text`` spells what is no ``str`` for a column of strings.
    """
    accepted, convert = _acceptance(kind, path, text)

    def write(value: Any) -> Any:
        if isinstance(value, accepted):
            return value if convert is None else convert(value)
        if value is None:
            if nullable:
                return None
            raise PySparkValueError(f"[FIELD_NOT_NULLABLE] {path} is not nullable, but got None.")
        return write(value.tolist()) if is_numpy(value) else _other(kind, path, value, convert, text)

    return write


def _acceptance(kind: t.DataType, path: str, text: Convert) -> tuple[tuple[type, ...], Convert | None]:
    if isinstance(kind, t.StructType):
        return (tuple, list, dict), _struct_writer(kind, path, text)
    if isinstance(kind, t.ArrayType):
        element = writer(kind.elementType, f"an element of {path}", kind.containsNull, text)
        return (list, tuple, array.array), lambda values: [element(value) for value in values]
    if isinstance(kind, t.MapType):
        key = writer(kind.keyType, f"a key of {path}", False, text)
        value = writer(kind.valueType, f"a value of {path}", kind.valueContainsNull, text)
        return (dict,), lambda pairs: (list(map(key, pairs)), list(map(value, pairs.values())))
    if isinstance(kind, t.IntegralType):
        return (int,), partial(_whole, 1 << (_BITS[type(kind)] - 1), path)
    return _WRITERS[type(kind)]


def _struct_writer(schema: t.StructType, path: str, text: Convert) -> Convert:
    names = schema.names
    prefix = "" if path == "a row" else f"{path}."
    writers = [writer(field.dataType, prefix + field.name, field.nullable, text) for field in schema]

    def write(record: Any) -> tuple[Any, ...]:
        if not isinstance(record, (tuple, list)):
            record = list(map((record if isinstance(record, dict) else vars(record)).get, names))
        elif len(record) != len(names):
            raise PySparkValueError(
                f"[FIELD_STRUCT_LENGTH_MISMATCH] {path} has {len(record)} values for the"
                f" {len(names)} fields {names}: {record!r:.200}"
            )
        return tuple([each(value) for each, value in zip(writers, record)])

    return write


def _other(kind: t.DataType, path: str, value: Any, convert: Convert | None, text: Convert) -> Any:
    if isinstance(kind, t.StringType):
        return text(value)
    if isinstance(kind, t.StructType) and hasattr(value, "__dict__") and convert:
        return convert(value)
    _refuse(kind, path, value)


def _refuse(kind: t.DataType, path: str, value: Any) -> NoReturn:
    raise PySparkTypeError(
        f"[FIELD_DATA_TYPE_UNACCEPTABLE] {path} is {kind!r}, which cannot accept the"
        f" {type(value).__name__} {value!r:.200}. Convert the value, or change the type."
    )


def _whole(limit: int, path: str, value: int) -> int:
    if not -limit <= value < limit:
        raise PySparkValueError(f"[VALUE_OUT_OF_BOUNDS] {path} holds {-limit} to {limit - 1}, and not {value}.")
    return int(value)


def _micros(time: datetime.datetime) -> int:
    return int(time.replace(microsecond=0).timestamp()) * 1_000_000 + time.microsecond


def _local_time(micros: int) -> datetime.datetime:
    seconds, fraction = divmod(micros, 1_000_000)
    return datetime.datetime.fromtimestamp(seconds).replace(microsecond=fraction)


def _each(read: Convert | None, values: list[Any]) -> list[Any]:
    return values if read is None else [None if each is None else read(each) for each in values]


_READERS: dict[type, Convert] = {
    t.DecimalType: decimal.Decimal,
    t.DateType: lambda days: datetime.date.fromordinal(days + _FIRST_DAY),
    t.TimestampType: _local_time,
    t.TimestampNTZType: lambda micros: _EPOCH + micros * _MICROSECOND,
}

# Subclasses, such as NumPy's and enums, are cut down to what the JVM can unpickle.
_WRITERS: dict[type, tuple[tuple[type, ...], Convert | None]] = {
    t.NullType: ((), None),
    t.BooleanType: ((bool,), None),
    t.FloatType: ((float, int), float),
    t.DoubleType: ((float, int), float),
    t.StringType: ((str,), str.__str__),
    t.BinaryType: ((bytes, bytearray), bytes),
    t.DecimalType: ((decimal.Decimal,), str),
    t.DateType: ((datetime.date,), lambda date: date.toordinal() - _FIRST_DAY),
    t.TimestampType: ((datetime.datetime,), _micros),
    t.TimestampNTZType: (
        (datetime.datetime,),
        lambda time: (time.replace(tzinfo=None) - _EPOCH) // _MICROSECOND,
    ),
}
