package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.varargs
import scala.reflect.runtime.universe.{typeTag, TypeTag}

import bulti.api.sql.{Columns, MappedEncoder, Sessions}
import bulti.sql.expression.Expression
import org.apache.spark.sql.Column.{call, distinct, named, operand}
import org.apache.spark.sql.api.java._
import org.apache.spark.sql.expressions.UserDefinedFunction
import org.apache.spark.sql.expressions.UserDefinedFunction.{typed, untyped}
import org.apache.spark.sql.types.DataType

/** Functions of columns. Each is the function of that name in SQL text. */
object functions {
  def col(colName: String): Column = new Column(colName)
  def column(colName: String): Column = col(colName)
  def expr(expr: String): Column = new Column(translated(Sessions.expression(expr)))
  def lit(literal: Any): Column = new Column(operand(literal))
  def typedLit[T: TypeTag](literal: T): Column = literal match {
    case null | _: Column | _: Symbol => lit(literal)
    case _ =>
      new Column(
        translated(Columns.literal(literal, MappedEncoder.of(Encoders.reflected[T]).mapping)))
  }
  def typedlit[T: TypeTag](literal: T): Column = typedLit(literal)
  def broadcast[T](df: Dataset[T]): Dataset[T] = df.hint("broadcast")
  @varargs def callUDF(udfName: String, cols: Column*): Column = call(udfName, cols: _*)
  @varargs def call_udf(udfName: String, cols: Column*): Column = call(udfName, cols: _*)
  @varargs def call_function(funcName: String, cols: Column*): Column = call(funcName, cols: _*)

  def asc(columnName: String): Column = col(columnName).asc
  def asc_nulls_first(columnName: String): Column = col(columnName).asc_nulls_first
  def asc_nulls_last(columnName: String): Column = col(columnName).asc_nulls_last
  def desc(columnName: String): Column = col(columnName).desc
  def desc_nulls_first(columnName: String): Column = col(columnName).desc_nulls_first
  def desc_nulls_last(columnName: String): Column = col(columnName).desc_nulls_last

  def when(condition: Column, value: Any): Column =
    new Column(
      new Expression.Case(ju.List.of(condition.expression), ju.List.of(operand(value)), null))
  def not(e: Column): Column = !e
  def negate(e: Column): Column = -e
  def bitwise_not(e: Column): Column = call("~", e)

  def count(e: Column): Column = call("count", e)
  def count(columnName: String): TypedColumn[Any, Long] =
    count(col(columnName)).as(Encoders.scalaLong)
  @varargs def count_distinct(expr: Column, exprs: Column*): Column =
    distinct("count", expr +: exprs: _*)
  @varargs def countDistinct(expr: Column, exprs: Column*): Column = count_distinct(expr, exprs: _*)
  @varargs def countDistinct(name: String, names: String*): Column =
    distinct("count", named(name, names): _*)
  def sum_distinct(e: Column): Column = distinct("sum", e)
  def sumDistinct(e: Column): Column = sum_distinct(e)
  def sumDistinct(name: String): Column = sum_distinct(col(name))
  def mean(e: Column): Column = avg(e)
  def mean(name: String): Column = avg(name)
  def first(e: Column): Column = first(e, false)
  def first(name: String): Column = first(col(name))
  def first(e: Column, ignoreNulls: Boolean): Column = call("first", e, ignoreNulls)
  def first(name: String, ignoreNulls: Boolean): Column = first(col(name), ignoreNulls)
  def last(e: Column): Column = last(e, false)
  def last(name: String): Column = last(col(name))
  def last(e: Column, ignoreNulls: Boolean): Column = call("last", e, ignoreNulls)
  def last(name: String, ignoreNulls: Boolean): Column = last(col(name), ignoreNulls)

