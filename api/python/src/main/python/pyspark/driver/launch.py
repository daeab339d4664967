"""Starts the JVM, where Python came first: in a shell, a notebook, a test or `python app.py`."""

import atexit
import contextlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

BRIDGE = "BULTI_PYTHON_BRIDGE"
_SHELL = "pyspark-shell"

# A socket's whole name may have about a hundred bytes.
_LONGEST_PARENT = 60
_SECONDS_TO_END = 90


def home() -> Path:
    """The installation that this package belongs to, whatever SPARK_HOME says."""
    for folder in Path(__file__).resolve().parents:
        if (folder / "bin" / "bulti-env.sh").is_file():
            return folder
    raise RuntimeError(f"{__file__} lies in no installation of Bulti. Run the script with its spark-submit.")


def start_jvm(settings: Mapping[str, str]) -> str:
    """Returns the path of the bridge's socket. The JVM ends when this process does."""
    flags = shlex.split(os.environ.get("PYSPARK_SUBMIT_ARGS", ""))
    flags = [flag for flag in flags if flag != _SHELL]
    flags += [f"--conf={key}={value}" for key, value in settings.items()]
    parent = tempfile.gettempdir()
    folder = tempfile.mkdtemp(prefix="bulti-python-", dir=parent if len(parent) <= _LONGEST_PARENT else "/tmp")
    path = os.path.join(folder, "socket")
    # In a session of its own, Ctrl-C cancels a job and spares the JVM.
    jvm = subprocess.Popen(
        ["bash", str(home() / "bin" / "spark-submit"), *flags, _SHELL],
        stdin=subprocess.PIPE,
        env=os.environ | {BRIDGE: path},
        start_new_session=True,
    )
    atexit.register(_end, jvm, folder, os.getpid())
    while not os.path.exists(path):
        if jvm.poll() is not None:
            raise RuntimeError(
                f"Bulti's JVM ended as it started, with status {jvm.returncode}. Its reason is on standard error."
            )
        time.sleep(0.005)
    return path


def _end(jvm: "subprocess.Popen[bytes]", folder: str, owner: int) -> None:
    if os.getpid() == owner:
        with contextlib.suppress(subprocess.TimeoutExpired):
            jvm.communicate(timeout=_SECONDS_TO_END)
        shutil.rmtree(folder, ignore_errors=True)


def run_command() -> None:
    """The wheel's `spark-submit` and `pyspark`, which run in the Python that it was installed for."""
    os.environ.setdefault("PYSPARK_DRIVER_PYTHON", os.environ.get("PYSPARK_PYTHON", sys.executable))
    script = home() / "bin" / os.path.basename(sys.argv[0])
    os.execvp("bash", ["bash", str(script), *sys.argv[1:]])
