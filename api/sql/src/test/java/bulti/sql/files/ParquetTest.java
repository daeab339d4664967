package bulti.sql.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class ParquetTest extends SessionOnFiles {
  private static Dataset<Row> numbers() {
    return spark
        .range(0, 1000, 1, 1)
        .selectExpr(
            "id",
            "cast(id as string) as s",
            "if(id % 300 = 0, cast('NaN' as double), id) as d",
            "if(id < 900, null, id) as n");
  }

  @Test
  void everyCodecAndEverySplitGivesTheRowsBack() {
    Dataset<Row> table = numbers();
    for (String codec : List.of("none", "snappy", "gzip", "zstd", "lz4", "lz4_raw")) {
      table
          .write()
          .option("compression", codec)
          .option("parquet.block.size", 2000)
          .parquet(path(codec));

      assertThat(rows(splittingAt(5000).read().parquet(path(codec)))).isEqualTo(rows(table));
    }
  }

  @Test
  void columnsThatOutgrowTheirDictionariesComeBack() {
    Dataset<Row> table =
        spark
            .range(0, 120_000, 1, 1)
            .selectExpr(
                "if(id < 25000, id % 3, id) as late",
                "if(id < 21000, null, id % 7) as sparse",
                "cast(id / 2 as int) as pairs",
                "id % 11 < 9 as flag",
                "array(cast(id % 9000 as string), null) as words");
    table.write().parquet(path("out"));

    assertThat(spark.read().parquet(path("out")).collectAsList().equals(table.collectAsList()))
        .isTrue();
  }

  @Test
  void statisticsNeverHideARow() {
    Dataset<Row> table = numbers();
    table.write().option("parquet.block.size", 1).parquet(path("out"));
    Dataset<Row> stored = spark.read().parquet(path("out"));

    for (String sign : List.of("=", "!=", "<", "<=", ">", ">=")) {
      for (String test :
          List.of(
              "id ? 64",
              "id ? 63 or n is null",
              "s ? '64'",
              "d ? 640.0d",
              "d ? cast('NaN' as double)",
              "n ? 900")) {
        String filter = test.replace("?", sign);
        assertThat(stored.filter(filter).count())
            .as(filter)
            .isEqualTo(table.filter(filter).count());
      }
    }
  }

  @Test
  void onlyTheNeededColumnsAndRowGroupsAreReadAndDamageIsFound() throws IOException {
    spark
        .range(0, 128, 1, 1)
        .selectExpr("id", "concat('row ', id, '.') as s")
        .write()
        .option("compression", "none")
        .option("parquet.block.size", 1)
        .parquet(path("out"));
    Path part = parts("out").get(0);
    Files.writeString(
        part,
        Files.readString(part, StandardCharsets.ISO_8859_1).replace("row 100.", "row 1o0."),
        StandardCharsets.ISO_8859_1);
    Dataset<Row> damaged = spark.read().parquet(path("out"));

    assertThat(rows(damaged.select("id"))).hasSize(128);
    assertThat(rows(damaged.filter("id < 64"))).hasSize(64);
    assertThatThrownBy(() -> rows(damaged))
        .hasMessageContainingAll(part.getFileName().toString(), "checksum");
  }

  @Test
  void mergedSchemaHasTheColumnsOfAllFiles() {
    spark.sql("select 1 as a, struct(2 as x) as s").write().parquet(path("out/k=1"));
    spark.sql("select 3 as b, struct(4 as y) as s").write().parquet(path("out/k=2"));
    spark.sql("select 'five' as a").write().parquet(path("other"));

    assertThat(spark.read().parquet(path("out")).columns()).containsExactly("a", "s", "k");
    assertThat(rows(spark.read().option("mergeSchema", true).parquet(path("out"))))
        .containsExactly("1|[2,null]|null|1", "null|[null,4]|3|2");
    assertThatThrownBy(
            () -> spark.read().option("mergeSchema", true).parquet(path("out/k=1"), path("other")))
        .hasMessageContainingAll("CANNOT_MERGE_SCHEMAS", "column a");
    assertThatThrownBy(
            () ->
                rows(
                    spark
                        .read()
                        .schema("a int")
                        .option("ignoreCorruptFiles", true)
                        .parquet(path("other"))))
        .hasMessageContaining("column a as STRING, which cannot be read as INT");
  }

  @Test
  void otherWritersLayoutsAreRead() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message other {
              repeated int32 bare;
              optional group two (LIST) { repeated binary word (STRING); }
              optional group pairs (LIST) { repeated group pairs_tuple { required int32 x; } }
              required int32 small (INTEGER(32,false));
              required int64 large (INTEGER(64,false));
              required binary price (DECIMAL(5,2));
              optional int32 clock (TIME(MILLIS,true));
            }""");
    Group row =
        new SimpleGroup(schema)
            .append("bare", 1)
            .append("bare", 2)
            .append("small", -1)
            .append("large", -1L);
    row.append("price", Binary.fromConstantByteArray(new byte[] {-1}));
    row.addGroup("two").append("word", "a").append("word", "b");
    row.addGroup("pairs").addGroup("pairs_tuple").append("x", 3);
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("other")))
            .withType(schema)
            .build()) {
      out.write(row);
    }
    String known =
        "bare array<int>, two array<string>, pairs array<struct<x:int>>, small long, large decimal(20), price decimal(5,2)";

    assertThatThrownBy(() -> spark.read().parquet(path("other")))
        .hasMessageContainingAll("clock", "TIME");
    assertThat(spark.read().schema(known).parquet(path("other")).toJSON().first())
        .isEqualTo(
            "{\"bare\":[1,2],\"two\":[\"a\",\"b\"],\"pairs\":[{\"x\":3}],\"small\":4294967295,"
                + "\"large\":18446744073709551615,\"price\":-0.01}");
  }
}
