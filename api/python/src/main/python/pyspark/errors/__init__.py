"""The exceptions that the API raises."""

import importlib.util
import os
import re
import sys
from typing import Any

if "py4j" not in sys.modules and importlib.util.find_spec("py4j") is None:
    sys.path.append(os.path.join(os.path.dirname(os.path.dirname(__file__)), "stand_ins"))

from py4j.protocol import Py4JJavaError


class PySparkException(Exception):
    def getMessage(self) -> str:
        return str(self)

    def getCondition(self) -> str | None:
        """Spark's name for a query's error, such as `CAST_INVALID_INPUT`."""
        found = re.match(r"\[([A-Z_.]+)]", self.getMessage())
        return found[1] if found else None

    getErrorClass = getCondition


class PySparkValueError(PySparkException, ValueError):
    pass


class PySparkTypeError(PySparkException, TypeError):
    pass


class PySparkAttributeError(PySparkException, AttributeError):
    pass


class PySparkKeyError(PySparkException, KeyError):
    pass


class PySparkRuntimeError(PySparkException, RuntimeError):
    pass


class PySparkNotImplementedError(PySparkException, NotImplementedError):
    pass


class JavaException:
    """What `java_exception` offers of the JVM's own."""

    def __init__(self, name: str, message: str, trace: str) -> None:
        self._name = name
        self._message = message
        self.trace = trace

    def getMessage(self) -> str:
        return self._message

    def getClass(self) -> "JavaException":
        return self

    def getName(self) -> str:
        return self._name

    def getCause(self) -> None:
        return None

    def toString(self) -> str:
        return f"{self._name}: {self._message}"

    __str__ = toString


class SparkException(PySparkException, Py4JJavaError):  # type: ignore[misc]
    """A failed job, whose message leads with the task's traceback; or any other refusal of the JVM's."""

    def __init__(self, message: str, java_exception: JavaException | None = None) -> None:
        Exception.__init__(self, message)
        self.errmsg = self.desc = message
        self.java_exception = java_exception or JavaException(type(self).__name__, message, "")

    def __str__(self) -> str:
        return self.errmsg

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.errmsg, self.java_exception)


class PythonException(SparkException):
    """A job failed in a Python function."""


class AnalysisException(SparkException):
    pass


class ParseException(AnalysisException):
    pass


class IllegalArgumentException(SparkException):
    pass


class UnsupportedOperationException(SparkException):
    pass


class NumberFormatException(IllegalArgumentException):
    pass


class ArithmeticException(SparkException):
    pass


class ArrayIndexOutOfBoundsException(SparkException):
    pass


class DateTimeException(SparkException):
    pass


class SparkRuntimeException(SparkException):
    pass


class SparkNoSuchElementException(SparkException):
    pass


_COUNTERPARTS = {
    kind.__name__: kind
    for kind in (
        AnalysisException,
        ArithmeticException,
        ArrayIndexOutOfBoundsException,
        DateTimeException,
        IllegalArgumentException,
        NumberFormatException,
        ParseException,
        SparkRuntimeException,
        UnsupportedOperationException,
    )
}


def from_jvm(classes: list[str], message: str, trace: str) -> SparkException:
    """`classes` are those of the JVM's exception, its own first."""
    java = JavaException(classes[0], message, trace)
    for name in classes:
        kind = _COUNTERPARTS.get(name.rpartition(".")[2])
        if kind is not None:
            return kind(message, java)
    if message.startswith("Traceback"):
        return PythonException(message, java)
    return SparkException(message if classes[0].endswith(".SparkException") else java.toString(), java)
