"""Threads whose jobs have the group, tags and other local properties of the thread that made them."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from pyspark.driver import bridge


def inheritable_thread_target(f: Any = None) -> Callable[..., Any]:
    """Wraps a function to run with this thread's properties. Given a session, it returns such a decorator."""
    if not callable(f):
        return inheritable_thread_target
    inherited = dict(bridge.properties())

    @functools.wraps(f)
    def wrapped(*args: object, **kwargs: object) -> object:
        bridge.properties().clear()
        bridge.properties().update(inherited)
        return f(*args, **kwargs)

    return wrapped


class InheritableThread(threading.Thread):
    """Takes the properties that its parent has at `start`."""

    def __init__(self, target: Callable[..., object], *args: Any, session: object = None, **kwargs: Any) -> None:
        self._work = target
        kwargs["target"] = lambda *given, **named: self._work(*given, **named)
        super().__init__(*args, **kwargs)

    def start(self) -> None:
        self._work = inheritable_thread_target(self._work)
        super().start()
