"""Scripts on the embedded cluster, whose nodes kill a container that passes its memory."""

import contextlib
import os
import shutil
import signal
import subprocess
import uuid
from pathlib import Path

import pytest
from installation import CHECKOUT, environment, submit

JOB = """
import os, signal, sys
from operator import add
import units
from pyspark import SparkContext, TaskContext

with SparkContext() as sc:
    seen, factor = sc.accumulator(0), sc.broadcast(2)

    def measure(n):
        seen.add(1)
        if n == 2500 and TaskContext.get().attemptNumber() == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return ("CONTAINER_ID" in os.environ, None, str(n % 2)), units.inches(factor.value)

    sc.range(4000, numSlices=4).map(measure).reduceByKey(add, 3).sortByKey().saveAsTextFile(sys.argv[1])
    raise ValueError(f"{sc.textFile(sys.argv[1]).collect()} of {seen.value}")
"""

LARGE_JOB = """
import sys
from pyspark import SparkContext

COUNT = 2_700_000
with SparkContext() as sc:
    # A third of the records have one key.
    pairs = sc.range(COUNT, numSlices=8).map(lambda n: (n * 7919 % 500_009 if n % 3 else -1, f"{n:1000}"))
    print("grouped", pairs.groupByKey(1).values().map(lambda group: sum(map(len, group))).sum())

    def count_in_order(records):
        last, count = -1, 0
        for key, _ in records:
            count, last = count + (key >= last), key
        return [count]

    print("sorted", pairs.sortByKey(numPartitions=1).mapPartitions(count_in_order).sum())
"""


def family_of(pid):
    """The process, and then all that descend from it."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_bytes().rpartition(b")")[2].split()[1])
    family = [pid]
    for member in family:
        family.extend(child for child, parent in parents.items() if parent == member)
    return family


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """What bin/with-cluster runs, less its look at whether Maven must run first."""
    target = CHECKOUT / "testing/target"
    java = f"{os.environ['JAVA_HOME']}/bin/java" if "JAVA_HOME" in os.environ else shutil.which("java")
    command = [
        *(java, "-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
        f"-Djava.io.tmpdir={tmp_path_factory.mktemp('cluster')}",
        "-Dlog4j2.configurationFile=classpath:bulti/testing/quiet-log4j2.properties",
        *("-cp", f"{target}/classes:{(target / 'cluster-classpath').read_text().strip()}"),
        "bulti.testing.WithCluster",
        "-Dyarn.minicluster.control-resource-monitoring=true",
        "-Dyarn.nodemanager.pmem-check-enabled=true",
        "-Dyarn.nodemanager.vmem-check-enabled=false",
        "-Dyarn.scheduler.minimum-allocation-mb=128",
    ]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as servers:
        try:
            yield servers.stdout.readline().strip().removeprefix("export HADOOP_CONF_DIR=")
        finally:
            # An orderly stop takes the servers 18 seconds, and they hold nothing of worth.
            # The last ApplicationMaster may still be ending, and would go on calling them.
            for pid in family_of(servers.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def on_yarn(cluster, *words):
    sizes = "--executor-memory", "512m", "--driver-memory", "512m", "--conf", "spark.ui.enabled=false"
    return submit("--master", "yarn", *sizes, *words, HADOOP_CONF_DIR=cluster)


@pytest.mark.parametrize("mode", ["client", "cluster"])
def test_a_job_survives_a_killed_worker_and_its_traceback_reaches_the_submitter(cluster, tmp_path, mode):
    (tmp_path / "units.py").write_text("def inches(feet): return 12 * feet")
    (tmp_path / "job").mkdir()
    (tmp_path / "job/app.py").write_text(JOB)
    flags = "--deploy-mode", mode, "--num-executors", "2", "--py-files", tmp_path / "units.py"
    ran = on_yarn(cluster, *flags, tmp_path / "job/app.py", f"/{uuid.uuid4()}")
    lines = [f"((True, None, '{key}'), 48000)" for key in "01"]
    assert f"ValueError: {lines} of 4000" in ran.stderr
    assert ran.returncode == 1


@pytest.mark.slow
def test_a_group_and_a_sort_of_five_times_the_executors_memory_pass_the_memory_check(cluster, tmp_path):
    (tmp_path / "large.py").write_text(LARGE_JOB)
    once = "--conf", "spark.task.maxFailures=1", "--conf", "spark.executor.maxNumFailures=1"
    ran = on_yarn(cluster, "--num-executors", "1", *once, tmp_path / "large.py")
    assert ran.stdout == "grouped 2700000000\nsorted 2700000\n", ran.stderr


@pytest.mark.slow
def test_the_memory_check_kills_an_executor_whose_function_holds_too_much(cluster, tmp_path):
    hog = "lambda n: (b'x' * (1000 + n << 20), time.sleep(600))"
    (tmp_path / "hog.py").write_text(f"import time, pyspark\npyspark.SparkContext().range(1).foreach({hog})")
    ran = on_yarn(cluster, "--num-executors", "1", "--conf", "spark.task.maxFailures=1", tmp_path / "hog.py")
    assert ran.returncode == 1 and "spark.executor.memoryOverhead" in ran.stderr, ran.stderr
