"""Functions of columns. Each is the function of that name in SQL text.

Scripts import all of this module, so its helpers have private names.
"""

import functools as _functools
import random as _random
from collections.abc import Callable
from typing import Any

from pyspark.sql import _engine
from pyspark.sql.column import Column
from pyspark.sql.column import as_condition as _as_condition
from pyspark.sql.column import call as _call
from pyspark.sql.column import column as _column
from pyspark.sql.column import columns as _columns
from pyspark.sql.column import literal as _literal
from pyspark.sql.column import made as _made
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.session import SparkSession as _SparkSession
from pyspark.sql.types import DataType, StringType
from pyspark.sql.udf import UserDefinedFunction

ColumnOrName = Column | str


def _unary(name: str) -> Callable[[ColumnOrName], Column]:
    def function(col: ColumnOrName) -> Column:
        return _call(name, _column(col))

    function.__name__ = name
    return function


def _variadic(name: str) -> Callable[..., Column]:
    def function(*cols: Any) -> Column:
        return _call(name, *_columns(cols))

    function.__name__ = name
    return function


def _operand(value: Any) -> Any:
    """A string is a column's name here, and a number is a constant."""
    return _column(value) if isinstance(value, str) else value


def _given(*optional: Any) -> list[Any]:
    return [value for value in optional if value is not None]


def __getattr__(name: str) -> Any:
    raise _engine.no_attribute(__name__, name)


def col(col: str) -> Column:
    return _column(col)


def lit(col: Any) -> Column:
    return _literal(col)


def expr(str: str) -> Column:
    _engine.context()
    return _made("parse", _SparkSession.builder.getOrCreate(), str)


def when(condition: Column, value: Any) -> Column:
    return _made("case", _as_condition(condition), _literal(value))


def broadcast(df: DataFrame) -> DataFrame:
    return df.hint("broadcast")


def udf(f: Any = None, returnType: DataType | str | None = None, *, useArrow: Any = None) -> Any:
    """Makes a function of columns, also as ``@udf`` or ``@udf("long")``."""
    if f is None or isinstance(f, (str, DataType)):
        return _functools.partial(UserDefinedFunction, returnType=returnType if f is None else f)
    return UserDefinedFunction(f, StringType() if returnType is None else returnType)


def call_function(funcName: str, *cols: ColumnOrName) -> Column:
    return _call(funcName, *_columns(cols))


def asc(col: ColumnOrName) -> Column:
    return _column(col).asc()


def asc_nulls_last(col: ColumnOrName) -> Column:
    return _column(col).asc_nulls_last()


def desc(col: ColumnOrName) -> Column:
    return _column(col).desc()


def desc_nulls_first(col: ColumnOrName) -> Column:
    return _column(col).desc_nulls_first()


def count_distinct(col: ColumnOrName, *cols: ColumnOrName) -> Column:
    return _call("count", *_columns([col, *cols]), distinct=True)


def sum_distinct(col: ColumnOrName) -> Column:
    return _call("sum", _column(col), distinct=True)


def first(col: ColumnOrName, ignorenulls: bool = False) -> Column:
    return _call("first", _column(col), ignorenulls)


def last(col: ColumnOrName, ignorenulls: bool = False) -> Column:
    return _call("last", _column(col), ignorenulls)


def trim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    return _call("trim", *_given(_operand(trim)), _column(col))


def ltrim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    return _call("ltrim", *_given(_operand(trim)), _column(col))


def rtrim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    return _call("rtrim", *_given(_operand(trim)), _column(col))


def rand(seed: int | None = None) -> Column:
    return _call("rand", _random.getrandbits(63) if seed is None else seed)


def randn(seed: int | None = None) -> Column:
    return _call("randn", _random.getrandbits(63) if seed is None else seed)


def concat_ws(sep: str, *cols: ColumnOrName) -> Column:
    return _call("concat_ws", sep, *_columns(cols))


def format_string(format: str, *cols: ColumnOrName) -> Column:
    return _call("format_string", format, *_columns(cols))


def log(arg1: ColumnOrName | float, arg2: ColumnOrName | None = None) -> Column:
    """The natural logarithm, or that of the second argument to the base of the first."""
    if arg2 is None:
        return _call("ln", _operand(arg1))
    return _call("log", float(arg1) if isinstance(arg1, int) else _operand(arg1), _column(arg2))


