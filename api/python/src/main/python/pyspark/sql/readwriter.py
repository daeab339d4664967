"""Reads and writes files of rows. Each keyword argument is an option of the format."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from pyspark.core.rdd import RDD
from pyspark.errors import PySparkTypeError
from pyspark.sql import _engine
from pyspark.sql.column import spread
from pyspark.sql.types import StringType, StructType, as_type

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame
    from pyspark.sql.session import SparkSession

Path = str | os.PathLike[str]
Paths = Path | Sequence[Path]
Schema = StructType | str | None
Folders = str | Sequence[str] | None
Self = TypeVar("Self", bound="_Options")


class _Options:
    def __init__(self) -> None:
        self._format: str | None = None
        self._options: dict[str, str] = {}

    def format(self: Self, source: str) -> Self:
        self._format = source
        return self

    def option(self: Self, key: str, value: Any) -> Self:
        self._options = {k: text for k, text in self._options.items() if k.lower() != key.lower()}
        if value is not None:
            self._options[key] = _engine.setting(value)
        return self

    def options(self: Self, **options: Any) -> Self:
        for key, value in options.items():
            self.option(key, value)
        return self

    def _take(self, source: str | None, options: dict[str, Any]) -> None:
        self._format = source or self._format
        self.options(**{key: value for key, value in options.items() if value is not None})

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute(type(self).__name__, name)


class DataFrameReader(_Options):
    """What ``spark.read`` gives. It lists files, and infers their schema, once it has paths."""

    def __init__(self, spark: SparkSession) -> None:
        super().__init__()
        self._spark = spark
        self._schema: str | None = None

    def schema(self, schema: Schema) -> DataFrameReader:
        if schema is not None:
            if not isinstance(kind := as_type(schema), StructType):
                raise PySparkTypeError(f"A schema has named fields, unlike {kind!r}.")
            self._schema = kind.json()
        return self

    def load(self, path: Any = None, format: str | None = None, schema: Schema = None, **options: Any) -> DataFrame:
        self.schema(schema)._take(format, options)
        how = self._format, self._options, self._schema
        if isinstance(path, RDD):
            lines = self._spark.createDataFrame(path.map(_decoded), StringType())
            return lines._step("parse", *how)
        paths = [] if path is None else [os.fspath(each) for each in spread([path])]
        return self._spark._frame("read", paths, *how)

    def text(
        self, paths: Paths, wholetext: bool | None = None, lineSep: str | None = None, **options: Any
    ) -> DataFrame:
        return self.load(paths, "text", wholetext=wholetext, lineSep=lineSep, **options)

    def csv(self, path: Paths | RDD[Any], schema: Schema = None, sep: str | None = None, **options: Any) -> DataFrame:
        return self.load(path, "csv", schema, sep=sep, **options)

    def json(self, path: Paths | RDD[Any], schema: Schema = None, **options: Any) -> DataFrame:
        return self.load(path, "json", schema, **options)

    def parquet(self, *paths: Path, **options: Any) -> DataFrame:
        return self.load(spread(paths), "parquet", **options)

    def table(self, tableName: str) -> DataFrame:
        return self._spark.table(tableName)


class DataFrameWriter(_Options):
    """What ``df.write`` gives."""

    def __init__(self, df: DataFrame) -> None:
        super().__init__()
        self._rows = df
        self._mode = "error"
        self._folders: list[str] = []

    def mode(self, saveMode: str | None) -> DataFrameWriter:
        self._mode = saveMode or self._mode
        return self

    def partitionBy(self, *cols: str | Sequence[str]) -> DataFrameWriter:
        self._folders = spread(cols)
        return self

    def save(
        self,
        path: Path | None = None,
        format: str | None = None,
        mode: str | None = None,
        partitionBy: Folders = None,
        **options: Any,
    ) -> None:
        self.mode(mode)._take(format, options)
        if partitionBy is not None:
            self.partitionBy(partitionBy)
        folder = None if path is None else os.fspath(path)
        self._rows._ask("write", self._format, folder, self._mode, self._folders, self._options)

    def text(self, path: Path, compression: str | None = None, **options: Any) -> None:
        self.save(path, "text", compression=compression, **options)

    def csv(self, path: Path, mode: str | None = None, **options: Any) -> None:
        self.save(path, "csv", mode, **options)

    def json(self, path: Path, mode: str | None = None, **options: Any) -> None:
        self.save(path, "json", mode, **options)

    def parquet(self, path: Path, mode: str | None = None, partitionBy: Folders = None, **options: Any) -> None:
        self.save(path, "parquet", mode, partitionBy, **options)


def _decoded(line: Any) -> Any:
    return line.decode() if isinstance(line, (bytes, bytearray)) else line
