"""Finds the types of Python's values, for data that comes without a schema."""

from __future__ import annotations

import array
import datetime
import decimal
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from pyspark.errors import PySparkTypeError
from pyspark.sql import types as t

# A bool is an int and a datetime is a date, so the order counts.
_SCALARS: list[tuple[type | tuple[type, ...], t.DataType]] = [
    (type(None), t.NullType()),
    (bool, t.BooleanType()),
    (int, t.LongType()),
    (float, t.DoubleType()),
    (str, t.StringType()),
    ((bytes, bytearray), t.BinaryType()),
    (decimal.Decimal, t.DecimalType(38, 18)),
    (datetime.datetime, t.TimestampType()),
    (datetime.date, t.DateType()),
]


def schema_of(records: Iterable[Any], names: Sequence[str] = ()) -> t.StructType:
    """The schema that holds all the records. The names are for those of plain tuples."""
    return merged_schemas(_struct_of(record, names) for record in records)


def merged_schemas(schemas: Iterable[t.StructType]) -> t.StructType:
    schema = t.StructType()
    for found in schemas:
        if found != schema:
            schema = _merged_structs(schema, found, "")
    return schema


def type_of(value: Any) -> t.DataType:
    for classes, kind in _SCALARS:
        if isinstance(value, classes):
            return kind
    if isinstance(value, dict):
        return t.MapType(_common(value.keys()), _common(value.values()))
    if isinstance(value, (list, array.array)):
        return t.ArrayType(_common(value))
    if is_numpy(value):
        return type_of(value.tolist())
    return _struct_of(value, ())


def is_numpy(value: Any) -> bool:
    return type(value).__module__ == "numpy"


def is_undetermined(kind: t.DataType) -> bool:
    if isinstance(kind, t.StructType):
        return any(is_undetermined(field.dataType) for field in kind)
    if isinstance(kind, t.ArrayType):
        return is_undetermined(kind.elementType)
    if isinstance(kind, t.MapType):
        return is_undetermined(kind.keyType) or is_undetermined(kind.valueType)
    return isinstance(kind, t.NullType)


def _struct_of(record: Any, names: Sequence[str]) -> t.StructType:
    items: Iterable[tuple[str, Any]]
    if isinstance(record, dict):
        items = sorted(record.items())
    elif isinstance(record, (tuple, list)):
        own = getattr(record, "__fields__", None) or getattr(record, "_fields", None)
        numbered = [f"_{position + 1}" for position in range(len(names), len(record))]
        items = zip(own or [*names, *numbered], record)
    elif hasattr(record, "__dict__"):
        items = sorted(vars(record).items())
    else:
        raise PySparkTypeError(
            f"[CANNOT_INFER_SCHEMA_FOR_TYPE] No schema can be inferred for {type(record).__name__}."
            " Make each record a tuple, a Row or a dict of plain values, or give a schema."
        )
    return t.StructType([t.StructField(name, type_of(value)) for name, value in items])


def _common(values: Iterable[Any]) -> t.DataType:
    unknown: t.DataType = t.NullType()
    return reduce(lambda kind, value: _merged(kind, type_of(value), "an element"), values, unknown)


def _merged(one: t.DataType, other: t.DataType, path: str) -> t.DataType:
    if one == other or isinstance(other, t.NullType):
        return one
    if isinstance(one, t.NullType):
        return other
    if isinstance(one, t.StructType) and isinstance(other, t.StructType):
        return _merged_structs(one, other, path + ".")
    if isinstance(one, t.ArrayType) and isinstance(other, t.ArrayType):
        return t.ArrayType(_merged(one.elementType, other.elementType, path))
    if isinstance(one, t.MapType) and isinstance(other, t.MapType):
        keys = _merged(one.keyType, other.keyType, path)
        return t.MapType(keys, _merged(one.valueType, other.valueType, path))
    if t.StringType() in (one, other) and all(isinstance(k, t.AtomicType) for k in (one, other)):
        return t.StringType()
    raise PySparkTypeError(
        f"[CANNOT_MERGE_TYPE] {path} holds both {one.simpleString()} and {other.simpleString()}."
        " Convert the values to one type."
    )


def _merged_structs(one: t.StructType, other: t.StructType, prefix: str) -> t.StructType:
    if len(one) == 0:
        return other
    if one.names == other.names:
        pairs = [(a.name, a.dataType, b.dataType) for a, b in zip(one, other)]
    else:
        left, right = ({f.name: f.dataType for f in side} for side in (one, other))
        absent = t.NullType()
        pairs = [(name, left.get(name, absent), right.get(name, absent)) for name in left | right]
    return t.StructType([t.StructField(name, _merged(a, b, prefix + name)) for name, a, b in pairs])
