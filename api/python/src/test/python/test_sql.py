"""pyspark.sql. The values that are expected are PySpark's, except where docs/spark-session.md says so."""

import datetime
import pickle
import re
from collections import namedtuple
from decimal import Decimal
from pathlib import Path

import numpy
import pytest

from pyspark.errors import (
    AnalysisException,
    ArithmeticException,
    ParseException,
    PySparkTypeError,
    PySparkValueError,
    PythonException,
)
from pyspark.sql import Row, SparkSession, SQLContext, functions
from pyspark.sql.functions import col, udf
from pyspark.sql.types import DoubleType, IntegerType, StructType

EVERY_KIND = Row(
    flag=True,
    real=1.5,
    raw=b"x",
    exact=Decimal("1.25"),
    day=datetime.date(1500, 1, 2),
    time=datetime.datetime(2020, 1, 2, 3, 4, 5, 6),
    some=[1, None],
    table={"k": [1.0]},
    inner=Row(text="한\n"),
)


@pytest.fixture
def spark(sc):
    return SparkSession.builder.getOrCreate()


@pytest.fixture
def sales(spark):
    return spark.createDataFrame([(1, "x", 1.5), (2, "y", 2.5), (2, None, None)], "k int, s string, v double")


def test_the_builder_takes_the_running_context_and_gives_one_session(sc, spark):
    assert spark.sparkContext is sc
    assert SparkSession.builder.config("mine", True).getOrCreate() is spark
    assert SQLContext(sc).sparkSession is spark
    assert (spark.conf.get("mine"), spark.conf.get("spark.app.name")) == ("true", "tests")
    assert spark.newSession().conf.get("mine", None) is None


def test_a_row_is_a_tuple_with_names():
    row = Row(b=1, a=[Row(c=2)])
    assert (row.b, row["b"], row[0], row[:1], "a" in row) == (1, 1, 1, (1,), True)
    assert row.asDict(recursive=True) == {"b": 1, "a": [{"c": 2}]}
    assert repr(pickle.loads(pickle.dumps(row))) == "Row(b=1, a=[Row(c=2)])"
    assert repr(Row("n", "m")(1, 2)) == "Row(n=1, m=2)"
    assert not hasattr(row, "absent")


def test_values_of_every_kind_pass_both_ways(sc, spark):
    for rows in spark.createDataFrame([EVERY_KIND]), sc.parallelize([EVERY_KIND], 2).toDF():
        assert rows.schema.simpleString() == (
            "struct<flag:boolean,real:double,raw:binary,exact:decimal(38,18),day:date,time:timestamp,"
            "some:array<bigint>,table:map<string,array<double>>,inner:struct<text:string>>"
        )
        assert rows.collect() == rows.rdd.collect() == [EVERY_KIND]


@pytest.mark.parametrize(
    ("data", "schema", "expected"),
    [
        ([(1, "a"), (None, "b")], ["n"], "n:bigint,_2:string"),
        ([{"b": 1, "a": 2.0}, {"c": "x"}], None, "a:double,b:bigint,c:string"),
        ([namedtuple("Point", "x y")(1, (2,))], None, "x:bigint,y:struct<_1:bigint>"),
        ([(1,), ("a",)], None, "_1:string"),
        ([(numpy.int32(1), numpy.float64(2), numpy.arange(2))], None, "_1:bigint,_2:double,_3:array<bigint>"),
        ([1, 2], IntegerType(), "value:int"),
        ([], StructType().add("a", "short"), "a:smallint"),
    ],
)
def test_a_schema_is_inferred_or_given(spark, data, schema, expected):
    rows = spark.createDataFrame(data, schema)
    assert (rows.schema.simpleString(), len(rows.collect())) == (f"struct<{expected}>", len(data))


@pytest.mark.parametrize(
    ("data", "schema", "message"),
    [
        ([(1,), (1.5,)], None, "_1 holds both bigint and double"),
        ([(None,)], None, "CANNOT_DETERMINE_TYPE"),
        ([], None, "The data is empty"),
        ([1], None, "No schema can be inferred for int"),
        ([(("a",),)], "at struct<x: int>", "at.x is IntegerType"),
        ([(1, 2)], "a int", "2 values for the 1 fields"),
        ([(300,)], "a byte", "-128 to 127"),
        ([(None,)], "a int not null", "a is not nullable"),
    ],
)
def test_data_that_does_not_fit_is_named(spark, data, schema, message):
    with pytest.raises((PySparkTypeError, PySparkValueError), match=message):
        spark.createDataFrame(data, schema)


def test_rows_are_keys_and_values_of_rdds(spark):
    rows = spark.range(0, 200, 1, 2).selectExpr("id % 2 AS k", "NULL AS nothing").rdd
    groups = rows.map(lambda row: (row, row)).groupByKey(3).mapValues(lambda all: [each.k for each in all])
    assert sorted((key.k, values) for key, values in groups.collect()) == [(0, [0] * 100), (1, [1] * 100)]


def test_steps_give_sparks_columns_and_rows(spark, sales):
    names = spark.createDataFrame([(2, "two"), (3, "three")], ["k", "w"])
    chosen = sales.filter(sales.s.isNotNull() & (col("k") != 2)).select(1 - sales.k, sales["v"] ** 2, sales.s[1:1])
    assert repr(chosen.collect()) == "[Row((1 - k)=0, POWER(v, 2)=2.25, substr(s, 1, 1)='x')]"
    assert sales.groupBy("k").agg({"v": "max"}).sort("k", ascending=False).collect() == [(2, 2.5), (1, 1.5)]
    assert sales.join(names, sales.k == names.k, "left").drop(names.k).columns == ["k", "s", "v", "w"]
    assert sales.join(names, "k", "outer").count() == 4
    assert sales.fillna(0).na.fill({"s": "?"}).orderBy(functions.desc("v")).collect()[-1] == (2, "?", 0.0)


