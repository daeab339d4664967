"""The types of columns, and rows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from pyspark.errors import PySparkKeyError, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine
from pyspark.sql._row import Row

__all__ = [
    "ArrayType",
    "BinaryType",
    "BooleanType",
    "ByteType",
    "DataType",
    "DateType",
    "DecimalType",
    "DoubleType",
    "FloatType",
    "IntegerType",
    "LongType",
    "MapType",
    "NullType",
    "Row",
    "ShortType",
    "StringType",
    "StructField",
    "StructType",
    "TimestampNTZType",
    "TimestampType",
]


class DataType:
    """The type of a column."""

    _simple: str | None = None

    @classmethod
    def typeName(cls) -> str:
        return cls.__name__.removesuffix("Type").lower()

    @classmethod
    def fromDDL(cls, ddl: str) -> DataType:
        """Reads a type such as ``array<int>``, or a schema such as ``id INT, name STRING``."""
        return _from_json(json.loads(_engine.request("type.parse", ddl)))

    def simpleString(self) -> str:
        return self._simple or self.typeName()

    def jsonValue(self) -> Any:
        return self.typeName()

    def json(self) -> str:
        return json.dumps(self.jsonValue(), separators=(",", ":"), sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class AtomicType(DataType):
    """A type whose values have no parts."""


class NumericType(AtomicType):
    """A type of numbers."""


class IntegralType(NumericType):
    """A type of whole numbers."""


class FractionalType(NumericType):
    """A type of numbers with fractions."""


class NullType(DataType):
    """Of a column that holds only ``None``."""

    @classmethod
    def typeName(cls) -> str:
        return "void"


class BooleanType(AtomicType):
    """``bool``."""


class ByteType(IntegralType):
    """An ``int`` of 8 bits."""

    _simple = "tinyint"


class ShortType(IntegralType):
    """An ``int`` of 16 bits."""

    _simple = "smallint"


class IntegerType(IntegralType):
    """An ``int`` of 32 bits."""

    _simple = "int"


class LongType(IntegralType):
    """An ``int`` of 64 bits."""

    _simple = "bigint"


class FloatType(FractionalType):
    """A ``float`` of 32 bits."""


class DoubleType(FractionalType):
    """``float``."""


class StringType(AtomicType):
    """``str``."""


class BinaryType(AtomicType):
    """``bytes``."""


class DateType(AtomicType):
    """``datetime.date``."""


class TimestampType(AtomicType):
    """An instant, as a ``datetime.datetime`` in the interpreter's time zone."""


class TimestampNTZType(AtomicType):
    """A ``datetime.datetime`` without a time zone."""

    @classmethod
    def typeName(cls) -> str:
        return "timestamp_ntz"


class DecimalType(FractionalType):
    """A ``decimal.Decimal`` with ``precision`` digits, ``scale`` of them after the point."""

    def __init__(self, precision: int = 10, scale: int = 0) -> None:
        self.precision = precision
        self.scale = scale

    def simpleString(self) -> str:
        return f"decimal({self.precision},{self.scale})"

    def jsonValue(self) -> Any:
        return self.simpleString()

    def __repr__(self) -> str:
        return f"DecimalType({self.precision},{self.scale})"


class ArrayType(DataType):
    """``list``."""

    def __init__(self, elementType: DataType, containsNull: bool = True) -> None:
        self.elementType = _checked(elementType)
        self.containsNull = containsNull

    def simpleString(self) -> str:
        return f"array<{self.elementType.simpleString()}>"

    def jsonValue(self) -> Any:
        element = self.elementType.jsonValue()
        return {"type": "array", "elementType": element, "containsNull": self.containsNull}

    @classmethod
    def fromJson(cls, json: dict[str, Any]) -> ArrayType:
        return cls(_from_json(json["elementType"]), json["containsNull"])

    def __repr__(self) -> str:
        return f"ArrayType({self.elementType!r}, {self.containsNull})"


class MapType(DataType):
    """``dict``."""

    def __init__(self, keyType: DataType, valueType: DataType, valueContainsNull: bool = True):
        self.keyType = _checked(keyType)
        self.valueType = _checked(valueType)
        self.valueContainsNull = valueContainsNull

    def simpleString(self) -> str:
        return f"map<{self.keyType.simpleString()},{self.valueType.simpleString()}>"

    def jsonValue(self) -> Any:
        return {
            "type": "map",
            "keyType": self.keyType.jsonValue(),
            "valueType": self.valueType.jsonValue(),
            "valueContainsNull": self.valueContainsNull,
        }

    @classmethod
    def fromJson(cls, json: dict[str, Any]) -> MapType:
        key, value = _from_json(json["keyType"]), _from_json(json["valueType"])
        return cls(key, value, json["valueContainsNull"])

    def __repr__(self) -> str:
        return f"MapType({self.keyType!r}, {self.valueType!r}, {self.valueContainsNull})"