  @varargs def array(cols: Column*): Column = call("array", cols: _*)
  @varargs def array(name: String, names: String*): Column = array(named(name, names): _*)
  @varargs def struct(cols: Column*): Column = call("struct", cols: _*)
  @varargs def struct(name: String, names: String*): Column = struct(named(name, names): _*)
  @varargs def greatest(cols: Column*): Column = call("greatest", cols: _*)
  @varargs def greatest(name: String, names: String*): Column = greatest(named(name, names): _*)
  @varargs def least(cols: Column*): Column = call("least", cols: _*)
  @varargs def least(name: String, names: String*): Column = least(named(name, names): _*)
  @varargs def map(cols: Column*): Column = call("map", cols: _*)
  @varargs def named_struct(cols: Column*): Column = call("named_struct", cols: _*)
  @varargs def coalesce(cols: Column*): Column = call("coalesce", cols: _*)
  @varargs def concat(cols: Column*): Column = call("concat", cols: _*)
  @varargs def hash(cols: Column*): Column = call("hash", cols: _*)
  @varargs def concat_ws(sep: String, exprs: Column*): Column =
    call("concat_ws", lit(sep) +: exprs: _*)
  @varargs def format_string(format: String, arguments: Column*): Column =
    call("format_string", lit(format) +: arguments: _*)

  def trim(e: Column): Column = call("trim", e)
  def trim(e: Column, trimString: String): Column = call("trim", trimString, e)
  def trim(e: Column, trim: Column): Column = call("trim", trim, e)
  def ltrim(e: Column): Column = call("ltrim", e)
  def ltrim(e: Column, trimString: String): Column = call("ltrim", trimString, e)
  def ltrim(e: Column, trim: Column): Column = call("ltrim", trim, e)
  def rtrim(e: Column): Column = call("rtrim", e)
  def rtrim(e: Column, trimString: String): Column = call("rtrim", trimString, e)
  def rtrim(e: Column, trim: Column): Column = call("rtrim", trim, e)

  def log(e: Column): Column = ln(e)
  def log(name: String): Column = ln(col(name))
  def log(base: Double, a: Column): Column = call("log", base, a)
  def log(base: Double, name: String): Column = log(base, col(name))
  def pow(l: Column, r: Column): Column = power(l, r)
  def pow(l: Column, r: Double): Column = power(l, lit(r))
  def pow(l: Double, r: Column): Column = power(lit(l), r)
  def pow(l: Double, rightName: String): Column = pow(l, col(rightName))
  def pow(l: Column, rightName: String): Column = power(l, col(rightName))
  def pow(leftName: String, r: Column): Column = power(col(leftName), r)
  def pow(leftName: String, r: Double): Column = pow(col(leftName), r)
  def pow(leftName: String, rightName: String): Column = power(col(leftName), col(rightName))
  def rand(): Column = rand(scala.util.Random.nextLong())
  def rand(seed: Long): Column = call("rand", seed)
  def randn(): Column = randn(scala.util.Random.nextLong())
  def randn(seed: Long): Column = call("randn", seed)

  // Aggregates.

  def count_if(e: Column): Column = call("count_if", e)
  def bool_and(e: Column): Column = call("bool_and", e)
  def bool_or(e: Column): Column = call("bool_or", e)
  def every(e: Column): Column = call("every", e)
  def median(e: Column): Column = call("median", e)
  def sum(e: Column): Column = call("sum", e)
  def sum(name: String): Column = sum(col(name))
  def avg(e: Column): Column = call("avg", e)
  def avg(name: String): Column = avg(col(name))
  def max(e: Column): Column = call("max", e)
  def max(name: String): Column = max(col(name))
  def min(e: Column): Column = call("min", e)
  def min(name: String): Column = min(col(name))
  def collect_list(e: Column): Column = call("collect_list", e)
  def collect_list(name: String): Column = collect_list(col(name))
  def collect_set(e: Column): Column = call("collect_set", e)
  def collect_set(name: String): Column = collect_set(col(name))
  def stddev(e: Column): Column = call("stddev", e)
  def stddev(name: String): Column = stddev(col(name))
  def stddev_samp(e: Column): Column = call("stddev_samp", e)
  def stddev_samp(name: String): Column = stddev_samp(col(name))
  def stddev_pop(e: Column): Column = call("stddev_pop", e)
  def stddev_pop(name: String): Column = stddev_pop(col(name))
  def variance(e: Column): Column = call("variance", e)
  def variance(name: String): Column = variance(col(name))
  def var_samp(e: Column): Column = call("var_samp", e)
  def var_samp(name: String): Column = var_samp(col(name))
  def var_pop(e: Column): Column = call("var_pop", e)
  def var_pop(name: String): Column = var_pop(col(name))
  def min_by(e: Column, ord: Column): Column = call("min_by", e, ord)
  def max_by(e: Column, ord: Column): Column = call("max_by", e, ord)
  def percentile(e: Column, percentage: Column): Column = call("percentile", e, percentage)

