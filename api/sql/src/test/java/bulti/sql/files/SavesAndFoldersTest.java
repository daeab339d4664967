package bulti.sql.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SavesAndFoldersTest extends SessionOnFiles {
  @Test
  void overwriteMayReplaceTheFolderThatItReads() {
    spark.range(3).write().parquet(path("out"));

    spark
        .read()
        .parquet(path("out"))
        .selectExpr("id + 10 as id")
        .write()
        .mode("overwrite")
        .parquet(path("out"));

    assertThat(rows(spark.read().parquet(path("out")))).containsExactly("10", "11", "12");
  }

  @Test
  void cachedTableShowsWhatASaveIntoItsFolderLeft() {
    spark.range(2).selectExpr("id", "id as k").write().partitionBy("k").parquet(path("out"));
    Dataset<Row> cached = spark.read().parquet(path("out")).cache();

    cached
        .selectExpr("id", "k + 5 as k")
        .write()
        .mode("overwrite")
        .partitionBy("k")
        .parquet(path("out"));

    assertThat(rows(cached)).containsExactly("0|5", "1|6");
  }

  @Test
  void failedOverwriteLeavesTheOldRows() {
    spark.range(3).write().json(path("out"));

    assertThatThrownBy(
            () ->
                spark
                    .range(0, 100, 1, 4)
                    .selectExpr("1 / (id - 99) as id")
                    .write()
                    .mode("overwrite")
                    .json(path("out")))
        .hasMessageContaining("DIVIDE_BY_ZERO");

    assertThat(rows(spark.read().json(path("out")))).containsExactly("0", "1", "2");
    assertThat(folder.resolve("out/_SUCCESS")).exists();
  }

  @Test
  void dynamicOverwriteReplacesOnlyTheFoldersThatGetRows() {
    spark
        .range(4)
        .selectExpr("id", "id % 2 as _a", "id > 1 as b")
        .write()
        .partitionBy("_a", "b")
        .csv(path("out"));
    Dataset<Row> late = spark.sql("select 9 as id, 1 as _a, true as b");

    late.write()
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .partitionBy("_a", "b")
        .csv(path("out"));
    assertThat(rows(spark.read().csv(path("out"))))
        .containsExactly("0|0|false", "1|1|false", "2|0|true", "9|1|true");

    late.write().mode("overwrite").partitionBy("_a", "b").csv(path("out"));
    assertThat(rows(spark.read().csv(path("out")))).containsExactly("9|1|true");
  }

  @Test
  void eachOfManyFoldersGetsOneFileWithItsRowsInOrder() throws IOException {
    spark
        .range(0, 3000, 1, 1)
        .selectExpr("cast(id as string) as line", "id % 100 as k")
        .write()
        .partitionBy("k")
        .text(path("out"));

    assertThat(parts("out")).hasSize(100);
    for (Path part : parts("out")) {
      int key = Integer.parseInt(part.getParent().getFileName().toString().substring(2));
      assertThat(Files.readAllLines(part))
          .isEqualTo(
              IntStream.range(0, 30).mapToObj(n -> Integer.toString(100 * n + key)).toList());
    }
  }

  @Test
  void valuesCannotLeaveTheFolder() throws IOException {
    spark.sql("select 1 as n, '../../x\\n%2F' as k").write().partitionBy("k").json(path("out"));

    assertThat(parts("out").get(0).getParent())
        .isEqualTo(folder.resolve("out/k=..%2F..%2Fx%0A%252F"));
    assertThat(rows(spark.read().json(path("out")))).containsExactly("1|../../x\n%2F");
  }

  @Test
  void filterOnAPartitionColumnOpensNoOtherFolder() throws IOException {
    spark.range(2).selectExpr("id", "id as k").write().partitionBy("k").parquet(path("out"));
    file("out/k=2/damaged.parquet", "no Parquet");
    Dataset<Row> table = spark.read().parquet(path("out"));

    assertThat(rows(table.filter("k < 2"))).containsExactly("0|0", "1|1");
    assertThatThrownBy(() -> rows(table)).hasMessageContaining("damaged.parquet");
    assertThat(spark.read().option("ignoreCorruptFiles", true).parquet(path("out")).count())
        .isEqualTo(2);
  }

  @Test
  void pathsGlobsAndFiltersChooseFilesAndSmallOnesShareAPartition() throws IOException {
    for (String name :
        List.of(
            "a.txt", "b.log", "_hidden", "c.txt._COPYING_", "d,[1].txt", "e.txt", "sub/f.txt")) {
      file("in/" + name, name);
    }

    assertThat(rows(spark.read().text(path("in"))))
        .containsExactly("a.txt", "b.log", "d,[1].txt", "e.txt");
    assertThat(spark.read().text(path("in")).rdd().getNumPartitions()).isEqualTo(2);
    assertThat(rows(spark.read().text(path("in/*")))).hasSize(5);
    assertThat(rows(spark.read().text(path("in/d,[1].txt"), path("in/{a,b}.*")))).hasSize(3);
    assertThat(
            rows(
                spark
                    .read()
                    .option("recursiveFileLookup", true)
                    .option("pathGlobFilter", "[af].txt")
                    .text(path("in"))))
        .containsExactly("a.txt", "sub/f.txt");
  }
}
