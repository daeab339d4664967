"""Before a script moves, and when it fails on a row or runs again."""

import textwrap
import zipfile

import pytest
from installation import submit

from pyspark import check
from pyspark.errors import PythonException


def missing(folder, source, *py_files):
    script = folder / "job.py"
    script.write_text(textwrap.dedent(source).lstrip())
    return check.missing_names(str(script), [str(file) for file in py_files])


def test_missing_modules_names_and_methods_are_listed_with_their_lines(tmp_path):
    source = """
        from pyspark import RDD, BarrierTaskContext, SparkContext
        from pyspark.streaming import StreamingContext
        from pyspark.sql import SparkSession, Window, functions as F
        with SparkContext() as sc:
            sc.textFile("in").map(str).barrier()
            log = sc._jvm.org.apache.log4j
        def tune(rows: RDD[int]):
            rows.withResources(None)
        frame = SparkSession.builder.appName("x").getOrCreate().read.option("a", 1).json("in")
        frame.groupBy("a").pivot("b")
        F.xxhash64("a")
    """
    assert missing(tmp_path, source) == {
        "pyspark.BarrierTaskContext": ["job.py:1"],
        "pyspark.streaming": ["job.py:2"],
        "pyspark.sql.Window": ["job.py:3"],
        "pyspark.RDD.barrier": ["job.py:5"],
        "py4j: sc._jvm.org": ["job.py:6"],
        "pyspark.RDD.withResources": ["job.py:8"],
        "pyspark.sql.GroupedData.pivot": ["job.py:10"],
        "pyspark.sql.functions.xxhash64": ["job.py:11"],
    }


def test_columns_fields_shadowed_names_and_optional_imports_are_no_findings(tmp_path):
    source = """
        import pyspark.sql
        from pyspark import *
        try:
            import pyspark.pandas
        except ImportError:
            pass
        sc = SparkContext(conf=SparkConf().setAppName("x"))
        sc._jsc.hadoopConfiguration().set("a", sc.appName)
        words = sc.textFile("in").map(lambda sc: sc.split())
        [words.upper() for words in words.collect()]
        frame = pyspark.sql.SparkSession(sc).read.json("in")
        frame.filter(frame.age > 1).first().age.bit_length()
    """
    assert missing(tmp_path, source) == {}


def test_the_modules_of_a_script_are_read_and_not_run(tmp_path):
    (tmp_path / "beside.py").write_text("raise SystemExit\nimport pyspark.mllib\n")
    with zipfile.ZipFile(tmp_path / "lib.zip", "w") as archive:
        archive.writestr("lib/__init__.py", "from . import models\n")
        archive.writestr("lib/models.py", "from pyspark.ml import Pipeline\n")
        archive.writestr("lib/unused.py", "import pyspark.streaming\n")

    assert missing(tmp_path, "import beside, lib", tmp_path / "lib.zip") == {
        "pyspark.mllib": ["beside.py:2"],
        "pyspark.ml": ["models.py:1"],
    }


def test_the_check_exits_with_1_on_a_finding(tmp_path):
    script = tmp_path / "job.py"
    script.write_text("print('ran')\nimport pyspark.streaming\n")
    run = submit("--check", script)

    assert run.returncode == 1
    assert run.stdout.startswith("From Spark Streaming, which Bulti lacks")


def test_a_function_that_raises_names_the_file_and_the_line(sc, tmp_path):
    rows = tmp_path / "rows.txt"
    rows.write_text("".join("N/A\n" if number == 150_000 else f"{number}\n" for number in range(1, 200_000)))

    with pytest.raises(PythonException, match=r"rows\.txt as far as line 150000\."):
        sc.textFile(str(rows), 1).map(int).sum()
    # That is where line 107,937 begins.
    with pytest.raises(PythonException, match=r"rows\.txt as far as line 42064 from byte 644447\."):
        sc.textFile(str(rows), 2).map(int).sum()


def test_a_rerun_by_key_replaces_only_its_days(context, tmp_path):
    sc = context(spark_bulti_output_overwrite="subfolders")
    out = str(tmp_path / "out")
    for rows in [("day=1", "a"), ("day=2", "b")], [("day=2", "c")]:
        sc.parallelize(rows, 2).saveAsHadoopFile(out, "bulti.io.TextByKeyOutputFormat")

    assert sc.textFile(out + "/*").collect() == ["a", "c"]
