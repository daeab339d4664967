"""A running task's side of its conversation with the executor."""

import threading
from collections.abc import Iterator
from typing import Any

from pyspark.runtime.channel import Channel
from pyspark.runtime.frames import LineCount


class Unwanted(BaseException):
    """The reader of the task's output has had enough."""


class Task:
    """Its methods are safe for the threads that a user's function starts."""

    def __init__(self, channel: Channel, partition: int, budget: int, folders: list[str]) -> None:
        self.partition = partition
        self.budget = budget
        self.folders = folders
        self.lines = LineCount()
        self._channel = channel
        self._lock = threading.Lock()
        self._wanted = True
        self._ended = False
        self._first_frame = True
        # The answer to an offer is read as late as can be, so that the next frame is made meanwhile.
        self._answer_due = False

    def frames(self, number: int, delivery: tuple[list[bytes], bool] | None) -> Iterator[bytes]:
        """The frames of an input, of which the first came with the task."""
        while delivery is not None:
            frames, more = delivery
            frames.reverse()
            while frames:
                yield frames.pop()
            if not more:
                return
            delivery = self._ask(b"I", number)
        raise Unwanted

    def broadcast(self, number: int) -> bytes:
        return self._ask(b"B", number)

    def emit(self, frame: bytes) -> None:
        with self._lock:
            self._settle()
            if not self._wanted:
                raise Unwanted
            # Most small tasks make one frame, which then leaves together with their end.
            self._channel.send(b"F" if self._first_frame else b"O", -1, frame, not self._first_frame)
            self._answer_due = not self._first_frame
            self._first_frame = False

    def emit_to(self, partition: int, frame: bytes) -> None:
        with self._lock:
            self._channel.send(b"F", partition, frame, flush=False)

    def note_spill(self, size: int) -> None:
        with self._lock:
            self._settle()
            self._channel.send(b"S", size, flush=False)

    def end(self, kind: bytes, number: int, body: bytes) -> None:
        with self._lock:
            self._ended = True
            self._channel.send(kind, number, body)
            self._settle()

    def _ask(self, kind: bytes, number: int) -> Any:
        with self._lock:
            if self._ended:
                raise RuntimeError("The task has ended, and its input and broadcasts with it.")
            self._settle()
            self._channel.send(kind, number)
            return self._channel.receive()

    def _settle(self) -> None:
        if self._answer_due:
            self._answer_due = False
            self._wanted = self._channel.receive()


_current: Task | None = None


def set_current(task: Task | None) -> None:
    global _current
    _current = task


def in_task() -> bool:
    return _current is not None


def current() -> Task:
    if _current is None:
        raise RuntimeError("No task is running.")
    return _current
