"""What a task does with its program's records. The last two arguments of each are the program and its inputs."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

import cloudpickle

from pyspark.runtime import combining, frames, task
from pyspark.runtime.batches import batches, slices
from pyspark.runtime.blocks import Block, blocks_of, buffer_bytes, scatter
from pyspark.runtime.keys import Partitioner
from pyspark.runtime.steps import Inputs, Program

Sink = Callable[[Program, Inputs], None]

_TEXT_CHARACTERS = 128 << 10
_MOST_LINES = 4096

# The JVM's pickle library reads nothing newer.
JVM_PROTOCOL = 4


def records(program: Program, inputs: Inputs) -> None:
    emit = task.current().emit
    if program.source is None and not program.steps:
        for frame in inputs[0]:
            emit(frame)
    else:
        for batch, _ in batches(program.records(inputs)):
            emit(frames.encode(batch))


def summary(function: Callable[[Iterator[Any]], object], program: Program, inputs: Inputs) -> None:
    """One record: what a function makes of all."""
    task.current().emit(frames.dumps([function(program.records(inputs))]))


def text(program: Program, inputs: Inputs) -> None:
    """Lines in UTF-8, with line feeds between them. Bytes are written as they are."""
    rest, count = program.records(inputs), 16
    while lines := [line if type(line) is str else _line(line) for line in islice(rest, count)]:
        try:
            block = "\n".join(lines).encode()  # type: ignore[arg-type]
        except TypeError:
            block = b"\n".join([line.encode() if isinstance(line, str) else line for line in lines])
        task.current().emit(block)
        count = min(_MOST_LINES, 4 * count, count * _TEXT_CHARACTERS // (len(block) + 1) + 1)


def _line(record: object) -> str | bytes:
    return record if isinstance(record, (str, bytes)) else str(record)


def pickles(batch_size: int, program: Program, inputs: Inputs) -> None:
    """Pickled lists in none of Bulti's own forms, so that PySpark reads them too."""
    for batch, _ in batches(program.records(inputs)):
        step = batch_size if batch_size > 0 else len(batch)
        for start in range(0, len(batch), step):
            task.current().emit(_as_pyspark_pickles(batch[start : start + step]))


def _as_pyspark_pickles(batch: list[Any]) -> bytes:
    """What travels by value needs cloudpickle, which PySpark has under a name of its own."""
    pickled = frames.dumps(batch)
    if b"cloudpickle" not in pickled:
        return pickled
    import pickletools

    # The last protocol in which a module's name is a line of text, and no length covers it.
    pickled = cloudpickle.dumps(batch, 3)
    names = [
        at + 1
        for operation, name, at in pickletools.genops(pickled)
        if operation.name == "GLOBAL" and str(name).startswith(("cloudpickle.", "cloudpickle ")) and at is not None
    ]
    return b"pyspark.".join(pickled[start:end] for start, end in pairwise([0, *names, len(pickled)]))


def jvm_pairs(program: Program, inputs: Inputs) -> None:
    for keys, values, _ in blocks_of(program.records(inputs)):
        task.current().emit(jvm_pickle(list(zip(keys, values))))


def jvm_pickle(value: object) -> bytes:
    return pickle.dumps(_without_numpy(value), JVM_PROTOCOL)


def _without_numpy(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple([_without_numpy(item) for item in value])
    if isinstance(value, list):
        return [_without_numpy(item) for item in value]
    if isinstance(value, dict):
        return {_without_numpy(key): _without_numpy(item) for key, item in value.items()}
    if type(value).__module__ == "numpy":
        return tuple(value.tolist()) if value.ndim else value.item()
    return value


def shuffle(partitioner: Partitioner, joins: bool, program: Program, inputs: Inputs) -> None:
    _send(partitioner, blocks_of(program.records(inputs), joins))


def combined_shuffle(
    partitioner: Partitioner,
    create: Callable[[Any], Any] | None,
    add: Callable[[Any, Any], Any],
    program: Program,
    inputs: Inputs,
) -> None:
    _send(partitioner, combining.map_side(create, add, program, inputs))


def _send(partitioner: Partitioner, blocks: Iterable[Block]) -> None:
    emit = task.current().emit_to
    for partition, frame in scatter(blocks, partitioner.numPartitions, partitioner.places):
        emit(partition, frame)


def deal(partitions: int, program: Program, inputs: Inputs) -> None:
    """Deals records out in turn, each task beginning at another partition."""
    current = task.current()
    limit = buffer_bytes(partitions)
    turn = current.partition * 0x9E3779B1
    held: list[Any] = []
    held_bytes = 0

    def flush() -> None:
        for start in range(min(partitions, len(held))):
            share = held[start::partitions]
            for part in slices(share, held_bytes // partitions):
                current.emit_to((turn + start) % partitions, frames.encode(share[part]))

    for batch, size in batches(program.records(inputs)):
        held += batch
        held_bytes += size
        if held_bytes >= limit:
            flush()
            turn += len(held)
            held, held_bytes = [], 0
    flush()
