"""Estimates of the memory that records take.

They depend on the records alone, never on the process's size, so a task that runs again cuts its batches and
spills at the same records.
"""

import gc
from collections.abc import Sequence
from itertools import islice
from sys import getsizeof
from types import FunctionType, ModuleType
from typing import Any

ATOMS = frozenset({str, int, float, bool, bytes, complex, type(None)})

# How many of a container's items are looked at, by its depth in the record.
_SAMPLED = (16, 8, 4, 4, 2, 2, 2)
_POINTER = 8


def size_of(value: Any, depth: int = 0) -> int:
    kind = type(value)
    if kind in ATOMS or depth == len(_SAMPLED):
        return getsizeof(value, 64)
    sampled = _SAMPLED[depth]
    if isinstance(value, (type, FunctionType, ModuleType)):
        return 0
    if kind is tuple or kind is list:
        count, some = len(value), value[:: len(value) // sampled + 1]
    elif isinstance(value, dict):
        count, some = len(value), list(islice(dict.items(value), sampled))
    elif kind is set or kind is frozenset:
        count, some = len(value), list(islice(value, sampled))
    elif kind.__module__ == "numpy" and hasattr(kind, "nbytes"):
        return 112 + value.nbytes
    else:
        parts = gc.get_referents(value)
        count, some = len(parts), parts[:: len(parts) // sampled + 1]
    inner = sum([size_of(part, depth + 1) for part in some])
    return getsizeof(value, 64) + (inner * count // len(some) if some else 0)


def size_of_batch(records: Sequence[Any]) -> int:
    if not records:
        return 0
    some = records[:: max(128, len(records) // 4) if len(records) > 8 else 1]
    return len(records) * (_POINTER + sum([size_of(record) for record in some]) // len(some))
