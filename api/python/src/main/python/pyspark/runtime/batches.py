"""Gathers records into batches, each record with the value that it had when it was made.

A function may hand out one list again and again, changing it in between. The first records tell whether it
does, and then every record is copied as it comes. Later batches are spot-checked.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import Any

from pyspark.resultiterable import ResultIterable
from pyspark.runtime.sizes import ATOMS, size_of_batch
from pyspark.runtime.snapshots import Snapshot

BATCH_BYTES = 1 << 20
_MOST_RECORDS = 2048
_GROWTH = 16

# So many records are probed; and where one of them can change, more, up to a number and a size of pickles.
_PROBED = 8
_MOST_PROBED = 512
_PROBED_BYTES = 16 << 10

# Records, and the memory that they take.
Batch = tuple[list[Any], int]


class ChangedRecordError(RuntimeError):
    """A record changed while its batch was gathered, and its first value is lost."""


def batches(records: Iterable[Any]) -> Iterator[Batch]:
    rest = iter(records)
    opening = _probe(rest)
    if not opening:
        return
    checked = not any(_has_changed(*entry) for entry in opening)
    if checked:
        batch = [record for record, _ in opening]
    else:
        batch = [_restored(*entry) for entry in opening]
        rest = (_restored(record, _snapshot(record)) for record in rest)
    del opening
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
            raise ChangedRecordError(
                f"A record of type {type(batch[0]).__name__} was changed after the function that made it had"
                " handed it on. Return or yield a new object, or a copy, for each record."
            )


def _probe(records: Iterator[Any]) -> list[tuple[Any, Snapshot | None]]:
    opening: list[tuple[Any, Snapshot | None]] = []
    held = unmeasured = 0
    for record in records:
        seen = _snapshot(record)
        opening.append((record, seen))
        held += len(seen.pickled) if seen else 0
        unmeasured += not seen
        if len(opening) < _PROBED:
            if len(opening) > 1 and held > BATCH_BYTES:
                break
        elif unmeasured >= _PROBED or held > _PROBED_BYTES or len(opening) == _MOST_PROBED:
            break
    return opening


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


def _snapshot(record: object) -> Snapshot | None:
    """None for a record that cannot change, or that may be too large or unfit to be pickled."""
    if is_immutable(record) or _holds_group(record):
        return None
    try:
        return Snapshot(record)
    except Exception:
        # A value that is only combined need not be picklable. Any other is refused where it is sent.
        return None


def _restored(record: object, seen: Snapshot | None) -> Any:
    return record if seen is None else seen.value()


def _has_changed(record: object, seen: Snapshot | None) -> bool:
    if seen is None:
        return False
    now = _snapshot(record)
    return now is None or now.pickled != seen.pickled
