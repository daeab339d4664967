"""The exceptions, where older scripts import them from."""

from pyspark.errors import (
    AnalysisException,
    IllegalArgumentException,
    ParseException,
    PythonException,
)

__all__ = ["AnalysisException", "IllegalArgumentException", "ParseException", "PythonException"]
