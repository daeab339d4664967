"""The plans of operations by key, and the others that need a look at the data first."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from pyspark.driver import jobs
from pyspark.driver.bridge import Handle
from pyspark.driver.plan import Dataset, Plan, Planner, SealedSide, over_sides
from pyspark.runtime import combining, grouping, sampling, sinks, sorting, steps, summaries
from pyspark.runtime.blocks import Side
from pyspark.runtime.keys import Partitioner, Ranges, portable_hash

Unary = Callable[[Any], Any]
Binary = Callable[[Any, Any], Any]

_KEYS_A_RANGE = 100
_PLACES_A_RANGE = 16
_MOST_SAMPLED = 1_000_000


@dataclass(frozen=True)
class Pairs:
    """A plan of pairs, and how they are partitioned already. Such a side needs no shuffle."""

    planner: Planner
    plan: Plan
    partitioner: Partitioner | None

    def place(self, partitioner: Partitioner) -> Plan:
        return Plan(self._shuffled(partitioner, partial(sinks.shuffle, partitioner, False)).inputs)

    def combine(self, partitioner: Partitioner, create: Unary | None, add: Binary, merge: Binary) -> Plan:
        if partitioner == self.partitioner:
            step = steps.PARTITION, partial(combining.in_place, create, add)
            side = self.planner.side(self.plan.then(step))
        else:
            side = self._shuffled(partitioner, partial(sinks.combined_shuffle, partitioner, create, add))
        return over_sides(partial(combining.reduce_side, _reader(side, partitioner), merge), [side])

    def group(self, partitioner: Partitioner) -> Plan:
        side = self._side(partitioner)
        return over_sides(partial(grouping.group, _reader(side, partitioner)), [side])

    def cogroup(self, partitioner: Partitioner, others: Sequence["Pairs"]) -> Plan:
        sides = [each._side(partitioner, True) for each in (self, *others)]
        return over_sides(partial(grouping.cogroup, [_reader(side, partitioner, True) for side in sides]), sides)

    def join(self, partitioner: Partitioner, right: "Pairs", keeps_left: bool, keeps_right: bool) -> Plan:
        sides = [self._side(partitioner, True), right._side(partitioner, True)]
        readers = [_reader(side, partitioner, True) for side in sides]
        return over_sides(partial(grouping.join, readers, keeps_left, keeps_right), sides)

    def sort(self, partitioner: Partitioner, key: Unary | None, ascending: bool) -> Plan:
        side = self._side(partitioner)
        return over_sides(partial(sorting.sort, _reader(side, partitioner), key, ascending), [side])

    def ranges(self, partitions: int, key: Unary | None, ascending: bool) -> Ranges:
        """Samples the keys: from excerpts of a large text file where that finds enough, or else from all."""
        if partitions <= 1:
            return Ranges([], None, ascending)
        keys = self.plan.then((steps.KEYS, None), *([(steps.MAP, key)] if key else []))
        wanted = min(_MOST_SAMPLED, _KEYS_A_RANGE * partitions)
        spread = partial(sampling.spread, 2 * max(16, 2 * wanted // max(1, keys.inputs[0].partitions)))
        samples: list[tuple[int, list[Any]]] = []
        if keys.source is None and all(kind in steps.PER_RECORD for kind, _ in keys.steps):
            excerpts = keys.inputs[0].ask("excerpts", max(64, _PLACES_A_RANGE * partitions))
            if excerpts is not None:
                samples = jobs.summarize(self.planner, keys.over(Dataset(Handle(excerpts))), spread, "preparation")
        if sum(stride * len(found) for stride, found in samples) < wanted:
            samples = jobs.summarize(self.planner, keys, spread, "preparation")
        return Ranges(sampling.bounds(samples, partitions), key, ascending)

    def _side(self, partitioner: Partitioner, joins: bool = False) -> SealedSide:
        if partitioner == self.partitioner:
            return self.planner.side(self.plan)
        return self._shuffled(partitioner, partial(sinks.shuffle, partitioner, joins))

    def _shuffled(self, partitioner: Partitioner, sink: sinks.Sink) -> SealedSide:
        return SealedSide(None, (self.planner.shuffle(self.plan, sink, partitioner.numPartitions),))


def _reader(side: SealedSide, partitioner: Partitioner, joins: bool = False) -> Side:
    is_hashed = side.program is None and partitioner.partitionFunc is portable_hash
    return Side(side.program, partitioner.numPartitions if is_hashed else 0, joins)


def take_sample(planner: Planner, plan: Plan, replaces: bool, wanted: int, random: Random) -> list[Any]:
    """Counts the records, draws their places, and fetches just those."""
    starts = [0, *accumulate(jobs.summarize(planner, plan, summaries.size, "preparation") if wanted else ())]
    everything = range(starts[-1])
    if not everything:
        return []
    drawn = random.choices(everything, k=wanted) if replaces else random.sample(everything, min(wanted, starts[-1]))
    partitions = [bisect_right(starts, place) - 1 for place in drawn]
    places = [(partition, place - starts[partition]) for partition, place in zip(partitions, drawn)]
    by_partition: dict[int, set[int]] = defaultdict(set)
    for partition, place in places:
        by_partition[partition].add(place)
    picking = steps.PARTITION_WITH_INDEX, partial(sampling.at_places, by_partition)
    found = dict(jobs.collect(planner, plan.then(picking), sinks.records))
    return [found[place] for place in places if place in found]
