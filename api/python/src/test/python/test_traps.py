"""Where PySpark gives a wrong answer without a word, or once did."""

import math
import os
import random
import sys
from collections import Counter, namedtuple
from dataclasses import dataclass
from decimal import Decimal
from operator import add

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError

from pyspark import InheritableThread, TaskContext
from pyspark.runtime import frames


@dataclass(frozen=True)
class Place:
    country: str
    city: str | None


class Plain:
    pass


class HashedByProcess:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return TaskContext.get().stageId()


def reusing(numbers):
    holder = [None]
    for number in numbers:
        holder[0] = number
        yield holder


@pytest.mark.parametrize("count", [2, 8, 5000])
def test_a_reused_list_keeps_the_value_that_it_had_when_it_was_yielded(sc, count):
    lists = sc.range(count, numSlices=1).mapPartitions(reusing)
    expected = [[n] for n in range(count)]
    assert lists.collect() == expected
    assert lists.glom().first() == expected
    assert sorted(lists.repartition(2).collect()) == expected
    pairs = lists.keyBy(lambda holder: holder[0])
    assert sorted(pairs.partitionBy(2).values().collect()) == expected
    assert sorted(pairs.reduceByKey(add).values().collect()) == expected


def test_a_list_that_is_reused_only_later_fails_the_job(sc):
    def later(numbers):
        yield from ([n] for n in range(1000))
        yield from reusing(numbers)

    with pytest.raises(Py4JJavaError, match=r"list was changed after the function .* later at test_traps\.py:\d+"):
        sc.range(9000, numSlices=1).mapPartitions(later).collect()


def test_a_list_that_is_reused_now_and_then_keeps_its_values(sc):
    def sessions(numbers):
        for number in numbers:
            session = [number]
            yield session
            if number % 50 == 49:
                session.append("again")
                yield session

    expected = [list(session) for session in sessions(range(5000))]
    assert sc.range(5000, numSlices=1).mapPartitions(sessions).collect() == expected


def test_a_change_to_a_records_class_is_no_change_to_the_record(sc):
    class Node:
        late = 0

        def __init__(self, number):
            self.number = number
            Node.late += number > 700

    assert [node.number for node in sc.range(3000, numSlices=1).map(Node).collect()] == list(range(3000))


def test_a_reused_object_of_the_scripts_own_class_keeps_its_values(sc):
    class Holder:
        number = None

    def holding(numbers):
        holder = Holder()
        for holder.number in numbers:
            yield holder

    found = sc.range(1000, numSlices=1).mapPartitions(holding).collect()
    assert [(type(holder), holder.number) for holder in found] == [(Holder, n) for n in range(1000)]


def test_records_are_dealt_and_not_batches(sc):
    assert sc.parallelize(list(range(40)), 1).repartition(8).glom().map(len).collect() == [5] * 8
    assert sc.parallelize(list(range(11)), 4).glom().map(len).collect() == [2, 3, 3, 3]


def test_zip_pairs_records_whatever_their_batches(sc):
    numbers = sc.range(3000, numSlices=2)
    wide = numbers.map(lambda n: "x" * n).cache()
    assert numbers.zip(wide).filter(lambda pair: pair[0] == len(pair[1])).count() == 3000
    with pytest.raises(Py4JJavaError, match="same number of elements"):
        numbers.zip(numbers.filter(bool)).count()


def test_distinct_values_are_counted_by_all_of_their_bits(sc):
    assert 950 < sc.range(1000).map(lambda n: n << 32).countApproxDistinct() < 1050
    assert 95_000 < sc.range(100_000).map(str).countApproxDistinct() < 105_000


def test_a_chain_may_have_any_length(sc):
    rdd = sc.range(3)
    for _ in range(1000):
        rdd = rdd.map(lambda n: n + 1).flatMap(lambda n: [n]).mapPartitions(lambda part: (n for n in part))
    assert rdd.collect() == [1000, 1001, 1002]


def test_a_chain_of_joins_without_a_shuffle_may_have_any_length(sc):
    ones = sc.parallelize([(1, 1), (2, 1)]).partitionBy(2)
    totals = ones
    for _ in range(60):
        totals = totals.join(ones).mapValues(sum)
    assert sorted(totals.collect()) == [(1, 61), (2, 61)]


def test_a_key_that_equals_only_itself_is_refused_by_name(sc):
    with pytest.raises(Py4JJavaError, match="A Plain cannot be a key"):
        sc.range(4).map(lambda n: (Plain(), n)).reduceByKey(add).count()
    assert sorted(sc.parallelize([1, "a", 2], 3).map(type).distinct().collect(), key=str) == [int, str]


def test_a_key_whose_hash_differs_between_tasks_is_refused_by_name(sc):
    with pytest.raises(Py4JJavaError, match=r"HashedByProcess\.__hash__"):
        sc.range(4).map(lambda n: (HashedByProcess(), n)).groupByKey(97).count()


