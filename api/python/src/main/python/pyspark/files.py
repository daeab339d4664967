"""An earlier place of these names."""

from pyspark.core.files import SparkFiles

__all__ = ["SparkFiles"]
