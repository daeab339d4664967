"""Pairs in blocks of two columns, and their way into partitions."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pyspark.runtime import frames, task
from pyspark.runtime import keys as key_rules
from pyspark.runtime.batches import batches, slices
from pyspark.runtime.sizes import size_of_batch
from pyspark.runtime.steps import Inputs, SealedProgram

# Keys, their values, and the memory that both take.
Block = tuple[Sequence[Any], Sequence[Any], int]

_BUFFERED_BYTES = 4 << 20
_BUFFERED_BYTES_A_PARTITION = 256 << 10


def blocks_of(pairs: Iterable[Any], joins: bool = False) -> Iterator[Block]:
    """As in PySpark, a join takes the first two items of a longer record."""
    for batch, size in batches(pairs):
        try:
            keys, values = [key for key, _ in batch], [value for _, value in batch]
        except (TypeError, ValueError):
            if not joins or not all(hasattr(record, "__getitem__") and len(record) > 1 for record in batch):
                require_pairs(batch)
                raise
            keys, values = [record[0] for record in batch], [record[1] for record in batch]
        yield keys, values, size


def require_pairs(records: list[Any]) -> None:
    for record in records:
        try:
            _, _ = record
        except (TypeError, ValueError) as error:
            raise type(error)(
                f"An operation by key needs (key, value) pairs, but got {record!r:.200}: {error}"
            ) from None


def decode_block(frame: bytes) -> Block:
    keys, values = pickle.loads(frame)
    return keys, values, max(len(frame), size_of_batch(keys) + size_of_batch(values))


def table_blocks(table: dict[Any, Any], size: int) -> Iterator[Block]:
    """Empties a table that takes `size` bytes."""
    keys, values = list(table), list(table.values())
    table.clear()
    for part in slices(keys, size):
        some = keys[part]
        yield some, values[part], size * len(some) // len(keys)


def buffer_bytes(partitions: int) -> int:
    """Small enough for the processor's caches, unless that would make the frames tiny."""
    return min(task.current().budget // 2, max(_BUFFERED_BYTES, partitions * _BUFFERED_BYTES_A_PARTITION))


def scatter(
    blocks: Iterable[Block], partitions: int, places: Callable[[Sequence[Any]], list[int]]
) -> Iterator[tuple[int, bytes]]:
    """Frames, each with its partition. A partition's pairs keep their order."""
    key_columns: list[list[Any]] = [[] for _ in range(partitions)]
    value_columns: list[list[Any]] = [[] for _ in range(partitions)]
    limit = buffer_bytes(partitions)
    held = count = 0

    def flush() -> Iterator[tuple[int, bytes]]:
        for partition, (keys, values) in enumerate(zip(key_columns, value_columns)):
            if keys:
                for part in slices(keys, held * len(keys) // count // 2):
                    yield partition, frames.encode_columns(keys[part], values[part])
                keys.clear()
                values.clear()

    for keys, values, size in blocks:
        for place, key, value in zip(places(keys), keys, values):
            key_columns[place].append(key)
            value_columns[place].append(value)
        held += size
        count += len(keys)
        if held >= limit:
            yield from flush()
            held = count = 0
    yield from flush()


class Side:
    """Where one side of an operation by key comes from: a shuffle, or a program in the same stage."""

    def __init__(self, program: SealedProgram | None, hashed_into: int = 0, joins: bool = False) -> None:
        self.program = program
        self.inputs = 1 if program is None else program.inputs
        self.hashed_into = hashed_into
        self.joins = joins

    def blocks(self, inputs: Inputs) -> Iterator[Block]:
        if self.program is None:
            for frame in inputs[0]:
                yield decode_block(frame)
        else:
            yield from blocks_of(self.program.records(inputs), self.joins)

    def table_blocks(self, inputs: Inputs) -> Iterator[Block]:
        """The blocks, with keys that are fit for a dict."""
        for keys, values, size in self.blocks(inputs):
            if not key_rules.are_plain(keys):
                self._require_placed(keys)
                keys = [key_rules.canonical(key) for key in keys]
            yield keys, values, size

    def _require_placed(self, keys: Sequence[Any]) -> None:
        if self.hashed_into > 1:
            partition = task.current().partition
            for key, hashed in zip(keys, key_rules.hashes(keys)):
                if hashed % self.hashed_into != partition:
                    raise TypeError(
                        f"The key {key!r:.200} has another hash here than where it was made, so equal keys"
                        f" would not meet. Have {type(key).__name__}.__hash__ depend on no id(), and before"
                        " Python 3.12 on no None."
                    )


def shares(sides: Sequence[Side | SealedProgram], inputs: Inputs) -> list[Inputs]:
    """Each side's own inputs."""
    rest = iter(inputs)
    return [[next(rest) for _ in range(side.inputs)] for side in sides]
