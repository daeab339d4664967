"""Runs plans as jobs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal

from pyspark import accumulators
from pyspark.driver import bridge
from pyspark.driver.bridge import Handle
from pyspark.driver.plan import Plan, Planner
from pyspark.runtime import frames, sinks

# Accumulators do not count a preparation, since an action computes its records again. A task of a job that is
# run for its effects never succeeds twice.
Purpose = Literal["action", "preparation", "effects"]


def run(name: str, *arguments: object) -> Any:
    """A request that runs jobs. Accumulators have their updates when it ends, in whatever way."""
    try:
        return bridge.request(name, *arguments)
    finally:
        accumulators.apply_updates(partial(bridge.request, "context.updates"))


def collect(planner: Planner, plan: Plan, sink: sinks.Sink, purpose: Purpose = "action") -> list[Any]:
    results, _ = run("dataset.run", purpose, *planner.seal(plan, sink), None)
    return _records(results)


def summarize(
    planner: Planner, plan: Plan, function: Callable[[Iterator[Any]], object], purpose: Purpose = "action"
) -> list[Any]:
    """What the function makes of each partition."""
    return collect(planner, plan, partial(sinks.summary, function), purpose)


class Series:
    """The jobs of an action that reads a few partitions at a time. Each fails unless it fits with those before."""

    def __init__(self, planner: Planner, purpose: Purpose = "action") -> None:
        self._planner = planner
        self._purpose = purpose
        self._earlier: Handle | None = None

    def seal(self, plan: Plan) -> tuple[object, ...]:
        return self._planner.seal(plan, sinks.records)

    def frames(self, sealed: tuple[object, ...], partitions: Sequence[int]) -> list[list[bytes]]:
        results, job = run("dataset.run", self._purpose, *sealed, list(partitions), self._earlier)
        self._earlier = Handle(job)
        return results

    def collect(self, sealed: tuple[object, ...], partitions: Sequence[int]) -> list[Any]:
        return _records(self.frames(sealed, partitions))


def _records(results: list[list[bytes]]) -> list[Any]:
    records: list[Any] = []
    for partition in results:
        for frame in partition:
            records += frames.decode(frame)
        partition.clear()
    return records
