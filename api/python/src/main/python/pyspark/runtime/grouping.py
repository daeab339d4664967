"""Groups and joins. What passes the budget is split on disk, and a hot key's values stay there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, repeat
from typing import Any

from pyspark.resultiterable import ResultIterable
from pyspark.runtime import spill, task
from pyspark.runtime.batches import BATCH_BYTES, drained
from pyspark.runtime.blocks import Block, Side, decode_block, shares
from pyspark.runtime.steps import Inputs

# Each key's values, as a list or as `StoredValues`.
Groups = dict[Any, Any]

_GROUP_BYTES = 130
_HOT_SHARE = 8

# Keys that are still together this deep have one hash, and are taken out one by one.
_COLLIDING_LEVEL = 4


class StoredValues:
    """A group that is too large for memory, decoded anew on each pass."""

    def __init__(self, stored: Iterable[bytes], count: int | None = None) -> None:
        self._stored = stored
        self._count = count

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(decode_block(frame)[1] for frame in self._stored)

    def __bool__(self) -> bool:
        return bool(self._stored)

    def __len__(self) -> int:
        if self._count is None:
            self._count = sum(len(decode_block(frame)[1]) for frame in self._stored)
        return self._count

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredValues, (list(self._stored), self._count)


def group(side: Side, inputs: Inputs) -> Iterator[Any]:
    portions = _portions([side.table_blocks(inputs)], 0)
    return chain.from_iterable(_groups(table) for (table,) in portions)


def _groups(table: Groups) -> Iterator[Any]:
    keys, groups = list(table), list(table.values())
    table.clear()
    return zip(drained(keys), map(ResultIterable, drained(groups)))


def cogroup(sides: Sequence[Side], inputs: Inputs) -> Iterator[Any]:
    for tables in _portions(_open(sides, inputs), 0):
        for key in dict.fromkeys(chain(*tables)):
            yield key, tuple([ResultIterable(table.get(key) or []) for table in tables])


def join(sides: Sequence[Side], keeps_left: bool, keeps_right: bool, inputs: Inputs) -> Iterator[Any]:
    """Only the right side is held, if it fits and its unmatched values are not wanted."""
    left, right = _open(sides, inputs)
    if not keeps_right:
        held: list[Block] = []
        room = task.current().budget
        for block in right:
            held.append(block)
            room -= block[2] + _GROUP_BYTES * len(block[0])
            if room < 0:
                right = chain(drained(held), right)
                break
        else:
            return chain.from_iterable(_probe(left, held, keeps_left))
    return _products(_portions([left, right], 0), keeps_left, keeps_right)


def _open(sides: Sequence[Side], inputs: Inputs) -> list[Iterator[Block]]:
    return [side.table_blocks(own) for side, own in zip(sides, shares(sides, inputs))]


def _probe(left: Iterator[Block], right: list[Block], keeps_left: bool) -> Iterator[Iterable[Any]]:
    """The joined pairs, a block of the left side at a time."""
    single = dict(chain.from_iterable(zip(keys, values) for keys, values, _ in right))
    if len(single) == sum(len(keys) for keys, _, _ in right):
        right.clear()
        for keys, values, _ in left:
            if keeps_left:
                yield zip(keys, zip(values, map(single.get, keys)))
                continue
            try:
                yield zip(keys, zip(values, list(map(single.__getitem__, keys))))
            except KeyError:
                found = list(map(single.__contains__, keys))
                keys = list(compress(keys, found))
                yield zip(keys, zip(compress(values, found), map(single.__getitem__, keys)))
        return
    del single
    table: Groups = defaultdict(list)
    for keys, values, _ in drained(right):
        for key, value in zip(keys, values):
            table[key].append(value)
    unmatched = (None,) if keeps_left else ()
    for keys, values, _ in left:
        matches = map(table.get, keys, repeat(unmatched))
        yield ((key, (value, other)) for key, value, others in zip(keys, values, matches) for other in others)


def _products(portions: Iterator[list[Groups]], keeps_left: bool, keeps_right: bool) -> Iterator[Any]:
    unmatched = (None,) if keeps_left else ()
    for left, right in portions:
        for key, values in left.items():
            others = right.pop(key, unmatched)
            if type(others) is StoredValues and type(values) is list:
                yield from ((key, (value, other)) for other in others for value in values)
                continue
            for value in values:
                for other in others:
                    yield key, (value, other)
        if keeps_right:
            for key, others in right.items():
                for other in others:
                    yield key, (None, other)


def _portions(sides: list[Iterator[Block]], level: int) -> Iterator[list[Groups]]:
    """A table for each side, for one portion of the keys after another."""
    tables: list[Groups] = [defaultdict(list) for _ in sides]
    budget = task.current().budget
    held = count = 0
    for blocks, table in zip(sides, tables):
        for keys, values, size in blocks:
            for key, value in zip(keys, values):
                table[key].append(value)
            held += size
            count += len(keys)
            if held + _GROUP_BYTES * sum(map(len, tables)) > budget:
                yield from _portions_on_disk(tables, sides, count, held // count + 1, level)
                return
    yield tables
    for table in tables:
        table.clear()


def _portions_on_disk(
    tables: list[Groups], sides: list[Iterator[Block]], count: int, pair_bytes: int, level: int
) -> Iterator[list[Groups]]:
    large = Counter[Any]()
    least = 0 if level >= _COLLIDING_LEVEL else count // _HOT_SHARE
    for table in tables:
        large.update({key: len(values) for key, values in table.items() if len(values) > least})
    hot = [key for key, _ in large.most_common(_HOT_SHARE)]
    del large
    spools = [spill.split(chain(_ungrouped(table, pair_bytes), rest), level, hot) for table, rest in zip(tables, sides)]
    for bucket, parts in enumerate(zip(*spools)):
        if bucket >= spill.BUCKETS:
            yield [{hot[bucket - spill.BUCKETS]: StoredValues(part)} if part else {} for part in parts]
        elif any(parts):
            yield from _portions([part.blocks() for part in parts], level + 1)


def _ungrouped(table: Groups, pair_bytes: int) -> Iterator[Block]:
    """Empties the table."""
    most = BATCH_BYTES // pair_bytes + 1
    keys: list[Any] = []
    values: list[Any] = []
    while table:
        key, group = table.popitem()
        for start in range(0, len(group), most):
            values += group[start : start + most]
            keys += repeat(key, len(values) - len(keys))
            if len(keys) >= most:
                yield keys, values, pair_bytes * len(keys)
                keys, values = [], []
    table.clear()
    yield keys, values, pair_bytes * len(keys)
