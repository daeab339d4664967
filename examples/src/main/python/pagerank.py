"""pagerank.py LINKS [ROUNDS]: ranks pages, from a file with a page and one that it links to on each line."""

import sys
from collections.abc import Iterator
from operator import add

from pyspark import SparkContext


def shares(page: tuple[list[str], float]) -> Iterator[tuple[str, float]]:
    targets, rank = page
    return ((target, rank / len(targets)) for target in targets)


if len(sys.argv) not in (2, 3):
    sys.exit("Usage: pagerank.py LINKS [ROUNDS]")

with SparkContext(appName="PythonPageRank") as sc:
    # With one number of partitions throughout, the joins need no shuffle.
    partitions = sc.defaultParallelism
    links = sc.textFile(sys.argv[1]).map(str.split).filter(len).groupByKey(partitions).mapValues(list).cache()
    ranks = links.mapValues(lambda targets: 1.0)
    for _ in range(int(sys.argv[2]) if len(sys.argv) == 3 else 10):
        sums = links.join(ranks).values().flatMap(shares).reduceByKey(add, partitions)
        ranks = sums.mapValues(lambda total: 0.15 + 0.85 * total)
    for page, rank in ranks.takeOrdered(10, key=lambda pair: (-pair[1], pair[0])):
        print(f"{page} {rank:.3f}")