@pytest.mark.parametrize("key", [lambda: float("nan"), lambda: (1, float("nan")), lambda: np.float32("nan")])
def test_nan_is_one_key(sc, key):
    pairs = sc.range(40, numSlices=4).map(lambda n: (key(), 1))
    assert pairs.reduceByKey(add).values().collect() == [40]
    assert pairs.groupByKey().values().map(len).collect() == [40]
    assert pairs.join(pairs).count() == 1600
    assert list(pairs.countByKey().values()) == [40]
    assert pairs.lookup(key()) == pairs.partitionBy(3).lookup(key()) == [1] * 40


def test_nan_sorts_after_every_number(sc):
    found = sc.parallelize([3.0, math.nan, 1.0, math.inf, math.nan, 2.0], 2).sortBy(float).collect()
    assert str(found) == "[1.0, 2.0, 3.0, inf, nan, nan]"


def test_equal_keys_meet_across_processes(context):
    sc = context(spark_python_worker_reuse="false")
    keys = [None, "ember", (None, "a"), frozenset([None]), Place("KR", None), 1]
    counts = sc.parallelize([*keys, *keys, 1.0, True, Decimal(1)], 3).keyBy(lambda key: key).groupByKey(4)
    assert counts.mapValues(len).collectAsMap() == dict.fromkeys(keys, 2) | {1: 5}


def test_bytes_that_are_not_utf8_fail_or_come_as_they_are(sc, tmp_path):
    (tmp_path / "in").write_bytes("café\nplain\n".encode("latin-1"))
    with pytest.raises(Py4JJavaError, match="is not UTF-8 at byte 3"):
        sc.textFile(tmp_path / "in").collect()
    raw = sc.textFile(tmp_path / "in", 1, use_unicode=False)
    assert raw.collect() == [b"caf\xe9", b"plain"]
    raw.saveAsTextFile(tmp_path / "out")
    assert (tmp_path / "out/part-00000").read_bytes() == b"caf\xe9\nplain\n"


def test_no_partitions_are_refused(sc):
    with pytest.raises(ValueError, match="must be positive, but got 0"):
        sc.parallelize([(1, 1)]).reduceByKey(add, 0)


def test_a_failed_command_fails_the_job_only_when_checked_but_failed_input_always(sc):
    assert sc.range(4).pipe("false").collect() == []
    with pytest.raises(Py4JJavaError, match="`false` exited with status 1"):
        sc.range(4).pipe("false", checkCode=True).collect()
    with pytest.raises(Py4JJavaError, match="ZeroDivisionError"):
        sc.range(4).map(lambda n: 1 / n).pipe("cat").collect()


@pytest.mark.parametrize(
    "action",
    [
        lambda rdd: rdd.sortBy(lambda n: -n).collect(),
        lambda rdd: rdd.zipWithIndex().collect(),
        lambda rdd: rdd.histogram(3),
        lambda rdd: rdd.cache().sortBy(lambda n: -n).count(),
    ],
)
def test_an_accumulator_counts_no_preparation(sc, action):
    seen = sc.accumulator(0)
    action(sc.range(100, numSlices=4).map(lambda n: seen.add(1) or n))
    assert seen.value == 100


def test_an_accumulator_inside_a_broadcast_counts_in_every_task(sc):
    seen = sc.accumulator(0)
    tools = sc.broadcast({"seen": seen})
    sc.range(100, numSlices=10).foreach(lambda n: tools.value["seen"].add(1))
    assert seen.value == 100


def test_a_number_too_wide_for_its_sequence_file_is_named_and_a_narrow_one_is_widened(sc, tmp_path):
    with pytest.raises(Py4JJavaError, match=r"1099511627776 cannot be saved as \S+IntWritable"):
        sc.parallelize([(1, "a"), (2**40, "b")], 1).saveAsSequenceFile(tmp_path / "narrow")
    sc.parallelize([(2**40, "b"), (1, "a")], 1).saveAsSequenceFile(tmp_path / "wide")
    assert sc.sequenceFile(tmp_path / "wide").collect() == [(2**40, "b"), (1, "a")]


def test_closures_are_taken_when_pyspark_takes_them(sc):
    late, at_shuffle = sc.parallelize([(0, 0)], 1), sc.parallelize([(0, 0)], 1)
    for step in 1, 10:
        late = late.mapValues(lambda n: n + step)  # noqa: B023
        at_shuffle = at_shuffle.mapValues(lambda n: n + step).reduceByKey(add)  # noqa: B023
    assert (late.first(), at_shuffle.first()) == ((0, 20), (0, 11))


def test_a_collected_rdd_keeps_its_records_when_a_variable_changes(sc):
    step = 1
    moved = sc.parallelize([1, 2]).map(lambda n: n + step)
    assert moved.collect() == [2, 3]
    step = 10
    assert (moved.collect(), list(moved.toLocalIterator()), moved.take(2)) == ([2, 3], [2, 3], [11, 12])
    assert moved.cache().sum() == 5


def stop(*_):
    raise StopIteration