  // Conditions.

  def isnull(e: Column): Column = call("isnull", e)
  def isnotnull(e: Column): Column = call("isnotnull", e)
  def isnan(e: Column): Column = call("isnan", e)
  def nanvl(col1: Column, col2: Column): Column = call("nanvl", col1, col2)
  def nvl(col1: Column, col2: Column): Column = call("nvl", col1, col2)
  def ifnull(col1: Column, col2: Column): Column = call("ifnull", col1, col2)
  def nullif(col1: Column, col2: Column): Column = call("nullif", col1, col2)
  def nvl2(col1: Column, col2: Column, col3: Column): Column = call("nvl2", col1, col2, col3)

  // Numbers.

  def abs(e: Column): Column = call("abs", e)
  def negative(e: Column): Column = call("negative", e)
  def positive(e: Column): Column = call("positive", e)
  def sign(e: Column): Column = call("sign", e)
  def ln(e: Column): Column = call("ln", e)
  def sqrt(e: Column): Column = call("sqrt", e)
  def sqrt(name: String): Column = sqrt(col(name))
  def cbrt(e: Column): Column = call("cbrt", e)
  def cbrt(name: String): Column = cbrt(col(name))
  def exp(e: Column): Column = call("exp", e)
  def exp(name: String): Column = exp(col(name))
  def expm1(e: Column): Column = call("expm1", e)
  def expm1(name: String): Column = expm1(col(name))
  def sin(e: Column): Column = call("sin", e)
  def sin(name: String): Column = sin(col(name))
  def cos(e: Column): Column = call("cos", e)
  def cos(name: String): Column = cos(col(name))
  def tan(e: Column): Column = call("tan", e)
  def tan(name: String): Column = tan(col(name))
  def asin(e: Column): Column = call("asin", e)
  def asin(name: String): Column = asin(col(name))
  def acos(e: Column): Column = call("acos", e)
  def acos(name: String): Column = acos(col(name))
  def atan(e: Column): Column = call("atan", e)
  def atan(name: String): Column = atan(col(name))
  def sinh(e: Column): Column = call("sinh", e)
  def sinh(name: String): Column = sinh(col(name))
  def cosh(e: Column): Column = call("cosh", e)
  def cosh(name: String): Column = cosh(col(name))
  def tanh(e: Column): Column = call("tanh", e)
  def tanh(name: String): Column = tanh(col(name))
  def degrees(e: Column): Column = call("degrees", e)
  def degrees(name: String): Column = degrees(col(name))
  def radians(e: Column): Column = call("radians", e)
  def radians(name: String): Column = radians(col(name))
  def signum(e: Column): Column = call("signum", e)
  def signum(name: String): Column = signum(col(name))
  def rint(e: Column): Column = call("rint", e)
  def rint(name: String): Column = rint(col(name))
  def log10(e: Column): Column = call("log10", e)
  def log10(name: String): Column = log10(col(name))
  def log2(e: Column): Column = call("log2", e)
  def log2(name: String): Column = log2(col(name))
  def log1p(e: Column): Column = call("log1p", e)
  def log1p(name: String): Column = log1p(col(name))
  def floor(e: Column): Column = call("floor", e)
  def floor(name: String): Column = floor(col(name))
  def ceil(e: Column): Column = call("ceil", e)
  def ceil(name: String): Column = ceil(col(name))
  def round(e: Column): Column = call("round", e)
  def round(e: Column, scale: Int): Column = call("round", e, scale)
  def round(e: Column, scale: Column): Column = call("round", e, scale)
  def bround(e: Column): Column = call("bround", e)
  def bround(e: Column, scale: Int): Column = call("bround", e, scale)
  def bround(e: Column, scale: Column): Column = call("bround", e, scale)
  def pmod(dividend: Column, divisor: Column): Column = call("pmod", dividend, divisor)
  def atan2(col1: Column, col2: Column): Column = call("atan2", col1, col2)
  def hypot(col1: Column, col2: Column): Column = call("hypot", col1, col2)
  def power(col1: Column, col2: Column): Column = call("power", col1, col2)
  def try_add(left: Column, right: Column): Column = call("try_add", left, right)
  def try_subtract(left: Column, right: Column): Column = call("try_subtract", left, right)
  def try_multiply(left: Column, right: Column): Column = call("try_multiply", left, right)
  def try_divide(left: Column, right: Column): Column = call("try_divide", left, right)
  def shiftleft(e: Column, numBits: Int): Column = call("shiftleft", e, numBits)
  def shiftright(e: Column, numBits: Int): Column = call("shiftright", e, numBits)
  def pi(): Column = call("pi")
  def e(): Column = call("e")
  def monotonically_increasing_id(): Column = call("monotonically_increasing_id")
  def spark_partition_id(): Column = call("spark_partition_id")

