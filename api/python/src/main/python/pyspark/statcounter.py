"""The count, mean, variance and extremes of numbers, or of NumPy arrays place by place."""

import copy
import math
from collections.abc import Iterable
from typing import Any


def _extreme(name: str, old: Any, new: Any) -> Any:
    if getattr(old, "ndim", 0) or getattr(new, "ndim", 0):
        import numpy

        return getattr(numpy, name)(old, new)
    is_beyond = new > old if name == "maximum" else new < old
    return float(new) if is_beyond or new != new else old


class StatCounter:
    def __init__(self, values: Iterable[Any] | None = None) -> None:
        self.n = 0
        self.mu: Any = 0.0
        # The sum of the squares of the distances from the mean.
        self.m2: Any = 0.0
        self.maxValue: Any = -math.inf
        self.minValue: Any = math.inf
        for value in () if values is None else values:
            self.merge(value)

    def merge(self, value: Any) -> "StatCounter":
        distance = value - self.mu
        self.n += 1
        self.mu = self.mu + distance / self.n
        self.m2 = self.m2 + distance * (value - self.mu)
        if type(distance) is not float or not self.minValue <= value <= self.maxValue:
            self._widen(value, value)
        return self

    def mergeStats(self, other: "StatCounter") -> "StatCounter":
        if not isinstance(other, StatCounter):
            raise TypeError(f"Can only merge a StatCounter, not a {type(other).__name__}.")
        if self.n == 0:
            vars(self).update(vars(other))
        elif other.n:
            count, distance = self.n + other.n, other.mu - self.mu
            self.m2 = self.m2 + (other.m2 + distance * distance * self.n * other.n / count)
            # The mean of a much larger side is moved, which loses fewer digits than weighing both.
            if other.n * 10 < self.n:
                self.mu = self.mu + distance * other.n / count
            elif self.n * 10 < other.n:
                self.mu = other.mu - distance * self.n / count
            else:
                self.mu = (self.mu * self.n + other.mu * other.n) / count
            self.n = count
            self._widen(other.minValue, other.maxValue)
        return self

    def _widen(self, least: Any, greatest: Any) -> None:
        self.minValue = _extreme("minimum", self.minValue, least)
        self.maxValue = _extreme("maximum", self.maxValue, greatest)

    def copy(self) -> "StatCounter":
        return copy.deepcopy(self)

    def count(self) -> int:
        return self.n

    def mean(self) -> Any:
        return self.mu

    def sum(self) -> Any:
        return self.n * self.mu

    def min(self) -> Any:
        return self.minValue

    def max(self) -> Any:
        return self.maxValue

    def variance(self) -> Any:
        return self.m2 / self.n if self.n else math.nan

    def sampleVariance(self) -> Any:
        return self.m2 / (self.n - 1) if self.n > 1 else math.nan

    def stdev(self) -> Any:
        return _root(self.variance())

    def sampleStdev(self) -> Any:
        return _root(self.sampleVariance())

    def asDict(self, sample: bool = False) -> dict[str, Any]:
        """As in PySpark, `sample=True` gives the deviation and variance that divide by the count itself."""
        return {
            "count": self.count(),
            "mean": self.mean(),
            "sum": self.sum(),
            "min": self.min(),
            "max": self.max(),
            "stdev": self.stdev() if sample else self.sampleStdev(),
            "variance": self.variance() if sample else self.sampleVariance(),
        }

    def __repr__(self) -> str:
        return (
            f"(count: {self.count()}, mean: {self.mean()}, stdev: {self.stdev()}, max: {self.max()}, min: {self.min()})"
        )


def _root(variance: Any) -> Any:
    return variance**0.5 if getattr(variance, "ndim", 0) else math.sqrt(variance)
