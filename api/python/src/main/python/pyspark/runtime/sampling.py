"""Random samples, and a sketch of distinct values. A seed and a partition always give the same draws."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any

from pyspark.runtime.keys import is_nan, portable_hash

_MASK = 2**64 - 1
_LARGEST_DIRECT_MEAN = 30.0


def _generator(seed: object, partition: int) -> Random:
    return Random(f"{seed} {partition}")


def between(low: float, high: float, seed: int, partition: int, records: Iterator[Any]) -> Iterator[Any]:
    """The records whose draw lies in a range, so that one seed's ranges share the records out."""
    draw = _generator(seed, partition).random
    return (record for record in records if low <= draw() < high)


def with_replacement(mean: float, seed: int, partition: int, records: Iterator[Any]) -> Iterator[Any]:
    draw = _generator(seed, partition).random
    return (record for record in records for _ in range(_poisson(mean, draw)))


def by_key(
    replaces: bool, fractions: Mapping[Any, float], seed: int, partition: int, pairs: Iterator[Any]
) -> Iterator[Any]:
    draw = _generator(seed, partition).random
    for key, value in pairs:
        for _ in range(_poisson(fractions[key], draw) if replaces else draw() < fractions[key]):
            yield key, value


def _poisson(mean: float, draw: Callable[[], float]) -> int:
    """By inversion, in parts small enough that no probability underflows."""
    total = 0
    while mean > 0:
        part = min(mean, _LARGEST_DIRECT_MEAN)
        mean -= part
        count, probability, left = 0, math.exp(-part), draw()
        while left > probability > 0:
            left -= probability
            count += 1
            probability *= part / count
        total += count
    return total


def at_places(places: Mapping[int, set[int]], partition: int, records: Iterator[Any]) -> Iterator[Any]:
    wanted = places.get(partition, set())
    numbered = enumerate(islice(records, max(wanted, default=-1) + 1))
    return (((partition, place), record) for place, record in numbered if place in wanted)


def spread(most: int, keys: Iterator[Any]) -> tuple[int, list[Any]]:
    """At most so many keys from all over the partition, and how many keys each stands for."""
    stride = 1
    taken = list(islice(keys, most))
    while len(taken) == most:
        del taken[::2]
        stride *= 2
        taken += islice(keys, stride - 1, (most - len(taken)) * stride, stride)
    return stride, [key for key in taken if not is_nan(key)]


def bounds(samples: Iterable[tuple[int, list[Any]]], partitions: int) -> list[Any]:
    """The keys that cut what `spread` has found into equal parts."""
    weighted = sorted(((key, stride) for stride, keys in samples for key in keys), key=lambda pair: pair[0])
    total = sum(stride for _, stride in weighted)
    found: list[Any] = []
    before = 0
    for key, stride in weighted:
        if before * partitions >= total * (len(found) + 1) and (not found or found[-1] < key):
            found.append(key)
        before += stride
    return found


def registers(bits: int, records: Iterator[Any]) -> dict[int, int]:
    """A HyperLogLog sketch. Every bit of a hash is mixed into every other, since an int's hash is itself."""
    found: dict[int, int] = {}
    for record in records:
        mixed = (portable_hash(record) + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        mixed ^= mixed >> 31
        register, rank = mixed & (1 << bits) - 1, 65 - bits - (mixed >> bits).bit_length()
        if rank > found.get(register, 0):
            found[register] = rank
    return found


def distinct_count(bits: int, sketches: Iterable[dict[int, int]]) -> int:
    merged: dict[int, int] = {}
    for sketch in sketches:
        for register, rank in sketch.items():
            merged[register] = max(rank, merged.get(register, 0))
    size = 1 << bits
    empty = size - len(merged)
    estimate = 0.7213 / (1 + 1.079 / size) * size * size / (empty + sum(2.0**-rank for rank in merged.values()))
    return round(size * math.log(size / empty) if empty and estimate <= 3 * size else estimate)
