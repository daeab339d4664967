package bulti.integration.differential;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.round;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.when;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Steps that SQL text cannot say, each over the views {@code sales} and {@code customers}. */
final class DatasetSteps {
  static final Map<String, BiFunction<Dataset<Row>, Dataset<Row>, Dataset<?>>> ALL =
      new LinkedHashMap<>();

  static {
    addNames();
    addJoins();
    addOthers();
  }

  private DatasetSteps() {}

  private static void addNames() {
    Column id = col("id");
    ALL.put(
        "operators",
        (s, c) ->
            s.select(
                id.unary_$minus(),
                not(id.gt(1)),
                id.notEqual(2),
                id.between(1, 3),
                id.isin(1, 2),
                id.eqNullSafe(null),
                id.divide(2),
                id.mod(2),
                id.isin()));
    ALL.put(
        "text",
        (s, c) ->
            s.select(
                col("item").like("t%"),
                col("item").rlike("a"),
                col("item").startsWith("t"),
                col("item").contains("e"),
                split(col("item"), "e").getItem(0),
                round(col("price")),
                when(id.lt(2), "low")));
    ALL.put(
        "fields",
        (s, c) ->
            c.select(
                col("home.city"),
                c.col("home.zip"),
                c.col("home.zip").plus(1),
                col("home").getField("city"),
                col("home.*"),
                c.col("*"),
                col("home.zip").cast("string")));
    ALL.put(
        "aliases",
        (s, c) ->
            s.select(
                id.as("a").plus(1),
                id.as("b").cast("long"),
                id.as("c").as("d"),
                s.col("ID"),
                s.col("id").cast("long"),
                struct(id.as("e"), col("item"), lit(1)),
                array(id, col("price")),
                lit(null),
                lit(1.5),
                lit("x")));
    ALL.put(
        "aggregates",
        (s, c) ->
            s.groupBy(upper(col("item")).as("big"), id.mod(2))
                .agg(
                    count("*"),
                    countDistinct("customer", "units"),
                    sum(col("units").as("u")),
                    max(id).minus(1),
                    first("item")));
    ALL.put("numeric columns", (s, c) -> s.groupBy("item").sum());
    ALL.put("a constant group", (s, c) -> s.groupBy(lit(1)).count());
    ALL.put(
        "replaced columns",
        (s, c) ->
            s.withColumn("ID", id.plus(1))
                .withColumn("all", struct(col("*")))
                .withColumnRenamed("ITEM", "what")
                .drop("none", "Price"));
    ALL.put(
        "an exploded column",
        (s, c) ->
            s.withColumn("item", explode(split(col("item"), "e")))
                .withColumn("n", explode(array(lit(1), id))));
    ALL.put(
        "a name with a dot",
        (s, c) ->
            s.withColumnRenamed("id", "a.b")
                .withColumn("c.d", col("`a.b`"))
                .drop("c.d")
                .select(col("`a.b`"), col("`a.b`").plus(1)));
    ALL.put("another's column", (s, c) -> s.select(c.col("customer")));
  }

  private static void addJoins() {
    ALL.put("self-join by one column", (s, c) -> s.join(s, s.col("id").equalTo(s.col("id"))));
    ALL.put("self-join by name", (s, c) -> c.join(c, "customer"));
    ALL.put(
        "self-join with aliases",
        (s, c) ->
            s.as("a").join(s.as("b"), expr("a.id = b.units"), "left").select("a.item", "b.*"));
    ALL.put(
        "join with its own aggregate",
        (s, c) -> {
          Dataset<Row> means = s.groupBy("item").agg(avg("units").as("mean"));
          return s.join(means, s.col("item").equalTo(means.col("item")))
              .filter(s.col("units").gt(means.col("mean")))
              .select(s.col("id"), means.col("mean"));
        });
    ALL.put(
        "a dropped key",
        (s, c) ->
            s.join(broadcast(c), s.col("customer").equalTo(c.col("customer")), "right")
                .drop(s.col("customer")));
    ALL.put(
        "merged keys",
        (s, c) ->
            s.join(c, "customer", "full")
                .filter(c.col("customer").isNull())
                .select(s.col("customer"), c.col("customer"), col("customer")));
    ALL.put(
        "a name of both sides",
        (s, c) -> s.join(c, s.col("customer").equalTo(c.col("customer"))).drop("customer"));
    ALL.put("an ambiguous name", (s, c) -> s.crossJoin(c).select("customer"));
    ALL.put(
        "keys of two types",
        (s, c) ->
            s.join(
                c.withColumn("customer", col("customer").cast("string")), "customer", "left_semi"));
    ALL.put(
        "among another's values", (s, c) -> s.filter(col("customer").isin(c.select("customer"))));
  }

  private static void addOthers() {
    ALL.put(
        "dropped columns",
        (s, c) -> s.select("item").filter("units > 1").orderBy(s.col("id").desc()).limit(2));
    ALL.put("a replaced column", (s, c) -> s.withColumn("id", lit(0)).filter(s.col("id").gt(4)));
    ALL.put(
        "a hidden aggregate",
        (s, c) -> s.groupBy("item").count().orderBy(sum("units").desc()).limit(1));
    ALL.put("duplicates", (s, c) -> s.dropDuplicates("ITEM").select("item"));
    ALL.put(
        "union by name", (s, c) -> s.select("id", "customer").unionByName(c.drop("home"), true));
    ALL.put(
        "union of one column twice",
        (s, c) ->
            s.select("id", "id").union(s.select("id", "units")).toDF("a", "b").filter("b > 2"));
    ALL.put("filled nulls", (s, c) -> s.na().fill(1.9).na().fill("?"));
    ALL.put(
        "nulls filled by column",
        (s, c) -> s.na().fill(Map.<String, Object>of("price", 0, "units", "7")));
    ALL.put(
        "dropped nulls",
        (s, c) -> s.na().drop().union(s.na().drop(1, new String[] {"units", "price"})));
    ALL.put(
        "places",
        (s, c) ->
            s.repartition(3, col("item"))
                .sortWithinPartitions("id")
                .select(col("id"), spark_partition_id(), monotonically_increasing_id()));
    ALL.put(
        "ids before a coalesce",
        (s, c) ->
            s.sparkSession()
                .range(0, 4, 1, 2)
                .withColumn("n", monotonically_increasing_id())
                .coalesce(1));
    ALL.put("a column behind distinct", (s, c) -> s.select("id").distinct().filter("units > 2"));
    ALL.put("offset", (s, c) -> s.orderBy("id").offset(1).limit(3).offset(1));
    ALL.put(
        "a function",
        (s, c) ->
            s.select(
                udf((UDF1<Integer, String>) n -> "#" + n, DataTypes.StringType)
                    .apply(col("units"))));
    ALL.put(
        "a function that fails",
        (s, c) ->
            s.select(
                udf((UDF1<Integer, Integer>) n -> n + 1, DataTypes.IntegerType)
                    .apply(col("units"))));
  }
}
