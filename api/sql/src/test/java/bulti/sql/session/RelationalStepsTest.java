package bulti.sql.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import scala.Console;

/** What the comparison with Spark cannot show: spilling, limits, caching and what is spared. */
class RelationalStepsTest {
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.bulti.memory.budget", "2m")
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();
    spark
        .range(120_000)
        .selectExpr("id", "id % 40000 AS k", "concat('é', id % 7) AS s")
        .createOrReplaceTempView("big");
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void aViewOfSqlTextFollowsTheViewsThatItReads() {
    spark.range(1).createOrReplaceTempView("base");
    spark.sql("CREATE TEMP VIEW middle AS SELECT * FROM base");
    spark.sql("CREATE TEMP VIEW top AS SELECT count(*) FROM middle");
    spark.table("middle").createOrReplaceTempView("kept");
    spark.range(5).createOrReplaceTempView("base");

    assertThat(rows("SELECT * FROM top, kept")).isEqualTo("[[5,0]]");
    spark.sql("CREATE OR REPLACE TEMP VIEW base AS SELECT * FROM middle WHERE id > 2");
    assertThat(rows("SELECT * FROM top")).isEqualTo("[[2]]");
    spark.sql(
        "CREATE OR REPLACE TEMP VIEW base AS WITH base AS (SELECT 'x' id) SELECT * FROM base");
    assertThatThrownBy(() -> spark.table("top")).hasMessageContaining("columns have changed");
    spark.catalog().dropTempView("base");
    assertThatThrownBy(() -> spark.table("top")).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aTestForNullGuardsAFunctionThatStandsBeforeIt() {
    Column length =
        udf((UDF1<String, Integer>) String::length, DataTypes.IntegerType).apply(col("s"));
    Dataset<Row> texts =
        spark.range(2).selectExpr("if(id = 0, 'a', NULL) AS s").distinct().limit(2);

    assertThat(texts.filter(length.gt(0).and(col("s").isNotNull())).count()).isEqualTo(1);
    assertThat(texts.filter(length.gt(0)).filter(col("s").notEqual("z")).count()).isEqualTo(1);
  }

  @Test
  void variablesInTextAreFilledInFromTheSession() {
    SparkSession own = spark.newSession();
    own.conf().set("day", "7");
    own.conf().set("folder", "${day}$");
    own.conf().set("loop", "${loop}");
    String query =
        "SELECT ${day}, '${hivevar:folder}', '${unset}', '${odd:day}', '${system:path.separator}'";

    assertThat(own.sql(query).first()).hasToString("[7,7$,,${odd:day},:]");
    assertThat(own.range(9).where("id = '${day}'").selectExpr("id + ${day}").first())
        .hasToString("[14]");
    assertThatThrownBy(() -> own.sql("SELECT ${loop}")).hasMessageContaining("refers to itself");
    own.conf().set("spark.sql.variable.substitute", false);
    assertThat(own.sql("SELECT '${day}'").first()).hasToString("[${day}]");
  }

  @Test
  void aTablesStarBeginsWithTheKeysOfUsing() {
    assertThat(spark.sql("SELECT a.*, b.* FROM big a LEFT JOIN big b USING (s, k)").columns())
        .containsExactly("s", "k", "id", "s", "k", "id");
  }

  @Test
  void tuplesInAListAreComparedByPosition() {
    assertThat(rows("SELECT id FROM range(4) WHERE (id, id + 1) IN ((1, 2), (2, 2))"))
        .isEqualTo("[[1]]");
  }

  @Test
  void aStarWithExceptionsIsRefusedByName() {
    assertThatThrownBy(() -> spark.sql("SELECT * EXCEPT (k) FROM big"))
        .hasMessageContaining("This use of EXCEPT");
  }

  @Test
  void aggregatesJoinsAndSortsAreRightPastTheMemoryBudget() {
    assertThat(
            rows(
                "SELECT count(*), sum(n), sum(kinds), sum(size(ids)), sum(total) FROM (SELECT count(*) n,"
                    + " count(DISTINCT s) kinds, collect_list(id) ids, sum(id * 0.5) total FROM big GROUP BY k, k % 2)"))
        .isEqualTo("[[40000,120000,120000,120000,3599970000.0]]");
    assertThat(
            rows(
                "SELECT count(*), count(a.id), count(b.id) FROM big a FULL JOIN big b ON a.k = b.k AND a.id < b.id"))
        .isEqualTo("[[200000,160000,160000]]");
    assertThat(rows("SELECT count(*) FROM (SELECT k FROM big EXCEPT ALL SELECT id FROM big)"))
        .isEqualTo("[[80000]]");
    assertThat(
            spark
                .sql("SELECT id FROM big ORDER BY k DESC, id")
                .javaRDD()
                .map(row -> row.getLong(0))
                .collect())
        .isEqualTo(
            IntStream.range(0, 120_000).mapToObj(i -> 39_999L - i / 3 + i % 3 * 40_000L).toList());
  }

  @Test
  void joinsWithoutKeysNeedNoBroadcast() {
    assertThat(rows("SELECT count(*) FROM range(5000) a JOIN range(4) b ON a.id > b.id"))
        .isEqualTo("[[19990]]");
    assertThat(
            rows(
                "SELECT count(*), count(b.id) FROM range(5) a LEFT JOIN range(3) b ON a.id < b.id"))
        .isEqualTo("[[6,3]]");
  }

  @Test
  void aFilterKeepsRowsFromTheCastBeforeIt() {
    Dataset<Row> texts = spark.sql("VALUES '1', 'one' AS v(s)");

    assertThat(
            texts
                .withColumn("n", col("s").cast("int"))
                .filter("s RLIKE '[0-9]' AND n > 0")
                .collectAsList())
        .hasToString("[[1,1]]");
    assertThat(texts.selectExpr("int(s) n", "s <> 'one' ok").filter("ok").collectAsList())
        .hasToString("[[1,true]]");
  }

  @Test
  void aNullIsNeitherInASubqueryNorOutOfIt() {
    assertThat(rows("SELECT CAST(NULL AS INT) IN (SELECT id FROM range(2))")).isEqualTo("[[null]]");
  }

  @Test
  void unusedColumnsAreNotComputedAndCachedOnesOnlyOnce() {
    LongAccumulator calls = spark.sparkContext().longAccumulator();
    UDF1<Long, Long> counted =
        id -> {
          calls.add(1);
          return id;
        };
    Dataset<Row> rows =
        spark
            .range(0, 10, 1, 1)
            .withColumn("same", udf(counted, DataTypes.LongType).apply(col("id")))
            .limit(20);
    rows.createOrReplaceTempView("counted");

    assertThat(rows.orderBy("same").count()).isEqualTo(10);
    assertThat(calls.value()).isZero();
    spark.table("counted").cache();
    assertThat(rows("SELECT sum(a.same) FROM counted a JOIN counted b USING (same)"))
        .isEqualTo("[[45]]");
    assertThat(rows.limit(2).collectAsList()).hasToString("[[0,0], [1,1]]");
    assertThat(calls.value()).isEqualTo(10);
    rows.unpersist();
    assertThat(rows.collectAsList()).hasSize(10);
    assertThat(calls.value()).isEqualTo(20);
  }

  @Test
  void stepsThatALoopAddedRunAtAnyUsualLength() {
    Dataset<Row> counted = spark.range(2).toDF();
    Dataset<Row> united = counted;
    Column any = lit(false);
    Column total = lit(0);
    for (int i = 0; i < 450; i++) {
      counted = counted.withColumn("id", col("id").plus(1)).filter("id > 0");
      united = united.union(spark.range(0, 1, 1, 1).toDF());
      total = total.plus(col("id"));
    }
    for (int i = 1; i < 5000; i++) {
      any = any.or(col("id").equalTo(i));
    }

    assertThat(counted.collectAsList()).hasToString("[[450], [451]]");
    assertThat(united.count()).isEqualTo(452);
    assertThat(spark.range(2).filter(any).select(total).collectAsList()).hasToString("[[450]]");
    assertThatThrownBy(() -> spark.sql("SELECT 1" + " + 1".repeat(20_000)))
        .hasMessageContaining("more than 500 deep");
  }

  @Test
  void aRandomColumnHasOneValueForAllItsUses() {
    Dataset<Row> drawn =
        spark.range(1000).selectExpr("rand() r").selectExpr("r", "r - r zero").filter("r < 0.5");

    assertThat(drawn.filter("r >= 0.5 OR zero <> 0").count()).isZero();
    assertThat(drawn.count()).isBetween(300L, 700L).isEqualTo(drawn.collectAsList().size());
  }

  @Test
  void mistakesAreNamedBeforeAnyTaskRuns() {
    Dataset<Row> big = spark.table("big");
    Dataset<Row> both = big.as("a").crossJoin(big.as("b"));

    assertThatThrownBy(() -> big.select("idd"))
        .hasMessageContainingAll("`idd`", "nearest are `id`");
    assertThatThrownBy(() -> both.select(big.col("id"))).hasMessageContaining("`id` is ambiguous");
    assertThatThrownBy(() -> big.selectExpr("soundex(s)")).hasMessageContaining("`soundex`");
    assertThatThrownBy(
            () -> spark.sql("SELECT 1 FROM big WHERE EXISTS (SELECT 1 FROM range(1) WHERE k = 1)"))
        .hasMessageContaining("correlated");
    assertThatThrownBy(() -> spark.conf().set("spark.sql.ansi.enabled", false))
        .hasMessageContaining("spark.sql.ansi.enabled=false");
  }

  @Test
  void filtersAndColumnsReachTheSources() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Console.withOut(
        printed,
        () -> {
          spark
              .sql(
                  "SELECT a.n FROM VALUES (1, 2, 3) a(k, n, unused) JOIN range(3) b ON k = id WHERE n > 1 ORDER BY k LIMIT 5")
              .explain();
          return null;
        });

    assertThat(printed.toString(UTF_8))
        .contains("Scan local rows [col1, col2], filters [(n > 1)]")
        .containsPattern("Limit 0 to 5\\s+\\+- Sort");
  }

  private static String rows(String query) {
    return spark.sql(query).collectAsList().toString();
  }
}
