package bulti.api.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  @TempDir Path folder;

  @Test
  void aSessionTakesTheRunningContextAndItsSettings() {
    SparkConf conf = new SparkConf().set("spark.sql.session.timeZone", "Asia/Seoul");
    try (JavaSparkContext sc =
        new JavaSparkContext("local", "first", conf.set("spark.ui.enabled", "false"))) {
      SparkSession spark = SparkSession.builder().config("mine", 3).getOrCreate();

      assertThat(spark.sparkContext()).isSameAs(sc.sc());
      assertThat(spark.conf().get("mine")).isEqualTo("3");
      assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("200");
      assertThat(spark.sql("SELECT hour(timestamp_seconds(0))").first().getInt(0)).isEqualTo(9);
      assertThatThrownBy(() -> spark.conf().get("absent"))
          .isInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  void getOrCreateGivesOneSessionUntilItStops() {
    SparkSession first;
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      first = spark;
      assertThat(SparkSession.builder().config("later", "yes").getOrCreate()).isSameAs(spark);
      assertThat(spark.conf().get("later")).isEqualTo("yes");

      spark.range(1).createOrReplaceTempView("mine");
      assertThat(spark.catalog().tableExists("MINE")).isTrue();
      assertThat(spark.newSession().catalog().tableExists("mine")).isFalse();
    }

    assertThat(SparkSession.getActiveSession().isEmpty()).isTrue();
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      assertThat(spark).isNotSameAs(first);
      assertThat(spark.range(3).count()).isEqualTo(3);
    }
  }

  @Test
  void aRefusedSettingOfSqlStopsOnlyAProgramThatUsesSql() {
    try (SparkSession spark =
        LocalSessions.builder().config("spark.sql.ansi.enabled", false).getOrCreate()) {
      assertThat(new JavaSparkContext(spark.sparkContext()).parallelize(List.of(1)).count())
          .isOne();
      assertThatThrownBy(() -> spark.range(1))
          .isInstanceOf(AnalysisException.class)
          .hasMessageContaining("spark.sql.ansi.enabled=false");
    }
  }

  @Test
  void hiveIsRefusedByName() {
    assertThatThrownBy(() -> SparkSession.builder().enableHiveSupport())
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("enableHiveSupport");
  }

  @Test
  void theRddOfATextFileIsItsReaderAloneUnlessItIsCached() throws IOException {
    Path file = Files.writeString(folder.resolve("in.txt"), "a\nb\n");
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      Dataset<String> lines = spark.read().textFile(file.toString());
      assertThat(lines.rdd().planNode().operator()).isInstanceOf(Operator.Read.class);
      assertThat(lines.rdd().planNode().site().toString()).startsWith("rdd at SessionTest.java:");

      Dataset<String> cached = spark.read().textFile(file.toString()).cache();
      assertThat(cached.count()).isEqualTo(2);
      Files.delete(file);
      assertThat(cached.javaRDD().collect()).containsExactly("a", "b");
    }
  }

  @Test
  void aDatasetsRddIsNotTheOneThatItWasMadeOf() {
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      JavaRDD<String> words =
          new JavaSparkContext(spark.sparkContext()).parallelize(List.of("a")).cache();
      JavaRDD<String> again = spark.createDataset(words.rdd(), Encoders.STRING()).javaRDD();

      assertThat(again.persist(StorageLevel.DISK_ONLY()).collect()).containsExactly("a");
    }
  }

  @Test
  void aDatasetInsideATaskSaysWhatToDo() {
    try (SparkSession spark = LocalSessions.builder().getOrCreate()) {
      Dataset<Long> numbers = spark.range(2);
      Dataset<Long> nested =
          numbers.map((MapFunction<Long, Long>) n -> numbers.count(), Encoders.LONG());

      assertThat(numbers.javaRDD().map(n -> SparkSession.getActiveSession().isEmpty()).first())
          .isTrue();
      assertThatThrownBy(nested::collectAsList)
          .hasMessageContaining("only the driver can use them");
    }
  }
}
