"""A context accepts any of these, and always pickles: `marshal` changes some values without a word."""

import marshal
import pickle
from typing import Any

from pyspark.runtime import frames


class Serializer:
    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def dumps(self, obj: object) -> bytes:
        return frames.dumps(obj)

    def loads(self, obj: bytes) -> Any:
        return pickle.loads(obj)


class CPickleSerializer(Serializer):
    pass


class MarshalSerializer(Serializer):
    def dumps(self, obj: Any) -> bytes:
        return marshal.dumps(obj)

    def loads(self, obj: bytes) -> Any:
        return marshal.loads(obj)


PickleSerializer = CloudPickleSerializer = CPickleSerializer
