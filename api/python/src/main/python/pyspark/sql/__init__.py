"""SparkSession, rows and files of rows. Every step is planned and run by the JVM."""

from pyspark.sql import _engine
from pyspark.sql.catalog import Catalog
from pyspark.sql.column import Column
from pyspark.sql.context import SQLContext
from pyspark.sql.dataframe import DataFrame, DataFrameNaFunctions
from pyspark.sql.group import GroupedData
from pyspark.sql.readwriter import DataFrameReader, DataFrameWriter
from pyspark.sql.session import SparkSession
from pyspark.sql.types import Row
from pyspark.sql.udf import UDFRegistration

__all__ = [
    "Catalog",
    "Column",
    "DataFrame",
    "DataFrameNaFunctions",
    "DataFrameReader",
    "DataFrameWriter",
    "GroupedData",
    "Row",
    "SQLContext",
    "SparkSession",
    "UDFRegistration",
]


def __getattr__(name: str) -> object:
    if name in ("HiveContext", "Observation", "Window", "WindowSpec"):
        raise _engine.unsupported(f"pyspark.sql.{name}")
    raise AttributeError(f"module {__name__} has no attribute {name}")
