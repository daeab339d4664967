"""The packed forms of a batch give back what plain pickling gives."""

import pickle
from collections import namedtuple

import numpy as np
import pytest

from pyspark.runtime import frames

Point = namedtuple("Point", "x y")


class Tagged(Point):
    pass


class Word(str):
    pass


def tagged():
    point = Tagged(1, 2)
    point.tag = "kept"
    return point


USUAL = ["text", (1, "a"), Point(1, ("a", 2.5)), np.arange(3), (np.ones(2), 1), tagged()]
ODD = [
    *USUAL,
    *("", "a\0b", "\ud800", Word("w"), b"b", None, (), (1, 2, 3), [1, "a"], (True, "a")),
    *(np.arange(4), np.arange(3.0), np.ones((1, 3), int), np.arange(3, dtype=">i8"), np.ma.array([1, 2, 3])),
]


def described(value):
    if isinstance(value, tuple):
        return type(value), getattr(value, "__dict__", None), [described(item) for item in value]
    return type(value), repr(value), getattr(value, "dtype", None)


@pytest.mark.parametrize("usual", USUAL, ids=repr)
def test_a_batch_keeps_every_records_type_and_value(usual):
    for odd in ODD:
        batch = [usual] * 20 + [odd] + [usual] * 20
        expected = list(map(described, pickle.loads(pickle.dumps(batch, frames.PROTOCOL))))
        assert list(map(described, frames.decode(frames.encode(batch)))) == expected
