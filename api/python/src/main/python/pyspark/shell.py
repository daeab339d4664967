"""What `bin/pyspark` runs before the first prompt, or in a notebook's kernel: it defines `sc` and `spark`."""

import atexit
import importlib.util
import os
import platform
import sys
from typing import Any

# IPython puts this file's folder on the path, where `pyspark.cloudpickle` would pass for the real one.
sys.path[:] = [entry for entry in sys.path if entry != os.path.dirname(__file__)]

from pyspark import SparkConf, SparkContext, StorageLevel  # noqa: E402, F401

sc = SparkContext.getOrCreate()
atexit.register(sc.stop)
print(f"Bulti, with the API of Spark {sc.version}, in Python {platform.python_version()}.")
if sc.uiWebUrl:
    print(f"The web UI is at {sc.uiWebUrl}.")
print(f"SparkContext available as 'sc' (master = {sc.master}, app id = {sc.applicationId}).")

if importlib.util.find_spec("pyspark.sql"):
    spark: Any = importlib.import_module("pyspark.sql").SparkSession.builder.getOrCreate()
    sql = spark.sql
    sqlContext = importlib.import_module("pyspark.sql").SQLContext(sc)
    print("SparkSession available as 'spark'.")

if os.path.isfile(os.environ.get("OLD_PYTHONSTARTUP", "")):
    with open(os.environ["OLD_PYTHONSTARTUP"]) as _startup:
        exec(compile(_startup.read(), _startup.name, "exec"))
