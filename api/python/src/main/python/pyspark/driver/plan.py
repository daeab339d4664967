"""What an RDD is on the driver: steps in Python over datasets in the JVM.

Steps stay in Python, and fuse, until an action, a shuffle or a cache needs them. Only then are their
functions pickled, as in PySpark.
"""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyspark.driver import bridge, closures
from pyspark.driver.bridge import Handle, Site
from pyspark.runtime import frames, sinks
from pyspark.runtime.steps import Program, SealedProgram, Source, Step

# Sides within sides are nested calls in a worker, so a deeper plan is cut by a dataset.
_DEEPEST_SIDE = 16


class Dataset:
    """A node of the JVM's plan, whose records are frames."""

    def __init__(self, handle: Handle, partitions: int | None = None) -> None:
        self.handle = handle
        self._partitions = partitions

    @property
    def partitions(self) -> int:
        if self._partitions is None:
            self._partitions = int(self.ask("partitions"))
        return self._partitions

    def ask(self, operation: str, *arguments: object) -> Any:
        return bridge.request(f"dataset.{operation}", self.handle, *arguments)


@dataclass(frozen=True)
class Plan:
    """`inputs` all have the same number of partitions. `broadcasts` are those in the source's sealed sides."""

    inputs: tuple[Dataset, ...]
    source: Source | None = None
    steps: tuple[Step, ...] = ()
    broadcasts: frozenset[Any] = frozenset()
    depth: int = 0
    # What `closures.seal` once made of this plan with `sinks.records`.
    pickled: tuple[bytes, frozenset[Any]] | None = None

    def then(self, *steps: Step) -> "Plan":
        return Plan(self.inputs, self.source, self.steps + steps, self.broadcasts, self.depth)

    def over(self, dataset: Dataset) -> "Plan":
        return replace(self, inputs=(dataset,))

    def pinned(self, earlier: "Plan | None") -> "Plan":
        """This plan with its functions' variables as they are now, or as they were in an earlier one of its own."""
        if self.is_plain:
            return self
        if earlier is not None and earlier.pickled is not None and earlier.inputs == self.inputs:
            for broadcast in earlier.pickled[1]:
                broadcast._require_valid()
            return earlier
        return replace(self, pickled=closures.seal((Program(self.source, self.steps), sinks.records)))

    @property
    def is_plain(self) -> bool:
        """Whether its records are its one input's."""
        return self.source is None and not self.steps


@dataclass(frozen=True)
class SealedSide:
    program: SealedProgram | None
    inputs: tuple[Dataset, ...]
    broadcasts: frozenset[Any] = frozenset()
    depth: int = 0


def over_sides(source: Source, sides: Sequence[SealedSide]) -> Plan:
    return Plan(
        tuple(dataset for side in sides for dataset in side.inputs),
        source,
        broadcasts=frozenset().union(*(side.broadcasts for side in sides)),
        depth=1 + max(side.depth for side in sides),
    )


class Planner:
    """Turns one context's plans into datasets and jobs."""

    def __init__(self, accumulator: int) -> None:
        # The Python files that tasks import from.
        self.modules: tuple[str, ...] = ()
        self._accumulator = accumulator

    def seal(self, plan: Plan, sink: sinks.Sink) -> tuple[object, list[Handle]]:
        """Two arguments of a request: what `Request.program` reads, and then `Request.datasets`."""
        pinned = plan.pickled if sink is sinks.records else None
        code, broadcasts = pinned or closures.seal((Program(plan.source, plan.steps), sink))
        broadcasts |= plan.broadcasts
        numbers = [each._number for each in broadcasts]
        program = pickle.dumps((self.modules, numbers, self._accumulator, code), frames.PROTOCOL)
        return (program, [each._handle for each in broadcasts]), [each.handle for each in plan.inputs]

    def dataset(self, plan: Plan, site: Site | None = None, sink: sinks.Sink = sinks.records) -> Dataset:
        if plan.is_plain and sink is sinks.records:
            return plan.inputs[0]
        handle = bridge.request_handle("dataset.compute", *self.seal(plan, sink), site=site)
        return Dataset(handle, plan.inputs[0]._partitions)

    def shuffle(self, plan: Plan, sink: sinks.Sink, partitions: int) -> Dataset:
        handle = bridge.request_handle("dataset.shuffle", *self.seal(plan, sink), partitions)
        return Dataset(handle, partitions)

    def side(self, plan: Plan) -> SealedSide:
        """The plan as it is now, to be run within the same stage as its reader."""
        if plan.depth >= _DEEPEST_SIDE:
            plan = Plan((self.dataset(plan),))
        code, broadcasts = closures.seal(Program(plan.source, plan.steps))
        program = SealedProgram(code, len(plan.inputs))
        return SealedSide(program, plan.inputs, broadcasts | plan.broadcasts, plan.depth)
