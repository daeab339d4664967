package bulti.sql.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.api.Test;

/** The checks on files stop no program that Spark serves rightly, and do not depend on splits. */
class ReadAsMeantTest extends SessionOnFiles {
  private static DataFrameReader headed() {
    return spark.read().option("header", true);
  }

  @Test
  void lineBreakWithinQuotesIsFoundAcrossSplitsAndAtAnyLength() throws IOException {
    String file = file("long.csv", "1,a\n2,\"first\n" + "more\n".repeat(100) + "last\"\n3,c\n");

    for (int bytes : List.of(12, 100, 1000)) {
      assertThatThrownBy(
              () -> splittingAt(bytes).read().schema("n int, t string").csv(file).count())
          .hasMessageContainingAll("Line 2 of", "multiLine");
    }
  }

  @Test
  void twoStrayQuotesAmongRowsAreNoRecordOfSeveralLines() throws IOException {
    String file = file("posts.csv", "1,\"open\n2,b\n3,c\n4,12\"\n");

    for (int bytes : List.of(5, 1000)) {
      assertThat(rows(splittingAt(bytes).read().schema("n int, t string").csv(file)))
          .containsExactly("1|open", "2|b", "3|c", "4|12\"");
    }
  }

  @Test
  void programThatExpectsMalformedRowsGetsThem() throws IOException {
    String file = file("broken.csv", "1,\"two\nlines\",x\n2,b,y\n");

    assertThat(
            rows(
                spark
                    .read()
                    .schema("n int, t string, u string")
                    .option("mode", "DROPMALFORMED")
                    .csv(file)))
        .containsExactly("2|b|y");
    assertThat(
            rows(
                spark.read().schema("n int, t string, u string, _corrupt_record string").csv(file)))
        .containsExactly("1|two|null|1,\"two", "2|b|y|null", "null|x|null|lines\",x");
  }

  @Test
  void strayQuotesUnderMultiLineNeitherJoinNorPartRecords() throws IOException {
    String inches = file("inches.csv", "1,\"12\"\"\n2,\"a \"\"b\"\"\nc\"\n3,\"13\"\"\n4,x\n");
    String said = file("said.csv", "1,\"he \"hi\" x\",\"two\nlines\"\n2,b,c\n");

    assertThat(rows(spark.read().option("multiLine", true).csv(inches)))
        .containsExactly("1|12\"", "2|a \"b\"\nc", "3|13\"", "4|x");
    assertThat(rows(spark.read().option("multiLine", true).option("escape", "\"").csv(said)))
        .containsExactly("1|\"he \"hi\" x\"|two\nlines", "2|b|c");
  }

  @Test
  void otherSeparatorIsReadAsOneColumnWhereNothingIsLost() throws IOException {
    String bars = file("bars.csv", "name|age\nAda|36\n");

    assertThat(headed().csv(bars).columns()).containsExactly("name|age");
    assertThat(rows(headed().csv(bars))).containsExactly("Ada|36");
  }

  @Test
  void oddFirstLineIsTakenWhereItIsMeant() throws IOException {
    String unnamed = file("unnamed.csv", "id,,\n1,a,b\n2,c,d\n");
    String titled = file("titled.csv", "Sales | May,,\nx,y,z\n1,a,b\n");
    String report = file("report.csv", "Sales | May\n1,a,b\n");

    assertThat(headed().csv(unnamed).columns()).containsExactly("id", "_c1", "_c2");
    assertThatThrownBy(() -> headed().csv(titled)).hasMessageContaining("enforceSchema to true");
    assertThat(rows(headed().option("enforceSchema", true).csv(titled)))
        .containsExactly("1|a|b", "x|y|z");
    assertThat(rows(headed().schema("n int, t string, u string").csv(report)))
        .containsExactly("1|a|b");
  }

  @Test
  void columnThatEveryHeaderHasInItsPlaceIsRead() throws IOException {
    file("days/1.csv", "id,city,name\n1,Oslo,Ada\n");
    file("days/2.csv", "id,name,city\n2,Bo,Rome\n");

    assertThat(rows(headed().csv(path("days")).select("id"))).containsExactly("1", "2");
    assertThatThrownBy(() -> rows(headed().csv(path("days")).select("city")))
        .hasMessageContaining("unionByName");
  }

  @Test
  void faultyOptionFailsOnlyWhereItMatters() throws IOException {
    String file = file("a.csv", "1,x\n");
    DataFrameReader mistyped = spark.read().option("mode", "STRICT");
    DataFrameReader weeks =
        spark.read().option("dateFormat", "YYYY-MM-DD").option("inferSchema", true);

    assertThat(rows(mistyped.csv(file))).containsExactly("1|x");
    assertThatThrownBy(() -> rows(mistyped.schema("a int, b int").csv(file)))
        .hasMessageContainingAll("Line 1 of", "unknown 'STRICT'", "DROPMALFORMED");
    assertThat(rows(weeks.csv(file))).containsExactly("1|x");
    assertThatThrownBy(() -> rows(weeks.schema("a int, b date").csv(file)))
        .hasMessageContaining("YYYY-MM-DD");
  }

  @Test
  void schemaIsInferredFromTheFirstLinesAndASampleOfTheRest() throws IOException {
    String csv = file("a.csv", "1,1\n".repeat(999) + "1,0.5\nx,1\n");
    String json = file("a.json", "{\"a\":1}\n".repeat(1000) + "{\"b\":1}\n");
    DataFrameReader reader = spark.read().option("inferSchema", true).option("samplingRatio", 1e-9);

    assertThat(reader.csv(csv).schema().simpleString()).isEqualTo("struct<_c0:int,_c1:double>");
    assertThat(reader.json(json).columns()).containsExactly("a");
    assertThat(reader.option("samplingRatio", 0.999).json(json).columns())
        .containsExactly("a", "b");
    assertThatThrownBy(() -> reader.option("samplingRatio", 0).csv(csv))
        .hasMessageContaining("above 0");
  }

  @Test
  void filesAreChosenByWhenTheyChanged() throws IOException {
    for (String day : List.of("01", "02", "03")) {
      Files.setLastModifiedTime(
          Path.of(file("days/" + day + ".csv", day)),
          FileTime.from(Instant.parse("2024-06-" + day + "T12:00:00Z")));
    }
    DataFrameReader reader = spark.read().option("modifiedAfter", "2024-06-01T12:00:00");

    assertThat(rows(reader.csv(path("days")))).containsExactly("02", "03");
    reader.option("modifiedBefore", "2024-06-03T13:00:00").option("timeZone", "+02:00");
    assertThat(rows(reader.csv(path("days")))).containsExactly("01", "02");
    assertThatThrownBy(() -> reader.option("modifiedAfter", "June").csv(path("days")))
        .hasMessageContaining("modifiedAfter cannot be 'June'");
  }
}
