package bulti.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final String DATA = "src/main/data/";

  @AutoClose
  private static final JavaSparkContext SC = new JavaSparkContext("local[2]", "examples");

  @Test
  void piIsRightToTwoPlaces() {
    assertThat(SparkPi.estimate(SC, 2)).isCloseTo(Math.PI, within(0.005));
  }

  @Test
  void wordsAreCountedWithoutCaseOrPunctuationAndTiesGoByName(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(folder.resolve("text"), "To be, or not to be:\r\nZürich; to Zürich");

    assertThat(WordCount.topWords(Inputs.lines(SC, file.toString()), 3))
        .containsExactly(new Count("to", 3), new Count("be", 2), new Count("zürich", 2));
  }

  @Test
  void theLogIsSummarizedAndItsUnreadableLineCounted() throws IOException {
    LogAnalysis.Report report = LogAnalysis.analyze(SC, Inputs.lines(SC, DATA + "access.log"));

    assertThat(report.requests()).isEqualTo(8);
    assertThat(report.unreadable()).isEqualTo(1);
    assertThat(report.bytes()).isEqualTo(23_000);
    assertThat(report.paths()).startsWith(new Count("/", 3), new Count("/admin", 2));
    assertThat(report.failing())
        .containsExactly(new Count("203.0.113.9", 2), new Count("192.0.2.1", 1));
  }

  @Test
  void ranksSettleWhereTheEquationsSay() throws IOException {
    JavaPairRDD<String, Double> ranked = PageRank.rank(Inputs.lines(SC, DATA + "links.txt"), 40);
    Map<String, Double> ranks = ranked.collectAsMap();

    assertThat(ranked.takeOrdered(2, new PageRank.HighestFirst()))
        .extracting(page -> page._1())
        .containsExactly("home", "news");
    assertThat(ranks.get("orphan")).isCloseTo(0.15, within(1e-9));
    assertThat(ranks.get("docs")).isCloseTo(0.15 + 0.85 * ranks.get("home") / 2, within(1e-3));
    assertThat(ranks.values().stream().mapToDouble(rank -> rank).sum()).isCloseTo(4, within(1e-6));
  }

  @Test
  void scalaCountsWordsAsJavaDoes() {
    JavaRDD<String> lines = SC.parallelize(List.of("To be, or not to be:", "Zürich; to Zürich"));

    assertThat(ScalaWordCount.topWords(lines.rdd(), 3))
        .extracting(Object::toString)
        .containsExactly("(to,3)", "(be,2)", "(zürich,2)");
  }

  @Test
  void aPauseEndsAVisit() {
    JavaRDD<String> lines =
        SC.parallelize(List.of("a 09 /late", "b 01 /other", "a 03 /second", "a 01 /first"), 2)
            .map(
                request ->
                    "%s - - [05/Mar/2026:09:00:%s +0000] \"GET %s HTTP/1.1\" 200 1"
                        .formatted((Object[]) request.split(" ")));

    assertThat(Visits.cut(lines.rdd(), 5).toJavaRDD().collect())
        .extracting(visit -> visit.client() + visit.paths().mkString())
        .containsExactlyInAnyOrder("a/first/second", "a/late", "b/other");
  }

  @Test
  void thePrimesBelowAMillionAreFoundInAnyNumberOfRanges() {
    assertThat(new Primes(SC.sc(), 1_000_000, 7).count()).isEqualTo(78_498);
    assertThat(new Primes(SC.sc(), 10, 20).toJavaRDD().collect()).containsExactly(2, 3, 5, 7);
  }

  @Test
  void centersAreTheMeansOfTheirClusters() throws IOException {
    assertThat(List.of(KMeans.cluster(SC, Inputs.lines(SC, DATA + "points.txt"), 2)))
        .containsExactlyInAnyOrder(new double[] {1, 1}, new double[] {21, 31});
  }
}
