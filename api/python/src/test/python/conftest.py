"""The tests share one JVM, and one context for as long as they ask for the same settings."""

import os
import time

import pytest
from installation import HOME, TESTS, environment

from pyspark import SparkConf, SparkContext
from pyspark.driver import launch

# The checkout's own spark-submit would start Maven, which may be what runs these tests.
launch.home = lambda: HOME
_clean = environment(PYTHONPATH=str(TESTS))
os.environ.clear()
os.environ.update(_clean)

_running = {}


def _context(master="local[2]", **settings):
    """A setting's name is written with _ for each dot."""
    wanted = master, sorted(settings.items())
    active = SparkContext._active_spark_context
    if active is None or _running.get(wanted[0], (None, None)) != (wanted, active):
        if active is not None:
            active.stop()
        conf = SparkConf().set("spark.ui.enabled", "false")
        conf.setAll((key.replace("_", "."), value) for key, value in settings.items())
        _running[master] = wanted, SparkContext(master, "tests", conf=conf)
    return _running[master][1]


@pytest.fixture
def context():
    return _context


@pytest.fixture
def sc():
    return _context()


@pytest.fixture
def cramped():
    """A context whose tables and sorts spill after a few hundred records."""
    return _context(spark_python_worker_memory="40k")


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "The condition never came true."
            time.sleep(0.02)

    return wait
