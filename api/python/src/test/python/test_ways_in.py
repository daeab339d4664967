"""spark-submit, the shell, a notebook and the wheel, as real processes."""

import os
import pty
import re
import runpy
import select
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import cloudpickle
import pytest
from installation import CHECKOUT, EXAMPLES, HOME, environment, is_running, submit

from pyspark import SparkContext

PACKAGE = CHECKOUT / "api/python/src/main/python/pyspark"


def test_a_script_gets_its_arguments_modules_and_archives_and_gives_its_status(tmp_path):
    (tmp_path / "units.py").write_text("def inches(feet): return 12 * feet")
    (tmp_path / "python").write_text(f'#!/bin/sh\necho noise\nFROM_ARCHIVE=yes exec {sys.executable} "$@"\n')
    (tmp_path / "python").chmod(0o755)
    with tarfile.open(tmp_path / "packed.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "python", "bin/python")
    (tmp_path / "job").mkdir()
    (tmp_path / "job/app.py").write_text(
        "import findspark; findspark.init()\n"
        "from py4j.protocol import Py4JJavaError\n"
        "import os, sys, units, pyspark\n"
        "sc = pyspark.SparkContext()\n"
        "found = sc.range(2).map(units.inches).map(lambda n: (n, os.environ['FROM_ARCHIVE'])).collect()\n"
        "print(sc.appName, sys.argv[1:], found)\n"
        "sys.exit(7)\n"
    )
    ran = submit(
        *("--master", "local", "--py-files", tmp_path / "units.py", "--archives", tmp_path / "packed.tar.gz#env"),
        *(tmp_path / "job/app.py", "a b", "--master"),
        PYSPARK_PYTHON="./env/bin/python",
        PYSPARK_DRIVER_PYTHON=sys.executable,
    )
    assert ran.stdout == "app.py ['a b', '--master'] [(0, 'yes'), (12, 'yes')]\n", ran.stderr
    assert ran.returncode == 7


def test_a_missing_driver_or_cloudpickle_gets_a_sentence(tmp_path):
    ran = submit(EXAMPLES / "python/pi.py", PYSPARK_PYTHON="/no/such/python")
    assert ran.returncode == 1 and "Error: The interpreter /no/such/python cannot be started" in ran.stderr
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    ran = submit(EXAMPLES / "python/pi.py", PYSPARK_PYTHON=str(tmp_path / "bin/python"))
    assert ran.returncode == 1 and "-m pip install cloudpickle" in ran.stderr


def test_a_busy_worker_ends_with_a_killed_jvm(tmp_path, wait_until):
    (tmp_path / "app.py").write_text(
        "import os, pyspark\n"
        "pyspark.SparkContext().range(1).foreach(lambda n: print('pid', os.getpid()) or sum(range(10**15)))\n"
    )
    command = [HOME / "bin/spark-submit", "--master", "local", tmp_path / "app.py"]
    with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True) as jvm:
        pid = next(line.split()[1] for line in jvm.stderr if line.startswith("pid"))
        jvm.kill()
        wait_until(lambda: not is_running(pid))
        assert "Bulti's JVM has ended" in jvm.stderr.read()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["pi.py"], r"Pi is roughly 3\.1[34]\d+\n"),
        (["wordcount.py", "data/access.log"], r"(\d+ \w+\n){10}"),
        (["pagerank.py", "data/links.txt"], r"(\S+ \d\.\d{3}\n)+"),
        (["kmeans.py", "data/points.txt", "2"], r"(-?[\d.]+ -?[\d.]+\n){2}"),
    ],
)
def test_the_examples_run(sc, monkeypatch, capsys, words, expected):
    sc.stop()
    monkeypatch.chdir(EXAMPLES)
    monkeypatch.setattr(sys, "argv", [str(EXAMPLES / word) if "/" in word else word for word in words])
    runpy.run_path(f"python/{words[0]}", run_name="__main__")
    assert re.fullmatch(expected, capsys.readouterr().out)
    assert SparkContext._active_spark_context is None


def test_the_shell_runs_in_a_terminal_and_survives_control_c():
    terminal, other_end = pty.openpty()
    shell = subprocess.Popen(
        [HOME / "bin/pyspark", "--master", "local[2]", "--conf", "spark.app.name=it's a shell"],
        stdin=other_end,
        stdout=other_end,
        stderr=other_end,
        env=environment(TERM="dumb"),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(other_end)

    def expect(text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([terminal], [], [], 120)[0], seen
            seen += os.read(terminal, 4096)

    try:
        expect("available as 'sc' (master = local[2]")
        os.write(terminal, b"import time; sc.range(1).foreach(lambda n: print('as' + 'leep') or time.sleep(600))\n")
        expect("asleep")
        os.killpg(shell.pid, signal.SIGINT)
        expect("KeyboardInterrupt")
        os.write(terminal, b"sc.appName, sc.range(101).map(lambda n: 2 * n).sum()\n")
        expect('("it\'s a shell", 10100)')
        os.write(terminal, b"exit()\n")
        assert shell.wait(120) == 0
    finally:
        shell.kill()
        os.close(terminal)


def test_a_notebook_finds_its_context(tmp_path):
    nbformat = pytest.importorskip("nbformat")
    cells = ["class Celsius(float): pass", "sc.range(4).map(Celsius).filter(lambda n: type(n) is Celsius).sum()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbformat.write(notebook, tmp_path / "sums.ipynb")
    tools = sysconfig.get_path("scripts")
    variables = environment(
        PATH=f"{tools}:{os.environ['PATH']}",
        IPYTHONDIR=str(tmp_path),
        PYSPARK_DRIVER_PYTHON="jupyter",
        PYSPARK_DRIVER_PYTHON_OPTS="execute --inplace sums.ipynb",
    )
    subprocess.run([HOME / "bin/pyspark", "--master", "local"], env=variables, cwd=tmp_path, check=True, timeout=300)
    assert nbformat.read(tmp_path / "sums.ipynb", 4).cells[1].outputs[-1].data["text/plain"] == "6.0"


def test_the_wheel_counts_words_in_a_new_environment(tmp_path):
    def run(*command):
        variables = environment(BULTI_CDS="off", XDG_CACHE_HOME=str(tmp_path))
        del variables["PYSPARK_PYTHON"]
        ran = subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout.strip()

    wheel = run(sys.executable, CHECKOUT / "dist/make_wheel.py", HOME, "0.0.0", tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", "new")
    python = tmp_path / "new/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", "--no-compile", wheel)
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    shutil.copytree(Path(cloudpickle.__file__).parent, Path(packages, "cloudpickle"))
    (tmp_path / "words").write_text("ash coal\nash\n")
    script = EXAMPLES / "python/wordcount.py"
    assert run(python, script, "words") == "2 ash\n1 coal"
    assert run(tmp_path / "new/bin/spark-submit", script, "words") == "2 ash\n1 coal"


def test_a_bare_import_reaches_the_usual_submodules():
    names = "sql.SparkSession rdd.RDD context.SparkContext broadcast.Broadcast files.SparkFiles cloudpickle.dumps"
    script = "import pyspark\n" + "".join(f"print(pyspark.{name}.__name__)\n" for name in names.split())
    variables = environment(PYTHONPATH=str(PACKAGE.parent))
    ran = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)
    assert ran.stdout.split() == [name.partition(".")[2] for name in names.split()], ran.stderr


def test_a_worker_whose_executor_has_ended_says_nothing(tmp_path):
    command = [sys.executable, PACKAGE / "start_worker.py", tmp_path / "socket"]
    assert subprocess.run(command, input="", capture_output=True, text=True).stderr == ""
