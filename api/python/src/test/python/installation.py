"""The packaged layout, which `mvn package` makes."""

import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent
CHECKOUT = TESTS.parents[4]
HOME = CHECKOUT / "dist/target/bulti"
EXAMPLES = CHECKOUT / "examples/src/main"

_FOREIGN = ("PYSPARK_", "PYTHONPATH", "PYTHONHASHSEED", "HADOOP_CONF_DIR", "YARN_CONF_DIR", "SPARK_", "BULTI_PYTHON")


def environment(**variables):
    """No cluster and no Python but those that a test names."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_FOREIGN)}
    return kept | {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"} | variables


def submit(*words, **variables):
    command = [HOME / "bin/spark-submit", *map(str, words)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=1800)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")