count = _unary("count")
bitwise_not = _unary("~")
create_map = _variadic("map")
array = _variadic("array")
struct = _variadic("struct")
named_struct = _variadic("named_struct")
greatest = _variadic("greatest")
least = _variadic("least")
coalesce = _variadic("coalesce")
concat = _variadic("concat")
hash = _variadic("hash")


# Aggregates.

count_if = _unary("count_if")
bool_and = _unary("bool_and")
bool_or = _unary("bool_or")
every = _unary("every")
median = _unary("median")
sum = _unary("sum")
avg = _unary("avg")
max = _unary("max")
min = _unary("min")
collect_list = _unary("collect_list")
collect_set = _unary("collect_set")
std = _unary("std")
stddev = _unary("stddev")
stddev_samp = _unary("stddev_samp")
stddev_pop = _unary("stddev_pop")
variance = _unary("variance")
var_samp = _unary("var_samp")
var_pop = _unary("var_pop")


def min_by(col: ColumnOrName, ord: ColumnOrName) -> Column:
    return _call("min_by", _column(col), _column(ord))


def max_by(col: ColumnOrName, ord: ColumnOrName) -> Column:
    return _call("max_by", _column(col), _column(ord))


def percentile(col: ColumnOrName, percentage: ColumnOrName | float) -> Column:
    return _call("percentile", _column(col), _operand(percentage))


# Conditions.

isnull = _unary("isnull")
isnotnull = _unary("isnotnull")
isnan = _unary("isnan")


