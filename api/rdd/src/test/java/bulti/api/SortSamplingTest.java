package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a sort finds its ranges in a text file that is large enough for excerpts. */
class SortSamplingTest extends LocalJobs {
  private static final int LINES = 120_000;
  private static final int RANGES = 3;
  private static final LongAdder CALLS = new LongAdder();

  @TempDir Path folder;

  @BeforeEach
  void forgetCalls() {
    CALLS.reset();
  }

  @ParameterizedTest
  @CsvSource({"false, spark.app.name=plain", "true, spark.hadoop.io.file.buffer.size=4096"})
  void excerptsGiveEvenRanges(boolean shuffled, String setting) throws IOException {
    restart("local[2]", setting);

    JavaRDD<Integer> sorted = sort(lines(shuffled).map(SortSamplingTest::parse));

    assertThat(CALLS.sum()).isBetween(1000L, LINES / 10L);
    assertEvenAndInOrder(sorted, range(LINES));
  }

  @ParameterizedTest
  @CsvSource({"900, true", "50000, true", "110000, false"})
  void aFilterThatDropsMostRecordsIsSampledWhole(int kept, boolean whole) throws IOException {
    JavaRDD<Integer> sorted =
        sort(lines(false).map(SortSamplingTest::parse).filter(number -> number < kept));

    assertThat(CALLS.sum() >= LINES).isEqualTo(whole);
    assertEvenAndInOrder(sorted, range(kept));
  }

  @Test
  void anAccumulatorSeesEveryRecordOnce() throws IOException {
    LongAccumulator seen = sc.sc().longAccumulator();

    sort(lines(false)
            .map(
                line -> {
                  seen.add(1);
                  return parse(line);
                }))
        .count();

    assertThat(seen.value()).isEqualTo(LINES);
  }

  @Test
  void samplingFillsTheCacheOnce() throws IOException {
    JavaRDD<Integer> sorted = sort(lines(true).map(SortSamplingTest::parse).cache());

    assertEvenAndInOrder(sorted, range(LINES));
    assertThat(CALLS.sum()).isEqualTo(LINES);
  }

  private static Integer parse(String line) {
    CALLS.increment();
    return Integer.valueOf(line.substring(0, line.indexOf(' ')));
  }

  private static JavaRDD<Integer> sort(JavaRDD<Integer> numbers) {
    return numbers.sortBy(number -> number, true, RANGES);
  }

  private static void assertEvenAndInOrder(JavaRDD<Integer> sorted, List<Integer> expected) {
    List<List<Integer>> ranges = sorted.glom().collect();
    assertThat(ranges.stream().flatMap(List::stream).toList()).isEqualTo(expected);
    int even = expected.size() / RANGES;
    assertThat(ranges)
        .hasSize(RANGES)
        .allSatisfy(each -> assertThat(each.size()).isBetween(even * 3 / 4, even * 5 / 4));
  }

  /** Lines grow longer with their numbers, so even shares of the bytes are no even ranges. */
  private JavaRDD<String> lines(boolean shuffled) throws IOException {
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < LINES; number++) {
      lines.add(number + " " + "x".repeat(50 + number / 300));
    }
    if (shuffled) {
      Collections.shuffle(lines, new Random(1));
    }
    return sc.textFile(Files.write(folder.resolve("lines"), lines).toString(), 4);
  }
}
