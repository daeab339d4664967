"""PySpark's RDD API, on Bulti's engine."""

import importlib.util
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    raise ImportError("Bulti needs Python 3.10 or later. Set PYSPARK_PYTHON to one.")
if importlib.util.find_spec("cloudpickle") is None:
    raise ImportError(
        f"Bulti's driver needs cloudpickle. Run `{sys.executable} -m pip install cloudpickle`; nodes need nothing."
    )

from pyspark.accumulators import Accumulator, AccumulatorParam
from pyspark.conf import SparkConf
from pyspark.core.broadcast import Broadcast
from pyspark.core.context import SparkContext
from pyspark.core.files import SparkFiles
from pyspark.core.rdd import RDD
from pyspark.serializers import CPickleSerializer, MarshalSerializer
from pyspark.status import SparkJobInfo, SparkStageInfo, StatusTracker
from pyspark.storagelevel import StorageLevel
from pyspark.taskcontext import TaskContext
from pyspark.util import InheritableThread, inheritable_thread_target
from pyspark.version import __version__

__all__ = [
    "RDD",
    "Accumulator",
    "AccumulatorParam",
    "Broadcast",
    "CPickleSerializer",
    "InheritableThread",
    "MarshalSerializer",
    "SparkConf",
    "SparkContext",
    "SparkFiles",
    "SparkJobInfo",
    "SparkStageInfo",
    "StatusTracker",
    "StorageLevel",
    "TaskContext",
    "__version__",
    "inheritable_thread_target",
]

_IN_SQL = ("HiveContext", "Row", "SQLContext")

# Scripts use these after a bare `import pyspark`. They load when they are first named.
_SUBMODULES = ("broadcast", "cloudpickle", "context", "files", "rdd", "sql")


def __getattr__(name: str) -> object:
    if name in _IN_SQL:
        return getattr(importlib.import_module("pyspark.sql"), name)
    if name in _SUBMODULES:
        return importlib.import_module(f"pyspark.{name}")
    raise AttributeError(f"module 'pyspark' has no attribute '{name}'")
