"""Requests to the driver's JVM. Any thread may make them, each on a connection of its own."""

import contextlib
import os
import pickle
import socket
import sys
import threading
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

from pyspark.errors import from_jvm
from pyspark.runtime.channel import Channel

# The method of the API that was called, and the script's file and line.
Site = tuple[str, str]

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_PROTOCOL = 4

_path = os.environ.get("BULTI_PYTHON_BRIDGE")
_starting = threading.Lock()
_idle: deque["_Connection"] = deque()
_released: deque[int] = deque()
_thread = threading.local()

os.register_at_fork(after_in_child=_idle.clear)


class Handle:
    """An object in the JVM, which is let go when this is. As an argument of a request it stands for that."""

    __slots__ = ("__weakref__", "number")

    def __init__(self, number: int) -> None:
        self.number = number

    def __del__(self, release: Any = _released.append) -> None:
        release(self.number)

    def __reduce__(self) -> Any:
        raise TypeError("An object of the driver's JVM cannot be sent to a task.")


class _Connection:
    def __init__(self) -> None:
        assert _path is not None
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(None)
        # The socket's file appears an instant before it listens.
        if self.socket.connect_ex(_path):
            time.sleep(0.5)
            self.socket.connect(_path)
        self.files: list[Any] = [self.socket.makefile("rb", 1 << 16), self.socket.makefile("wb")]
        self.channel = Channel(*self.files)
        self.number = self.channel.receive()

    def close(self) -> None:
        for each in (*self.files, self.socket):
            with contextlib.suppress(OSError):
                each.close()

    __del__ = close


def is_open() -> bool:
    return _path is not None


def ensure_open(settings: Mapping[str, str]) -> bool:
    """Starts a JVM with these settings if there is none, and says whether it did."""
    global _path
    with _starting:
        if _path is not None:
            return False
        from pyspark.driver.launch import start_jvm

        _path = start_jvm(settings)
        return True


def properties() -> dict[str, str]:
    """This thread's local properties."""
    return vars(_thread).setdefault("properties", {})


def forget_properties() -> None:
    global _thread
    _thread = threading.local()


def call_site() -> Site:
    frame = sys._getframe(1)
    operation = frame.f_code.co_name
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        operation = frame.f_code.co_name
        frame = frame.f_back
    return operation, f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"


def request(name: str, *arguments: object, site: Site | None = None) -> Any:
    """Asks the table and operation that `name` gives, such as `dataset.union`.

    Arguments are None, bools, numbers, strings, bytes, handles, and lists, tuples and dicts of those.
    """
    released = []
    with contextlib.suppress(IndexError):
        while _released:
            released.append(_released.pop())
    parts = (*name.split(".", 1), *(site or call_site()), properties(), _plain(arguments), released)
    reply = _exchange(pickle.dumps(parts, _PROTOCOL))
    if len(reply) > 1:
        raise from_jvm(*reply)
    return reply[0]


def request_handle(name: str, *arguments: object, site: Site | None = None) -> Handle:
    return Handle(request(name, *arguments, site=site))


def _plain(value: Any) -> Any:
    if isinstance(value, Handle):
        return value.number
    if isinstance(value, (list, tuple)):
        items = [_plain(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.item() if type(value).__module__ == "numpy" else value


def _exchange(body: bytes) -> list[Any]:
    connection = None
    try:
        connection = _take()
        connection.channel.send(b"R", 0, body)
        reply = connection.channel.receive()
    except (EOFError, ConnectionError, FileNotFoundError, pickle.UnpicklingError) as error:
        raise RuntimeError("Bulti's JVM has ended. Its last words are on standard error.") from error
    except BaseException:
        # Ctrl-C, or an exception from a signal handler: the job is given up, and its connection with it.
        if connection is not None:
            connection.close()
            with contextlib.suppress(OSError, EOFError):
                other = _take()
                other.channel.send(b"K", connection.number)
                _idle.append(other)
        raise
    _idle.append(connection)
    return reply


def _take() -> _Connection:
    try:
        return _idle.pop()
    except IndexError:
        return _Connection()