@pytest.mark.parametrize(
    "action",
    [
        lambda pairs: pairs.map(stop).count(),
        lambda pairs: pairs.filter(stop).count(),
        lambda pairs: pairs.flatMapValues(stop).count(),
        lambda pairs: pairs.mapPartitions(stop).count(),
        lambda pairs: pairs.reduceByKey(stop).count(),
        lambda pairs: pairs.partitionBy(2, stop).count(),
        lambda pairs: pairs.sortByKey(True, 1, stop).count(),
        lambda pairs: pairs.zip(pairs.mapPartitions(stop)).count(),
        lambda pairs: pairs.reduce(stop),
        lambda pairs: pairs.max(stop),
        lambda pairs: pairs.foreach(stop),
    ],
)
def test_stop_iteration_fails_the_job(sc, action):
    with pytest.raises(Py4JJavaError, match="StopIteration"):
        action(sc.parallelize([(1, 1)] * 4, 2))


def test_a_mutable_zero_is_never_shared(sc):
    zero, numbers = [], sc.range(4, numSlices=2)

    def append(items, item):
        items.append(item)
        return items

    assert numbers.aggregate(zero, append, list.__iadd__) == [0, 1, 2, 3]
    by_key = numbers.keyBy(lambda n: n % 2).aggregateByKey(zero, append, list.__iadd__)
    assert by_key.collectAsMap() == {0: [0, 2], 1: [1, 3]}
    assert zero == []


def test_a_local_iterator_shows_a_failure_and_may_be_abandoned(sc):
    records = sc.parallelize([1, 0], 2).map(lambda n: 1 / n).toLocalIterator()
    assert next(records) == 1
    with pytest.raises(Py4JJavaError, match="ZeroDivisionError"):
        next(records)
    assert next(sc.range(10).toLocalIterator()) == 0
    assert sc.range(10).count() == 10


def test_threads_keep_their_own_broadcasts_groups_and_counts(sc):
    found, total = {}, sc.accumulator(0)

    def work(name):
        sc.setJobGroup(name, name)
        shared, own = sc.broadcast(name), sc.accumulator(0)

        def look(n):
            own.add(1)
            total.add(1)
            return shared.value, TaskContext.get().getLocalProperty("spark.jobGroup.id")

        found[name] = set(sc.range(8, numSlices=4).map(look).collect()), own.value

    threads = [InheritableThread(target=work, args=(name,)) for name in "abcdef"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {name: ({(name, name)}, 8) for name in "abcdef"}
    assert total.value == 48


def test_partitions_draw_different_random_numbers(sc):
    assert len(set(sc.range(8, numSlices=8).map(lambda n: random.random()).collect())) == 8
    samples = sc.parallelize(list(range(100)) * 4, 4).sample(False, 0.5, seed=1).glom().map(tuple).collect()
    assert len(set(samples)) == 4


def test_named_tuples_are_left_as_python_makes_them(sc):
    assert namedtuple.__code__.co_filename == sys.modules["collections"].__file__
    local = namedtuple("local", "x y")
    points = sc.range(100).map(lambda n: local(n, str(n))).repartition(2).collect()
    assert Counter(map(type, points)) == {local: 100}


def test_unread_input_leaves_workers_for_the_next_task(context):
    sc = context("local[1]")
    endless = sc.parallelize([0], 1).flatMap(lambda n: iter(os.getpid, None))
    pairs = endless.union(endless).map(lambda upstream: (upstream, os.getpid()))
    assert len({pid for _ in range(4) for pid in pairs.first()}) == 2


def test_lookup_finds_tuple_and_string_keys_in_their_one_partition(sc):
    pairs = sc.range(100).keyBy(lambda n: (str(n % 10), None)).partitionBy(7)
    assert pairs.lookup(("3", None)) == list(range(3, 100, 10))
    assert pairs.map(lambda pair: (pair[0][0], pair[1])).sortByKey(False, 3).lookup("3") == list(range(3, 100, 10))


def test_a_join_of_like_partitioned_rdds_shuffles_nothing(sc):
    left, right = (sc.range(10).keyBy(int).partitionBy(3) for _ in range(2))
    assert left.join(right).toDebugString().count(b"+-") == 2


def test_a_task_that_runs_again_writes_the_same_bytes(context):
    sc = context(spark_python_worker_reuse="false")
    records = [({"a", "b", str(n)}, [str(n)] * 2, Place("KR", None)) for n in range(50)]
    encoded = sc.parallelize(records, 1).glom().map(frames.encode)
    assert encoded.collect() == encoded.collect()


def test_cleaned_shuffles_are_written_again_up_to_a_persisted_ancestor(sc, tmp_path):
    def noted(number):
        with open(tmp_path / "calls", "a") as calls:
            calls.write("x")
        return 0, number

    sums = sc.range(6, numSlices=1).map(noted).reduceByKey(add)
    assert (sums.values().sum(), sums.values().sum(), len((tmp_path / "calls").read_text())) == (15, 15, 6)
    sums.values().cleanShuffleDependencies(blocking=True)
    assert (sums.values().sum(), len((tmp_path / "calls").read_text())) == (15, 12)
    sums.cache().values().cleanShuffleDependencies()
    assert (sums.values().sum(), len((tmp_path / "calls").read_text())) == (15, 12)
