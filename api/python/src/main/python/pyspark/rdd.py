"""An earlier place of these names."""

from pyspark.core.rdd import RDD, PipelinedRDD
from pyspark.runtime.keys import Partitioner, portable_hash

__all__ = ["RDD", "Partitioner", "PipelinedRDD", "portable_hash"]
