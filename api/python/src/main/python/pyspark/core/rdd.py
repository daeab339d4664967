"""The RDD. Its methods only build plans and run them; `pyspark.runtime` does the work."""

import builtins
import functools
import heapq
import importlib
import math
import operator
import os
import random
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain, count, pairwise
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from pyspark.driver import bridge, jobs, keyed
from pyspark.driver.jvm import NoGateway
from pyspark.driver.plan import Dataset, Plan, Planner, over_sides
from pyspark.errors import PySparkRuntimeError, UnsupportedOperationException
from pyspark.resultiterable import ResultIterable
from pyspark.runtime import combining, frames, sampling, sinks, sources, steps, summaries
from pyspark.runtime.batches import is_immutable
from pyspark.runtime.blocks import require_pairs
from pyspark.runtime.keys import Partitioner, canonical, portable_hash
from pyspark.statcounter import StatCounter
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext

T = TypeVar("T")
U = TypeVar("U")
Pair = tuple[Any, Any]
Placing = Callable[[Any], int]
Binary = Callable[[Any, Any], Any]

_TAKE_GROWTH = 4
_WIDEST_MERGE_ON_DRIVER = 8
_SEQUENCE_FILES = "org.apache.hadoop.mapred.SequenceFileOutputFormat"


def _identity(value: T) -> T:
    return value


class BoundedFloat(float):
    """An estimate, which lies between `low` and `high` with this confidence."""

    confidence: float
    low: float
    high: float

    def __new__(cls, mean: float, confidence: float, low: float, high: float) -> "BoundedFloat":
        value = super().__new__(cls, mean)
        value.confidence, value.low, value.high = confidence, low, high
        return value


