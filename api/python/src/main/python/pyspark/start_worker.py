"""start_worker.py SOCKET: what an executor runs. Any Python 3 gets far enough to say that it is the wrong one."""

import marshal
import os
import pickle
import signal
import socket
import struct
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

SECONDS_FOR_EXECUTOR_TO_END = 3


class DriverModules:
    """Imports the driver's cloudpickle from its compiled code, so that nodes need none."""

    def __init__(self, modules: "dict[str, bytes]") -> None:
        self.modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in self.modules:
            return None
        return ModuleSpec(name, self, is_package="." not in name)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self.modules[module.__name__]), vars(module))


def end_with_executor() -> int:
    """The system signals when the executor's end of standard input closes, even in the midst of C code."""
    import fcntl

    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGIO, signal.SIG_DFL if sys.platform == "linux" else lambda *_: os._exit(1))
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    return lifeline


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lifeline = end_with_executor()
    try:
        work()
    except (ImportError, OSError, EOFError, pickle.UnpicklingError):
        import select

        # An executor that ends removes the socket and this package first, and that is no fault to report.
        if not select.select([lifeline], [], [], SECONDS_FOR_EXECUTOR_TO_END)[0]:
            raise


def work() -> None:
    # As in PySpark, what a task prints is no part of the script's output.
    os.dup2(2, 1)
    # Python has put this file's folder first, whose modules would hide the user's own.
    package = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(package)]
    sys.path[:0] = [os.path.dirname(package), os.getcwd()]

    connection = socket.socket(socket.AF_UNIX)
    connection.connect(sys.argv[1])
    incoming: Any = connection.makefile("rb", 1 << 16)
    hello, budget, folders, cpus = pickle.load(incoming)
    wanted, modules = pickle.loads(hello)
    own = ".".join(map(str, sys.version_info[:2]))
    if own != wanted:
        refusal = (
            "The driver runs Python " + wanted + ", but " + sys.executable + " on " + socket.gethostname()
            + " is Python " + own + ". Set PYSPARK_PYTHON and PYSPARK_DRIVER_PYTHON to one minor version."
        ).encode()  # fmt: skip
        connection.sendall(struct.pack("!cqi", b"X", 0, len(refusal)) + refusal)
        incoming.read()
        return
    sys.meta_path.insert(0, DriverModules(modules))

    from pyspark.runtime.worker import serve

    outgoing: Any = connection.makefile("wb", 1 << 16)
    serve(incoming, outgoing, budget, folders, cpus)


if __name__ == "__main__":
    main()
