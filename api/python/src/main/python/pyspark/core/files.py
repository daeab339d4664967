"""Finds this process's copies of the files given to `addFile` or `--files`."""

import os
from typing import ClassVar

from pyspark.errors import PySparkRuntimeError


class SparkFiles:
    _root: ClassVar[str | None] = None

    @classmethod
    def get(cls, filename: str) -> str:
        return os.path.abspath(os.path.join(cls.getRootDirectory(), filename))

    @classmethod
    def getRootDirectory(cls) -> str:
        if SparkFiles._root is None:
            raise PySparkRuntimeError("SparkFiles needs a running SparkContext.")
        return SparkFiles._root
