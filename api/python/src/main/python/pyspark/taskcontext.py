"""What a function can learn about the task that runs it."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class TaskContext:
    _cpus: int
    _stage: int
    _partition: int
    _attempt: int
    _task: int
    _properties: dict[str, str]

    _current: ClassVar["TaskContext | None"] = None

    @classmethod
    def get(cls) -> "TaskContext | None":
        """None on the driver."""
        return TaskContext._current

    def stageId(self) -> int:
        return self._stage

    def partitionId(self) -> int:
        return self._partition

    def attemptNumber(self) -> int:
        return self._attempt

    def taskAttemptId(self) -> int:
        return self._task

    def getLocalProperty(self, key: str) -> str | None:
        return self._properties.get(key)

    def cpus(self) -> int:
        return self._cpus

    def resources(self) -> dict[str, object]:
        return {}