  // Text.

  def upper(e: Column): Column = call("upper", e)
  def lower(e: Column): Column = call("lower", e)
  def ucase(e: Column): Column = call("ucase", e)
  def lcase(e: Column): Column = call("lcase", e)
  def initcap(e: Column): Column = call("initcap", e)
  def length(e: Column): Column = call("length", e)
  def char_length(e: Column): Column = call("char_length", e)
  def reverse(e: Column): Column = call("reverse", e)
  def ascii(e: Column): Column = call("ascii", e)
  def md5(e: Column): Column = call("md5", e)
  def sha1(e: Column): Column = call("sha1", e)
  def crc32(e: Column): Column = call("crc32", e)
  def base64(e: Column): Column = call("base64", e)
  def unbase64(e: Column): Column = call("unbase64", e)
  def hex(e: Column): Column = call("hex", e)
  def substring(str: Column, pos: Int, len: Int): Column = call("substring", str, pos, len)
  def substring(str: Column, pos: Column, len: Column): Column = call("substring", str, pos, len)
  def substr(str: Column, pos: Column): Column = call("substr", str, pos)
  def substr(str: Column, pos: Column, len: Column): Column = call("substr", str, pos, len)
  def left(str: Column, len: Column): Column = call("left", str, len)
  def right(str: Column, len: Column): Column = call("right", str, len)
  def instr(str: Column, substr: String): Column = call("instr", str, substr)
  def instr(str: Column, substr: Column): Column = call("instr", str, substr)
  def contains(left: Column, right: Column): Column = call("contains", left, right)
  def startswith(str: Column, prefix: Column): Column = call("startswith", str, prefix)
  def endswith(str: Column, suffix: Column): Column = call("endswith", str, suffix)
  def replace(src: Column, search: Column): Column = call("replace", src, search)
  def replace(src: Column, search: Column, replace: Column): Column =
    call("replace", src, search, replace)
  def translate(srcCol: Column, matching: String, replace: String): Column =
    call("translate", srcCol, matching, replace)
  def lpad(e: Column, len: Int, pad: String): Column = call("lpad", e, len, pad)
  def lpad(e: Column, len: Column, pad: Column): Column = call("lpad", e, len, pad)
  def rpad(e: Column, len: Int, pad: String): Column = call("rpad", e, len, pad)
  def rpad(e: Column, len: Column, pad: Column): Column = call("rpad", e, len, pad)
  def repeat(e: Column, n: Int): Column = call("repeat", e, n)
  def repeat(e: Column, n: Column): Column = call("repeat", e, n)
  def substring_index(str: Column, delim: String, count: Int): Column =
    call("substring_index", str, delim, count)
  def split_part(src: Column, delimiter: Column, partNum: Column): Column =
    call("split_part", src, delimiter, partNum)
  def levenshtein(left: Column, right: Column): Column = call("levenshtein", left, right)
  def format_number(e: Column, d: Int): Column = call("format_number", e, d)
  def split(str: Column, pattern: String): Column = call("split", str, pattern)
  def split(str: Column, pattern: Column): Column = call("split", str, pattern)
  def split(str: Column, pattern: String, limit: Int): Column = call("split", str, pattern, limit)
  def split(str: Column, pattern: Column, limit: Column): Column =
    call("split", str, pattern, limit)
  def regexp_replace(string: Column, pattern: String, replacement: String): Column =
    call("regexp_replace", string, pattern, replacement)
  def regexp_replace(string: Column, pattern: Column, replacement: Column): Column =
    call("regexp_replace", string, pattern, replacement)
  def regexp_extract(str: Column, pattern: String, idx: Int): Column =
    call("regexp_extract", str, pattern, idx)
  def regexp_extract_all(str: Column, regexp: Column): Column =
    call("regexp_extract_all", str, regexp)
  def regexp_extract_all(str: Column, regexp: Column, idx: Column): Column =
    call("regexp_extract_all", str, regexp, idx)
  def regexp_like(str: Column, regexp: Column): Column = call("regexp_like", str, regexp)
  def rlike(str: Column, regexp: Column): Column = call("rlike", str, regexp)
  def locate(substr: String, str: Column): Column = call("locate", substr, str)
  def locate(substr: String, str: Column, pos: Int): Column = call("locate", substr, str, pos)
  def sha2(e: Column, numBits: Int): Column = call("sha2", e, numBits)

