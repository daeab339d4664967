"""A DataFrame's rows in groups."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyspark.errors import PySparkTypeError
from pyspark.sql import _engine
from pyspark.sql.column import Column, call

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame


class GroupedData:
    """What ``groupBy`` gives. An aggregate has the keys, and then its own columns."""

    def __init__(self, rows: DataFrame, keys: list[Column]) -> None:
        self._rows = rows
        self._keys = keys

    def agg(self, *exprs: Column | dict[str, str]) -> DataFrame:
        """Takes columns, or one dict that gives columns' names the names of their functions."""
        if len(exprs) == 1 and isinstance(exprs[0], dict) and exprs[0]:
            named = exprs[0]
            return self._rows._step("aggregateNamed", self._keys, list(named), list(named.values()))
        if not exprs or not all(isinstance(each, Column) for each in exprs):
            raise PySparkTypeError(f"agg takes Columns, or one dict of names, and not {exprs}.")
        return self._rows._step("aggregate", self._keys, exprs)

    def count(self) -> DataFrame:
        return self.agg(call("count", 1).alias("count"))

    def avg(self, *cols: str) -> DataFrame:
        return self._rows._step("aggregateNumbers", self._keys, "avg", cols)

    mean = avg

    def max(self, *cols: str) -> DataFrame:
        return self._rows._step("aggregateNumbers", self._keys, "max", cols)

    def min(self, *cols: str) -> DataFrame:
        return self._rows._step("aggregateNumbers", self._keys, "min", cols)

    def sum(self, *cols: str) -> DataFrame:
        return self._rows._step("aggregateNumbers", self._keys, "sum", cols)

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("GroupedData", name)
