"""Folds each key's values in a dict, before a shuffle and after it."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from types import FunctionType
from typing import Any

from pyspark.runtime import spill, task
from pyspark.runtime.batches import batches
from pyspark.runtime.blocks import Block, Side, require_pairs, table_blocks
from pyspark.runtime.sizes import size_of
from pyspark.runtime.steps import MAP, Inputs, Program

Table = dict[Any, Any]
Fold = Callable[[Table, Iterable[Any]], None]

_ABSENT = object()
_ENTRY_BYTES = 72
_DEEPEST_SPLIT = 4


def keep_first(first: object, second: object) -> object:
    """The merge of values that are all the same, which needs no call."""
    return first


def map_side(
    create: Callable[[Any], Any] | None, add: Callable[[Any, Any], Any], program: Program, inputs: Inputs
) -> Iterator[Block]:
    """The combined pairs, whenever they fill the budget and at the end."""
    table: Table = {}
    gauge = _Gauge()
    kind, last = program.steps[-1] if program.steps else (None, None)
    if create is None and _is_addition(add) and kind == MAP and _does_as(last, lambda key: (key, 1)):
        # Counting by key, which Counter does in C with no pair made.
        table = Counter()
        for keys, size in batches(Program(program.source, program.steps[:-1]).records(inputs)):
            table.update(keys)
            if gauge.is_full(table, size, keys):
                yield from table_blocks(table, gauge.reset(table))
    else:
        fold = _folding(create, add)
        for pairs, size in batches(program.records(inputs)):
            try:
                fold(table, pairs)
            except (TypeError, ValueError):
                require_pairs(pairs)
                raise
            if gauge.is_full(table, size, [pair[0] for pair in pairs[-4:] if type(pair) is tuple]):
                yield from table_blocks(table, gauge.reset(table))
    yield from table_blocks(table, gauge.reset(table))


def in_place(
    create: Callable[[Any], Any] | None, add: Callable[[Any, Any], Any], pairs: Iterator[Any]
) -> Iterator[Any]:
    """As `map_side`, for pairs that need no shuffle."""
    for keys, values, _ in map_side(create, add, Program(lambda _: pairs, ()), ()):
        yield from zip(keys, values)


def reduce_side(side: Side, merge: Callable[[Any, Any], Any], inputs: Inputs) -> Iterator[Any]:
    tables = _merged(side.table_blocks(inputs), _folding(None, merge), 0)
    return chain.from_iterable(table.items() for table in tables)


def _merged(blocks: Iterator[Block], fold: Fold, level: int) -> Iterator[Table]:
    table: Table = {}
    gauge = _Gauge()
    for keys, values, size in blocks:
        fold(table, zip(keys, values))
        if gauge.is_full(table, size, keys) and len(table) > 1 and level < _DEEPEST_SPLIT:
            for bucket in spill.split(chain(table_blocks(table, gauge.reset(table)), blocks), level):
                if bucket:
                    yield from _merged(bucket.blocks(), fold, level + 1)
            return
    yield table
    table.clear()


def _folding(create: Callable[[Any], Any] | None, add: Callable[[Any, Any], Any]) -> Fold:
    def by_addition(table: Table, pairs: Iterable[Any]) -> None:
        find, absent, pairs = table.get, _ABSENT, iter(pairs)
        for key, value in pairs:
            old = find(key, absent)
            try:
                table[key] = value if old is absent else old + value
            except Exception:
                # The user's own function fails alike, with its line in the traceback.
                break
        else:
            return
        table[key] = add(old, value)
        by_reduction(table, pairs)

    def by_reduction(table: Table, pairs: Iterable[Any]) -> None:
        find, absent = table.get, _ABSENT
        for key, value in pairs:
            old = find(key, absent)
            table[key] = value if old is absent else add(old, value)

    def by_creation(table: Table, pairs: Iterable[Any]) -> None:
        assert create is not None
        find, absent = table.get, _ABSENT
        for key, value in pairs:
            old = find(key, absent)
            table[key] = create(value) if old is absent else add(old, value)

    if create is not None:
        return by_creation
    if add is keep_first:
        return dict.update
    return by_addition if _is_addition(add) else by_reduction


def _is_addition(function: object) -> bool:
    return function is operator.add or _does_as(function, lambda a, b: a + b)


def _does_as(function: object, model: Any) -> bool:
    """Whether a function is compiled as the model is, which reads nothing but its arguments."""
    if type(function) is not FunctionType:
        return False
    code, wanted = function.__code__, model.__code__
    return (
        code.co_code == wanted.co_code
        and (code.co_argcount, code.co_nlocals) == (wanted.co_argcount, wanted.co_nlocals)
        and repr(code.co_consts) == repr(wanted.co_consts)
    )


class _Gauge:
    """Tells when a table has filled the budget. It measures only as often as the table can have come near."""

    def __init__(self) -> None:
        self._budget = task.current().budget
        self._size = self._entries = self._added = 0

    def is_full(self, table: Table, added: int, recent: Sequence[Any]) -> bool:
        self._added += added
        grown = self._added + (len(table) - self._entries) * self._size // max(1, self._entries)
        if len(table) > 4 * self._entries or 2 * grown > abs(self._budget - self._size):
            # A few keys may hold most of the bytes, and those are likely to have come lately.
            hot = {id(value): value for value in map(table.get, recent[-4:])}
            self._size = _measure(table) + sum(map(size_of, hot.values()))
            self._entries, self._added = len(table), 0
        return self._size > self._budget

    def reset(self, table: Table) -> int:
        """The size of a table that is about to be emptied."""
        self._size = self._entries = self._added = 0
        return _measure(table)


def _measure(table: Table) -> int:
    step = len(table) // 16 + 1
    some = [*islice(table, 0, None, step), *islice(table.values(), 0, None, step)]
    return len(table) * (_ENTRY_BYTES + 2 * sum(map(size_of, some)) // len(some)) if some else 0
