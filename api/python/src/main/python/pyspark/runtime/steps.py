"""A stage's steps, run as one generated loop.

In a generator, a `StopIteration` from a user's function is an error, and not the end of the records.
"""

import functools
import linecache
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pyspark.runtime import task

FUSED_FILE = "<fused steps"

# A step is one of these kinds, and its function.
MAP = "map"
FILTER = "filter"
FLAT_MAP = "flatMap"
MAP_VALUES = "mapValues"
FLAT_MAP_VALUES = "flatMapValues"
KEY_BY = "keyBy"
AS_KEY = "asKey"
KEYS = "keys"
VALUES = "values"
PARTITION = "mapPartitions"
PARTITION_WITH_INDEX = "mapPartitionsWithIndex"

Step = tuple[str, Any]
Inputs = Sequence[Iterator[bytes]]
Source = Callable[[Inputs], Iterable[Any]]

# A line that ends in a colon opens a loop.
_LINES = {
    MAP: ["record = f{n}(record)"],
    FILTER: ["if not f{n}(record): continue"],
    FLAT_MAP: ["for record in f{n}(record):"],
    MAP_VALUES: ["record = record[0], f{n}(record[1])"],
    FLAT_MAP_VALUES: ["key{n} = record[0]", "for value in f{n}(record[1]):", "record = key{n}, value"],
    KEY_BY: ["record = f{n}(record), record"],
    AS_KEY: ["record = record, None"],
    KEYS: ["record = record[0]"],
    VALUES: ["record = record[1]"],
}
PER_RECORD = frozenset(_LINES)

# Python allows 20 nested blocks.
_DEEPEST_LOOP = 16
_LONGEST_LOOP = 200
_USUAL_RECURSION_LIMIT = 1000


class Program:
    """A source of records, and the steps after it. Without a source they are those of the one input."""

    def __init__(self, source: Source | None, steps: Sequence[Step]) -> None:
        self.source = source
        self.steps = steps

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.source, self.steps)

    def records(self, inputs: Inputs) -> Iterator[Any]:
        if len(self.steps) > _LONGEST_LOOP:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_RECURSION_LIMIT + 2 * len(self.steps)))
        records = task.current().lines.records_of(inputs[0]) if self.source is None else iter(self.source(inputs))
        run: list[Step] = []
        depth = 0
        for step in self.steps:
            kind, function = step
            if kind in PER_RECORD:
                run.append(step)
                depth += kind in (FLAT_MAP, FLAT_MAP_VALUES)
                if depth < _DEEPEST_LOOP and len(run) < _LONGEST_LOOP:
                    continue
            records, run, depth = _fused(records, run), [], 0
            if kind == PARTITION:
                records = iter(function(records))
            elif kind == PARTITION_WITH_INDEX:
                records = iter(function(task.current().partition, records))
        return _fused(records, run)


class SealedProgram:
    """A program that was pickled when a join, a zip or a union took it as one of its sides."""

    def __init__(self, code: bytes, inputs: int) -> None:
        self.code = code
        self.inputs = inputs

    def records(self, inputs: Inputs) -> Iterator[Any]:
        program: Program = pickle.loads(self.code)
        return program.records(inputs)


def _fused(records: Iterator[Any], run: list[Step]) -> Iterator[Any]:
    if not run:
        return records
    kinds, functions = zip(*run)
    return _loop(kinds)(records, *functions)


@functools.lru_cache(maxsize=256)
def _loop(kinds: tuple[str, ...]) -> Callable[..., Iterator[Any]]:
    lines = [
        f"def steps(records, {', '.join(f'f{n}' for n in range(len(kinds)))}):",
        " for record in records:",
    ]
    indent = "  "
    for n, kind in enumerate(kinds):
        for line in _LINES[kind]:
            lines.append(f"{indent}{line.format(n=n)}  # {kind}")
            indent += " " * line.endswith(":")
    lines.append(f"{indent}yield record")
    file = f"{FUSED_FILE} {hash(kinds) & 0xFFFFFF:06x}>"
    linecache.cache[file] = 0, None, lines, file
    names: dict[str, Any] = {}
    exec(compile("\n".join(lines), file, "exec"), names)
    return names["steps"]
