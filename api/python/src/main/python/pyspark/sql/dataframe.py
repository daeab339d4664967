"""DataFrames, each of which stands for a relation in the JVM."""

from __future__ import annotations

import importlib
import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial, reduce
from typing import TYPE_CHECKING, Any

from pyspark.driver.bridge import Handle
from pyspark.errors import PySparkAttributeError, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _values
from pyspark.sql.column import Column, as_condition, column, columns, literal, made, spread
from pyspark.sql.group import GroupedData
from pyspark.sql.readwriter import DataFrameWriter
from pyspark.sql.types import Row, StructType
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD
    from pyspark.sql.session import SparkSession

Names = str | Sequence[str] | None


class DataFrame(_engine.InJvm):
    """Rows with a schema. Each step is checked at once, and computed by an action."""

    isStreaming = False

    def __init__(self, handle: Handle, session: SparkSession) -> None:
        self._handle = handle
        self.sparkSession = session

    # What it is.

    @property
    def schema(self) -> StructType:
        return StructType.fromJson(self._schema)

    @property
    def columns(self) -> list[str]:
        return [field["name"] for field in self._schema["fields"]]

    @property
    def dtypes(self) -> list[tuple[str, str]]:
        return [(field.name, field.dataType.simpleString()) for field in self.schema]

    def printSchema(self, level: int | None = None) -> None:
        print(self.schema.treeString(level or 0))

    def explain(self, extended: bool | str | None = None, mode: str | None = None) -> None:
        print(self._ask("explain"))

    def __getitem__(self, item: int | str | Column | list[Any] | tuple[Any, ...]) -> Any:
        if isinstance(item, Column):
            return self.filter(item)
        if isinstance(item, (list, tuple)):
            return self.select(*item)
        if isinstance(item, int):
            return made("at", self, range(len(self.columns))[item])
        if not isinstance(item, str):
            raise PySparkTypeError(f"A DataFrame takes a name, a Column or a list, not {item!r}.")
        return made("of", self, item)

    def __getattr__(self, name: str) -> Column:
        if name.startswith("__") or name in ("_handle", "_schema"):
            raise AttributeError(name)
        if name not in self.columns:
            raise PySparkAttributeError(
                f"{name} is none of the columns {self.columns}, and no method of a DataFrame in"
                " the part of Spark SQL that Bulti has."
            )
        return made("of", self, "`" + name.replace("`", "``") + "`")

    def __repr__(self) -> str:
        return f"DataFrame[{', '.join(f'{name}: {kind}' for name, kind in self.dtypes)}]"

    # Conversions.

    @cached_property
    def rdd(self) -> RDD[Row]:
        frames = _engine.handle("rows.frames", self)
        return _engine.rdd_over(frames).mapPartitions(partial(_values.read_rows, self.schema))

    def toJSON(self, use_unicode: bool = True) -> RDD[Any]:
        lines = self._step("toJSON").rdd
        return lines.map(lambda row: row[0] if use_unicode else row[0].encode())

    def toPandas(self) -> Any:
        return importlib.import_module("pandas").DataFrame.from_records(self.collect(), columns=self.columns)

    def toDF(self, *cols: str) -> DataFrame:
        return self._step("toDF", cols)

    def alias(self, alias: str) -> DataFrame:
        return self._step("alias", alias)

    def transform(self, func: Callable[..., DataFrame], *args: Any, **kwargs: Any) -> DataFrame:
        return func(self, *args, **kwargs)

    @property
    def write(self) -> DataFrameWriter:
        return DataFrameWriter(self)

    def createTempView(self, name: str) -> None:
        self._ask("createView", name, False)

    def createOrReplaceTempView(self, name: str) -> None:
        self._ask("createView", name, True)

    registerTempTable = createOrReplaceTempView

    # Columns.

    def select(self, *cols: Any) -> DataFrame:
        return self._step("select", columns(cols))

    def selectExpr(self, *expr: Any) -> DataFrame:
        return self.select([made("parse", self.sparkSession, text) for text in spread(expr)])

    def withColumn(self, colName: str, col: Column) -> DataFrame:
        return self.withColumns({colName: col})

    def withColumns(self, colsMap: dict[str, Column]) -> DataFrame:
        for name, value in colsMap.items():
            if not isinstance(value, Column):
                raise PySparkTypeError(f"{name} needs a Column, not {value!r}. Use lit or col.")
        return self._step("withColumns", list(colsMap), list(colsMap.values()))

    def withColumnRenamed(self, existing: str, new: str) -> DataFrame:
        return self._step("withColumnRenamed", existing, new)

    def withColumnsRenamed(self, colsMap: dict[str, str]) -> DataFrame:
        return reduce(lambda rows, names: rows.withColumnRenamed(*names), colsMap.items(), self)

    def drop(self, *cols: str | Column) -> DataFrame:
        others = [column(each) for each in cols if not isinstance(each, str)]
        return self._step("drop", [each for each in cols if isinstance(each, str)], others)

    # Rows.

    def filter(self, condition: Column | str) -> DataFrame:
        parsed = made("parse", self.sparkSession, condition) if isinstance(condition, str) else condition
        return self._step("filter", as_condition(parsed))

    where = filter

    def limit(self, num: int) -> DataFrame:
        return self._step("limit", num)

    def offset(self, num: int) -> DataFrame:
        return self._step("offset", num)

    def distinct(self) -> DataFrame:
        return self._step("distinct")

    def dropDuplicates(self, subset: Names = None) -> DataFrame:
        return self.distinct() if subset is None else self._step("dropDuplicates", _names(subset))

    drop_duplicates = dropDuplicates

    def sample(self, withReplacement: Any = None, fraction: Any = None, seed: Any = None) -> Any:
        if isinstance(withReplacement, float):
            return self.sample(False, withReplacement, fraction if seed is None else seed)
        if fraction is None:
            raise PySparkTypeError("sample needs a fraction.")
        seed = random.getrandbits(63) if seed is None else int(seed)
        return self._step("sample", bool(withReplacement), float(fraction), seed)

    def sort(self, *cols: Any, ascending: Any = True) -> DataFrame:
        return self._step("sort", self._ordered(cols, ascending), True)

    orderBy = sort

    def sortWithinPartitions(self, *cols: Any, ascending: Any = True) -> DataFrame:
        return self._step("sort", self._ordered(cols, ascending), False)

    def coalesce(self, numPartitions: int) -> DataFrame:
        return self._step("coalesce", numPartitions)

    def repartition(self, numPartitions: int | Column | str, *cols: Any) -> DataFrame:
        if isinstance(numPartitions, int):
            return self._step("repartition", numPartitions, columns(cols))
        return self._step("repartition", None, columns([numPartitions, *cols]))

    def hint(self, name: str, *parameters: Any) -> DataFrame:
        """No hint changes an answer, and only ``broadcast`` changes the plan."""
        return self._step("broadcast") if name.lower() == "broadcast" else self

    @property
    def na(self) -> DataFrameNaFunctions:
        return DataFrameNaFunctions(self)

    def dropna(self, how: str = "any", thresh: int | None = None, subset: Names = None) -> Any:
        if how not in ("any", "all"):
            raise PySparkValueError(f"how must be any or all, not {how}.")
        least = 1 if thresh is None and how == "all" else thresh
        return self._step("dropNulls", least, _names(subset))

    def fillna(self, value: Any, subset: Names = None) -> DataFrame:
        if isinstance(value, dict):
            return self._step("fillEach", list(value), [literal(each) for each in value.values()])
        if not isinstance(value, (bool, int, float, str)):
            raise PySparkTypeError(f"fillna takes a number, a bool, a str or a dict: {value!r}.")
        return self._step("fillNulls", literal(value), _names(subset))

    # Groups.

    def groupBy(self, *cols: Any) -> GroupedData:
        return GroupedData(self, self._columns(cols))

    groupby = groupBy

    def agg(self, *exprs: Column | dict[str, str]) -> DataFrame:
        return self.groupBy().agg(*exprs)

    def describe(self, *cols: Any) -> DataFrame:
        return (self.select(*cols) if cols else self)._step("describe")

    # Two DataFrames.

    def crossJoin(self, other: DataFrame) -> DataFrame:
        return self._step("join", other, "cross", None)

    def join(self, other: DataFrame, on: Any = None, how: str | None = None) -> DataFrame:
        keys = [] if on is None else spread([on])
        if keys and isinstance(keys[0], str):
            return self._step("joinUsing", other, how or "inner", keys)
        condition = reduce(Column.__and__, map(as_condition, keys)) if keys else None
        return self._step("join", other, how or "inner", condition)

    def union(self, other: DataFrame) -> DataFrame:
        return self._step("union", other)

    unionAll = union

    def unionByName(self, other: DataFrame, allowMissingColumns: bool = False) -> DataFrame:
        return self._step("unionByName", other, allowMissingColumns)

    def intersect(self, other: DataFrame) -> DataFrame:
        return self._step("intersect", other, False)

    def intersectAll(self, other: DataFrame) -> DataFrame:
        return self._step("intersect", other, True)

    def subtract(self, other: DataFrame) -> DataFrame:
        return self._step("except", other, False)

    def exceptAll(self, other: DataFrame) -> DataFrame:
        return self._step("except", other, True)

    # The cache.

    def cache(self) -> DataFrame:
        return self.persist()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_DESER) -> Any:
        level = storageLevel
        places = level.useDisk, level.useMemory, level.useOffHeap
        self._ask("persist", *places, level.deserialized, level.replication)
        return self

    def unpersist(self, blocking: bool = False) -> DataFrame:
        self._ask("unpersist")
        return self

    @property
    def storageLevel(self) -> StorageLevel:
        return StorageLevel(*self._ask("storage"))

    @property
    def is_cached(self) -> bool:
        return bool(self.storageLevel.useMemory or self.storageLevel.useDisk)

    # Actions.

    def count(self) -> int:
        return int(self._ask("count"))

    def isEmpty(self) -> bool:
        return not self.take(1)

    def collect(self) -> list[Row]:
        return list(_values.read_rows(self.schema, self._ask("collect")))

    def take(self, num: int) -> list[Row]:
        return list(_values.read_rows(self.schema, self._ask("take", num)))

    def head(self, n: int | None = None) -> Any:
        return self.first() if n is None else self.take(n)

    def first(self) -> Row | None:
        return next(iter(self.take(1)), None)

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Row]:
        return self.rdd.toLocalIterator(prefetchPartitions)

    def foreach(self, f: Callable[[Row], Any]) -> None:
        self.rdd.foreach(f)

    def foreachPartition(self, f: Callable[[Iterable[Row]], Any]) -> None:
        self.rdd.foreachPartition(f)

    def show(self, n: int = 20, truncate: bool | int = True, vertical: bool = False) -> None:
        print(self._ask("show", n, 20 if truncate is True else int(truncate), bool(vertical)))

    @cached_property
    def _schema(self) -> dict[str, Any]:
        return dict(json.loads(self._ask("schema")))

    def _ask(self, operation: str, *arguments: Any) -> Any:
        return _engine.request(f"rows.{operation}", self, *arguments)

    def _step(self, operation: str, *arguments: Any) -> DataFrame:
        return DataFrame(_engine.handle(f"step.{operation}", self, *arguments), self.sparkSession)

    def _columns(self, cols: Iterable[Any]) -> list[Column]:
        """Columns, their names, or their positions from 1."""
        return [self[c - 1] if isinstance(c, int) and c > 0 else column(c) for c in spread(cols)]

    def _ordered(self, cols: Iterable[Any], ascending: Any) -> list[Column]:
        """A negative position sorts that column downward."""
        keys = self._columns(self._columns([-c])[0].desc() if isinstance(c, int) and c < 0 else c for c in spread(cols))
        rising = ascending if isinstance(ascending, list) else [ascending] * len(keys)
        if not keys or len(rising) != len(keys):
            raise PySparkValueError("A sort needs columns, and one value of ascending for each.")
        return [key if up else key.desc() for key, up in zip(keys, rising)]


class DataFrameNaFunctions:
    """Drops rows that hold null or NaN, or fills those places."""

    def __init__(self, df: DataFrame) -> None:
        self.drop = df.dropna
        self.fill = df.fillna

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("DataFrame.na", name)


def _names(names: Names) -> list[str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)
