"""A session under its older name."""

from __future__ import annotations

from typing import Any

from pyspark.core.context import SparkContext
from pyspark.sql import _engine
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.readwriter import DataFrameReader
from pyspark.sql.session import SparkSession


class SQLContext:
    """Passes each call on to the context's session."""

    def __init__(self, sparkContext: SparkContext, sparkSession: SparkSession | None = None):
        session = sparkSession or SparkSession.getActiveSession() or SparkSession(sparkContext)
        self.sparkSession = session
        self.createDataFrame = session.createDataFrame
        self.range = session.range
        self.sql = session.sql
        self.table = session.table
        self.udf = session.udf
        self.registerFunction = session.udf.register
        self.setConf = session.conf.set
        self.getConf = session.conf.get
        self.cacheTable = session.catalog.cacheTable
        self.uncacheTable = session.catalog.uncacheTable
        self.clearCache = session.catalog.clearCache
        self.dropTempTable = session.catalog.dropTempView

    @classmethod
    def getOrCreate(cls, sc: SparkContext) -> SQLContext:
        return cls(sc)

    @property
    def read(self) -> DataFrameReader:
        return self.sparkSession.read

    def registerDataFrameAsTable(self, df: DataFrame, tableName: str) -> None:
        df.createOrReplaceTempView(tableName)

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("SQLContext", name)
