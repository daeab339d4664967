"""A key's values."""

from collections.abc import Collection, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class ResultIterable(Generic[T]):
    """It has a length, and can be read any number of times."""

    __slots__ = ("data",)

    index = 0

    def __init__(self, data: Collection[T]) -> None:
        self.data = data

    def __iter__(self) -> Iterator[T]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    @property
    def maxindex(self) -> int:
        return len(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return ResultIterable, (self.data,)
