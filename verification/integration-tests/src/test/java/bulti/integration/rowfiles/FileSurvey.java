package bulti.integration.rowfiles;

import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Writes and reads files of rows on either engine, and prints lines that begin with their kind. */
public final class FileSurvey {
  private static final String FLAT =
      "b boolean,y byte,s short,i int not null,l long,f float,d double,d1 decimal(5,2),"
          + "d2 decimal(18,0),d3 decimal(38,10),t string,day date,at timestamp,local timestamp_ntz";
  private static final String NESTED =
      FLAT
          + ",bytes binary,a array<array<int>>,m map<string,struct<x:long,y:array<string>>>,"
          + "st struct<p:double,q:array<struct<r:date,u:map<string,boolean>>>>";

  /** What is saved, in a folder of its name. An option that begins with spark. is a setting. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Save(String name, String format, String schema, int rows, String... options) {}

  private static final List<Save> SAVES =
      List.of(
          new Save(
              "pages",
              "parquet",
              NESTED,
              2000,
              "parquet.page.size=2000",
              "parquet.block.size=100000"),
          new Save(
              "legacy",
              "parquet",
              NESTED,
              200,
              "compression=zstd",
              "spark.sql.parquet.writeLegacyFormat=true",
              "spark.sql.parquet.outputTimestampType=TIMESTAMP_MILLIS"),
          new Save(
              "second",
              "parquet",
              NESTED,
              200,
              "compression=gzip",
              "parquet.writer.version=v2",
              "parquet.enable.dictionary=false",
              "spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS"),
          new Save("empty", "parquet", NESTED, 0, "compression=lz4_raw"),
          new Save(
              "folders", "parquet", "s short,t string,l long", 60, "by=s,t", "compression=none"),
          new Save("json", "json", NESTED, 200),
          new Save(
              "nulls",
              "json",
              FLAT,
              50,
              "ignoreNullFields=false",
              "compression=bzip2",
              "dateFormat=dd.MM.yyyy"),
          new Save("csv", "csv", FLAT, 200, "header=true"),
          new Save(
              "quoted",
              "csv",
              FLAT,
              50,
              "quoteAll=true",
              "escape=\"",
              "sep=;",
              "nullValue=NA",
              "maxRecordsPerFile=20"),
          new Save("text", "text", "t string", 20, "compression=gzip"));

  private static final List<String> FOLDERS =
      List.of(
          "k=1,k=3000000000",
          "k=1,k=1.5",
          "k=3000000000,k=1.5",
          "k=99999999999999999999,k=007",
          "k=01,k=x,k=a%zz+%2F",
          "k=2024-01-05,k=2024-01-05 10%3A00%3A00",
          "k=2024-1-5/j=true",
          "k=__HIVE_DEFAULT_PARTITION__",
          "k=1,j=1",
          "k=1,.",
          "x,.",
          "x",
          "x/k=1,y/k=2",
          "k=1/x",
          "a=5",
          "_k=1");

  private final SparkSession spark;

  private FileSurvey(SparkSession spark) {
    this.spark = spark;
  }

  /** Takes pairs of a step (write, read or survey) and its folder. */
  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .config("spark.sql.session.timeZone", "America/New_York")
            .config("spark.sql.datetime.java8API.enabled", "true")
            .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
            .config("spark.sql.codegen.wholeStage", "false")
            .getOrCreate()) {
      spark.sparkContext().setLogLevel("OFF");
      FileSurvey survey = new FileSurvey(spark);
      for (int i = 0; i < arguments.length; i += 2) {
        Path folder = Path.of(arguments[i + 1]);
        switch (arguments[i]) {
          case "write" -> survey.write(folder);
          case "old" -> survey.writeInHybridCalendar(folder);
          case "read" -> survey.read(folder);
          default -> survey.survey(Files.createDirectories(folder));
        }
      }
    }
  }

  private Dataset<Row> seeded(String ddl, int count) {
    StructType schema = StructType.fromDDL(ddl);
    return spark.createDataFrame(SeededRows.of(schema, count), schema).coalesce(1);
  }

  private void write(Path folder) throws IOException {
    // Dictionaries that are outgrown after some pages, and in the first.
    spark
        .range(0, 120_000, 1, 1)
        .selectExpr(
            "if(id < 25000, id % 3, id) as late",
            "if(id < 21000, null, id % 7) as sparse", "cast(id as string) as early")
        .write()
        .parquet(folder + "/long");
    for (Save save : SAVES) {
      Map<String, String> options = options(List.of(save.options()));
      List<String> settings =
          options.keySet().stream().filter(key -> key.startsWith("spark.")).toList();
      settings.forEach(key -> spark.conf().set(key, options.remove(key)));
      String by = options.remove("by");
      Path target = folder.resolve(save.name());
      seeded(save.schema(), save.rows())
          .write()
          .partitionBy(by == null ? new String[0] : by.split(","))
          .format(save.format())
          .options(options)
          .save(target.toString());
      settings.forEach(spark.conf()::unset);
      try (Stream<Path> files = Files.walk(target)) {
        for (Path file :
            files
                .filter(each -> each.getFileName().toString().startsWith("part-"))
                .sorted()
                .toList()) {
          print(
              "name",
              folder.relativize(file).toString().replaceAll("[0-9a-f]{8}-[-0-9a-f]{27}", "UUID"));
          if (file.toString().matches(".*\\.(csv|json)")) {
            Files.readAllLines(file).forEach(line -> print("saved", line));
          }
        }
      }
    }
  }

  /** As Spark did before 3.0. Only Spark can. */
  private void writeInHybridCalendar(Path folder) {
    List<String> keys =
        List.of(
            "spark.sql.parquet.datetimeRebaseModeInWrite",
            "spark.sql.parquet.int96RebaseModeInWrite");
    keys.forEach(key -> spark.conf().set(key, "LEGACY"));
    seeded("day date,at timestamp", 100).write().parquet(folder.toString());
    keys.forEach(spark.conf()::unset);
  }

  private void read(Path folder) {
    for (Save save : SAVES) {
      DataFrameReader reader = spark.read().format(save.format());
      if (!save.format().equals("parquet")) {
        reader.schema(save.schema()).options(options(List.of(save.options())));
      }
      Dataset<Row> rows = reader.load(folder.resolve(save.name()).toString());
      print("read", save.name() + " " + rows.schema().catalogString());
      sorted(rows).forEach(row -> print("read", row));
    }
    print("read", "long " + sorted(spark.read().parquet(folder + "/long")).hashCode());
    String pages = folder.resolve("pages").toString();
    String wider =
        "Y long,f double,d1 decimal(9,4),absent int,st struct<q:array<struct<r:date,absent:int>>>";
    sorted(spark.read().schema(wider).parquet(pages).filter(col("f").gt(0.99)))
        .forEach(row -> print("read", row));
    sorted(spark.read().parquet(folder.resolveSibling("old").toString()))
        .forEach(row -> print("read", row));
  }

  private void survey(Path folder) throws IOException {
    int number = 0;
    for (AwkwardText each : AwkwardText.all()) {
      Path file = Files.writeString(folder.resolve("text" + number++), each.text());
      DataFrameReader reader = spark.read().format(each.format()).options(options(each.options()));
      show(
          "awkward",
          each,
          () ->
              (each.schema() == null ? reader : reader.schema(each.schema()))
                  .load(file.toString()));
    }
    for (String layout : FOLDERS) {
      Path root = folder.resolve("folders" + number++);
      for (String path : layout.split(",")) {
        Files.writeString(
            Files.createDirectories(root.resolve(path).normalize()).resolve("rows"),
            "{\"a\":1,\"z\":2}");
      }
      show("folders", layout, () -> spark.read().json(root.toString()));
    }
    String ragged = Files.writeString(folder.resolve("ragged"), "1,a\n2\nx,c\n4,d,e\n").toString();
    show(
        "awkward",
        "pruned",
        () ->
            spark
                .read()
                .schema("a int,b string")
                .option("mode", "DROPMALFORMED")
                .csv(ragged)
                .select("b"));
    show(
        "awkward",
        "strings",
        () ->
            spark
                .read()
                .option("header", true)
                .option("inferSchema", true)
                .csv(strings("a,b", "1,x", "a,b", "", "2")));
    show(
        "awkward",
        "strings",
        () -> spark.read().json(strings("{\"a\":{ \"b\" : 1.50}}", "{\"a\":\"x\"}", "[", "")));
    show("folders", "missing", () -> spark.read().parquet(folder + "/missing*"));
  }

  private Dataset<String> strings(String... strings) {
    return spark.createDataset(List.of(strings), Encoders.STRING());
  }

  private static void show(String kind, Object label, Callable<Dataset<Row>> read) {
    String outcome;
    try {
      Dataset<Row> rows = read.call();
      outcome = rows.schema().catalogString() + " " + sorted(rows);
    } catch (Exception e) {
      outcome = e instanceof AnalysisException refusal ? refusal.getCondition() : "fails";
    }
    print(kind, label + ": " + outcome);
  }

  private static List<String> sorted(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(SeededRows::text).sorted().toList();
  }

  private static Map<String, String> options(List<String> pairs) {
    Map<String, String> options = new HashMap<>();
    pairs.forEach(pair -> options.put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
    return options;
  }

  private static void print(String kind, String text) {
    System.out.println(
        kind
            + " "
            + text.chars()
                .mapToObj(
                    each ->
                        each >= ' ' && each <= '~' ? Character.toString(each) : "<" + each + ">")
                .collect(Collectors.joining()));
  }
}
