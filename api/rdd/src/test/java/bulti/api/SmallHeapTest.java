package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Jobs that would need several times their executor's heap if it kept what it is done with. */
class SmallHeapTest {
  private static JavaSparkContext start() {
    return new JavaSparkContext(
        "local-cluster[1,1,256]",
        "small heap",
        new SparkConf().set("spark.executor.memory", "256m"));
  }

  @Test
  void aCartesianKeepsNoReaderThatItHasFinished(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("right"), "x".repeat(200_000) + "\n");
    try (JavaSparkContext sc = start()) {
      JavaRDD<Integer> left = sc.parallelize(Collections.nCopies(4000, 1), 1);
      assertThat(left.cartesian(sc.textFile(file.toString(), 1)).count()).isEqualTo(4000);
    }
  }

  @Test
  void aChainOfJoinsInOneStageHoldsFewTablesAtOnce() {
    try (JavaSparkContext sc = start()) {
      JavaPairRDD<Integer, Integer> ones =
          sc.parallelize(IntStream.range(0, 15_000).boxed().toList(), 1)
              .mapToPair(key -> new Tuple2<>(key, 1))
              .partitionBy(new HashPartitioner(1));
      JavaPairRDD<Integer, byte[]> wide = ones.mapValues(one -> new byte[1000]);
      JavaPairRDD<Integer, Integer> sums = ones;
      for (int round = 0; round < 40; round++) {
        sums = wide.join(sums).mapValues(pair -> pair._2() + 1);
      }
      assertThat(sums.values().reduce(Integer::sum)).isEqualTo(41 * 15_000);
    }
  }
}