  // Dates and times.

  def year(e: Column): Column = call("year", e)
  def quarter(e: Column): Column = call("quarter", e)
  def month(e: Column): Column = call("month", e)
  def day(e: Column): Column = call("day", e)
  def dayofmonth(e: Column): Column = call("dayofmonth", e)
  def dayofyear(e: Column): Column = call("dayofyear", e)
  def dayofweek(e: Column): Column = call("dayofweek", e)
  def weekday(e: Column): Column = call("weekday", e)
  def weekofyear(e: Column): Column = call("weekofyear", e)
  def hour(e: Column): Column = call("hour", e)
  def minute(e: Column): Column = call("minute", e)
  def second(e: Column): Column = call("second", e)
  def last_day(e: Column): Column = call("last_day", e)
  def timestamp_seconds(e: Column): Column = call("timestamp_seconds", e)
  def timestamp_millis(e: Column): Column = call("timestamp_millis", e)
  def current_date(): Column = call("current_date")
  def current_timestamp(): Column = call("current_timestamp")
  def now(): Column = call("now")
  def to_date(e: Column): Column = call("to_date", e)
  def to_date(e: Column, format: String): Column = call("to_date", e, format)
  def try_to_date(e: Column): Column = call("try_to_date", e)
  def try_to_date(e: Column, format: String): Column = call("try_to_date", e, format)
  def to_timestamp(e: Column): Column = call("to_timestamp", e)
  def to_timestamp(e: Column, format: String): Column = call("to_timestamp", e, format)
  def try_to_timestamp(e: Column): Column = call("try_to_timestamp", e)
  def try_to_timestamp(e: Column, format: Column): Column = call("try_to_timestamp", e, format)
  def date_format(date: Column, format: String): Column = call("date_format", date, format)
  def from_unixtime(timestamp: Column): Column = call("from_unixtime", timestamp)
  def from_unixtime(timestamp: Column, format: String): Column =
    call("from_unixtime", timestamp, format)
  def unix_timestamp(): Column = call("unix_timestamp")
  def unix_timestamp(timestamp: Column): Column = call("unix_timestamp", timestamp)
  def unix_timestamp(timestamp: Column, format: String): Column =
    call("unix_timestamp", timestamp, format)
  def date_add(start: Column, days: Int): Column = call("date_add", start, days)
  def date_add(start: Column, days: Column): Column = call("date_add", start, days)
  def date_sub(start: Column, days: Int): Column = call("date_sub", start, days)
  def date_sub(start: Column, days: Column): Column = call("date_sub", start, days)
  def add_months(start: Column, months: Int): Column = call("add_months", start, months)
  def add_months(start: Column, months: Column): Column = call("add_months", start, months)
  def datediff(end: Column, start: Column): Column = call("datediff", end, start)
  def date_diff(end: Column, start: Column): Column = call("date_diff", end, start)
  def months_between(date1: Column, date2: Column): Column = call("months_between", date1, date2)
  def months_between(date1: Column, date2: Column, roundOff: Boolean): Column =
    call("months_between", date1, date2, roundOff)
  def trunc(date: Column, format: String): Column = call("trunc", date, format)
  def date_trunc(format: String, timestamp: Column): Column = call("date_trunc", format, timestamp)
  def make_date(year: Column, month: Column, day: Column): Column =
    call("make_date", year, month, day)
  def from_utc_timestamp(timestamp: Column, tz: String): Column =
    call("from_utc_timestamp", timestamp, tz)
  def from_utc_timestamp(timestamp: Column, tz: Column): Column =
    call("from_utc_timestamp", timestamp, tz)
  def to_utc_timestamp(timestamp: Column, tz: String): Column =
    call("to_utc_timestamp", timestamp, tz)
  def to_utc_timestamp(timestamp: Column, tz: Column): Column =
    call("to_utc_timestamp", timestamp, tz)

