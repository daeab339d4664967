"""The way from pyspark.sql to the JVM's session, and to the RDDs on either side of it."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.driver import bridge, jobs
from pyspark.driver.bridge import Handle
from pyspark.driver.plan import Dataset, Plan
from pyspark.errors import AnalysisException, PySparkAttributeError, PySparkRuntimeError
from pyspark.runtime import frames, sinks, task
from pyspark.runtime.batches import batches
from pyspark.runtime.steps import Inputs, Program

Records = Callable[[Iterable[Any]], Iterable[Any]]

_LACKING = "is not in the part of Spark SQL that Bulti has: see docs/spark-session.md."


class InJvm:
    """Stands for an object of the JVM's, also as an argument of a request."""

    _is_driver_only = True
    _handle: Handle


def request(operation: str, *arguments: object) -> Any:
    """Tuples cross as lists."""
    context()
    # A step may run jobs too, to infer a schema, and their functions may add to accumulators.
    send = bridge.request if operation.startswith(("column.", "type.")) else jobs.run
    return send(f"sql.{operation}", *map(_handles, arguments))


def handle(operation: str, *arguments: object) -> Handle:
    return Handle(request(operation, *arguments))


def context() -> SparkContext:
    running = SparkContext._active_spark_context
    if running is None:
        raise PySparkRuntimeError(
            "pyspark.sql needs a running SparkSession, and works only on the driver. In a task or a"
            " udf, call Python's own function in place of the one from pyspark.sql.functions."
        )
    return running


def rdd_over(dataset: Handle) -> RDD[Any]:
    return RDD(context(), Plan((Dataset(dataset),)))


def frames_of(plain: RDD[Any]) -> Handle:
    """The dataset of an RDD of plain values, in frames that the JVM reads."""
    return plain.ctx._planner.dataset(plain._plan(), sink=_emit).handle


def frame_of(plain: list[Any]) -> bytes:
    return pickle.dumps(plain, sinks.JVM_PROTOCOL)


def program(function: Records) -> object:
    """What turns the JVM's frames into frames of the function's plain values."""
    return context()._planner.seal(Plan((), partial(_applied, function)), _emit)[0]


def setting(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def unsupported(feature: str) -> AnalysisException:
    return AnalysisException(f"[UNSUPPORTED_FEATURE] {feature} {_LACKING}")


def no_attribute(owner: str, name: str) -> AttributeError:
    return PySparkAttributeError(f"{owner}.{name} {_LACKING}")


def _handles(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return [_handles(item) for item in value]
    return value._handle if isinstance(value, InJvm) else value


def _applied(function: Records, inputs: Inputs) -> Iterator[Any]:
    return iter(function(frames.records_of(inputs[0])))


def _emit(records: Program, inputs: Inputs) -> None:
    for batch, _ in batches(records.records(inputs)):
        task.current().emit(frame_of(list(batch)))
