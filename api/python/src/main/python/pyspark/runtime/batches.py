"""Gathers records into batches, each record with the value that it had when it was made.

A function may hand out one list again and again, changing it in between. The first records tell whether it
does, and then every record is copied as it comes. Later batches are spot-checked.
"""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import Any

from pyspark.resultiterable import ResultIterable
from pyspark.runtime import frames
from pyspark.runtime.sizes import ATOMS, size_of_batch

BATCH_BYTES = 1 << 20
_MOST_RECORDS = 2048
_PROBED = 8
_GROWTH = 16

# Records, and the memory that they take.
Batch = tuple[list[Any], int]


def batches(records: Iterable[Any]) -> Iterator[Batch]:
    rest = iter(records)
    opening: list[tuple[Any, bytes | None]] = []
    for record in rest:
        opening.append((record, _snapshot(record)))
        if len(opening) == _PROBED or sum([len(seen or b"") for _, seen in opening[1:]]) > BATCH_BYTES:
            break
    if not opening:
        return
    checked = not any(_has_changed(*entry) for entry in opening)
    if checked:
        batch = [record for record, _ in opening]
    else:
        batch = [_restored(*entry) for entry in opening]
        rest = (_restored(record, _snapshot(record)) for record in rest)
    del opening, record
    while True:
        size = size_of_batch(batch)
        count = max(1, min(_MOST_RECORDS, _GROWTH * len(batch), len(batch) * BATCH_BYTES // size))
        yield batch, size
        batch = list(islice(rest, 1))
        if not batch:
            return
        seen = _snapshot(batch[0]) if checked and count > 1 else None
        batch += islice(rest, count - 1)
        if _has_changed(batch[0], seen):
            raise RuntimeError(
                f"A record of type {type(batch[0]).__name__} was changed after the function that made it had"
                " handed it on. Return or yield a new object, or a copy, for each record."
            )


def slices(records: Sequence[Any], size: int) -> Iterator[slice]:
    """Cuts records that take `size` bytes into parts of about a batch's size."""
    step = max(1, len(records) * BATCH_BYTES // max(1, size))
    return (slice(start, start + step) for start in range(0, len(records), step))


def drained(items: list[Any]) -> Iterator[Any]:
    """Empties a list in order. Each item is then freed just after its use, while the processor's cache has it."""
    items.reverse()
    return map(list.pop, repeat(items, len(items)))


def is_immutable(value: Any, depth: int = 0) -> bool:
    if type(value) in ATOMS:
        return True
    return isinstance(value, tuple) and depth < 8 and all(is_immutable(item, depth + 1) for item in value)


def _holds_group(record: Any, depth: int = 0) -> bool:
    return type(record) is ResultIterable or (
        type(record) is tuple and depth < 3 and any(_holds_group(item, depth + 1) for item in record)
    )


def _snapshot(record: object) -> bytes | None:
    """None for a record that cannot change, or that may be too large or unfit to be pickled."""
    if is_immutable(record) or _holds_group(record):
        return None
    try:
        return frames.dumps(record)
    except Exception:
        # A value that is only combined need not be picklable. Any other is refused where it is sent.
        return None


def _restored(record: object, seen: bytes | None) -> Any:
    return record if seen is None else pickle.loads(seen)


def _has_changed(record: object, seen: bytes | None) -> bool:
    return seen is not None and _snapshot(record) != seen
