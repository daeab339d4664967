"""Values that functions capture cheaply: a worker fetches each once, and its tasks share it."""

import gc
import pickle
import threading
import weakref
from collections.abc import Collection
from typing import IO, Any, Generic, TypeVar

from pyspark.driver import bridge, closures
from pyspark.driver.bridge import Handle
from pyspark.errors import PySparkRuntimeError
from pyspark.runtime import frames, task

T = TypeVar("T")

# A value takes about this many times the bytes of its pickle.
_EXPANSION = 4

_on_driver: "weakref.WeakValueDictionary[int, Broadcast[Any]]" = weakref.WeakValueDictionary()
_in_worker: dict[int, "Broadcast[Any]"] = {}
_loading = threading.RLock()


class Broadcast(Generic[T]):
    """Treat the value as read-only: a task's change to it stays in that worker, and in no other."""

    _value: T

    def __init__(self, number: int, handle: Handle | None = None, pickled: bytes | None = None) -> None:
        self._number = number
        self._handle = handle
        self._pickled = pickled
        self._size = 0
        self._is_destroyed = False
        # The broadcasts within the value, which must last as long as this one.
        self._within: Collection[object] = ()

    @property
    def value(self) -> T:
        try:
            return self._value
        except AttributeError:
            return self._load()

    def _load(self) -> T:
        self._require_valid()
        with _loading:
            if "_value" not in vars(self):
                pickled = self._pickled or task.current().broadcast(self._number)
                collects = gc.isenabled()
                gc.disable()
                try:
                    self._value = pickle.loads(pickled)
                finally:
                    if collects:
                        gc.enable()
                self._size, self._pickled = len(pickled), None
        return self._value

    def unpersist(self, blocking: bool = False) -> None:
        """Removes the executors' copies. They fetch the value again if they need it."""
        self._ask("unpersistBroadcast", blocking)

    def destroy(self, blocking: bool = False) -> None:
        """Removes the value for good. No later job can use it."""
        self._ask("destroyBroadcast", blocking)
        self._is_destroyed = True
        self._pickled = None

    def dump(self, value: T, f: IO[bytes]) -> None:
        """Writes a value to a file, and closes that."""
        with f:
            f.write(frames.dumps(value))

    def load(self, file: IO[bytes]) -> T:
        return pickle.load(file)

    def load_from_path(self, path: str) -> T:
        with open(path, "rb") as file:
            return self.load(file)

    def __reduce__(self) -> tuple[Any, ...]:
        self._require_valid()
        closures.note_broadcast(self)
        return _restore, (self._number,)

    def _ask(self, operation: str, blocking: bool) -> None:
        if self._handle is None:
            raise PySparkRuntimeError("A broadcast can be unpersisted or destroyed only on the driver.")
        self._require_valid()
        bridge.request(f"context.{operation}", self._handle, bool(blocking))

    def _require_valid(self) -> None:
        if self._is_destroyed:
            raise PySparkRuntimeError(
                f"Broadcast {self._number} was used after it was destroyed. unpersist keeps it usable."
            )


def share(value: T) -> Broadcast[T]:
    pickled, within = closures.seal(value)
    number, handle = bridge.request("context.broadcast", pickled)
    broadcast = _on_driver[number] = Broadcast[T](number, Handle(handle), pickled)
    broadcast._within = within
    return broadcast


def _restore(number: int) -> Broadcast[Any]:
    known = _in_worker if task.in_task() else _on_driver
    return known.setdefault(number, Broadcast(number))


def make_room(needed: Collection[int], budget: int) -> None:
    """In a worker: keeps the values that a stage needs, and the latest others that fit in half a budget."""
    room = budget // 2
    for number in sorted(_in_worker.keys() - needed, reverse=True):
        room -= _EXPANSION * _in_worker[number]._size + 1024
        if room < 0:
            del _in_worker[number]
