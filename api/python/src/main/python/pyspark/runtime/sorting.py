"""A stable sort of a partition's pairs, in runs on disk where they pass the budget."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from pyspark.runtime import frames, task
from pyspark.runtime.batches import drained
from pyspark.runtime.blocks import Side
from pyspark.runtime.keys import has_nan, is_nan
from pyspark.runtime.spill import SpillFile, Spool
from pyspark.runtime.steps import Inputs

# An entry's tuple, and its places in the list and in the sort's own arrays.
_ENTRY_BYTES = 88
_WIDEST_MERGE = 64

_first = itemgetter(0)


def sort(side: Side, key: Callable[[Any], Any] | None, ascending: bool, inputs: Inputs) -> Iterator[Any]:
    """With a key function, an entry is its result and the pair; without, the pair itself."""
    budget = task.current().budget
    entries: list[Any] = []
    runs: list[Spool] = []
    file: SpillFile | None = None
    unordered: Spool | None = None
    held = per_frame = 0
    for keys, values, size in side.blocks(inputs):
        if key is not None:
            keys, values = [key(each) for each in keys], list(zip(keys, values))
            size += size // 2 + _ENTRY_BYTES * len(keys)
        if has_nan(keys):
            # NaN is neither less nor more than any number, and would leave the others out of order.
            unordered = unordered or Spool(SpillFile())
            unordered.append(frames.encode([entry for entry in zip(keys, values) if is_nan(entry[0])]))
            entries += [entry for entry in zip(keys, values) if not is_nan(entry[0])]
        else:
            entries += zip(keys, values)
        held += size + _ENTRY_BYTES * len(keys)
        if held > budget:
            per_frame = len(entries) * budget // held // (2 * _WIDEST_MERGE) + 1
            entries.sort(key=_first, reverse=not ascending)
            file = file or SpillFile()
            runs.append(_write(drained(entries), per_frame, file))
            held = 0
    entries.sort(key=_first, reverse=not ascending)
    ordered = drained(entries)
    if file is not None:
        runs.append(_write(ordered, per_frame, file))
        while len(runs) > _WIDEST_MERGE:
            some = [runs[start : start + _WIDEST_MERGE] for start in range(0, len(runs), _WIDEST_MERGE)]
            file = SpillFile()
            runs = [_write(_merge(each, ascending), per_frame, file) for each in some]
        ordered = _merge(runs, ascending)
    if unordered:
        last = frames.records_of(unordered)
        ordered = chain(ordered, last) if ascending else chain(last, ordered)
    return ordered if key is None else map(itemgetter(1), ordered)


def _write(entries: Iterable[Any], per_frame: int, file: SpillFile) -> Spool:
    run = Spool(file)
    rest = iter(entries)
    while batch := list(islice(rest, per_frame)):
        run.append(frames.encode(batch))
    return run


def _merge(runs: list[Spool], ascending: bool) -> Iterator[Any]:
    return iter(heapq.merge(*map(frames.records_of, runs), key=_first, reverse=not ascending))