  // Arrays and maps.

  def explode(e: Column): Column = call("explode", e)
  def explode_outer(e: Column): Column = call("explode_outer", e)
  def posexplode(e: Column): Column = call("posexplode", e)
  def posexplode_outer(e: Column): Column = call("posexplode_outer", e)
  def size(e: Column): Column = call("size", e)
  def cardinality(e: Column): Column = call("cardinality", e)
  def array_size(e: Column): Column = call("array_size", e)
  def array_max(e: Column): Column = call("array_max", e)
  def array_min(e: Column): Column = call("array_min", e)
  def array_distinct(e: Column): Column = call("array_distinct", e)
  def flatten(e: Column): Column = call("flatten", e)
  def map_keys(e: Column): Column = call("map_keys", e)
  def map_values(e: Column): Column = call("map_values", e)
  def array_contains(e: Column, value: Any): Column = call("array_contains", e, value)
  def array_position(e: Column, value: Any): Column = call("array_position", e, value)
  def array_remove(e: Column, element: Any): Column = call("array_remove", e, element)
  def element_at(e: Column, extraction: Any): Column = call("element_at", e, extraction)
  def try_element_at(e: Column, extraction: Column): Column = call("try_element_at", e, extraction)
  def get(e: Column, index: Column): Column = call("get", e, index)
  def sort_array(e: Column): Column = call("sort_array", e)
  def sort_array(e: Column, asc: Boolean): Column = call("sort_array", e, asc)
  def array_union(col1: Column, col2: Column): Column = call("array_union", col1, col2)
  def array_intersect(col1: Column, col2: Column): Column = call("array_intersect", col1, col2)
  def array_except(col1: Column, col2: Column): Column = call("array_except", col1, col2)
  def array_join(e: Column, delimiter: String): Column = call("array_join", e, delimiter)
  def array_join(e: Column, delimiter: String, null_replacement: String): Column =
    call("array_join", e, delimiter, null_replacement)
  def slice(x: Column, start: Int, length: Int): Column = call("slice", x, start, length)
  def slice(x: Column, start: Column, length: Column): Column = call("slice", x, start, length)
  def sequence(start: Column, stop: Column): Column = call("sequence", start, stop)
  def sequence(start: Column, stop: Column, step: Column): Column =
    call("sequence", start, stop, step)
  def map_from_arrays(col1: Column, col2: Column): Column = call("map_from_arrays", col1, col2)

  // The program's own functions.