def nanvl(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("nanvl", _column(col1), _column(col2))


def nvl(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("nvl", _column(col1), _column(col2))


def ifnull(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("ifnull", _column(col1), _column(col2))


def nullif(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("nullif", _column(col1), _column(col2))


def nvl2(col1: ColumnOrName, col2: ColumnOrName, col3: ColumnOrName) -> Column:
    return _call("nvl2", _column(col1), _column(col2), _column(col3))


# Numbers.

abs = _unary("abs")
negative = _unary("negative")
positive = _unary("positive")
sign = _unary("sign")
ln = _unary("ln")
sqrt = _unary("sqrt")
cbrt = _unary("cbrt")
exp = _unary("exp")
expm1 = _unary("expm1")
sin = _unary("sin")
cos = _unary("cos")
tan = _unary("tan")
asin = _unary("asin")
acos = _unary("acos")
atan = _unary("atan")
sinh = _unary("sinh")
cosh = _unary("cosh")
tanh = _unary("tanh")
degrees = _unary("degrees")
radians = _unary("radians")
signum = _unary("signum")
rint = _unary("rint")
log10 = _unary("log10")
log2 = _unary("log2")
log1p = _unary("log1p")
floor = _unary("floor")
ceil = _unary("ceil")
ceiling = _unary("ceiling")


def round(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    return _call("round", _column(col), *_given(scale))


def bround(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    return _call("bround", _column(col), *_given(scale))


def pmod(dividend: ColumnOrName | float, divisor: ColumnOrName | float) -> Column:
    return _call("pmod", _operand(dividend), _operand(divisor))


def atan2(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    return _call("atan2", _operand(col1), _operand(col2))


def hypot(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    return _call("hypot", _operand(col1), _operand(col2))


def power(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    return _call("power", _operand(col1), _operand(col2))


def try_add(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("try_add", _column(left), _column(right))


def try_subtract(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("try_subtract", _column(left), _column(right))


def try_multiply(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("try_multiply", _column(left), _column(right))


def try_divide(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("try_divide", _column(left), _column(right))


def shiftleft(col: ColumnOrName, numBits: int) -> Column:
    return _call("shiftleft", _column(col), numBits)


def shiftright(col: ColumnOrName, numBits: int) -> Column:
    return _call("shiftright", _column(col), numBits)


def pi() -> Column:
    return _call("pi")


def e() -> Column:
    return _call("e")


def monotonically_increasing_id() -> Column:
    return _call("monotonically_increasing_id")


def spark_partition_id() -> Column:
    return _call("spark_partition_id")


# Text.

upper = _unary("upper")
lower = _unary("lower")
ucase = _unary("ucase")
lcase = _unary("lcase")
initcap = _unary("initcap")
length = _unary("length")
char_length = _unary("char_length")
reverse = _unary("reverse")
ascii = _unary("ascii")
md5 = _unary("md5")
sha1 = _unary("sha1")
crc32 = _unary("crc32")
base64 = _unary("base64")
unbase64 = _unary("unbase64")
hex = _unary("hex")


def substring(str: ColumnOrName, pos: Column | int, len: Column | int) -> Column:
    return _call("substring", _column(str), pos, len)


def substr(str: ColumnOrName, pos: ColumnOrName, len: ColumnOrName | None = None) -> Column:
    return _call("substr", _column(str), _column(pos), *_given(_operand(len)))


def left(str: ColumnOrName, len: ColumnOrName) -> Column:
    return _call("left", _column(str), _column(len))


def right(str: ColumnOrName, len: ColumnOrName) -> Column:
    return _call("right", _column(str), _column(len))


def instr(str: ColumnOrName, substr: Column | str) -> Column:
    return _call("instr", _column(str), substr)


def contains(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("contains", _column(left), _column(right))


def startswith(str: ColumnOrName, prefix: ColumnOrName) -> Column:
    return _call("startswith", _column(str), _column(prefix))


def endswith(str: ColumnOrName, suffix: ColumnOrName) -> Column:
    return _call("endswith", _column(str), _column(suffix))


def replace(src: ColumnOrName, search: ColumnOrName, replace: ColumnOrName | None = None) -> Column:
    return _call("replace", _column(src), _column(search), *_given(_operand(replace)))


def translate(srcCol: ColumnOrName, matching: str, replace: str) -> Column:
    return _call("translate", _column(srcCol), matching, replace)


def lpad(col: ColumnOrName, len: Column | int, pad: Column | str) -> Column:
    return _call("lpad", _column(col), len, pad)


def rpad(col: ColumnOrName, len: Column | int, pad: Column | str) -> Column:
    return _call("rpad", _column(col), len, pad)


def repeat(col: ColumnOrName, n: Column | int) -> Column:
    return _call("repeat", _column(col), n)


def substring_index(str: ColumnOrName, delim: str, count: int) -> Column:
    return _call("substring_index", _column(str), delim, count)


def split_part(src: ColumnOrName, delimiter: ColumnOrName, partNum: ColumnOrName) -> Column:
    return _call("split_part", _column(src), _column(delimiter), _column(partNum))


def levenshtein(left: ColumnOrName, right: ColumnOrName) -> Column:
    return _call("levenshtein", _column(left), _column(right))


def format_number(col: ColumnOrName, d: int) -> Column:
    return _call("format_number", _column(col), d)


def split(str: ColumnOrName, pattern: Column | str, limit: Column | int | None = None) -> Column:
    return _call("split", _column(str), pattern, *_given(limit))


def regexp_replace(string: ColumnOrName, pattern: Column | str, replacement: Column | str) -> Column:
    return _call("regexp_replace", _column(string), pattern, replacement)


def regexp_extract(str: ColumnOrName, pattern: str, idx: int) -> Column:
    return _call("regexp_extract", _column(str), pattern, idx)


def regexp_extract_all(str: ColumnOrName, regexp: ColumnOrName, idx: ColumnOrName | float | None = None) -> Column:
    return _call("regexp_extract_all", _column(str), _column(regexp), *_given(_operand(idx)))


def regexp_like(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    return _call("regexp_like", _column(str), _column(regexp))


def rlike(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    return _call("rlike", _column(str), _column(regexp))


def locate(substr: str, str: ColumnOrName, pos: int | None = None) -> Column:
    return _call("locate", substr, _column(str), *_given(pos))


def sha2(col: ColumnOrName, numBits: int) -> Column:
    return _call("sha2", _column(col), numBits)


# Dates and times.

year = _unary("year")
quarter = _unary("quarter")
month = _unary("month")
day = _unary("day")
dayofmonth = _unary("dayofmonth")
dayofyear = _unary("dayofyear")
dayofweek = _unary("dayofweek")
weekday = _unary("weekday")
weekofyear = _unary("weekofyear")
hour = _unary("hour")
minute = _unary("minute")
second = _unary("second")
last_day = _unary("last_day")
timestamp_seconds = _unary("timestamp_seconds")
timestamp_millis = _unary("timestamp_millis")


def current_date() -> Column:
    return _call("current_date")


def current_timestamp() -> Column:
    return _call("current_timestamp")


def now() -> Column:
    return _call("now")


def to_date(col: ColumnOrName, format: str | None = None) -> Column:
    return _call("to_date", _column(col), *_given(format))


def try_to_date(col: ColumnOrName, format: str | None = None) -> Column:
    return _call("try_to_date", _column(col), *_given(format))


def to_timestamp(col: ColumnOrName, format: str | None = None) -> Column:
    return _call("to_timestamp", _column(col), *_given(format))


def try_to_timestamp(col: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    return _call("try_to_timestamp", _column(col), *_given(_operand(format)))


def date_format(date: ColumnOrName, format: str) -> Column:
    return _call("date_format", _column(date), format)


def from_unixtime(timestamp: ColumnOrName, format: str | None = None) -> Column:
    return _call("from_unixtime", _column(timestamp), *_given(format))


def unix_timestamp(timestamp: ColumnOrName | None = None, format: str | None = None) -> Column:
    return _call("unix_timestamp", *_given(_operand(timestamp), format))


def date_add(start: ColumnOrName, days: ColumnOrName | int) -> Column:
    return _call("date_add", _column(start), _operand(days))


def date_sub(start: ColumnOrName, days: ColumnOrName | int) -> Column:
    return _call("date_sub", _column(start), _operand(days))


def add_months(start: ColumnOrName, months: ColumnOrName | int) -> Column:
    return _call("add_months", _column(start), _operand(months))


def datediff(end: ColumnOrName, start: ColumnOrName) -> Column:
    return _call("datediff", _column(end), _column(start))


def date_diff(end: ColumnOrName, start: ColumnOrName) -> Column:
    return _call("date_diff", _column(end), _column(start))


def months_between(date1: ColumnOrName, date2: ColumnOrName, roundOff: bool | None = None) -> Column:
    return _call("months_between", _column(date1), _column(date2), *_given(roundOff))


def trunc(date: ColumnOrName, format: str) -> Column:
    return _call("trunc", _column(date), format)


def date_trunc(format: str, timestamp: ColumnOrName) -> Column:
    return _call("date_trunc", format, _column(timestamp))


def make_date(year: ColumnOrName, month: ColumnOrName, day: ColumnOrName) -> Column:
    return _call("make_date", _column(year), _column(month), _column(day))


def from_utc_timestamp(timestamp: ColumnOrName, tz: Column | str) -> Column:
    return _call("from_utc_timestamp", _column(timestamp), tz)


def to_utc_timestamp(timestamp: ColumnOrName, tz: Column | str) -> Column:
    return _call("to_utc_timestamp", _column(timestamp), tz)


# Arrays and maps.

explode = _unary("explode")
explode_outer = _unary("explode_outer")
posexplode = _unary("posexplode")
posexplode_outer = _unary("posexplode_outer")
size = _unary("size")
cardinality = _unary("cardinality")
array_size = _unary("array_size")
array_max = _unary("array_max")
array_min = _unary("array_min")
array_distinct = _unary("array_distinct")
flatten = _unary("flatten")
map_keys = _unary("map_keys")
map_values = _unary("map_values")


def array_contains(col: ColumnOrName, value: Any) -> Column:
    return _call("array_contains", _column(col), value)


def array_position(col: ColumnOrName, value: Any) -> Column:
    return _call("array_position", _column(col), value)


def array_remove(col: ColumnOrName, element: Any) -> Column:
    return _call("array_remove", _column(col), element)


def element_at(col: ColumnOrName, extraction: Any) -> Column:
    return _call("element_at", _column(col), extraction)


def try_element_at(col: ColumnOrName, extraction: ColumnOrName) -> Column:
    return _call("try_element_at", _column(col), _column(extraction))


def get(col: ColumnOrName, index: ColumnOrName | float) -> Column:
    return _call("get", _column(col), _operand(index))


def sort_array(col: ColumnOrName, asc: bool | None = None) -> Column:
    return _call("sort_array", _column(col), *_given(asc))


def array_union(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("array_union", _column(col1), _column(col2))


def array_intersect(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("array_intersect", _column(col1), _column(col2))


def array_except(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("array_except", _column(col1), _column(col2))


def array_join(col: ColumnOrName, delimiter: str, null_replacement: str | None = None) -> Column:
    return _call("array_join", _column(col), delimiter, *_given(null_replacement))


def slice(x: ColumnOrName, start: ColumnOrName | int, length: ColumnOrName | int) -> Column:
    return _call("slice", _column(x), _operand(start), _operand(length))


def sequence(start: ColumnOrName, stop: ColumnOrName, step: ColumnOrName | None = None) -> Column:
    return _call("sequence", _column(start), _column(stop), *_given(_operand(step)))


def map_from_arrays(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    return _call("map_from_arrays", _column(col1), _column(col2))


# Other names of the same functions.

column = col
call_udf = call_function
asc_nulls_first = asc
desc_nulls_last = desc
countDistinct = count_distinct
sumDistinct = sum_distinct
mean = avg
pow = power
negate = negative