class StructField(DataType):
    """A column, or a part of a struct."""

    def __init__(
        self,
        name: str,
        dataType: DataType,
        nullable: bool = True,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        if not isinstance(name, str):
            raise PySparkTypeError(f"A field's name must be a string, not {name!r}.")
        self.name = name
        self.dataType = _checked(dataType)
        self.nullable = nullable
        self.metadata = metadata or {}

    def simpleString(self) -> str:
        return f"{self.name}:{self.dataType.simpleString()}"

    def jsonValue(self) -> Any:
        return {
            "name": self.name,
            "type": self.dataType.jsonValue(),
            "nullable": bool(self.nullable),
            "metadata": self.metadata,
        }

    @classmethod
    def fromJson(cls, json: dict[str, Any]) -> StructField:
        kind = _from_json(json["type"])
        return cls(json["name"], kind, json.get("nullable", True), json.get("metadata"))

    def __repr__(self) -> str:
        return f"StructField({self.name!r}, {self.dataType!r}, {self.nullable})"


class StructType(DataType):
    """The columns of a ``Row``, in order."""

    def __init__(self, fields: list[StructField] | None = None) -> None:
        self.fields = list(fields or [])
        for field in self.fields:
            if not isinstance(field, StructField):
                raise PySparkTypeError(f"A StructType is made of StructFields, not of {field!r}.")

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def fieldNames(self) -> list[str]:
        return self.names

    def add(
        self,
        field: str | StructField,
        data_type: str | DataType | None = None,
        nullable: bool = True,
        metadata: dict[str, Any] | None = None,
    ) -> StructType:
        """Appends a field to this very schema."""
        if not isinstance(field, StructField):
            if data_type is None:
                raise PySparkValueError(f"The field {field} needs a data_type.")
            field = StructField(field, as_type(data_type), nullable, metadata)
        self.fields.append(field)
        return self

    def simpleString(self) -> str:
        return f"struct<{','.join(field.simpleString() for field in self)}>"

    def treeString(self, maxDepth: int = 0) -> str:
        return str(_engine.request("type.tree", self.json(), maxDepth))

    def toDDL(self) -> str:
        return str(_engine.request("type.ddl", self.json()))

    def jsonValue(self) -> Any:
        return {"type": "struct", "fields": [field.jsonValue() for field in self]}

    @classmethod
    def fromJson(cls, json: dict[str, Any]) -> StructType:
        return cls([StructField.fromJson(field) for field in json["fields"]])

    def __iter__(self) -> Iterator[StructField]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __getitem__(self, key: str | int | slice) -> Any:
        if isinstance(key, slice):
            return StructType(self.fields[key])
        if isinstance(key, str) and key not in self.names:
            raise PySparkKeyError(f"No field {key} is among {self.names}.")
        return self.fields[self.names.index(key) if isinstance(key, str) else key]

    def __repr__(self) -> str:
        return f"StructType({self.fields!r})"


_PLAIN: dict[str, type[DataType]] = {
    kind.typeName(): kind
    for kind in (
        *(NullType, BooleanType, ByteType, ShortType, IntegerType, LongType, FloatType),
        *(DoubleType, StringType, BinaryType, DateType, TimestampType, TimestampNTZType),
    )
}


def as_type(kind: DataType | str) -> DataType:
    """The type itself, or the one that the text names."""
    if not isinstance(kind, str):
        return _checked(kind)
    return _PLAIN[kind]() if kind in _PLAIN else DataType.fromDDL(kind)


def _from_json(value: Any) -> DataType:
    if isinstance(value, dict):
        nested: dict[str, Any] = {"array": ArrayType, "map": MapType, "struct": StructType}
        return _checked(nested[value["type"]].fromJson(value))
    if digits := re.fullmatch(r"decimal\(\s*(\d+)\s*,\s*(\d+)\s*\)", value):
        return DecimalType(int(digits[1]), int(digits[2]))
    if value not in _PLAIN:
        raise PySparkValueError(f"The type {value} is not one that Bulti has.")
    return _PLAIN[value]()


def _checked(kind: object) -> DataType:
    if not isinstance(kind, DataType):
        raise PySparkTypeError(f"A type is an object such as StringType(), not {kind!r}.")
    return kind