  def udf(f: UDF0[_], returnType: DataType): UserDefinedFunction =
    untyped(0, returnType)(_ => f.call())
  def udf(f: UDF1[_, _], returnType: DataType): UserDefinedFunction =
    untyped(1, returnType)(a => f.call(a(0)))
  def udf(f: UDF2[_, _, _], returnType: DataType): UserDefinedFunction =
    untyped(2, returnType)(a => f.call(a(0), a(1)))
  def udf(f: UDF3[_, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(3, returnType)(a => f.call(a(0), a(1), a(2)))
  def udf(f: UDF4[_, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(4, returnType)(a => f.call(a(0), a(1), a(2), a(3)))
  def udf(f: UDF5[_, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(5, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4)))
  def udf(f: UDF6[_, _, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(6, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4), a(5)))
  def udf(f: UDF7[_, _, _, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(7, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4), a(5), a(6)))
  def udf(f: UDF8[_, _, _, _, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(8, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7)))
  def udf(f: UDF9[_, _, _, _, _, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(9, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8)))
  def udf(f: UDF10[_, _, _, _, _, _, _, _, _, _, _], returnType: DataType): UserDefinedFunction =
    untyped(10, returnType)(a => f.call(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9)))

  def udf[R: TypeTag](f: () => R): UserDefinedFunction =
    typed(typeTag[R])(_ => f())
  def udf[R: TypeTag, A: TypeTag](f: A => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A])(a => f(a(0)))
  def udf[R: TypeTag, A: TypeTag, B: TypeTag](f: (A, B) => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A], typeTag[B])(a => f(a(0), a(1)))
  def udf[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag](f: (A, B, C) => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A], typeTag[B], typeTag[C])(a => f(a(0), a(1), a(2)))
  def udf[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag](
      f: (A, B, C, D) => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A], typeTag[B], typeTag[C], typeTag[D])(a =>
      f(a(0), a(1), a(2), a(3)))
  def udf[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag, E: TypeTag](
      f: (A, B, C, D, E) => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A], typeTag[B], typeTag[C], typeTag[D], typeTag[E])(a =>
      f(a(0), a(1), a(2), a(3), a(4)))
  def udf[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag, E: TypeTag, F: TypeTag](
      f: (A, B, C, D, E, F) => R): UserDefinedFunction =
    typed(typeTag[R], typeTag[A], typeTag[B], typeTag[C], typeTag[D], typeTag[E], typeTag[F])(a =>
      f(a(0), a(1), a(2), a(3), a(4), a(5)))
  def udf[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag](f: (A, B, C, D, E, F, G) => R): UserDefinedFunction =
    typed(
      typeTag[R],
      typeTag[A],
      typeTag[B],
      typeTag[C],
      typeTag[D],
      typeTag[E],
      typeTag[F],
      typeTag[G])(a => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6)))
  def udf[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag](f: (A, B, C, D, E, F, G, H) => R): UserDefinedFunction =
    typed(
      typeTag[R],
      typeTag[A],
      typeTag[B],
      typeTag[C],
      typeTag[D],
      typeTag[E],
      typeTag[F],
      typeTag[G],
      typeTag[H])(a => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7)))
  def udf[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag,
      I: TypeTag](f: (A, B, C, D, E, F, G, H, I) => R): UserDefinedFunction =
    typed(
      typeTag[R],
      typeTag[A],
      typeTag[B],
      typeTag[C],
      typeTag[D],
      typeTag[E],
      typeTag[F],
      typeTag[G],
      typeTag[H],
      typeTag[I])(a => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8)))
  def udf[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag,
      I: TypeTag,
      J: TypeTag](f: (A, B, C, D, E, F, G, H, I, J) => R): UserDefinedFunction =
    typed(
      typeTag[R],
      typeTag[A],
      typeTag[B],
      typeTag[C],
      typeTag[D],
      typeTag[E],
      typeTag[F],
      typeTag[G],
      typeTag[H],
      typeTag[I],
      typeTag[J])(a => f(a(0), a(1), a(2), a(3), a(4), a(5), a(6), a(7), a(8), a(9)))
}
