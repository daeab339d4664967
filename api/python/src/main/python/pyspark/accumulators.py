"""Variables that tasks add to and the driver reads. A task that is tried again counts once."""

import itertools
import pickle
import threading
import weakref
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pyspark.errors import PySparkRuntimeError
from pyspark.runtime import frames, task

T = TypeVar("T")

_numbers = itertools.count()
_on_driver: "weakref.WeakValueDictionary[int, Accumulator[Any]]" = weakref.WeakValueDictionary()
_added_to: list["Accumulator[Any]"] = []
_applying = threading.RLock()


class AccumulatorParam(Generic[T]):
    """How values of one type are added."""

    def zero(self, value: T) -> T:
        """An empty value of the same shape as this one."""
        raise NotImplementedError

    def addInPlace(self, value1: T, value2: T) -> T:
        """The sum, for which `value1` may be changed and returned."""
        raise NotImplementedError


class AddingAccumulatorParam(AccumulatorParam[Any]):
    def __init__(self, zero_value: object) -> None:
        self.zero_value = zero_value

    def zero(self, value: object) -> object:
        return self.zero_value

    def addInPlace(self, value1: Any, value2: Any) -> Any:
        value1 += value2
        return value1


INT_ACCUMULATOR_PARAM = AddingAccumulatorParam(0)
FLOAT_ACCUMULATOR_PARAM = AddingAccumulatorParam(0.0)
COMPLEX_ACCUMULATOR_PARAM = AddingAccumulatorParam(0j)


class Accumulator(Generic[T]):
    def __init__(self, aid: int, value: T, accum_param: AccumulatorParam[T]) -> None:
        self.aid = aid
        self.accum_param = accum_param
        self._value = value
        self._is_unreported = False
        self._was_reported = False

    @property
    def value(self) -> T:
        self._require_driver()
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        self._require_driver()
        self._value = value

    def add(self, term: T) -> None:
        if not self._is_unreported:
            self._open()
        self._value = self.accum_param.addInPlace(self._value, term)

    def _open(self) -> None:
        """A copy that a broadcast or a module holds serves one task after another."""
        self._is_unreported = True
        if task.in_task():
            if self._was_reported:
                self._value = self.accum_param.zero(self._value)
            _added_to.append(self)

    def __iadd__(self, term: T) -> "Accumulator[T]":
        self.add(term)
        return self

    def __str__(self) -> str:
        return str(self._value)

    def __repr__(self) -> str:
        return f"Accumulator<id={self.aid}, value={self._value}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.aid, self.accum_param.zero(self._value), self.accum_param)

    def _require_driver(self) -> None:
        if task.in_task():
            raise PySparkRuntimeError("An accumulator's value cannot be accessed inside tasks, which only add.")


def register(value: T, param: AccumulatorParam[T]) -> Accumulator[T]:
    accumulator = Accumulator(next(_numbers), value, param)
    _on_driver[accumulator.aid] = accumulator
    return accumulator


def _restore(aid: int, zero: T, param: AccumulatorParam[T]) -> Accumulator[T]:
    return _on_driver.get(aid) or Accumulator(aid, zero, param)


def take_updates() -> bytes:
    """In a worker: what the task has added, or no bytes."""
    updates = [(each.aid, each._value) for each in dict.fromkeys(_added_to)]
    forget_updates()
    return frames.dumps(updates) if updates else b""


def forget_updates() -> None:
    for each in _added_to:
        each._is_unreported, each._was_reported = False, True
    _added_to.clear()


def apply_updates(fetch: Callable[[], list[bytes]]) -> None:
    """On the driver. Another thread may have fetched this one's updates, and the lock waits for it."""
    if _on_driver:
        with _applying:
            for updates in fetch():
                for aid, term in pickle.loads(updates):
                    accumulator = _on_driver.get(aid)
                    if accumulator is not None:
                        accumulator.add(term)