class RDD(Generic[T]):
    """A collection in partitions, which is computed when an action needs it."""

    _is_driver_only = True
    _jrdd = NoGateway("rdd._jrdd")

    def __init__(
        self,
        ctx: "SparkContext",
        origin: "Plan | tuple[RDD[Any], steps.Step]",
        partitioner: Partitioner | None = None,
    ) -> None:
        self.ctx = ctx
        self.partitioner = partitioner
        self.is_cached = False
        self.is_checkpointed = False
        self._origin = origin
        self._site = bridge.call_site()
        self._node: Dataset | None = None
        self._name: str | None = None
        self._collected: Plan | None = None

    def _plan(self) -> Plan:
        rdd: RDD[Any] = self
        later: list[steps.Step] = []
        while not isinstance(rdd._origin, Plan):
            rdd, step = rdd._origin
            later.append(step)
        return rdd._origin.then(*reversed(later))

    def _whole_plan(self) -> Plan:
        """As in PySpark, an RDD that was collected keeps those records when a function's variable changes."""
        return self._plan().pinned(self._collected)

    @property
    def _planner(self) -> Planner:
        return self.ctx._planner

    def _dataset(self) -> Dataset:
        """The JVM's node for this RDD. Later steps fuse with this one's all the same, unless it is kept."""
        if self._node is None:
            self._node = self._planner.dataset(self._whole_plan(), self._site)
            if self._name is not None:
                self._node.ask("setName", self._name)
        return self._node

    def _kept_dataset(self) -> Dataset:
        dataset = self._dataset()
        self._origin = Plan((dataset,))
        return dataset

    def _step(self, kind: str, function: object, keeps_keys: bool) -> "RDD[Any]":
        if not callable(function):
            raise TypeError(f"{bridge.call_site()[0]} needs a function, not a {type(function).__name__}.")
        return RDD(self.ctx, (self, (kind, function)), self.partitioner if keeps_keys else None)

    def _summarize(self, function: Callable[[Iterator[Any]], U], purpose: jobs.Purpose = "action") -> list[U]:
        return jobs.summarize(self._planner, self._plan(), function, purpose)

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "An RDD can only be used on the driver, not in a function that tasks run or in a broadcast. Join the"
            " two RDDs, or collect one and broadcast the result."
        )

    def __repr__(self) -> str:
        name = "" if self._name is None else f"{self._name} "
        return f"{name}PythonRDD[{self.id()}] at {self._site[0]} at {self._site[1]}"

    @property
    def context(self) -> "SparkContext":
        return self.ctx

    def id(self) -> int:
        return self._dataset().ask("id")

    def name(self) -> str | None:
        return self._name

    def setName(self, name: str) -> "RDD[T]":
        self._name = name
        if self._node is not None:
            self._node.ask("setName", name)
        return self

    def getNumPartitions(self) -> int:
        return self._plan().inputs[0].partitions

    def toDebugString(self) -> bytes:
        return self._dataset().ask("lineage").encode()

    # Persistence.

    def cache(self) -> "RDD[T]":
        return self.persist()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> "RDD[T]":
        level = storageLevel
        flags = map(bool, (level.useDisk, level.useMemory, level.useOffHeap, level.deserialized))
        if not self._kept_dataset().ask("persist", *flags, level.replication):
            raise UnsupportedOperationException(
                "Cannot change storage level of an RDD after it was already assigned a level. Unpersist it first."
            )
        self.is_cached = True
        return self

    def unpersist(self, blocking: bool = False) -> "RDD[T]":
        self.is_cached = False
        if self._node is not None:
            self._node.ask("unpersist", bool(blocking))
        return self

    def getStorageLevel(self) -> StorageLevel:
        return StorageLevel.NONE if self._node is None else StorageLevel(*self._node.ask("storage"))

    def checkpoint(self) -> None:
        self._kept_dataset().ask("checkpoint")
        self.is_checkpointed = True

    def localCheckpoint(self) -> None:
        self._kept_dataset().ask("localCheckpoint")

    def _checkpoint_state(self) -> tuple[bool, bool, str | None]:
        return (False, False, None) if self._node is None else self._node.ask("checkpointState")

    def isCheckpointed(self) -> bool:
        return self._checkpoint_state()[0]

    def isLocallyCheckpointed(self) -> bool:
        return self._checkpoint_state()[1]

    def getCheckpointFile(self) -> str | None:
        return self._checkpoint_state()[2]

    def cleanShuffleDependencies(self, blocking: bool = False) -> None:
        """Deletes the shuffles behind this RDD, up to its persisted ancestors, in the background."""
        self._dataset().ask("discardShuffles")

    # Transformations within a partition.

    def map(self, f: Callable[[T], U], preservesPartitioning: bool = False) -> "RDD[U]":
        return self._step(steps.MAP, f, preservesPartitioning)

    def flatMap(self, f: Callable[[T], Iterable[U]], preservesPartitioning: bool = False) -> "RDD[U]":
        return self._step(steps.FLAT_MAP, f, preservesPartitioning)

    def filter(self, f: Callable[[T], object]) -> "RDD[T]":
        return self._step(steps.FILTER, f, True)

    def mapValues(self, f: Callable[[Any], U]) -> "RDD[tuple[Any, U]]":
        return self._step(steps.MAP_VALUES, f, True)

    def flatMapValues(self, f: Callable[[Any], Iterable[U]]) -> "RDD[tuple[Any, U]]":
        return self._step(steps.FLAT_MAP_VALUES, f, True)

    def keyBy(self, f: Callable[[T], U]) -> "RDD[tuple[U, T]]":
        return self._step(steps.KEY_BY, f, False)

    def keys(self) -> "RDD[Any]":
        return RDD(self.ctx, (self, (steps.KEYS, None)))

    def values(self) -> "RDD[Any]":
        return RDD(self.ctx, (self, (steps.VALUES, None)))

    def mapPartitions(self, f: Callable[[Iterator[T]], Iterable[U]], preservesPartitioning: bool = False) -> "RDD[U]":
        return self._step(steps.PARTITION, f, preservesPartitioning)

    def mapPartitionsWithIndex(
        self, f: Callable[[int, Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
    ) -> "RDD[U]":
        return self._step(steps.PARTITION_WITH_INDEX, f, preservesPartitioning)

    def mapPartitionsWithSplit(
        self, f: Callable[[int, Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
    ) -> "RDD[U]":
        warnings.warn("mapPartitionsWithSplit is now mapPartitionsWithIndex.", FutureWarning, stacklevel=2)
        return self.mapPartitionsWithIndex(f, preservesPartitioning)

    def glom(self) -> "RDD[list[T]]":
        return self.mapPartitions(summaries.glommed)

    def pipe(self, command: str, env: Mapping[str, str] | None = None, checkCode: bool = False) -> "RDD[str]":
        from pyspark.runtime.piping import pipe

        return self.mapPartitions(partial(pipe, command, dict(env or {}), checkCode))

    def zipWithIndex(self) -> "RDD[tuple[T, int]]":
        sizes = self._summarize(summaries.size, "preparation") if self.getNumPartitions() > 1 else []
        starts = [0, *accumulate(sizes)]
        return self.mapPartitionsWithIndex(lambda index, records: zip(records, count(starts[index])))

    def zipWithUniqueId(self) -> "RDD[tuple[T, int]]":
        step = self.getNumPartitions()
        return self.mapPartitionsWithIndex(lambda index, records: zip(records, count(index, step)))

    # Samples.

    def sample(self, withReplacement: bool, fraction: float, seed: int | None = None) -> "RDD[T]":
        if not fraction >= 0:
            raise ValueError(f"A sample's fraction cannot be {fraction}.")
        if withReplacement:
            return self.mapPartitionsWithIndex(partial(sampling.with_replacement, fraction, _seed(seed)), True)
        return self.mapPartitionsWithIndex(partial(sampling.between, 0, fraction, _seed(seed)), True)

    def sampleByKey(self, withReplacement: bool, fractions: Mapping[Any, float], seed: int | None = None) -> "RDD[T]":
        if not all(fraction >= 0 for fraction in fractions.values()):
            raise ValueError("A sample's fractions cannot be negative.")
        return self.mapPartitionsWithIndex(partial(sampling.by_key, withReplacement, fractions, _seed(seed)), True)

    def randomSplit(self, weights: Sequence[float], seed: int | None = None) -> "list[RDD[T]]":
        if not all(weight >= 0 for weight in weights) or not sum(weights) > 0:
            raise ValueError("The weights cannot be negative, and their sum must be positive.")
        totals = [0, *accumulate(weights)]
        edges, chosen = [total / totals[-1] for total in totals], _seed(seed)
        return [
            self.mapPartitionsWithIndex(partial(sampling.between, low, high, chosen), True)
            for low, high in pairwise(edges)
        ]

    def takeSample(self, withReplacement: bool, num: int, seed: int | None = None) -> list[T]:
        if num < 0:
            raise ValueError("A sample's size cannot be negative.")
        if num > sys.maxsize // 2:
            raise ValueError(f"A sample cannot have {num} records.")
        return keyed.take_sample(self._planner, self._plan(), withReplacement, num, random.Random(_seed(seed)))

    # Transformations across partitions.

    def union(self, other: "RDD[U]") -> "RDD[T | U]":
        return union(self.ctx, [self, other])

    def __add__(self, other: "RDD[U]") -> "RDD[T | U]":
        return self.union(other)

    def zip(self, other: "RDD[U]") -> "RDD[tuple[T, U]]":
        if self.getNumPartitions() != _require_rdd(other).getNumPartitions():
            raise ValueError("Can only zip RDDs that have the same number of partitions.")
        return RDD(self.ctx, _aligned(self._planner, sources.zip_records, [self, other]))

    def cartesian(self, other: "RDD[U]") -> "RDD[tuple[T, U]]":
        handles = [self._dataset().handle, _require_rdd(other)._dataset().handle]
        grid = Dataset(bridge.request_handle("dataset.cartesian", handles))
        return RDD(self.ctx, Plan((grid,), sources.cartesian))

    def coalesce(self, numPartitions: int, shuffle: bool = False) -> "RDD[T]":
        partitions = require_partitions(numPartitions)
        if shuffle:
            dataset = self._planner.shuffle(self._plan(), partial(sinks.deal, partitions), partitions)
        else:
            dataset = Dataset(bridge.request_handle("dataset.coalesce", self._dataset().handle, partitions))
        return RDD(self.ctx, Plan((dataset,)))

    def repartition(self, numPartitions: int) -> "RDD[T]":
        return self.coalesce(numPartitions, shuffle=True)

    # Transformations by key.

    def _keyed(self) -> keyed.Pairs:
        return keyed.Pairs(self._planner, self._plan(), self.partitioner)

    def _partitions(self, asked: int | None, *others: "RDD[Any]") -> int:
        """By default as many as the union of the RDDs has."""
        if asked is not None:
            return require_partitions(asked)
        if self.ctx._conf.contains("spark.default.parallelism"):
            return self.ctx.defaultParallelism
        if _shared_partitioner([self, *others]) is not None:
            return self.getNumPartitions()
        return sum(rdd.getNumPartitions() for rdd in (self, *others))

    def partitionBy(self, numPartitions: int | None, partitionFunc: Placing = portable_hash) -> "RDD[T]":
        partitioner = Partitioner(self._partitions(numPartitions), partitionFunc)
        if partitioner == self.partitioner:
            return self
        return RDD(self.ctx, self._keyed().place(partitioner), partitioner)

    def _combine(
        self,
        create: Callable[[Any], Any] | None,
        add: Binary,
        merge: Binary,
        asked: int | None,
        place: Placing,
    ) -> "RDD[Pair]":
        partitioner = Partitioner(self._partitions(asked), place)
        return RDD(self.ctx, self._keyed().combine(partitioner, create, add, merge), partitioner)

    def combineByKey(
        self,
        createCombiner: Callable[[Any], U],
        mergeValue: Callable[[U, Any], U],
        mergeCombiners: Callable[[U, U], U],
        numPartitions: int | None = None,
        partitionFunc: Placing = portable_hash,
    ) -> "RDD[tuple[Any, U]]":
        return self._combine(createCombiner, mergeValue, mergeCombiners, numPartitions, partitionFunc)

    def reduceByKey(
        self, func: Binary, numPartitions: int | None = None, partitionFunc: Placing = portable_hash
    ) -> "RDD[Pair]":
        return self._combine(None, func, func, numPartitions, partitionFunc)

    def aggregateByKey(
        self,
        zeroValue: U,
        seqFunc: Callable[[U, Any], U],
        combFunc: Callable[[U, U], U],
        numPartitions: int | None = None,
        partitionFunc: Placing = portable_hash,
    ) -> "RDD[tuple[Any, U]]":
        start = partial(seqFunc, zeroValue) if is_immutable(zeroValue) else partial(summaries.begun, zeroValue, seqFunc)
        return self._combine(start, seqFunc, combFunc, numPartitions, partitionFunc)

    def foldByKey(
        self,
        zeroValue: Any,
        func: Binary,
        numPartitions: int | None = None,
        partitionFunc: Placing = portable_hash,
    ) -> "RDD[Pair]":
        return self.aggregateByKey(zeroValue, func, func, numPartitions, partitionFunc)

    def _as_keys(self) -> "RDD[tuple[T, None]]":
        return RDD(self.ctx, (self, (steps.AS_KEY, None)))

    def distinct(self, numPartitions: int | None = None) -> "RDD[T]":
        return self._as_keys().reduceByKey(combining.keep_first, numPartitions).keys()

    def groupByKey(
        self, numPartitions: int | None = None, partitionFunc: Placing = portable_hash
    ) -> "RDD[tuple[Any, ResultIterable[Any]]]":
        partitioner = Partitioner(self._partitions(numPartitions), partitionFunc)
        return RDD(self.ctx, self._keyed().group(partitioner), partitioner)

    def groupBy(
        self, f: Callable[[T], U], numPartitions: int | None = None, partitionFunc: Placing = portable_hash
    ) -> "RDD[tuple[U, ResultIterable[T]]]":
        return self.keyBy(f).groupByKey(numPartitions, partitionFunc)

    def _cogroup(self, others: "Sequence[RDD[Any]]", asked: int | None) -> "RDD[Pair]":
        sides = [_require_rdd(other)._keyed() for other in others]
        partitioner = Partitioner(self._partitions(asked, *others), portable_hash)
        return RDD(self.ctx, self._keyed().cogroup(partitioner, sides), partitioner)

    def cogroup(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        return self._cogroup([other], numPartitions)

    def groupWith(self, other: "RDD[Any]", *others: "RDD[Any]") -> "RDD[Pair]":
        return self._cogroup([other, *others], None)

    def _join(self, other: "RDD[Any]", asked: int | None, keeps_left: bool, keeps_right: bool) -> "RDD[Pair]":
        right = _require_rdd(other)._keyed()
        partitioner = Partitioner(self._partitions(asked, other), portable_hash)
        return RDD(self.ctx, self._keyed().join(partitioner, right, keeps_left, keeps_right), partitioner)

    def join(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        return self._join(other, numPartitions, False, False)

    def leftOuterJoin(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        return self._join(other, numPartitions, True, False)

    def rightOuterJoin(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        return self._join(other, numPartitions, False, True)

    def fullOuterJoin(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        return self._join(other, numPartitions, True, True)

    def subtractByKey(self, other: "RDD[Any]", numPartitions: int | None = None) -> "RDD[Pair]":
        groups = self.cogroup(_require_rdd(other).mapValues(lambda value: None), numPartitions)
        return groups.flatMapValues(lambda sides: () if sides[1].data else sides[0])

    def subtract(self, other: "RDD[T]", numPartitions: int | None = None) -> "RDD[T]":
        return self._as_keys().subtractByKey(_require_rdd(other)._as_keys(), numPartitions).keys()

    def intersection(self, other: "RDD[T]") -> "RDD[T]":
        groups = self._as_keys().cogroup(_require_rdd(other)._as_keys())
        return groups.filter(lambda pair: pair[1][0].data and pair[1][1].data).keys()

    def repartitionAndSortWithinPartitions(
        self,
        numPartitions: int | None = None,
        partitionFunc: Placing = portable_hash,
        ascending: bool = True,
        keyfunc: Callable[[Any], Any] = _identity,
    ) -> "RDD[T]":
        partitioner = Partitioner(self._partitions(numPartitions), partitionFunc)
        order = None if keyfunc is _identity else keyfunc
        return RDD(self.ctx, self._keyed().sort(partitioner, order, ascending), partitioner)

    def sortByKey(
        self,
        ascending: bool = True,
        numPartitions: int | None = None,
        keyfunc: Callable[[Any], Any] = _identity,
    ) -> "RDD[T]":
        partitions = self._partitions(numPartitions)
        if partitions == 1:
            # Here PySpark keeps each record as it is, and takes any sequence for a pair.
            return self.keyBy(operator.itemgetter(0))._sort(ascending, 1, keyfunc).values()  # type: ignore[arg-type]
        return self._sort(ascending, partitions, keyfunc)

    def _sort(self, ascending: bool, partitions: int, keyfunc: Callable[[Any], Any]) -> "RDD[T]":
        ranges = self._keyed().ranges(partitions, None if keyfunc is _identity else keyfunc, ascending)
        return self.repartitionAndSortWithinPartitions(partitions or None, ranges, ascending, keyfunc)

    def sortBy(self, keyfunc: Callable[[T], Any], ascending: bool = True, numPartitions: int | None = None) -> "RDD[T]":
        return self.keyBy(keyfunc)._sort(ascending, self._partitions(numPartitions), _identity).values()

    # Actions.

    def collect(self) -> list[T]:
        plan = self._whole_plan()
        records = jobs.collect(self._planner, plan, sinks.records)
        self._collected = plan
        return records

    def collectWithJobGroup(self, groupId: str, description: str, interruptOnCancel: bool = False) -> list[T]:
        self.ctx.setJobGroup(groupId, description, interruptOnCancel)
        return self.collect()

    def collectAsMap(self) -> dict[Any, Any]:
        pairs: list[Any] = self.collect()
        return dict(pairs)

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[T]:
        """Runs a job for each partition, when the iteration reaches it."""
        series = jobs.Series(self._planner)
        sealed = series.seal(self._whole_plan())
        return (
            record
            for partition in range(self.getNumPartitions())
            for record in frames.records_of(series.frames(sealed, [partition])[0])
        )

    def take(self, num: int) -> list[T]:
        return self._take(num, "action")

    def _take(self, wanted: int, purpose: jobs.Purpose) -> list[T]:
        """Reads one partition, and then as many more at a time as the records found so far suggest."""
        series, plan, partitions = jobs.Series(self._planner, purpose), self._plan(), self.getNumPartitions()
        taken: list[T] = []
        read = 0
        while len(taken) < wanted and read < partitions:
            missing = math.ceil(wanted - len(taken))
            likely = math.ceil(1.5 * missing * read / len(taken)) if taken else partitions
            end = min(partitions, read + max(1, min(likely, _TAKE_GROWTH * read)))
            limited = plan.then((steps.PARTITION, partial(summaries.first, min(missing, sys.maxsize))))
            taken += series.collect(series.seal(limited), range(read, end))[:missing]
            read = end
        return taken

    def first(self) -> T:
        for record in self.take(1):
            return record
        raise ValueError("RDD is empty")

    def isEmpty(self) -> bool:
        return not self.map(lambda record: None).take(1)

    def top(self, num: int, key: Callable[[T], Any] | None = None) -> list[T]:
        return self._best(partial(heapq.nlargest, num, key=key))

    def takeOrdered(self, num: int, key: Callable[[T], Any] | None = None) -> list[T]:
        if num < 0:
            raise ValueError("takeOrdered cannot take a negative number of records.")
        return self._best(partial(heapq.nsmallest, num, key=key))

    def _best(self, choose: Callable[[Iterator[Any]], list[Any]]) -> list[T]:
        return choose(chain.from_iterable(self._summarize(choose)))

    def lookup(self, key: object) -> list[Any]:
        values = self.mapPartitions(partial(summaries.values_of, key))
        if self.partitioner is None or self.partitioner.numPartitions == 0:
            return values.collect()
        # This process may hash strings in another way than workers do.
        place = self.ctx.parallelize([key], 1).map(self.partitioner).collect()
        return self.ctx.runJob(values, _identity, place)

    def foreach(self, f: Callable[[T], object]) -> None:
        self._summarize(partial(summaries.each, f), "effects")

    def foreachPartition(self, f: Callable[[Iterator[T]], object]) -> None:
        self._summarize(partial(summaries.whole, f), "effects")

    def count(self) -> int:
        return builtins.sum(self._summarize(summaries.size))

    def sum(self) -> Any:
        return functools.reduce(operator.add, self._summarize(builtins.sum), 0)

    def reduce(self, f: Callable[[T, T], T]) -> T:
        for result in summaries.reduced(f, chain.from_iterable(self._summarize(partial(summaries.reduced, f)))):
            return result
        raise ValueError("Can not reduce() empty RDD")

    def max(self, key: Callable[[T], Any] | None = None) -> T:
        return self._extreme(partial(summaries.extreme, builtins.max, key))

    def min(self, key: Callable[[T], Any] | None = None) -> T:
        return self._extreme(partial(summaries.extreme, builtins.min, key))

    def _extreme(self, choose: Callable[[Iterator[Any]], list[Any]]) -> T:
        for record in self._best(choose):
            return record
        raise ValueError("An empty RDD has no maximum or minimum.")

    def aggregate(self, zeroValue: U, seqOp: Callable[[U, T], U], combOp: Callable[[U, U], U]) -> U:
        partials = self._summarize(partial(summaries.folded, zeroValue, seqOp))
        return summaries.folded(zeroValue, combOp, iter(partials))

    def fold(self, zeroValue: T, op: Callable[[T, T], T]) -> T:
        return self.aggregate(zeroValue, op, op)

    def treeAggregate(self, zeroValue: U, seqOp: Callable[[U, T], U], combOp: Callable[[U, U], U], depth: int = 2) -> U:
        partials = self.mapPartitions(lambda records: [summaries.folded(zeroValue, seqOp, records)])
        return partials.treeReduce(combOp, depth) if self.getNumPartitions() or depth < 1 else zeroValue

    def treeReduce(self, f: Callable[[T, T], T], depth: int = 2) -> T:
        """Neighbouring partitions are merged in tasks, so the driver gets few results, in their order."""
        if depth < 1:
            raise ValueError(f"The depth cannot be less than 1, but got {depth}.")
        level: RDD[Any] = self
        width = max(2, math.ceil(self.getNumPartitions() ** (1 / depth)))
        while level.getNumPartitions() > max(width, _WIDEST_MERGE_ON_DRIVER):
            parents = math.ceil(level.getNumPartitions() / width)
            numbered = level.mapPartitionsWithIndex(
                lambda index, records: [(index // width, result) for result in summaries.reduced(f, records)]
            )
            level = numbered.reduceByKey(f, parents).values()
        return level.reduce(f)

    def countByValue(self) -> dict[T, int]:
        counts: dict[T, int] = defaultdict(int)
        for tally in self._summarize(summaries.tally):
            for value, number in tally.items():
                counts[canonical(value)] += number
        return counts

    def countByKey(self) -> dict[Any, int]:
        return self.keys().countByValue()

    def reduceByKeyLocally(self, func: Binary) -> dict[Any, Any]:
        tables = self._summarize(partial(summaries.by_key, func))
        return summaries.by_key(func, ((canonical(key), table[key]) for table in tables for key in table))

    # Numbers.

    def stats(self) -> StatCounter:
        return functools.reduce(StatCounter.mergeStats, self._summarize(StatCounter), StatCounter())

    def mean(self) -> Any:
        return self.stats().mean()

    def variance(self) -> Any:
        return self.stats().variance()

    def stdev(self) -> Any:
        return self.stats().stdev()

    def sampleVariance(self) -> Any:
        return self.stats().sampleVariance()

    def sampleStdev(self) -> Any:
        return self.stats().sampleStdev()

    def histogram(self, buckets: int | Sequence[Any]) -> tuple[Sequence[Any], list[int]]:
        """The buckets' edges and counts, for so many even buckets or for these edges. None and NaN are left out."""
        if isinstance(buckets, int):
            if buckets < 1:
                raise ValueError("A histogram needs at least one bucket.")
            found = summaries.extremes(chain.from_iterable(self._summarize(summaries.extremes, "preparation")))
            edges: Sequence[Any] = summaries.even_edges(found, buckets)
        elif isinstance(buckets, (list, tuple)):
            edges = summaries.checked_edges(buckets)
        else:
            raise TypeError("The buckets are a number, or a list or tuple of edges.")
        partials = [[0] * (len(edges) - 1), *self._summarize(partial(summaries.histogram, edges))]
        return edges, [builtins.sum(counts) for counts in zip(*partials)]

    def countApprox(self, timeout: int, confidence: float = 0.95) -> int:
        """As in PySpark, the approximate actions wait for the whole job, and so are exact."""
        return self.count()

    def sumApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        total = float(self.sum())
        return BoundedFloat(total, 1.0, total, total)

    def meanApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        mean = float(self.map(float).mean())  # type: ignore[arg-type]
        return BoundedFloat(mean, 1.0, mean, mean)

    def countApproxDistinct(self, relativeSD: float = 0.05) -> int:
        if relativeSD < 0.000017:
            raise ValueError("relativeSD must be at least 0.000017.")
        bits = max(12, math.ceil(2 * math.log2(1.054 / relativeSD)))
        return sampling.distinct_count(bits, self._summarize(partial(sampling.registers, bits)))

    # Saves.

    def saveAsTextFile(self, path: str, compressionCodecClass: str | None = None) -> None:
        sealed = self._planner.seal(self._plan(), sinks.text)
        jobs.run("file.saveText", *sealed, os.fspath(path), compressionCodecClass or None)

    def saveAsPickleFile(self, path: str, batchSize: int = 10) -> None:
        sealed = self._planner.seal(self._plan(), partial(sinks.pickles, batchSize))
        jobs.run("file.savePickles", *sealed, os.fspath(path))

    def _save_pairs(
        self,
        new_api: bool,
        conf: Mapping[str, object] | None,
        converters: tuple[str | None, str | None],
        path: str | None = None,
        output_format: str | None = None,
        classes: tuple[str | None, str | None] = (None, None),
        codec: str | None = None,
    ) -> None:
        """Files that are given no classes take those of the first pair."""
        samples: list[bytes | None] = [None, None]
        if path is not None and None in classes:
            found: list[Any] = self._take(1, "preparation")
            require_pairs(found)
            samples = [sinks.jvm_pickle(part) for pair in found for part in pair] or samples
        settings = {key: str(value) for key, value in (conf or {}).items()}
        sides = chain.from_iterable(zip(converters, classes, samples))
        sealed = self._planner.seal(self._plan(), sinks.jvm_pairs)
        jobs.run("format.save", new_api, settings, path and os.fspath(path), output_format, *sides, codec, *sealed)

    def toDF(self, schema: Any = None, sampleRatio: float | None = None) -> Any:
        """A DataFrame of these records, in the context's session."""
        session = importlib.import_module("pyspark.sql").SQLContext(self.ctx)
        return session.createDataFrame(self, schema, sampleRatio)

    def saveAsSequenceFile(self, path: str, compressionCodecClass: str | None = None) -> None:
        self.saveAsHadoopFile(path, _SEQUENCE_FILES, compressionCodecClass=compressionCodecClass)

    def saveAsHadoopFile(
        self,
        path: str,
        outputFormatClass: str,
        keyClass: str | None = None,
        valueClass: str | None = None,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
        compressionCodecClass: str | None = None,
    ) -> None:
        converters, classes = (keyConverter, valueConverter), (keyClass, valueClass)
        self._save_pairs(False, conf, converters, path, outputFormatClass, classes, compressionCodecClass)

    def saveAsNewAPIHadoopFile(
        self,
        path: str,
        outputFormatClass: str,
        keyClass: str | None = None,
        valueClass: str | None = None,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
    ) -> None:
        self._save_pairs(True, conf, (keyConverter, valueConverter), path, outputFormatClass, (keyClass, valueClass))

    def saveAsHadoopDataset(
        self, conf: Mapping[str, str], keyConverter: str | None = None, valueConverter: str | None = None
    ) -> None:
        self._save_pairs(False, conf, (keyConverter, valueConverter))

    def saveAsNewAPIHadoopDataset(
        self, conf: Mapping[str, str], keyConverter: str | None = None, valueConverter: str | None = None
    ) -> None:
        self._save_pairs(True, conf, (keyConverter, valueConverter))


PipelinedRDD = RDD


def union(ctx: "SparkContext", rdds: list[RDD[Any]]) -> RDD[Any]:
    """RDDs that share a partitioner are joined partition by partition, and keep it."""
    if not rdds:
        raise ValueError("A union needs at least one RDD.")
    partitioner = _shared_partitioner([_require_rdd(rdd) for rdd in rdds])
    if partitioner is not None:
        return RDD(ctx, _aligned(ctx._planner, sources.concatenate, rdds), partitioner)
    handle = bridge.request_handle("dataset.union", [rdd._dataset().handle for rdd in rdds])
    return RDD(ctx, Plan((Dataset(handle),)))


def require_partitions(count: int) -> int:
    if operator.index(count) < 1:
        raise ValueError(f"The number of partitions must be positive, but got {count}.")
    return operator.index(count)


def _aligned(planner: Planner, source: Callable[..., Iterator[Any]], rdds: list[RDD[Any]]) -> Plan:
    sides = [planner.side(rdd._plan()) for rdd in rdds]
    return over_sides(partial(source, [side.program for side in sides]), sides)


def _shared_partitioner(rdds: list[RDD[Any]]) -> Partitioner | None:
    first = rdds[0].partitioner
    return first if all(rdd.partitioner == first for rdd in rdds) else None


def _require_rdd(other: RDD[U]) -> RDD[U]:
    if not isinstance(other, RDD):
        raise TypeError(f"{bridge.call_site()[0]} needs an RDD, not a {type(other).__name__}.")
    return other


def _seed(given: int | None) -> int:
    return random.getrandbits(63) if given is None else given
