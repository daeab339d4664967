package bulti.integration.recovery;

import static bulti.integration.recovery.Processes.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** What only separate JVMs can show. All their connections use TLS. */
@Timeout(300)
class BetweenProcessesTest {
  @TempDir static Path localFolder;
  private static Processes processes;
  private static JavaSparkContext context;

  private enum Colour {
    RED,
    GREEN,
    BLUE
  }

  /** Like a key that hashes an enum or a class by identity, but sure to differ between JVMs. */
  private static final class Fickle implements Serializable {
    private final int number;

    Fickle(int number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Fickle fickle && fickle.number == number;
    }

    @Override
    public int hashCode() {
      return number + (int) Processes.self();
    }
  }

  @BeforeAll
  static void start() {
    processes =
        new Processes(
            2, localFolder, "spark.network.crypto.enabled=true", "spark.driver.maxResultSize=30m");
    context = processes.context;
  }

  @AfterAll
  static void stop() {
    processes.close();
  }

  @Test
  void enumKeysMeetInOneGroup() {
    assertThat(
            context
                .parallelize(upTo(3000), 6)
                .mapToPair(number -> new Tuple2<>(Colour.values()[number % 3], 1))
                .reduceByKey(Integer::sum, 7)
                .values()
                .collect())
        .containsExactly(1000, 1000, 1000);
  }

  @Test
  void keyWhoseHashDiffersBetweenProcessesFailsTheJobByName() {
    assertThatThrownBy(
            () ->
                context
                    .parallelize(upTo(100), 4)
                    .mapToPair(number -> new Tuple2<>(new Fickle(number % 5), 1))
                    .reduceByKey(Integer::sum, 7)
                    .collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Fickle")
        .hasMessageContaining("hashCode");
  }

  private static byte[] noise(int seed, int bytes) {
    byte[] noise = new byte[bytes];
    new Random(seed).nextBytes(noise);
    return noise;
  }

  @Test
  void resultsPastTheLimitAreRefusedTogetherOrAlone() {
    for (int partitions : List.of(1, 8)) {
      JavaRDD<byte[]> large =
          context.parallelize(upTo(40), partitions).map(seed -> noise(seed, 1 << 20));
      assertThatThrownBy(large::collect)
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("spark.driver.maxResultSize");
    }
  }

  @Test
  void largeRecordsCrossAShuffleAndReachTheDriverWhole() {
    List<Tuple2<Integer, byte[]>> records =
        context
            .parallelize(upTo(2), 2)
            .mapToPair(seed -> new Tuple2<>(seed, noise(seed, 10 << 20)))
            .repartition(1)
            .collect();
    assertThat(records)
        .hasSize(2)
        .allMatch(record -> Arrays.equals(record._2(), noise(record._1(), 10 << 20)));
  }

  @Test
  void executorGetsABroadcastFromItsPeer(@TempDir Path notes) throws Exception {
    byte[] value = noise(1, 9 << 20);
    Broadcast<byte[]> shared = context.broadcast(value);
    long first = processes.awaitAll().get(0);
    JavaRDD<Integer> everywhere = context.parallelize(upTo(2), 2);
    assertThat(
            everywhere
                .map(number -> Processes.self() == first ? shared.value().length : 0)
                .collect())
        .contains(value.length);

    List<Path> driversCopy =
        Processes.filesBelow(localFolder).stream()
            .filter(
                file ->
                    file.getParent().getFileName().toString().startsWith("bulti-shared-")
                        && file.toFile().length() > value.length)
            .toList();
    assertThat(driversCopy).hasSize(1);
    Files.delete(driversCopy.get(0));

    assertThat(everywhere.map(number -> Arrays.hashCode(shared.value())).collect())
        .containsOnly(Arrays.hashCode(value));
  }
}
