"""kmeans.py POINTS CLUSTERS: finds the centres of clusters, with a point's numbers on each line. Needs NumPy."""

import sys
from functools import partial

import numpy as np

from pyspark import Broadcast, SparkContext

MOST_ROUNDS = 50


def nearest(centres: Broadcast[np.ndarray], point: np.ndarray) -> tuple[int, tuple[np.ndarray, int]]:
    return int(((centres.value - point) ** 2).sum(axis=1).argmin()), (point, 1)


if len(sys.argv) != 3:
    sys.exit("Usage: kmeans.py POINTS CLUSTERS")

with SparkContext(appName="PythonKMeans") as sc:
    points = sc.textFile(sys.argv[1]).filter(str.strip).map(lambda line: np.array(line.split(), float)).cache()
    centres = np.array(points.takeSample(False, int(sys.argv[2]), seed=1))
    for _ in range(MOST_ROUNDS):
        assigned = points.map(partial(nearest, sc.broadcast(centres)))
        moved = centres.copy()
        for cluster, (total, count) in assigned.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1])).collect():
            moved[cluster] = total / count
        if np.allclose(moved, centres):
            break
        centres = moved
    for centre in sorted(centres.tolist()):
        print(*(f"{number:.2f}" for number in centre))
