"""Bad input gets a sentence, and a lost worker costs one attempt."""

import os
import pickle
import signal
import stat
import sys
import threading
import time
from operator import add

import pytest
from installation import is_running
from py4j.protocol import Py4JJavaError

from pyspark import InheritableThread, TaskContext
from pyspark.driver import bridge


def test_a_failed_job_leads_with_the_users_traceback(sc):
    def parse(word):
        return int(word)

    with pytest.raises(Py4JJavaError) as caught:
        sc.parallelize(["three"]).map(parse).keyBy(str).reduceByKey(add).count()
    lines = str(caught.value).splitlines()
    assert lines[0] == "Traceback (most recent call last):"
    assert "test_failures.py" in lines[1] and lines[1].endswith("in parse")
    assert "ValueError: invalid literal for int() with base 10: 'three'" in lines
    assert "three" in caught.value.java_exception.getMessage()


def test_a_failed_sum_shows_the_users_function(sc):
    with pytest.raises(Py4JJavaError, match=r"(?s)in <lambda>.*unsupported operand"):
        sc.parallelize([(1, 1), (1, "a")], 1).reduceByKey(lambda a, b: a + b).count()


def test_a_record_that_is_no_pair_is_shown(sc):
    for shuffled in sc.parallelize([(1, 2, 3)]).groupByKey(), sc.parallelize([(1, 2, 3)]).reduceByKey(add):
        with pytest.raises(Py4JJavaError, match=r"needs \(key, value\) pairs, but got \(1, 2, 3\)"):
            shuffled.count()


def test_a_function_that_cannot_be_pickled_names_the_variable(sc):
    class Client:
        def __init__(self):
            self.guard = threading.Lock()

    client = Client()
    with pytest.raises(pickle.PicklingError, match=r"`client.guard` of <lambda> at test_failures.py:\d+, of type lock"):
        sc.range(2).map(lambda n: (client, n)).count()
    with pytest.raises(pickle.PicklingError, match=r"`sc` of .* only be used on the driver"):
        sc.range(2).map(lambda n: sc.range(n)).count()


def test_a_missing_module_names_the_ways_to_send_it(sc):
    with pytest.raises(Py4JJavaError, match=r"lacks unsent\. Send it with --py-files"):
        sc.range(1).map(lambda n: __import__("unsent")).count()


def test_hadoops_configuration_is_the_only_way_into_the_jvm(sc, tmp_path):
    (tmp_path / "in").write_text("a\nb|c")
    hadoop = sc._jsc.hadoopConfiguration()
    hadoop.set("textinputformat.record.delimiter", "|")
    records = sc.textFile(tmp_path / "in", 1)
    hadoop.unset("textinputformat.record.delimiter")
    assert records.collect() == ["a\nb", "c"]
    assert hadoop.get("textinputformat.record.delimiter") is None
    with pytest.raises(AttributeError, match=r"no Py4J gateway, so sc\._jvm\.org"):
        sc._jvm.org.apache.log4j.LogManager.getLogger("x")
    with pytest.raises(AttributeError, match=r"no Py4J gateway, so rdd\._jrdd\.id"):
        records._jrdd.id()


def test_the_bridges_socket_lies_in_a_private_folder(sc):
    assert stat.S_IMODE(os.stat(os.path.dirname(bridge._path)).st_mode) == 0o700


def test_jobs_and_stages_bear_the_scripts_line(sc):
    sc.setJobGroup("named", "")
    line = sys._getframe().f_lineno + 1
    sc.range(4).keyBy(int).reduceByKey(add).count()
    sc.setLocalProperty("spark.jobGroup.id", None)
    tracker = sc.statusTracker()
    stages = tracker.getJobInfo(*tracker.getJobIdsForGroup("named")).stageIds
    names = {tracker.getStageInfo(stage).name for stage in stages}
    assert names == {f"reduceByKey at test_failures.py:{line}", f"count at test_failures.py:{line}"}


def sleeper(note):
    def sleep(_):
        note.with_suffix(".new").write_text(str(os.getpid()))
        note.with_suffix(".new").rename(note)
        time.sleep(600)

    return sleep


def test_cancelling_ends_the_worker(sc, tmp_path, wait_until):
    failures = []

    def work():
        sc.setJobGroup("sleepy", "")
        try:
            sc.range(1, numSlices=1).foreach(sleeper(tmp_path / "pid"))
        except Py4JJavaError as error:
            failures.append(str(error))

    thread = InheritableThread(target=work)
    thread.start()
    wait_until((tmp_path / "pid").exists)
    sc.cancelJobGroup("sleepy")
    thread.join()
    assert "cancelled" in failures[0]
    wait_until(lambda: not is_running((tmp_path / "pid").read_text()))


def test_control_c_cancels_the_job_and_spares_the_context(sc, tmp_path, wait_until):
    def interrupt():
        wait_until((tmp_path / "pid").exists)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        sc.range(1, numSlices=1).foreach(sleeper(tmp_path / "pid"))
    signal.signal(signal.SIGINT, earlier)
    wait_until(lambda: not is_running((tmp_path / "pid").read_text()))
    assert sc.range(4).sum() == 6


def test_a_killed_worker_is_said_to_be_and_workers_end_with_their_context(sc, wait_until):
    with pytest.raises(Py4JJavaError, match="worker was killed, most likely for the memory"):
        sc.range(1).foreach(lambda n: os.kill(os.getpid(), signal.SIGKILL))
    pid = sc.range(1).map(lambda n: os.getpid()).first()
    sc.stop()
    wait_until(lambda: not is_running(pid))


def test_a_crash_is_one_failed_attempt_that_no_accumulator_counts(context):
    sc = context("local[2,2]")
    seen = sc.accumulator(0)

    def count(n):
        seen.add(1)
        return n

    def crash_once(n):
        if n == 7000 and TaskContext.get().attemptNumber() == 0:
            os._exit(1)
        return n % 3, 1

    counts = sc.range(9000, numSlices=3).map(count).cache().map(count).map(crash_once).reduceByKey(add)
    assert counts.collectAsMap() == {0: 3000, 1: 3000, 2: 3000}
    assert seen.value == 18_000


def test_a_worker_past_its_memory_is_killed_with_a_sentence(context):
    sc = context(spark_executor_pyspark_memory="200m")
    with pytest.raises(Py4JJavaError, match=r"killed for its memory.*raise spark\.executor\.pyspark\.memory"):
        sc.range(1).foreach(lambda n: (b"x" * (300 + n << 20), time.sleep(600)))


def test_a_missing_interpreter_is_named(context):
    sc = context(spark_pyspark_python="/no/such/python")
    with pytest.raises(Py4JJavaError, match=r"/no/such/python cannot be started.*PYSPARK_PYTHON"):
        sc.range(1).count()


def test_another_minor_version_is_refused(context, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.version_info = (3, 99, 0)\n")
    sc = context(spark_executorEnv_PYTHONPATH=str(tmp_path))
    with pytest.raises(Py4JJavaError, match=r"The driver runs Python 3\.\d+, but .* is Python 3\.99"):
        sc.range(1).count()
