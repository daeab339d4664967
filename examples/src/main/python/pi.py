"""pi.py [PARTITIONS]: estimates pi by throwing darts at a square."""

import sys
from operator import add
from random import Random

from pyspark import SparkContext

DARTS = 100_000


def hits(seed: int) -> int:
    """A seed for each partition makes a task that is tried again give the same answer."""
    random = Random(seed).random
    return sum(random() ** 2 + random() ** 2 <= 1 for _ in range(DARTS))


partitions = int(sys.argv[1]) if len(sys.argv) > 1 else 2
with SparkContext(appName="PythonPi") as sc:
    inside = sc.range(partitions, numSlices=partitions).map(hits).reduce(add)
print(f"Pi is roughly {4 * inside / (DARTS * partitions):.4f}")
