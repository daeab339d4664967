"""A worker's life: one task after another."""

import gc
import importlib
import os
import pickle
import sys
import traceback
from typing import Any, BinaryIO

from pyspark import accumulators
from pyspark.core import broadcast
from pyspark.core.files import SparkFiles
from pyspark.runtime import frames
from pyspark.runtime.batches import ChangedRecordError
from pyspark.runtime.channel import Channel
from pyspark.runtime.steps import FUSED_FILE
from pyspark.runtime.task import Task, Unwanted, set_current
from pyspark.taskcontext import TaskContext

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def serve(incoming: BinaryIO, outgoing: BinaryIO, budget: int, folders: list[str], cpus: int) -> None:
    channel = Channel(incoming, outgoing)
    frames.trust_main_module()
    # Tables hold millions of objects and no cycles, and the usual thresholds would walk them again and again.
    gc.freeze()
    gc.set_threshold(50_000, 40, 100)
    channel.send(b"R")
    sealed: Any = None
    while True:
        try:
            program, partition, openings, files, *identity = channel.receive()
        except (EOFError, ConnectionError):
            return
        # A chain of joins holds a table for each.
        task = Task(channel, partition, 2 * budget // max(2, len(openings)), folders)
        set_current(task)
        frames.forget_classes()
        TaskContext._current = TaskContext(cpus, *identity)
        try:
            if program is not None:
                sealed = pickle.loads(program)
                _include(files, sealed[0])
                broadcast.make_room(sealed[1], budget)
            del program
            _run(task, sealed[3], openings)
            ending = b"D", sealed[2], accumulators.take_updates()
        except BaseException as error:
            accumulators.forget_updates()
            ending = b"X", task.lines.taken(), _describe(error).encode(errors="backslashreplace")
        del openings
        task.end(*ending)


def _run(task: Task, code: bytes, openings: list[Any]) -> None:
    program, sink = pickle.loads(code)
    try:
        sink(program, [task.frames(number, opening) for number, opening in enumerate(openings)])
    except Unwanted:
        return
    except ChangedRecordError as error:
        codes = [function.__code__ for _, function in program.steps if hasattr(function, "__code__")]
        names = [
            f"{code.co_name} at {os.path.basename(code.co_filename)}:{code.co_firstlineno}"
            for code in codes
            if not code.co_filename.startswith(_PACKAGE)
        ]
        if names:
            error.args = (f"{error} Look at {', '.join(dict.fromkeys(names))}.",)
        raise


_included: set[str] = set()


def _include(folder: str, modules: tuple[str, ...]) -> None:
    """Makes the application's Python files importable. Import caches are cleared only when one is new."""
    SparkFiles._root = folder
    for module in (folder, *modules):
        if module not in _included:
            _included.add(module)
            sent = os.path.join(folder, os.path.basename(module))
            path = sent if module != folder and os.path.exists(sent) else module
            entry = os.path.dirname(path) if path.endswith(".py") else path
            if entry not in sys.path:
                sys.path.insert(1, entry)
            importlib.invalidate_caches()


def _describe(error: BaseException) -> str:
    """The traceback, less Bulti's own frames wherever the user's code has some."""
    report = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = report
    while part is not None:
        users = [frame for frame in part.stack if not frame.filename.startswith((_PACKAGE, FUSED_FILE))]
        part.stack = traceback.StackSummary.from_list(users or part.stack[-2:])
        part = part.__cause__ or part.__context__
    text = "".join(report.format()).rstrip()
    if isinstance(error, ModuleNotFoundError):
        text += (
            f"\nTasks run in {sys.executable}, which lacks {error.name}. Send it with --py-files or"
            " sc.addPyFile, install it on every node, or send a packed environment with --archives."
        )
    elif isinstance(error, MemoryError):
        text += "\nUse more partitions, or raise spark.executor.pyspark.memory."
    return text
