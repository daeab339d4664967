"""A record's value at one moment, which tells whether it is changed later and gives it back."""

import io
import pickle
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from pyspark.runtime import frames


class Snapshot:
    """Classes and functions are kept as they are: their attributes and globals are no part of a record."""

    __slots__ = ("_code", "pickled")

    def __init__(self, record: object) -> None:
        self._code: list[object] = []
        try:
            self.pickled = pickle.dumps(record, frames.PROTOCOL)
        except (pickle.PicklingError, AttributeError, TypeError):
            file = io.BytesIO()
            _Writer(file, self._code).dump(record)
            self.pickled = file.getvalue()

    def value(self) -> Any:
        return _Reader(io.BytesIO(self.pickled), self._code).load() if self._code else pickle.loads(self.pickled)


class _Writer(cloudpickle.CloudPickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, code: list[object]) -> None:
        super().__init__(file, frames.PROTOCOL)
        self._code = code

    def persistent_id(self, part: object) -> int | None:
        if not isinstance(part, (type, FunctionType, ModuleType)):
            return None
        self._code.append(part)
        return len(self._code) - 1


class _Reader(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, code: list[object]) -> None:
        super().__init__(file)
        self._code = code

    def persistent_load(self, place: int) -> object:
        return self._code[place]