def test_aggregates_of_a_dict_come_in_pysparks_order(spark):
    rows = spark.createDataFrame([(1, 2.0)], "id int, pay double")
    assert rows.agg({"*": "count", "pay": "max"}).columns == ["max(pay)", "count(1)"]
    wide = spark.range(1).selectExpr("id", *(f"id AS {name}" for name in ("pay", "boss", "name", "k", "zeta")))
    totals = wide.agg({"id": "sum", "pay": "max", "boss": "min", "name": "count", "k": "avg", "zeta": "sum"})
    assert totals.columns == ["count(name)", "max(pay)", "sum(zeta)", "sum(id)", "min(boss)", "avg(k)"]


def test_a_setting_that_would_change_inferred_types_is_refused(spark):
    with pytest.raises(AnalysisException, match="inferNestedDictAsStruct"):
        spark.conf.set("spark.sql.pyspark.inferNestedDictAsStruct.enabled", True)


def test_a_negative_position_sorts_downward(sales):
    assert sales.sort(-1, 2).first() == (2, None, None)


def test_variables_in_text_are_filled_in(spark, sales):
    spark.conf.set("letter", "y")
    chosen = sales.where("s = '${letter}'").select("k", functions.expr("'${letter}'"))
    assert chosen.collect() == [(2, "y")]


def test_other_results_of_a_udf_of_strings_are_spelled_as_in_pyspark(spark):
    values = [[True, None, "a", [2]], {"a": 1}, 1e-7, -1e7, 123456789.25, 0.001, float("inf"), float("nan")]
    texts = ["[true, null, a, [2]]", "{a=1}", "1.0E-7", "-1.0E7", "1.2345678925E8", "0.001", "Infinity", "NaN"]
    assert spark.range(len(values)).select(udf(lambda at: values[at])("id")).collect() == list(zip(texts))


def test_the_engine_has_every_function_of_one_column(spark):
    unary = {name: each for name, each in vars(functions).items() if "_unary." in getattr(each, "__qualname__", "")}
    assert len(unary) > 80
    lacking = []
    for name, function in unary.items():
        try:
            spark.range(1).select(function("id"))
        except AnalysisException as error:
            if error.getCondition() == "UNRESOLVED_ROUTINE":
                lacking.append(name)
    assert lacking == []


def test_python_functions_run_in_workers_with_shared_variables(sc, spark, sales):
    prices, calls = sc.broadcast({"x": 7}), sc.accumulator(0)

    @udf(DoubleType())
    def price(item):
        calls.add(1)
        return prices.value.get(item)

    upto = udf(lambda n: list(range(n)), "array<int>")
    assert sales.select(price("s")).collect() == [(7.0,), (None,), (None,)]
    assert calls.value == 3
    assert sales.select(functions.explode(upto(udf(lambda k: k + 1, "int")("k")))).count() == 8

    spark.udf.register("twice", lambda k: k * 2)
    sales.createOrReplaceTempView("sales")
    assert spark.sql("SELECT twice(k), count(*) FROM sales GROUP BY 1 ORDER BY 1").collect() == [("2", 1), ("4", 2)]


def test_files_pass_through_readers_and_writers(sc, spark, sales, tmp_path):
    sales.write.csv(tmp_path / "csv", header=True, sep=";")
    sales.write.partitionBy("k").parquet(str(tmp_path / "parquet"))
    sales.dropna().select("s").write.text(str(tmp_path / "text"))

    assert set(spark.read.csv(str(tmp_path / "csv"), header=True, sep=";", inferSchema=True).collect()) == set(
        sales.collect()
    )
    assert set(spark.read.load(str(tmp_path / "parquet")).select(sales.columns).collect()) == set(sales.collect())
    assert sorted(spark.read.text(str(tmp_path / "text")).rdd.map(lambda row: row.value).collect()) == ["x", "y"]
    assert spark.read.json(sales.toJSON()).select(sales.columns).collect() == sales.collect()


def test_failures_have_pysparks_classes(spark, sales):
    with pytest.raises(AnalysisException, match="`zz`"):
        sales.select("zz")
    with pytest.raises(ParseException):
        spark.sql("SELEC 1")
    with pytest.raises(ArithmeticException) as division:
        sales.select(sales.k / 0).collect()
    assert division.value.getCondition() == "DIVIDE_BY_ZERO"
    with pytest.raises(PythonException, match="the result of <lambda> is IntegerType"):
        sales.select(udf(lambda k: "text", "int")("k")).collect()


def test_what_is_outside_the_line_is_named(spark, sales):
    with pytest.raises(AnalysisException, match="enableHiveSupport"):
        SparkSession.builder.enableHiveSupport()
    with pytest.raises(AttributeError, match=r"GroupedData\.pivot is not in"):
        sales.groupBy("k").pivot("s")
    with pytest.raises(AttributeError, match=r"DataFrameReader\.jdbc is not in"):
        spark.read.jdbc("url", "table")


def test_the_manuals_example_prints_what_the_page_shows(spark, capsys):
    page = (Path(__file__).parents[5] / "docs/spark-session.md").read_text()
    code, printed = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {"spark": spark})
    assert capsys.readouterr().out == printed
