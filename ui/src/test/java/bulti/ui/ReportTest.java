package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class ReportTest {
  @TempDir Path logs;
  @TempDir Path folder;

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  private Watched logged() {
    return new Watched(
        "local[2]",
        "spark.eventLog.enabled",
        "true",
        "spark.eventLog.dir",
        logs.toUri().toString(),
        "spark.hadoop.my.token",
        "hunter2");
  }

  private Path onlyLog() {
    assertThat(logs.toFile().list()).hasSize(1);
    return logs.toFile().listFiles()[0].toPath();
  }

  private int report(Path log, Path output) {
    PrintStream said = new PrintStream(errors, true, StandardCharsets.UTF_8);
    return SparkReport.run(List.of(log.toString(), output.toString()), said, said);
  }

  private static List<String> tables(String html) {
    return Pattern.compile("<table>.*?</table>", Pattern.DOTALL)
        .matcher(html)
        .results()
        // Only a living executor has threads to show.
        .map(found -> found.group().replaceAll("<div><a [^>]*>threads</a></div>", ""))
        .map(table -> table.replaceAll("<[^>]*>", "|"))
        .toList();
  }

  @Test
  void reportHasTheLivePagesTablesAndFindingsButNoKeys() throws Exception {
    List<String> live = new ArrayList<>();
    try (Watched run = logged()) {
      LongAccumulator seen = run.context.sc().longAccumulator("seen");
      JavaPairRDD<String, Iterable<Integer>> groups =
          run.numbers(200_000, 2).groupBy(n -> "hot-key", 2).setName("groups").cache();
      run.context.setJobDescription("<script>alert(1)</script>");
      groups.foreach(group -> seen.add(1));
      groups.count();
      assertThatThrownBy(() -> run.numbers(1, 1).map(n -> 1 / n).collect())
          .isInstanceOf(SparkException.class);
      run.catchUp();
      for (String path :
          List.of("jobs", "jobs/0", "jobs/1", "stages", "storage", "executors", "environment")) {
        live.addAll(tables(run.get(path)));
      }
      // An RDD that cannot be reached would be unpersisted.
      assertThat(run.get("storage")).contains(groups.name());
    }
    assertThat(onlyLog().toString()).doesNotEndWith(".inprogress");
    assertThat(Files.getPosixFilePermissions(onlyLog()))
        .isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
    assertThat(Files.readAllLines(onlyLog()))
        .allMatch(line -> line.startsWith("{\"Event\":\"SparkListener"))
        .noneMatch(line -> line.contains("hunter2"));

    assertThat(report(onlyLog(), folder.resolve("report.html"))).isZero();
    String html = Files.readString(folder.resolve("report.html"));
    assertThat(html)
        .contains("Skew", "&lt;script&gt;alert(1)", "seen: 1")
        .doesNotContain("<script", "hot-key", "src=");
    assertThat(tables(html)).containsAll(live);
  }

  @Test
  void logOfAKilledDriverMakesAReportWhereverItEnds() throws Exception {
    try (Watched run = logged()) {
      run.numbers(10, 2).groupBy(n -> n).cache().count();
      while (!Files.isRegularFile(logs.resolve(run.context.sc().applicationId() + ".inprogress"))
          || !Files.readString(onlyLog()).contains("SparkListenerJobEnd")) {
        Thread.sleep(20);
      }
    }
    String log = Files.readString(onlyLog());
    for (int end = log.indexOf("SparkListenerJobStart"); end < log.length() - 2; end += 499) {
      Path output = folder.resolve(end + ".html");
      assertThat(report(Files.writeString(folder.resolve("cut"), log.substring(0, end)), output))
          .isZero();
      assertThat(output).content().contains("log ends early").endsWith("</html>\n");
    }
  }

  @Test
  void damagedLogGivesAReportOrAnErrorButNeverACrash() throws Exception {
    try (Watched run = logged()) {
      run.numbers(10, 2).groupBy(n -> n).cache().count();
    }
    List<String> lines = Files.readAllLines(onlyLog());
    Random random = new Random(11);
    for (int round = 0; round < 120; round++) {
      List<String> damaged = new ArrayList<>(lines);
      for (int harm = 0; harm < 4; harm++) {
        int index = random.nextInt(damaged.size());
        String line = damaged.get(index);
        switch (random.nextInt(4)) {
          case 0 -> damaged.remove(index);
          case 1 -> damaged.add(random.nextInt(damaged.size()), line);
          case 2 ->
              damaged.set(
                  index, line.replaceAll(":" + random.nextInt(3) + "\\b", ":" + random.nextLong()));
          default ->
              damaged.set(index, line.replace("ABCDEFLNPRST".charAt(random.nextInt(12)), '_'));
        }
      }
      assertThat(
              report(
                  Files.write(folder.resolve("damaged"), damaged), folder.resolve(round + ".html")))
          .isIn(0, 1);
    }
  }

  @Test
  void badArgumentsAreNamedAndNothingIsOverwritten() throws IOException {
    Path output = folder.resolve("report.html");
    assertThat(report(folder.resolve("absent"), output)).isOne();
    assertThat(report(Files.writeString(folder.resolve("words"), "no log\n"), output)).isOne();
    assertThat(output).doesNotExist();
    logged().close();
    assertThat(report(onlyLog(), Files.writeString(output, "mine"))).isOne();
    assertThat(output).hasContent("mine");
    assertThat(errors.toString(StandardCharsets.UTF_8))
        .contains("absent cannot be opened", "not a plain", "report.html exists");
  }

  @Test
  void logWhoseRedactionPatternHidItselfMakesAReport() throws IOException {
    new Watched(
            "local",
            "spark.eventLog.enabled",
            "true",
            "spark.eventLog.dir",
            logs.toString(),
            "spark.redaction.regex",
            "(?i)secret|pin",
            "spark.hadoop.card.pin",
            "hunter2")
        .close();
    Path output = folder.resolve("report.html");
    assertThat(report(onlyLog(), output)).isZero();
    assertThat(output).content().contains("card.pin").doesNotContain("hunter2");
  }

  @Test
  void missingFolderStopsTheStart() throws IOException {
    Files.delete(logs);
    assertThatThrownBy(this::logged).hasMessageContaining("spark.eventLog.dir");
  }
}
