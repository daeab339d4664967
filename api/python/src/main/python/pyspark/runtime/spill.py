"""Frames on a local disk, for what a task's budget has no room for."""

import os
import weakref
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from pyspark.runtime import task
from pyspark.runtime.blocks import Block, decode_block, scatter
from pyspark.runtime.keys import are_plain, canonical, hashes

BUCKETS = 32

_turns = count(os.getpid())


class SpillFile:
    """A file without a name, so that it is gone when this object or the process is."""

    def __init__(self) -> None:
        import tempfile

        folders = task.current().folders
        folder = folders[next(_turns) % len(folders)]
        os.makedirs(folder, exist_ok=True)
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._size = 0
        weakref.finalize(self, self._file.close)

    def append(self, frame: bytes) -> tuple[int, int]:
        self._file.write(frame)
        self._file.flush()
        self._size += len(frame)
        task.current().note_spill(len(frame))
        return self._size - len(frame), len(frame)

    def read(self, offset: int, length: int) -> bytes:
        return os.pread(self._file.fileno(), length, offset)


class Spool:
    """Some of a file's frames, which can be read any number of times."""

    def __init__(self, file: SpillFile) -> None:
        self._file = file
        self._places: list[tuple[int, int]] = []

    def append(self, frame: bytes) -> None:
        self._places.append(self._file.append(frame))

    def __bool__(self) -> bool:
        return bool(self._places)

    def __iter__(self) -> Iterator[bytes]:
        return (self._file.read(*place) for place in self._places)

    def blocks(self) -> Iterator[Block]:
        for keys, values, size in map(decode_block, self):
            yield keys if are_plain(keys) else [canonical(key) for key in keys], values, size


def split(blocks: Iterable[Block], level: int, apart: Sequence[Any] = ()) -> list[Spool]:
    """Writes pairs to `BUCKETS` buckets by a hash that differs at each level, and one more for each key apart."""
    own = {key: BUCKETS + place for place, key in enumerate(apart)}

    def places(keys: Sequence[Any]) -> list[int]:
        buckets = [(hash((hashed, level)) >> 16) % BUCKETS for hashed in hashes(keys)]
        return list(map(own.get, keys, buckets)) if own else buckets

    file = SpillFile()
    spools = [Spool(file) for _ in range(BUCKETS + len(own))]
    for bucket, frame in scatter(blocks, len(spools), places):
        spools[bucket].append(frame)
    return spools
