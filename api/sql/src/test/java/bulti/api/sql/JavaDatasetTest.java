package bulti.api.sql;

import static bulti.api.sql.LocalSessions.printedBy;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values that are expected are those that Spark 4.2 gives. */
class JavaDatasetTest {
  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark = LocalSessions.builder().getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  public static class Tagged<T> implements Serializable {
    private Set<T> tags;

    public Set<T> getTags() {
      return tags;
    }

    public void setTags(Set<T> tags) {
      this.tags = tags;
    }
  }

  public static class Shift extends Tagged<DayOfWeek> {
    private int hours;
    private Map<String, int[]> breaks;

    public int getHours() {
      return hours;
    }

    public void setHours(int hours) {
      this.hours = hours;
    }

    public Map<String, int[]> getBreaks() {
      return breaks;
    }

    public void setBreaks(Map<String, int[]> breaks) {
      this.breaks = breaks;
    }

    public boolean isLong() {
      return hours > 8;
    }
  }

  public static class Chain {
    public Chain getNext() {
      return this;
    }
  }

  @Test
  void beansBecomeRowsAndComeBack() {
    Shift shift = new Shift();
    shift.setHours(9);
    shift.setTags(Set.of(DayOfWeek.MONDAY));
    shift.setBreaks(Map.of("lunch", new int[] {12, 13}));
    Dataset<Row> rows = spark.createDataFrame(List.of(shift), Shift.class);

    assertThat(rows.schema().toDDL())
        .isEqualTo(
            "breaks MAP<STRING, ARRAY<INT>>,hours INT NOT NULL,long BOOLEAN NOT NULL,tags ARRAY<STRING>");
    assertThat(rows.repartition(2).as(Encoders.bean(Shift.class)).first())
        .usingRecursiveComparison()
        .isEqualTo(shift);
    assertThatThrownBy(() -> Encoders.bean(Chain.class)).hasMessageContaining("refers to itself");
  }

  @Test
  void anEncoderWidensAColumnButNeverNarrowsIt() {
    assertThat(spark.range(1).as(Encoders.STRING()).collectAsList()).containsExactly("0");
    assertThatThrownBy(() -> spark.range(1).as(Encoders.INT()))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("`id` from BIGINT to INT");
    assertThatThrownBy(() -> spark.sql("SELECT 1, 2").as(Encoders.INT()))
        .hasMessageContaining("FIELD_NUMBER_MISMATCH");
  }

  @Test
  void aFilterOfObjectsKeepsTheColumnsThatTheirClassLacks() {
    Dataset<Shift> shifts =
        spark
            .sql(
                "SELECT 9 hours, null tags, null breaks, 'x' note UNION ALL SELECT 1, null, null, 'y'")
            .as(Encoders.bean(Shift.class));

    assertThat(
            shifts
                .filter((FilterFunction<Shift>) Shift::isLong)
                .select(shifts.col("note"))
                .collectAsList())
        .containsExactly(RowFactory.create("x"));
  }

  @Test
  void serializedObjectsSurviveAFile() {
    for (Encoder<BigDecimal> encoder :
        List.of(Encoders.kryo(BigDecimal.class), Encoders.javaSerialization(BigDecimal.class))) {
      spark
          .createDataset(List.of(BigDecimal.TEN), encoder)
          .write()
          .mode("overwrite")
          .parquet(folder + "/out");

      assertThat(spark.read().parquet(folder + "/out").as(encoder).collectAsList())
          .containsExactly(BigDecimal.TEN);
    }
  }

  @Test
  void oldDatesKeepTheirDayAndTime() {
    Row old =
        RowFactory.create(Date.valueOf("1500-01-02"), Timestamp.valueOf("1500-01-02 03:04:05.5"));
    Dataset<Row> rows =
        spark.createDataFrame(List.of(old), StructType.fromDDL("d DATE, t TIMESTAMP"));

    assertThat(rows.first()).isEqualTo(old);
    assertThat(rows.selectExpr("CAST(d AS STRING)").first())
        .isEqualTo(RowFactory.create("1500-01-02"));
  }

  @Test
  void aValueThatDoesNotFitItsSchemaIsNamed() {
    StructType schema = StructType.fromDDL("id BIGINT NOT NULL, at STRUCT<x: INT>");
    JavaSparkContext sc = new JavaSparkContext(spark.sparkContext());
    Map.of(
            RowFactory.create(1, null), "java.lang.Integer is not a valid external type for `id`",
            RowFactory.create(1L, RowFactory.create("x")), "`at.x`",
            RowFactory.create(null, null), "A null is in `id`",
            RowFactory.create(1L), "1 value(s), but its schema has 2")
        .forEach(
            (row, message) -> {
              assertThatThrownBy(() -> spark.createDataFrame(List.of(row), schema))
                  .hasMessageContaining(message);
              assertThatThrownBy(
                      () -> spark.createDataFrame(sc.parallelize(List.of(row)), schema).collect())
                  .hasMessageContaining(message);
            });
  }

  @Test
  void failuresHaveSparksClassesAlsoBehindAnRdd() {
    UDF1<Long, Long> inverse = n -> 1 / n;

    assertThatThrownBy(() -> spark.sql("SELEC 1")).isInstanceOf(ParseException.class);
    assertThatThrownBy(() -> spark.range(1).selectExpr("1 / id").javaRDD().count())
        .isInstanceOf(ArithmeticException.class)
        .hasFieldOrPropertyWithValue("condition", "DIVIDE_BY_ZERO");
    assertThatThrownBy(
            () ->
                spark.range(1).select(udf(inverse, DataTypes.LongType).apply(col("id"))).collect())
        .isInstanceOf(SparkException.class)
        .hasCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void showLaysOutWideAndLongCells() {
    Dataset<Row> rows =
        spark.sql("SELECT '한글\\t' u, array(1, 2) a, NULL z UNION ALL SELECT 'b', NULL, NULL");

    assertThat(printedBy(() -> rows.show(1, 5)))
        .isEqualTo(
            """
            +------+-----+----+
            |     u|    a|   z|
            +------+-----+----+
            |한글\\t|[1...|NULL|
            +------+-----+----+
            only showing top 1 row
            """);
    assertThat(printedBy(() -> spark.range(3).show(1, 0, true)))
        .isEqualTo("-RECORD 0--\n id  | 0   \nonly showing top 1 row\n");
    assertThat(printedBy(() -> spark.emptyDataFrame().show())).isEqualTo("++\n||\n++\n++\n\n");
  }

  @Test
  void describeSummarizesNumbersAndTexts() {
    Dataset<Row> rows =
        spark.sql("SELECT * FROM VALUES (1, 'a', true), (2, '3', false) t(a, b, c)");

    assertThat(rows.describe().collectAsList().toString())
        .isEqualTo(
            "[[count,2,2], [mean,1.5,3.0], [stddev,0.7071067811865476,null], [min,1,3], [max,2,a]]");
  }
}
