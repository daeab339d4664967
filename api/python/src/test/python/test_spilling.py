"""What does not fit in a worker's budget."""

import math
import re
from operator import add
from pathlib import Path
from random import Random

import pytest


class Colliding:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __hash__(self):
        return 1


@pytest.mark.parametrize("ascending", [True, False])
def test_a_sort_in_many_runs_is_stable(cramped, ascending):
    random = Random(1)
    pairs = [(random.randrange(300), place) for place in range(60_000)]
    found = cramped.parallelize(pairs, 150).sortByKey(ascending, 1).collect()
    assert found == sorted(pairs, key=lambda pair: pair[0], reverse=not ascending)


def test_a_spilled_sort_takes_a_key_function_and_puts_nan_last(cramped):
    keys = [math.nan if n % 50 == 0 else n * 7919 % 3001 / 2 for n in range(3000)]
    found = cramped.parallelize(keys, 3).keyBy(float).sortByKey(True, 3, lambda key: -key).keys().collect()
    assert found[:-60] == sorted((key for key in keys if key == key), reverse=True)
    assert all(map(math.isnan, found[-60:]))


def test_a_hot_group_has_a_length_and_its_order_on_every_pass(cramped):
    groups = cramped.range(30_000, numSlices=3).groupBy(lambda n: n if n % 10 == 0 else "hot", 2)
    hot = groups.filter(lambda pair: pair[0] == "hot").values()
    expected = [n for n in range(30_000) if n % 10]
    assert hot.map(lambda group: (len(group), list(group), list(group))).first() == (27_000, expected, expected)
    assert list(hot.first()) == expected
    assert groups.count() == 3001


def test_keys_with_one_hash_are_grouped_and_combined(cramped):
    pairs = cramped.range(1200, numSlices=2).map(lambda n: (Colliding(n % 30), "x" * 200))
    assert pairs.groupByKey(2).values().map(len).collect() == [40] * 30
    assert pairs.reduceByKey(add, 2).values().map(len).collect() == [8000] * 30


def test_a_cartesian_products_right_side_spills(cramped):
    product = cramped.parallelize("ab", 1).cartesian(cramped.range(9000, numSlices=1).map(str))
    assert product.collect() == [(letter, str(n)) for letter in "ab" for n in range(9000)]


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (lambda pairs: pairs.groupByKey(1).flatMapValues(iter), 300_000),
        (lambda pairs: pairs.map(lambda pair: (0, pair[1])).groupByKey(1).flatMapValues(iter), 300_000),
        (lambda pairs: pairs.sortByKey(numPartitions=1), 300_000),
        (lambda pairs: pairs.values().distinct(1), 300_000),
    ],
    ids=["group", "hot key", "sort", "distinct"],
)
def test_a_worker_holds_far_less_than_its_partition(context, operation, expected):
    sc = context(spark_python_worker_memory="16m")
    pairs = sc.range(300_000, numSlices=2).map(lambda n: (n * 7919 % 100_003, f"{n:1000}"))

    def count_and_peak(records):
        count = sum(1 for _ in records)
        return [(count, int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10)]

    [(count, mebibytes)] = operation(pairs).mapPartitions(count_and_peak).collect()
    assert count == expected
    assert mebibytes < 120
