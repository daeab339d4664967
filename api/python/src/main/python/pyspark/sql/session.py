"""Where DataFrames begin."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property, partial
from types import TracebackType
from typing import Any, ClassVar

from pyspark.conf import SparkConf
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.driver.bridge import Handle
from pyspark.errors import PySparkRuntimeError, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _inference, _values
from pyspark.sql.catalog import Catalog
from pyspark.sql.conf import RuntimeConfig
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.readwriter import DataFrameReader
from pyspark.sql.types import DataType, StructType, as_type
from pyspark.sql.udf import UDFRegistration

_SAMPLED_RECORDS = 100


class _NewBuilder:
    """Gives each ``SparkSession.builder`` a builder of its own."""

    def __get__(self, instance: object, owner: type) -> SparkSession.Builder:
        return SparkSession.Builder()


class SparkSession(_engine.InJvm):
    """A context, with settings, views and functions of its own."""

    class Builder:
        """Gathers the settings of a session, and of its context if none is running."""

        def __init__(self) -> None:
            self._settings: dict[str, str] = {}

        def __call__(self) -> SparkSession.Builder:
            return self

        def config(
            self,
            key: str | None = None,
            value: Any = None,
            conf: SparkConf | None = None,
            *,
            map: dict[str, Any] | None = None,
        ) -> SparkSession.Builder:
            if not isinstance(key, str | None):
                raise PySparkTypeError("config takes a key and a value, or conf=, or map=.")
            given = conf.getAll() if conf else map.items() if map else [(key, value)]
            for name, setting in given:
                if name is not None and setting is not None:
                    self._settings[name] = _engine.setting(setting)
            return self

        def appName(self, name: str) -> SparkSession.Builder:
            return self.config("spark.app.name", name)

        def master(self, master: str) -> SparkSession.Builder:
            return self.config("spark.master", master)

        def enableHiveSupport(self) -> SparkSession.Builder:
            raise _engine.unsupported("Hive, which enableHiveSupport asks for,")

        def getOrCreate(self) -> SparkSession:
            with SparkSession._lock:
                session = SparkSession.getActiveSession()
                if session is None:
                    conf = SparkConf().setAll(list(self._settings.items()))
                    return SparkSession(SparkContext.getOrCreate(conf), options=self._settings)
            for key, value in self._settings.items():
                session.conf.set(key, value)
            return session

        def __getattr__(self, name: str) -> Any:
            raise _engine.no_attribute("SparkSession.builder", name)

    builder = _NewBuilder()
    _lock = threading.RLock()
    _active: ClassVar[SparkSession | None] = None

    def __init__(self, sparkContext: SparkContext, *, options: dict[str, str] | None = None):
        self.sparkContext = self._sc = sparkContext
        self._options = dict(options or {})
        if SparkSession.getActiveSession() is None:
            SparkSession._active = self
        else:
            self._handle = SparkSession.active()._handle

    @cached_property
    def _handle(self) -> Handle:  # type: ignore[override]
        """Made on first use: many scripts take only the context from their session."""
        return _engine.handle("session.create", self._options)

    @classmethod
    def getActiveSession(cls) -> SparkSession | None:
        session = cls._active
        return session if session and session.sparkContext._jsc is not None else None

    @classmethod
    def active(cls) -> SparkSession:
        session = cls.getActiveSession()
        if session is None:
            raise PySparkRuntimeError("No active or default SparkSession: call getOrCreate first.")
        return session

    def newSession(self) -> SparkSession:
        session = SparkSession(self.sparkContext)
        session._handle = _engine.handle("session.fork", self)
        return session

    @property
    def version(self) -> str:
        return self.sparkContext.version

    @property
    def conf(self) -> RuntimeConfig:
        return RuntimeConfig(self)

    @property
    def catalog(self) -> Catalog:
        return Catalog(self)

    @property
    def udf(self) -> UDFRegistration:
        return UDFRegistration(self)

    @property
    def read(self) -> DataFrameReader:
        return DataFrameReader(self)

    @property
    def _jsc(self) -> Any:
        return self.sparkContext._jsc

    @property
    def _jvm(self) -> Any:
        return self.sparkContext._jvm

    def sql(self, sqlQuery: str, args: Any = None, **kwargs: Any) -> DataFrame:
        if args or kwargs:
            raise _engine.unsupported("A parameter of SQL text")
        return self._frame("sql", sqlQuery)

    def table(self, tableName: str) -> DataFrame:
        return self._frame("table", tableName)

    def range(self, start: int, end: int | None = None, step: int = 1, numPartitions: int | None = None) -> DataFrame:
        bounds = (0, int(start)) if end is None else (int(start), int(end))
        return self._frame("range", *bounds, int(step), numPartitions)

    def createDataFrame(
        self,
        data: Any,
        schema: DataType | str | Sequence[str] | None = None,
        samplingRatio: float | None = None,
        verifySchema: bool = True,
    ) -> DataFrame:
        """Takes an RDD, a list or a pandas DataFrame. Values are always checked."""
        if isinstance(data, DataFrame):
            raise PySparkTypeError("The data is a DataFrame already.")
        if type(data).__module__.partition(".")[0] == "pandas":
            schema = [str(name) for name in data.columns] if schema is None else schema
            data = data.astype(object).where(data.notna(), None).itertuples(index=False, name=None)
        records = data if isinstance(data, RDD) else list(data)
        if isinstance(schema, (DataType, str)):
            kind, names = as_type(schema), []
        else:
            names = list(schema or [])
            kind = _inferred(records, names, samplingRatio)
        write = partial(_values.write_rows, kind)
        struct = kind if isinstance(kind, StructType) else StructType().add("value", kind)
        if isinstance(records, RDD):
            rows = self._frame("frames", struct.json(), _engine.frames_of(records.mapPartitions(write)))
        else:
            rows = self._frame("local", struct.json(), _engine.frame_of(list(write(records))))
        return rows.toDF(*names, *struct.names[len(names) :]) if names else rows

    def stop(self) -> None:
        self.sparkContext.stop()

    def __enter__(self) -> SparkSession:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.stop()

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("SparkSession", name)

    def _frame(self, operation: str, *arguments: Any) -> DataFrame:
        return DataFrame(_engine.handle(f"source.{operation}", self, *arguments), self)


def _inferred(records: RDD[Any] | list[Any], names: list[str], ratio: float | None) -> StructType:
    """An RDD's types are those of its first record, or of the first few that have no None."""
    if not isinstance(records, RDD):
        schema = _inference.schema_of(records, names)
    elif ratio is not None:
        sampled = records if ratio >= 0.99 else records.sample(False, ratio)
        found = sampled.mapPartitions(lambda part: [_inference.schema_of(part, names)]).collect()
        schema = _inference.merged_schemas(found)
    else:
        schema = _inference.schema_of(records.take(1), names)
        if _inference.is_undetermined(schema):
            for record in records.take(_SAMPLED_RECORDS):
                schema = _inference.merged_schemas([schema, _inference.schema_of([record], names)])
                if not _inference.is_undetermined(schema):
                    break
    if len(schema) == 0:
        raise PySparkValueError("[CANNOT_INFER_EMPTY_SCHEMA] The data is empty: give a schema.")
    if _inference.is_undetermined(schema):
        raise PySparkValueError(
            "[CANNOT_DETERMINE_TYPE] Some columns hold only None or empty collections, in"
            f" {schema.simpleString()}. Give a schema."
        )
    return schema
