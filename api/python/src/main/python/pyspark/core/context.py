"""A running application."""

import builtins
import importlib
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from types import TracebackType
from typing import Any, ClassVar, NoReturn, TypeVar

from pyspark import accumulators
from pyspark.accumulators import Accumulator, AccumulatorParam
from pyspark.conf import SparkConf
from pyspark.core import broadcast
from pyspark.core.broadcast import Broadcast
from pyspark.core.files import SparkFiles
from pyspark.core.rdd import RDD, require_partitions, union
from pyspark.driver import bridge, closures, jobs
from pyspark.driver.jvm import JavaContext, NoGateway
from pyspark.driver.plan import Dataset, Plan, Planner
from pyspark.errors import IllegalArgumentException, PySparkRuntimeError
from pyspark.runtime import frames, task
from pyspark.runtime.batches import slices
from pyspark.runtime.sizes import size_of_batch
from pyspark.serializers import CPickleSerializer, Serializer
from pyspark.status import StatusTracker

T = TypeVar("T")
U = TypeVar("U")

_GROUP = "spark.jobGroup.id"
_DESCRIPTION = "spark.job.description"
_INTERRUPT = "spark.job.interruptOnCancel"
_TAGS = "spark.job.tags"
_PY_FILES = "spark.submit.pyFiles"

# What a JVM must know before it starts.
_EARLY_SETTINGS = ("spark.driver.memory", "spark.driver.extra", "spark.driver.default", "spark.jars")
_PACKAGE_ENDINGS = (".zip", ".egg", ".jar", ".whl")
_SEQUENCE_FILES = "org.apache.hadoop.mapred.SequenceFileInputFormat"
_PICKLES = CPickleSerializer()


