"""Sources that put the records of several sides together, by their places and not by key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any

from pyspark.runtime import frames, task
from pyspark.runtime.blocks import shares
from pyspark.runtime.spill import SpillFile, Spool
from pyspark.runtime.steps import Inputs, SealedProgram

_ABSENT = object()

# Records take about this many times the bytes of their frame.
_EXPANSION = 8


def concatenate(sides: Sequence[SealedProgram], inputs: Inputs) -> Iterator[Any]:
    for side, own in zip(sides, shares(sides, inputs)):
        yield from side.records(own)


def zip_records(sides: Sequence[SealedProgram], inputs: Inputs) -> Iterator[Any]:
    left, right = [side.records(own) for side, own in zip(sides, shares(sides, inputs))]
    for pair in zip_longest(left, right, fillvalue=_ABSENT):
        if pair[0] is _ABSENT or pair[1] is _ABSENT:
            raise ValueError("Can only zip RDDs with the same number of elements in each partition.")
        yield pair


def cartesian(inputs: Inputs) -> Iterator[Any]:
    """The one input is the right side's frames, an empty frame, and the left side's."""
    stream = inputs[0]
    room = task.current().budget // _EXPANSION
    held: list[Any] = []
    rest: Spool | None = None
    for frame in takewhile(len, stream):
        room -= len(frame)
        if room >= 0:
            held += frames.decode(frame)
        else:
            rest = rest or Spool(SpillFile())
            rest.append(frame)
    for left in frames.records_of(stream):
        for right in held:
            yield left, right
        if rest:
            stored: Iterable[Any] = frames.records_of(rest)
            for right in stored:
                yield left, right
