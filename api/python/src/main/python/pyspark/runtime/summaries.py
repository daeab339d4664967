"""What actions make of a partition's records."""

import copy
import functools
import math
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from typing import Any

from pyspark.runtime.batches import batches, is_immutable
from pyspark.runtime.keys import are_plain, canonical


def size(records: Iterator[Any]) -> int:
    counter = count()
    deque(zip(records, counter), maxlen=0)
    return next(counter)


def first(number: int, records: Iterator[Any]) -> Iterator[Any]:
    return islice(records, number)


def glommed(records: Iterator[Any]) -> list[list[Any]]:
    return [[record for batch, _ in batches(records) for record in batch]]


def extreme(choose: Callable[..., Any], key: Callable[[Any], Any] | None, records: Iterator[Any]) -> list[Any]:
    """What `min` or `max` chooses in a list, which is empty if the partition is."""
    for initial in records:
        return [choose(chain([initial], records), key=key)]
    return []


def reduced(function: Callable[[Any, Any], Any], records: Iterator[Any]) -> list[Any]:
    """The reduction in a list, which is empty if the partition is."""
    for initial in records:
        return [functools.reduce(function, records, initial)]
    return []


def folded(zero: object, function: Callable[[Any, Any], Any], records: Iterator[Any]) -> Any:
    return functools.reduce(function, records, fresh(zero))


def begun(zero: object, function: Callable[[Any, Any], Any], value: object) -> Any:
    return function(copy.deepcopy(zero), value)


def fresh(zero: Any) -> Any:
    """A zero value that may be changed in place."""
    return zero if is_immutable(zero) else copy.deepcopy(zero)


def each(function: Callable[[Any], object], records: Iterator[Any]) -> None:
    for record in records:
        function(record)


def whole(function: Callable[[Iterator[Any]], Any], records: Iterator[Any]) -> None:
    """A function that is a generator does its work only while it is read."""
    result = function(records)
    if isinstance(result, Iterator):
        deque(result, maxlen=0)


def tally(records: Iterator[Any]) -> dict[Any, int]:
    return dict(Counter(records))


def by_key(function: Callable[[Any, Any], Any], pairs: Iterator[Any]) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        table[key] = function(table[key], value) if key in table else value
    return table


def values_of(key: object, pairs: Iterator[Any]) -> Iterator[Any]:
    if are_plain([key]):
        return (pair[1] for pair in pairs if pair[0] == key)
    # In a tuple, the one NaN that `canonical` gives equals itself.
    wanted = (canonical(key),)
    return (pair[1] for pair in pairs if (canonical(pair[0]),) == wanted)


def comparable(record: Any) -> bool:
    return record is not None and record == record


def extremes(records: Iterator[Any]) -> list[Any]:
    """The least and the greatest, or nothing."""
    values = filter(comparable, records)
    for least in values:
        greatest = least
        for value in values:
            least, greatest = min(least, value), max(greatest, value)
        return [least, greatest]
    return []


def histogram(edges: Sequence[Any], records: Iterator[Any]) -> list[int]:
    """Each bucket holds its lower edge, and the last its upper edge too."""
    counts = [0] * (len(edges) - 1)
    for value in filter(comparable, records):
        if edges[0] <= value <= edges[-1]:
            counts[bisect_right(edges, value, 0, len(counts)) - 1] += 1
    return counts


def even_edges(found: list[Any], buckets: int) -> list[Any]:
    """The edges of even buckets between the `extremes`. They are whole numbers where they can be."""
    if not found:
        raise ValueError("An empty RDD has no buckets.")
    least, greatest = found
    if least == greatest or buckets == 1:
        return found
    try:
        width = (greatest - least) / buckets
    except TypeError:
        raise TypeError("Only numbers can be put in even buckets.") from None
    if math.isinf(width):
        raise ValueError("Even buckets cannot reach an infinite value.")
    if width == int(width):
        width = int(width)
    return [*(least + width * bucket for bucket in range(buckets)), greatest]


def checked_edges(edges: Sequence[Any]) -> Sequence[Any]:
    if len(edges) < 2 or not all(map(comparable, edges)):
        raise ValueError("Buckets need at least two edges, none of them None or NaN.")
    if not all(low < high for low, high in pairwise(edges)):
        raise ValueError("The buckets' edges must be sorted, with none repeated.")
    return edges
