"""Many scripts begin with `findspark.init()`. Where this module is found, `pyspark` is importable already."""

import os


def init(*arguments: object, **options: object) -> None:
    pass


def find() -> str:
    return os.environ.get("SPARK_HOME", "")
