"""The operations that the random chains leave out."""

import gc
import gzip
import math
import pickle
import statistics
import zipfile
from collections import namedtuple
from operator import add
from random import Random

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError

from pyspark import AccumulatorParam, SparkFiles, StorageLevel

IO = "org.apache.hadoop.io"


def test_actions_keep_the_order_of_partitions(sc):
    letters = sc.parallelize("abcdefghijklmnopqrstuvwxyz", 20)
    whole = "".join(letters.collect())
    assert letters.reduce(add) == letters.treeReduce(add, 3) == letters.treeAggregate("", add, add) == whole
    assert letters.take(7) == list("abcdefg")
    assert letters.zipWithIndex().collect() == list(zip(whole, range(26)))
    assert sc.runJob(letters, list, [19, 0, 19]) == list("yzayz")
    assert (letters.top(2), letters.takeOrdered(2), letters.min(), letters.max()) == (["z", "y"], ["a", "b"], "a", "z")


def test_a_join_and_a_sort_into_one_partition_take_longer_records(sc):
    rows, names = sc.parallelize([["b", 1, "x"], ["a", 2, "y"]], 2), sc.parallelize([("a", "ash")])
    assert rows.join(names).collect() == [("a", (2, "ash"))]
    assert rows.subtractByKey(names).collect() == [("b", 1)]
    assert rows.sortByKey(numPartitions=1).collect() == [["a", 2, "y"], ["b", 1, "x"]]


def test_an_rdd_without_partitions_goes_through_every_shuffle(sc):
    nothing = sc.emptyRDD()
    for rdd in nothing.distinct(), nothing.groupByKey(), nothing.sortByKey(), nothing.join(nothing), nothing + nothing:
        assert rdd.collect() == []
    assert (nothing.count(), nothing.sum(), nothing.isEmpty(), nothing.takeSample(True, 3)) == (0, 0, True, [])


def test_statistics_are_those_of_the_standard_library(sc):
    numbers = [n * n % 101 / 3 for n in range(500)]
    stats = sc.parallelize(numbers, 7).stats()
    expected = statistics.mean(numbers), statistics.pstdev(numbers), statistics.variance(numbers), max(numbers)
    assert (stats.mean(), stats.stdev(), stats.sampleVariance(), stats.max()) == pytest.approx(expected)
    assert sc.parallelize(np.arange(6).reshape(3, 2), 2).stats().max().tolist() == [4, 5]
    assert sc.parallelize([0, 1, None, 5, math.nan, 10]).histogram(2) == ([0, 5, 10], [2, 2])


def test_samples_have_their_sizes_and_splits_lose_nothing(sc):
    numbers = sc.range(20_000, numSlices=3)
    assert 49_000 < numbers.sample(True, 2.5, seed=1).count() < 51_000
    assert len(set(numbers.takeSample(False, 500, seed=1))) == 500
    assert sorted(n for part in numbers.randomSplit([1, 2, 3]) for n in part.collect()) == list(range(20_000))


def test_a_sort_of_a_large_file_reads_it_about_once_into_even_ranges(sc, tmp_path):
    keys = [f"{n * 7919 % 200_003:06}" for n in range(200_000)]
    (tmp_path / "in").write_text("".join(f"{key} {'.' * 60}\n" for key in keys))

    def note(line):
        with open(tmp_path / "calls", "a") as calls:
            calls.write(".")
        return line[:6]

    ordered = sc.textFile(tmp_path / "in").map(lambda line: note(line) if line[4:6] == "00" else line[:6])
    parts = ordered.sortBy(str, numPartitions=4).glom().collect()
    assert [key for part in parts for key in part] == sorted(keys)
    assert all(35_000 < len(part) < 65_000 for part in parts)
    assert len((tmp_path / "calls").read_text()) < 2400


def test_a_change_to_a_record_never_reaches_the_cache(sc):
    lists = sc.range(3).map(lambda n: [n]).cache()
    lists.foreach(list.clear)
    assert lists.collect() == [[0], [1], [2]]
    assert lists.getStorageLevel() == StorageLevel.MEMORY_ONLY
    with pytest.raises(Py4JJavaError, match="Cannot change storage level"):
        lists.persist(StorageLevel.DISK_ONLY)


@pytest.mark.parametrize("mark", ["checkpoint", "localCheckpoint"])
def test_a_checkpoint_is_computed_once(sc, tmp_path, mark):
    sc.setCheckpointDir(tmp_path)
    calls = sc.accumulator(0)
    squares = sc.range(5).map(lambda n: calls.add(1) or n * n)
    later = squares.map(str)
    getattr(squares, mark)()
    assert (later.count(), squares.sum(), calls.value, squares.isCheckpointed()) == (5, 30, 5, True)


def test_a_broadcast_lasts_while_a_dataset_needs_it(sc):
    def scaled():
        factor = sc.broadcast(3)
        return sc.range(3).map(lambda n: (n, n * factor.value)).partitionBy(2)

    pairs = scaled()
    gc.collect()
    assert sorted(pairs.values().collect()) == [0, 3, 6]