class SparkContext:
    """A process has one at a time. `batchSize` and `serializer` are accepted, and change nothing."""

    _active_spark_context: ClassVar["SparkContext | None"] = None
    _lock: ClassVar[threading.RLock] = threading.RLock()
    _is_driver_only = True
    _jvm = NoGateway("sc._jvm")
    _gateway = NoGateway("sc._gateway")

    def __init__(
        self,
        master: str | None = None,
        appName: str | None = None,
        sparkHome: str | None = None,
        pyFiles: Iterable[str] | None = None,
        environment: Mapping[str, object] | None = None,
        batchSize: int = 0,
        serializer: Serializer = _PICKLES,
        conf: SparkConf | None = None,
    ) -> None:
        if task.in_task():
            raise PySparkRuntimeError("SparkContext should only be created and accessed on the driver.")
        named = {"spark.master": master, "spark.app.name": appName, "spark.home": sparkHome}
        given = dict(conf.getAll() if conf else []) | {key: value for key, value in named.items() if value}
        given |= {f"spark.executorEnv.{name}": str(value) for name, value in (environment or {}).items()}
        self.serializer = serializer
        with SparkContext._lock:
            other = SparkContext._active_spark_context
            if other is not None:
                raise ValueError(
                    "Cannot run multiple SparkContexts at once. Stop the one created at"
                    f" {other._created_at}, or share it through SparkContext.getOrCreate."
                )
            self._start(given, conf is None or conf._loads_defaults)
            SparkContext._active_spark_context = self
        for path in pyFiles or ():
            self.addPyFile(path)

    def _start(self, given: dict[str, str], loads_defaults: bool) -> None:
        early = {key: value for key, value in given.items() if key.startswith(_EARLY_SETTINGS)}
        if bridge.ensure_open(early):
            # spark-submit has resolved them, and gives them back among the defaults.
            given = {key: value for key, value in given.items() if key not in early or not loads_defaults}
        defaults: dict[str, str] = bridge.request("context.defaults")
        settings = (defaults if loads_defaults else {}) | given
        self.pythonExec = _worker_python(settings)
        self.pythonVer = f"{sys.version_info.major}.{sys.version_info.minor}"
        facts = bridge.request("context.start", settings, self.pythonExec, closures.greeting())
        values, self.version, self.startTime, self._user, self.defaultParallelism, root, accumulator = facts
        self._conf = SparkConf(loadDefaults=False).setAll(values.items())
        self.master: str = values["spark.master"]
        self.appName: str = values["spark.app.name"]
        self.applicationId: str = values["spark.app.id"]
        self.sparkHome: str | None = values.get("spark.home")
        self.defaultMinPartitions: int = min(self.defaultParallelism, 2)
        prefix = "spark.executorEnv."
        self.environment = {key.removeprefix(prefix): values[key] for key in values if key.startswith(prefix)}
        self._created_at = bridge.call_site()[1]
        self._jsc: JavaContext | None = JavaContext()
        self._live_planner = Planner(accumulator)
        # Broadcasts inside parallelized records, which no function's dataset holds on to.
        self._kept: set[object] = set()
        SparkFiles._root = root
        sys.path.insert(1, root)
        submitted = list(filter(None, defaults.get(_PY_FILES, "").split(",")))
        for path in submitted:
            self._include(path, path)
        for path in filter(None, settings.get(_PY_FILES, "").split(",")):
            if path not in submitted:
                self.addPyFile(path)
        if values.get("spark.submit.deployMode") == "cluster":
            sys.excepthook = _report_uncaught

    @classmethod
    def getOrCreate(cls, conf: SparkConf | None = None) -> "SparkContext":
        with SparkContext._lock:
            return SparkContext._active_spark_context or cls(conf=conf)

    def stop(self) -> None:
        with SparkContext._lock:
            if self._jsc is None:
                return
            self._jsc = None
            try:
                bridge.request("context.stop", 0)
            finally:
                if SparkFiles._root in sys.path:
                    sys.path.remove(SparkFiles._root)
                SparkFiles._root = SparkContext._active_spark_context = None
                bridge.forget_properties()

    def __enter__(self) -> "SparkContext":
        return self

    def __exit__(self, type: object, value: object, trace: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "A SparkContext can only be used on the driver, not in a function that tasks run or in a broadcast."
        )

    @property
    def _planner(self) -> Planner:
        self._require_running()
        return self._live_planner

    def _require_running(self) -> None:
        if self._jsc is None:
            raise PySparkRuntimeError(
                f"Cannot call methods on a stopped SparkContext. This one was created at {self._created_at}."
            )

    def _ask(self, name: str, *arguments: object) -> Any:
        self._require_running()
        return bridge.request(name, *arguments)

    # Settings and status.

    def getConf(self) -> SparkConf:
        return SparkConf(loadDefaults=False).setAll(self._conf.getAll())

    @classmethod
    def setSystemProperty(cls, key: str, value: str) -> None:
        """Sets a property of the JVM. One that begins with `spark.` is a default of later contexts."""
        bridge.ensure_open({key: value} if key.startswith(_EARLY_SETTINGS) else {})
        bridge.request("context.setProperty", key, str(value))

    @classmethod
    def getSystemProperty(cls, key: str) -> str | None:
        bridge.ensure_open({})
        return bridge.request("context.getProperty", key)

    def setLogLevel(self, logLevel: str) -> None:
        self._ask("context.setLogLevel", logLevel)

    def sparkUser(self) -> str:
        return self._user

    @property
    def uiWebUrl(self) -> str | None:
        return self._ask("context.webAddress")

    @property
    def resources(self) -> dict[str, object]:
        return {}

    def statusTracker(self) -> StatusTracker:
        return StatusTracker()

    # RDDs of the driver's data.

    def parallelize(self, c: Iterable[T], numSlices: int | None = None) -> RDD[T]:
        count = require_partitions(self.defaultParallelism if numSlices is None else int(numSlices))
        records: Sequence[Any] = c if isinstance(c, (builtins.range, list)) else list(c)
        edges = [len(records) * part // count for part in builtins.range(count + 1)]
        return self._of_frames([self._frames(records[start:end]) for start, end in pairwise(edges)])

    def _frames(self, records: Sequence[Any]) -> list[bytes]:
        if isinstance(records, builtins.range):
            return [frames.dumps(records)]
        sealed = [closures.seal(records[part], frames.encode) for part in slices(records, size_of_batch(records))]
        self._kept.update(*(broadcasts for _, broadcasts in sealed))
        return [frame for frame, _ in sealed]

    def _of_frames(self, partitions: list[list[bytes]]) -> RDD[Any]:
        handle = bridge.Handle(self._ask("dataset.parallelize", partitions))
        return RDD(self, Plan((Dataset(handle, len(partitions)),)))

    def range(self, start: int, end: int | None = None, step: int = 1, numSlices: int | None = None) -> RDD[int]:
        numbers = builtins.range(0, start, step) if end is None else builtins.range(start, end, step)
        return self.parallelize(numbers, numSlices)

    def emptyRDD(self) -> RDD[Any]:
        return self._of_frames([])

    def union(self, rdds: Iterable[RDD[T]]) -> RDD[T]:
        return union(self, list(rdds))

    # RDDs of files.

    def _read(self, name: str, label: str | None, *arguments: object) -> RDD[Any]:
        rdd: RDD[Any] = RDD(self, Plan((Dataset(bridge.Handle(self._ask(name, *arguments))),)))
        return rdd if label is None else rdd.setName(label)

    def _read_files(self, kind: str, path: str, least: int | None, *arguments: object) -> RDD[Any]:
        path = os.fspath(path)
        return self._read(f"file.{kind}", path, path, least or self.defaultMinPartitions, *arguments)

    def textFile(self, name: str, minPartitions: int | None = None, use_unicode: bool = True) -> RDD[str]:
        """Lines. Without `use_unicode` they are the file's own bytes, in whatever charset."""
        return self._read_files("text", name, minPartitions, not use_unicode)

    def wholeTextFiles(
        self, path: str, minPartitions: int | None = None, use_unicode: bool = True
    ) -> RDD[tuple[str, str]]:
        pairs = self._read_files("wholeText", path, minPartitions)
        return pairs if use_unicode else pairs.map(lambda pair: (pair[0].encode(), pair[1].encode()))

    def binaryFiles(self, path: str, minPartitions: int | None = None) -> RDD[tuple[str, bytes]]:
        return self._read_files("binary", path, minPartitions)

    def binaryRecords(self, path: str, recordLength: int) -> RDD[bytes]:
        return self._read("file.records", os.fspath(path), os.fspath(path), recordLength)

    def pickleFile(self, name: str, minPartitions: int | None = None) -> RDD[Any]:
        return self._read_files("pickles", name, minPartitions)

    def _read_format(
        self,
        new_api: bool,
        conf: Mapping[str, object] | None,
        path: str | None,
        input_format: str,
        converters: tuple[str | None, str | None],
        least: int | None = None,
    ) -> RDD[Any]:
        settings = {key: str(value) for key, value in (conf or {}).items()}
        path = path and os.fspath(path)
        least = least or self.defaultMinPartitions
        return self._read("format.read", path, new_api, settings, path, input_format, least, *converters)

    def sequenceFile(
        self,
        path: str,
        keyClass: str | None = None,
        valueClass: str | None = None,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        minSplits: int | None = None,
        batchSize: int = 0,
    ) -> RDD[tuple[Any, Any]]:
        return self._read_format(False, None, path, _SEQUENCE_FILES, (keyConverter, valueConverter), minSplits)

    def hadoopFile(
        self,
        path: str,
        inputFormatClass: str,
        keyClass: str,
        valueClass: str,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
        batchSize: int = 0,
    ) -> RDD[tuple[Any, Any]]:
        return self._read_format(False, conf, path, inputFormatClass, (keyConverter, valueConverter))

    def newAPIHadoopFile(
        self,
        path: str,
        inputFormatClass: str,
        keyClass: str,
        valueClass: str,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
        batchSize: int = 0,
    ) -> RDD[tuple[Any, Any]]:
        return self._read_format(True, conf, path, inputFormatClass, (keyConverter, valueConverter))

    def hadoopRDD(
        self,
        inputFormatClass: str,
        keyClass: str,
        valueClass: str,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
        batchSize: int = 0,
    ) -> RDD[tuple[Any, Any]]:
        return self._read_format(False, conf, None, inputFormatClass, (keyConverter, valueConverter))

    def newAPIHadoopRDD(
        self,
        inputFormatClass: str,
        keyClass: str,
        valueClass: str,
        keyConverter: str | None = None,
        valueConverter: str | None = None,
        conf: Mapping[str, str] | None = None,
        batchSize: int = 0,
    ) -> RDD[tuple[Any, Any]]:
        return self._read_format(True, conf, None, inputFormatClass, (keyConverter, valueConverter))

    # What tasks share.

    def broadcast(self, value: T) -> Broadcast[T]:
        self._require_running()
        return broadcast.share(value)

    def accumulator(self, value: T, accum_param: AccumulatorParam[T] | None = None) -> Accumulator[T]:
        if accum_param is None:
            kind = next((each for each in (int, float, complex) if isinstance(value, each)), None)
            if kind is None:
                raise TypeError(f"An accumulator of a {type(value).__name__} needs an AccumulatorParam.")
            accum_param = accumulators.AddingAccumulatorParam(kind())
        return accumulators.register(value, accum_param)

    def addFile(self, path: str, recursive: bool = False) -> None:
        self._ask("context.addFile", os.fspath(path), bool(recursive))

    def addArchive(self, path: str) -> None:
        self._ask("context.addArchive", os.fspath(path))

    def addPyFile(self, path: str) -> None:
        """Makes a module, or a zip of packages, importable here and in later tasks."""
        self.addFile(path)
        name = os.path.basename(path)
        self._include(name, SparkFiles.get(name))

    def _include(self, module: str, here: str) -> None:
        self._live_planner.modules += (module,)
        entry = here if here.lower().endswith(_PACKAGE_ENDINGS) else os.path.dirname(os.path.abspath(here))
        if entry not in sys.path:
            sys.path.insert(1, entry)
        importlib.invalidate_caches()

    @property
    def listFiles(self) -> list[str]:
        return self._ask("context.files")

    @property
    def listArchives(self) -> list[str]:
        return self._ask("context.archives")

    def setCheckpointDir(self, dirName: str) -> None:
        self._ask("context.setCheckpointFolder", os.fspath(dirName))

    def getCheckpointDir(self) -> str | None:
        return self._ask("context.checkpointFolder")

    # Jobs.

    def runJob(
        self,
        rdd: RDD[T],
        partitionFunc: Callable[[Iterator[T]], Iterable[U]],
        partitions: Sequence[int] | None = None,
        allowLocal: bool = False,
    ) -> list[U]:
        count = rdd.getNumPartitions()
        chosen = list(builtins.range(count) if partitions is None else partitions)
        if not all(0 <= partition < count for partition in chosen):
            raise IllegalArgumentException(f"The RDD has {count} partitions, and so not all of {chosen}.")
        distinct = sorted(set(chosen))
        series = jobs.Series(self._planner)
        found = dict(zip(distinct, series.frames(series.seal(rdd.mapPartitions(partitionFunc)._plan()), distinct)))
        return [record for partition in chosen for record in frames.records_of(found[partition])]

    def setLocalProperty(self, key: str, value: str | None) -> None:
        """Sets a property of this thread's jobs, or removes it if the value is None."""
        if value is None:
            bridge.properties().pop(key, None)
        else:
            bridge.properties()[key] = str(value)

    def getLocalProperty(self, key: str) -> str | None:
        return bridge.properties().get(key)

    def setJobDescription(self, value: str | None) -> None:
        self.setLocalProperty(_DESCRIPTION, value)

    def setJobGroup(self, groupId: str, description: str, interruptOnCancel: bool = False) -> None:
        self.setLocalProperty(_GROUP, groupId)
        self.setJobDescription(description)
        self.setInterruptOnCancel(interruptOnCancel)

    def setInterruptOnCancel(self, interruptOnCancel: bool) -> None:
        self.setLocalProperty(_INTERRUPT, "true" if interruptOnCancel else "false")

    def getJobTags(self) -> set[str]:
        return set(filter(None, (self.getLocalProperty(_TAGS) or "").split(",")))

    def addJobTag(self, tag: str) -> None:
        self.setLocalProperty(_TAGS, ",".join(sorted(self.getJobTags() | {_checked_tag(tag)})))

    def removeJobTag(self, tag: str) -> None:
        self.setLocalProperty(_TAGS, ",".join(sorted(self.getJobTags() - {_checked_tag(tag)})) or None)

    def clearJobTags(self) -> None:
        self.setLocalProperty(_TAGS, None)

    def cancelJobGroup(self, groupId: str) -> None:
        self._ask("context.cancelGroup", groupId)

    def cancelJobsWithTag(self, tag: str) -> None:
        self._ask("context.cancelTag", tag)

    def cancelAllJobs(self) -> None:
        self._ask("context.cancelAll")


def _checked_tag(tag: str) -> str:
    if not tag or "," in tag:
        raise IllegalArgumentException(f"A job tag cannot be empty or contain ',', but got {tag!r}.")
    return tag


def _worker_python(settings: Mapping[str, str]) -> str:
    return (
        settings.get("spark.pyspark.python")
        or settings.get("spark.executorEnv.PYSPARK_PYTHON")
        or os.environ.get("PYSPARK_PYTHON")
        or (sys.executable if settings.get("spark.master", "").startswith("local") else "python3")
    )


def _report_uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """In cluster mode the submitter sees only YARN's diagnostics, so the traceback goes there too."""
    sys.__excepthook__(kind, error, trace)
    bridge.request("context.uncaught", "".join(traceback.format_exception(kind, error, trace)))
