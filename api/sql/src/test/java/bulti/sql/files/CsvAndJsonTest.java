package bulti.sql.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class CsvAndJsonTest extends SessionOnFiles {
  private static DataFrameReader headed() {
    return spark.read().option("header", true);
  }

  @Test
  void doubledQuotesAreReadAsSpreadsheetsMeanThem() throws IOException {
    String sheet =
        file(
            "sheet.csv",
            "a,b\r\n\"said \"\"hi\"\", twice\",\"\"\"\"\r\n\"back \\\"slash\\\"\",2\r\n");

    assertThat(rows(headed().csv(sheet)))
        .containsExactly("back \"slash\"|2", "said \"hi\", twice|\"");
  }

  @Test
  void lineBreakWithinQuotesAsksForMultiLine() throws IOException {
    String sheet = file("sheet.csv", "a,b\n1,x\n\"two\n\nlines\",y\n");

    assertThatThrownBy(() -> rows(headed().csv(sheet)))
        .hasMessageContainingAll("Line 3 of", "sheet.csv", "multiLine");
    assertThat(rows(headed().option("multiLine", true).csv(sheet)))
        .containsExactly("1|x", "two\n\nlines|y");
    assertThat(headed().option("multiLine", false).csv(sheet).count()).isEqualTo(3);
  }

  @Test
  void strayQuoteSpoilsOnlyItsLineUnlessItWouldSwallowTheFile() throws IOException {
    String dirty = file("dirty.csv", "1,\"open\n2,\"closed\"\n3,\"again\n4,x\n");

    assertThat(rows(spark.read().csv(dirty)))
        .containsExactly("1|open", "2|closed", "3|again", "4|x");
    assertThatThrownBy(() -> rows(spark.read().option("multiLine", true).csv(dirty)))
        .hasMessageContainingAll("Line 3 of", "not closed");
  }

  @Test
  void firstLineThatIsNoHeaderIsNamed() throws IOException {
    String semicolons = file("semicolons.csv", "a;b\n1;2,5\n");
    String hinted = file("hinted.csv", "sep=;\na;b\n1;2\n");
    String titled = file("titled.csv", "Sales,\n,\na,b\n1,2\n");

    assertThatThrownBy(() -> rows(headed().csv(semicolons)))
        .hasMessageContainingAll("Line 2 of", "sep to ';'");
    assertThatThrownBy(() -> rows(headed().schema("a int, b string").csv(semicolons)))
        .hasMessageContaining("sep to ';'");
    assertThatThrownBy(() -> headed().csv(file("fenced.csv", "```csv\na,b\n1,2\n```")))
        .hasMessageContaining("above the header");
    assertThatThrownBy(() -> headed().csv(hinted)).hasMessageContaining("names a separator");
    assertThatThrownBy(() -> headed().csv(titled))
        .hasMessageContainingAll("'Sales,'", "above the header");
    assertThat(rows(headed().option("sep", ";").csv(semicolons))).containsExactly("1|2,5");
    assertThat(headed().csv(file("index.csv", ",a\n0,x\n1,y\n")).columns())
        .containsExactly("_c0", "a");
  }

  @Test
  void filesWithColumnsInAnotherOrderAreNotMixed() throws IOException {
    file("days/1.csv", "city,name\nOslo,Ada\n");
    file("days/2.csv", "name,city\nBo,Rome\n");

    assertThatThrownBy(() -> rows(headed().csv(path("days"))))
        .hasMessageContainingAll("2.csv", "[name, city]", "enforceSchema");
    assertThat(headed().csv(path("days")).count()).isEqualTo(2);
    assertThat(rows(headed().option("enforceSchema", true).csv(path("days"))))
        .containsExactly("Bo|Rome", "Oslo|Ada");
  }

  @Test
  void eachFileOfAnArchiveHasItsOwnHeader() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (String number : List.of("1", "2")) {
        zip.putNextEntry(new ZipEntry(number + ".csv"));
        zip.write(("\ufeffn\n" + number).getBytes(StandardCharsets.UTF_8));
      }
    }

    assertThat(rows(headed().csv(file("both.zip", bytes.toByteArray())))).containsExactly("1", "2");
  }

  @Test
  void splitFileGivesEachRowOnceAndFailFastCountsLinesFromItsStart() throws IOException {
    String numbers =
        IntStream.range(0, 500).mapToObj(n -> n + "\r\n").collect(Collectors.joining());
    String file = file("numbers.csv", "n\r\n" + numbers + "many\r\n");
    DataFrameReader reader = splittingAt(301).read().option("header", true).schema("n int");

    assertThat(reader.csv(file).rdd().getNumPartitions()).isEqualTo(8);
    assertThat(rows(reader.option("mode", "dropMalformed").csv(file)))
        .hasSize(500)
        .doesNotHaveDuplicates();
    assertThatThrownBy(() -> rows(reader.option("mode", "FAILFAST").csv(file)))
        .hasMessageContainingAll("Line 502 of", "numbers.csv", "column n, 'many' is no INT");
  }

  @Test
  void wrongCharsetIsNamedAndTheRightOneIsRead() throws IOException {
    String csv = file("wide.csv", "town\nK\u00f6ln\n".getBytes(StandardCharsets.UTF_16));
    String json = file("wide.json", "{\"town\":\n\"K\u00f6ln\"}".getBytes(StandardCharsets.UTF_16));

    assertThatThrownBy(() -> headed().csv(csv)).hasMessageContaining("the option encoding=UTF-16");
    assertThat(rows(headed().option("encoding", "UTF-16").csv(csv))).containsExactly("K\u00f6ln");
    assertThat(rows(spark.read().option("multiLine", true).json(json)))
        .containsExactly("K\u00f6ln");
  }

  @Test
  void characterThatTheCharsetLacksFailsTheSave() {
    assertThatThrownBy(
            () ->
                spark
                    .sql("select '\ubd88'")
                    .write()
                    .option("encoding", "ISO-8859-1")
                    .csv(path("out")))
        .hasMessageContaining("ISO-8859-1 lacks");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void everyObjectOfALineOrADocumentIsRead() throws IOException {
    String joined = file("joined.json", "{\"a\":1}{\"a\":{ }}, {\"a\":3}\n{\"a\":4}\n");

    assertThat(rows(spark.read().json(joined))).containsExactly("1", "3", "4", "{ }");
    assertThat(rows(spark.read().option("multiLine", true).json(joined)))
        .containsExactly("1", "3", "4", "{ }");
  }

  @Test
  void valuesReadAsStringsKeepTheirTextThroughoutALargeDocument() throws IOException {
    List<String> texts =
        IntStream.range(10_000, 15_000).mapToObj(n -> "{ \"n\": [" + n + "] }").toList();
    String document = texts.stream().collect(Collectors.joining("},\n{\"a\": ", "[{\"a\": ", "}]"));

    assertThat(
            rows(
                spark
                    .read()
                    .schema("a string")
                    .option("multiLine", true)
                    .json(file("large.json", document))))
        .isEqualTo(texts);
  }

  @Test
  void timestampsComeBackFromTheirDefaultText() {
    Dataset<Row> times = spark.sql("select timestamp'1969-12-31 23:59:59.125' as at");
    times.write().csv(path("out"));

    assertThat(rows(spark.read().option("inferSchema", true).csv(path("out"))))
        .isEqualTo(rows(times));
  }

  @Test
  void malformedJsonIsNamedByLineAndPlace() throws IOException {
    String pretty = file("pretty.json", "[\n{\"a\": {\"b\": 1}},\n{\"a\": {\"b\": \"x\"}}\n]");
    DataFrameReader strict = spark.read().schema("a struct<b:int>").option("mode", "FAILFAST");

    assertThatThrownBy(() -> rows(strict.json(pretty)))
        .hasMessageContainingAll("Line 1 of", "multiLine");
    assertThatThrownBy(() -> rows(strict.option("multiLine", true).json(pretty)))
        .hasMessageContainingAll("Line 3 of", "pretty.json", "/1/a/b, 'x' is no INT");
  }

  @Test
  void corruptRecordsCanBeSelectedAlone() throws IOException {
    Dataset<Row> table =
        spark
            .read()
            .schema("a int, _corrupt_record string")
            .json(file("rows.json", "{\"a\":1}\n{\"a\":\"x\"}\n"));

    assertThat(rows(table.select("_corrupt_record"))).containsExactly("null", "{\"a\":\"x\"}");
  }

  @Test
  void jsonIsReadToTheLimitOfNestingAndRefusedPastIt() throws IOException {
    String deepest = "{\"a\":".repeat(128) + "1" + "}".repeat(128);
    String deeper = file("deeper.json", "{}\n" + "{\"a\":[".repeat(100_000));

    spark.read().json(file("deepest.json", deepest)).write().parquet(path("out"));

    assertThat(spark.read().parquet(path("out")).toJSON().collectAsList()).containsExactly(deepest);
    assertThatThrownBy(() -> spark.read().json(deeper))
        .hasMessageContainingAll("Line 2 of", "128 levels");
  }

  @Test
  void optionsAndFormatsThatAreLackingOrWrongAreNamed() throws IOException {
    String file = file("a.csv", "1");

    assertThatThrownBy(() -> spark.read().option("singleVariantColumn", "all").csv(file))
        .hasMessageContaining("The option singleVariantColumn");
    assertThat(
            rows(
                spark
                    .read()
                    .format("org.apache.spark.sql.execution.datasources.csv.CSVFileFormat")
                    .load(file)))
        .containsExactly("1");
    assertThatThrownBy(() -> spark.read().format("orc").load(file))
        .hasMessageContaining("The format orc");
    assertThatThrownBy(() -> spark.read().option("header", "yes").csv(file))
        .hasMessageContaining("header cannot be 'yes'");
  }
}