def test_an_accumulator_of_the_users_own_counts_a_take_through_a_union(sc):
    class Sets(AccumulatorParam):
        def zero(self, value):
            return set()

        def addInPlace(self, value1, value2):
            return value1 | value2

    seen = sc.accumulator(set(), Sets())
    many = sc.range(10**9, numSlices=1).map(lambda n: seen.add({n % 2}) or n)
    assert many.union(many).take(3) == [0, 1, 2]
    assert seen.value == {0, 1}


def test_added_files_and_modules_reach_workers_that_run_already(sc, tmp_path):
    assert sc.range(4).count() == 4
    (tmp_path / "rate.txt").write_text("7")
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as package:
        package.writestr("late/__init__.py", "def triple(n): return 3 * n")
    sc.addFile(tmp_path / "rate.txt")
    sc.addPyFile(tmp_path / "late.zip")
    import late

    def rate(n):
        with open(SparkFiles.get("rate.txt")) as file:
            return n * int(file.read())

    assert sc.range(3).map(late.triple).map(rate).collect() == [0, 21, 42]


def test_text_is_cut_at_line_ends_alone_and_saved_compressed(sc, tmp_path):
    lines = ["", "불티 \u2028 🔥\x0b", "x" * 200_000, "", *map(str, range(30_000)), ""]
    sc.parallelize(lines, 1).saveAsTextFile(tmp_path / "out", f"{IO}.compress.GzipCodec")
    assert gzip.decompress((tmp_path / "out/part-00000.gz").read_bytes()).decode() == "\n".join(lines) + "\n"
    assert sc.textFile(tmp_path / "out").collect() == lines
    with pytest.raises(Py4JJavaError, match="already exists"):
        sc.range(1).saveAsTextFile(tmp_path / "out")


@pytest.mark.parametrize("rare", [0, 0.0005, 0.3])
def test_every_line_is_read_once_whatever_its_end_and_the_splits(sc, tmp_path, rare):
    random = Random(1)
    lines = [("é" if random.random() < rare else "") + "x" * random.randrange(1, 30) + str(n) for n in range(60_000)]
    ends = [random.choice(["\r", "\r\n", "\n\n"]) if random.random() < rare else "\n" for _ in lines]
    text = "".join(map(add, lines, ends))
    (tmp_path / "in").write_bytes(text.encode())
    for partitions in 1, 7:
        assert sc.textFile(tmp_path / "in", partitions).collect() == text.splitlines()


def test_whole_and_binary_files(sc, tmp_path):
    (tmp_path / "raw").write_bytes(b"abcd")
    name = f"file:{tmp_path}/raw"
    assert sc.wholeTextFiles(tmp_path).collect() == [(name, "abcd")]
    assert sc.binaryFiles(tmp_path).collect() == [(name, b"abcd")]
    assert sc.binaryRecords(tmp_path, 2).collect() == [b"ab", b"cd"]


def test_a_pickle_file_holds_plain_lists(sc, tmp_path):
    records = [(str(n), n) for n in range(100)]
    sc.parallelize(records, 1).saveAsPickleFile(tmp_path / "out", 50)
    assert sc.pickleFile(tmp_path / "out").collect() == records
    stored = [bytes(value) for value in sc.sequenceFile(tmp_path / "out").values().collect()]
    assert b"pyspark" not in b"".join(stored)
    assert pickle.loads(stored[0][stored[0].index(b"\x80\x05") :]) == records[:8]


def test_a_pickle_file_names_cloudpickle_as_pyspark_does(sc, tmp_path):
    local = namedtuple("local", "text")
    records = [local("ccloudpickle.cloudpickle\n")]
    sc.parallelize(records, 1).saveAsPickleFile(tmp_path / "out")
    assert sc.pickleFile(tmp_path / "out").collect() == records
    assert b"cpyspark.cloudpickle.cloudpickle\n" in (tmp_path / "out/part-00000").read_bytes()


def test_writables_pass_through_both_of_hadoops_apis(sc, tmp_path):
    pairs = [(np.int64(1), {"a": 1.5}), (2, {"b": None})]
    new = "org.apache.hadoop.mapreduce.lib"
    sc.parallelize(pairs, 2).saveAsNewAPIHadoopFile(tmp_path / "new", f"{new}.output.SequenceFileOutputFormat")
    classes = f"{IO}.IntWritable", f"{IO}.MapWritable"
    read = sc.newAPIHadoopFile(tmp_path / "new", f"{new}.input.SequenceFileInputFormat", *classes)
    assert sorted(read.collect()) == pairs
    sc.parallelize([("k", 1), (2, "v")], 1).saveAsHadoopFile(
        tmp_path / "old", "org.apache.hadoop.mapred.TextOutputFormat"
    )
    assert (tmp_path / "old/part-00000").read_text() == "k\t1\n2\tv\n"
    with pytest.raises(Py4JJavaError, match=r"There is no class my\.Format"):
        read.saveAsHadoopFile(tmp_path / "none", "my.Format")
